"""Log entries as plain text, Markdown and CSV."""

import re
from collections.abc import Iterable
from pathlib import Path

from qdr_desktop.storage.log.entry import LogEntry


def plain(entry: LogEntry) -> str:
    return f"{entry.name}: {entry.marked_text}"


def dated(entry: LogEntry) -> str:
    return f"{_local_time(entry.time)}  " + plain(entry).replace("\n", "\n    ")


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_~|<>\[\]#@&])", r"\\\1", text)


def markdown(entry: LogEntry) -> str:
    headline, _, working = entry.marked_text.partition("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", working))])
    return f"**{_escaped(entry.name)}: {_escaped(headline)}**" + (
        working and f"\n{fence}\n{working}\n{fence}"
    )


def _local_time(stored: str) -> str:
    """On the clock of the table where it was rolled, in the form that spreadsheets take for a time."""
    return stored[:19].replace("T", " ")


def _cell(text: str) -> str:
    if re.fullmatch(r"[-−][0-9]+", text):
        return text.replace("−", "-")
    # A spreadsheet would run these as formulas.
    return (
        f"'{text}"
        if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        else text
    )


def export(entries: Iterable[LogEntry], path: Path) -> int:
    """CSV if the name ends in .csv, else text. Returns the number of entries."""
    import csv  # not needed at the start

    from qdr_desktop.storage.exchange.formats.files import replacing

    count, as_csv = 0, path.suffix.lower() == ".csv"
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    with (
        replacing(path) as partial,
        partial.open("w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as file,
    ):
        table = csv.writer(file)
        if as_csv:
            table.writerow(("time", "kind", "name", "result", "working", "dice"))
        for entry in entries:
            count += 1
            if as_csv:
                working = entry.text.partition("\n")[2]
                cells = (_local_time(entry.time), entry.kind, entry.name, entry.headline, working, entry.dice)
                table.writerow(map(_cell, cells))
            else:
                file.write(dated(entry) + "\n")
    return count
