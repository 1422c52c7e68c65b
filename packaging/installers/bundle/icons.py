"""The application's icon in each system's format, all from resources/icons/app.svg."""

import struct

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from shell import BUILD, ROOT, fresh

SIZES = (16, 32, 48, 64, 128, 256)


def make_icons() -> None:
    folder, pictures = fresh(BUILD / "icons"), {}
    for size in (*SIZES, 512):
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ROOT / "resources/icons/app.svg")).render(painter)
        image.save(str(folder / f"{size}.png"))
        pictures[size] = (folder / f"{size}.png").read_bytes()
    # Both formats are a short index in front of PNG files. Qt's own writers hold one size only.
    index, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size in SIZES:
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(pictures[size]), offset)
        offset += len(pictures[size])
    (folder / "app.ico").write_bytes(index + b"".join(pictures[size] for size in SIZES))
    kinds = {b"ic07": 128, b"ic08": 256, b"ic09": 512}
    body = b"".join(
        kind + struct.pack(">I", 8 + len(pictures[size])) + pictures[size] for kind, size in kinds.items()
    )
    (folder / "app.icns").write_bytes(b"icns" + struct.pack(">I", 8 + len(body)) + body)
