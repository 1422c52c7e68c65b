"""Pictures to lay under a scene: checked, stored once in the library, and decoded for the screen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import quoted, sentences
from qdr_desktop.rules.scene.scene import Scene
from qdr_desktop.storage.database.database import StorageError
from qdr_desktop.storage.exchange.formats import universal_vtt
from qdr_desktop.storage.exchange.formats.files import MEGABYTE, as_text, read_bytes, read_json
from qdr_desktop.storage.exchange.formats.picture_files import (
    MAX_MEGABYTES,
    MAX_MEGAPIXELS,
    refuse_too_many_pixels,
    refuse_unusable_picture,
)

_LONGEST_SIDE = 6000  # pixels in memory; the stored file stays as it came
_SHORTEST_SIDE = 400


def _decoded(data: bytes) -> list[QImage]:
    """The picture, then its half, its quarter and so on."""
    refuse_unusable_picture(data)
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    size = reader.size()
    refuse_too_many_pixels(size.width(), size.height())
    QImageReader.setAllocationLimit(8 * MAX_MEGAPIXELS)
    reader.setAutoTransform(True)
    if max(size.width(), size.height()) > _LONGEST_SIDE:
        smaller = size.scaled(_LONGEST_SIDE, _LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    if (image := reader.read()).isNull():
        raise InputError(_("The picture is damaged, or cut short."))
    image.convertTo(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    sizes = [image]
    while min(image.width(), image.height()) >= 2 * _SHORTEST_SIDE:
        image = image.scaledToWidth(image.width() // 2, Qt.TransformationMode.SmoothTransformation)
        sizes.append(image)
    return sizes


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        refusal = _("{file} cannot be used.").format(file=quoted(path.name))
        raise InputError(sentences(refusal, str(error))) from None


class BattleMaps:
    def __init__(self, services: Services) -> None:
        self._store, self._library = services.store, services.library
        self.told = services.told
        self._decoded: dict[str, list[QImage]] = {}  # only the last one, which takes up to 200 MB
        services.closing.connect(self._tidy)

    def _tidy(self) -> None:
        self._store.flush()
        if not self._store.trouble:
            with suppress(StorageError):
                self._library.stored.pictures.remove_unused(date.today())

    def _keep(self, data: bytes, sizes: list[QImage]) -> str:
        key = self._library.perform("", lambda library: library.pictures.put(data))
        self._decoded = {key: sizes}
        return key

    def add(self, path: Path) -> tuple[str, QSize]:
        """Stores a picture, and gives its key and its size. One that cannot be shown changes nothing."""
        with _naming(path):
            data = read_bytes(path, MAX_MEGABYTES * MEGABYTE)
            sizes = _decoded(data)
        return self._keep(data, sizes), sizes[0].size()

    def add_with_walls(self, path: Path) -> universal_vtt.BattleMap:
        """Stores the picture of a Universal VTT file, and gives the map."""
        with _naming(path):
            battle_map = universal_vtt.read(read_json(as_text(read_bytes(path))))
            sizes = _decoded(battle_map.picture)
        self._keep(battle_map.picture, sizes)
        return battle_map

    def saved(self) -> list[tuple[str, Scene]]:
        """The names and scenes of the presets that have a battle map, for use in another scene."""
        presets = [preset for preset in self._library.presets.values() if preset.kind == "shot"]
        states = [(preset.name, preset.readable_state) for preset in presets]
        return [(name, state.scene) for name, state in states if state and state.scene.picture]

    def sizes_of(self, key: str) -> list[QImage]:
        """Returns a picture in all its sizes; none if the library lacks it, or it cannot be decoded."""
        if key not in self._decoded:
            if (data := self._store.read(lambda: self._library.stored.pictures.get(key), None)) is None:
                return []
            try:
                self._decoded = {key: _decoded(data)}
            except InputError:
                self._decoded = {key: []}
        return self._decoded[key]
