"""Pictures to lay under a scene: checked, stored once in the library, and decoded for the screen."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.storage.database.database import StorageError
from qdr_desktop.storage.exchange.formats.files import MEGABYTE, read_bytes

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
MAX_MEGABYTES, MAX_MEGAPIXELS = 25, 100
_LONGEST_SIDE = 6000  # pixels in memory; the stored file stays as it came
_SHORTEST_SIDE = 400


def _decoded(data: bytes) -> list[QImage]:
    """The picture, then its half, its quarter and so on."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    kind = reader.format().data()
    if kind not in (b"png", b"jpeg", b"webp"):
        raise InputError(_("It is not a PNG, JPEG or WebP picture."))
    # Qt would fill the rest of a JPEG that is cut short with grey. Its last scan must have an end.
    if kind == b"jpeg" and data.rfind(b"\xff\xd9") <= data.rfind(b"\xff\xda"):
        raise InputError(_("It is damaged, or cut short."))
    size = reader.size()
    if size.width() * size.height() > MAX_MEGAPIXELS * 1_000_000:
        raise InputError(_("It passes the limit of {most} megapixels.").format(most=MAX_MEGAPIXELS))
    QImageReader.setAllocationLimit(8 * MAX_MEGAPIXELS)
    reader.setAutoTransform(True)
    if max(size.width(), size.height()) > _LONGEST_SIDE:
        smaller = size.scaled(_LONGEST_SIDE, _LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    if (image := reader.read()).isNull():
        raise InputError(_("It is damaged, or cut short."))
    image.convertTo(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    sizes = [image]
    while min(image.width(), image.height()) >= 2 * _SHORTEST_SIDE:
        image = image.scaledToWidth(image.width() // 2, Qt.TransformationMode.SmoothTransformation)
        sizes.append(image)
    return sizes


class BattleMaps:
    def __init__(self, services: Services) -> None:
        self._store, self._library = services.store, services.library
        self._decoded: dict[str, list[QImage]] = {}  # only the last one, which takes up to 200 MB
        services.closing.connect(self._tidy)

    def _tidy(self) -> None:
        self._store.flush()
        if not self._store.trouble:
            with suppress(StorageError):
                self._library.stored.pictures.remove_unused(date.today())

    def add(self, path: Path) -> tuple[str, QSize]:
        """Stores the file, and gives its key and its size. One that cannot be shown changes nothing."""
        try:
            data = read_bytes(path, MAX_MEGABYTES * MEGABYTE)
            sizes = _decoded(data)
        except InputError as error:
            refusal = _("{file} cannot be used.").format(file=quoted(path.name))
            raise InputError(sentences(refusal, str(error))) from None
        key = self._library.perform("", lambda library: library.pictures.put(data))
        self._decoded = {key: sizes}
        return key, sizes[0].size()

    def sizes_of(self, key: str) -> list[QImage]:
        """Empty if the library lacks it, or it cannot be decoded."""
        if key not in self._decoded:
            if (data := self._store.read(lambda: self._library.stored.pictures.get(key), None)) is None:
                return []
            try:
                self._decoded = {key: _decoded(data)}
            except InputError:
                self._decoded = {key: []}
        return self._decoded[key]
