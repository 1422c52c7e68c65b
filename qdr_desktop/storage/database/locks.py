"""Keeps an open library locked against other processes, whatever else this process opens and closes.

Closing any handle on a file drops all of a process's POSIX locks on it, and a file dialog opens the files
that it lists. The next process would then take the library for unused: it would cut the shared index short
under this one, and delete the write-ahead log. Linux has locks that belong to one handle and outlast that.
Windows locks by handle anyway, and the file dialog of macOS runs in another process.
"""

import os
import struct
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    import fcntl

# The start and the length of the bytes that SQLite read-locks while a library is open, in each of its files.
# See https://www.sqlite.org/walformat.html#locks
_BYTES_IN_USE = {"": (0x4000_0002, 510), "-shm": (128, 1)}


def _set_lock(handle: int, start: int, length: int, *, locked: bool) -> None:
    if sys.platform == "linux":
        kind = fcntl.F_RDLCK if locked else fcntl.F_UNLCK
        fcntl.fcntl(handle, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", kind, os.SEEK_SET, start, length, 0))


class InUseLocks:
    """A second copy of the locks by which SQLite tells other processes that the library is open."""

    def __init__(self) -> None:
        self._handles: list[int] = []

    def take(self, library: Path) -> None:
        """Call it once SQLite has read the file, and so holds its own locks."""
        if sys.platform != "linux":
            return
        for ending, (start, length) in _BYTES_IN_USE.items():
            with suppress(OSError):  # some file systems have no such locks
                handle = os.open(f"{library.resolve()}{ending}", os.O_RDONLY)
                self._handles.append(handle)
                _set_lock(handle, start, length, locked=True)

    def release(self) -> None:
        """Call it before SQLite closes the file, since the last to leave tidies the side files away."""
        for handle in self._handles:
            with suppress(OSError):
                _set_lock(handle, 0, 0, locked=False)

    def close(self) -> None:
        """Call it after SQLite has closed the file, since it drops SQLite's own locks."""
        while self._handles:
            os.close(self._handles.pop())
