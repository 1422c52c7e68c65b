"""Ways of harming a library of the tests' own."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from qdr_desktop.storage.database.database import FILE_NAME

PAGE = 4096


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def pages_of(home, table):
    """The root page of a closed library's table, and the pages just below it, from left to right."""
    ((root,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    page = (home / FILE_NAME).read_bytes()[(root - 1) * PAGE : root * PAGE]
    if page[0] != 5:  # it has none
        return root, []
    cells = [int.from_bytes(page[12 + 2 * n : 14 + 2 * n]) for n in range(int.from_bytes(page[3:5]))]
    return root, [int.from_bytes(page[at : at + 4]) for at in (*cells, 8)]


def overwrite_page(home, number):
    """From another process: closing the file in this one would drop an open window's locks."""
    code = "import sys\nwith open(sys.argv[1], 'r+b') as file: "
    code += f"file.seek({(number - 1) * PAGE}); file.write(bytes([255]) * {PAGE})"
    subprocess.run([sys.executable, "-c", code, home / FILE_NAME], check=True)


def with_page(raw, number, page):
    """The bytes of a library, with another page in place of this one."""
    return raw[: (number - 1) * PAGE] + page + raw[number * PAGE :]
