"""What can be told of a picture without decoding it, since the command has no Qt to do that."""

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.storage.exchange.formats.files import MEGABYTE

MAX_MEGABYTES, MAX_MEGAPIXELS = 25, 100


def refuse_too_many_pixels(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise InputError(_("The picture passes the limit of {most} megapixels.").format(most=MAX_MEGAPIXELS))


def _webp_size(data: bytes) -> tuple[int, int]:
    """Reads the size of a WebP picture, which each of its three kinds packs in its own way."""
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    bits = int.from_bytes(data[26:30], "little")
    return bits & 0x3FFF, bits >> 16 & 0x3FFF


def refuse_unusable_picture(data: bytes) -> None:
    """Refuses all but a whole PNG, JPEG or WebP file within the limits."""
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise InputError(_("The picture passes the limit of {size} MB.").format(size=MAX_MEGABYTES))
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        refuse_too_many_pixels(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))
        is_whole = b"IEND\xaeB`\x82" in data
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        refuse_too_many_pixels(*_webp_size(data))
        is_whole = int.from_bytes(data[4:8], "little") + 8 <= len(data)
    elif data.startswith(b"\xff\xd8"):
        is_whole = data.rfind(b"\xff\xd9") > data.rfind(b"\xff\xda")  # its last scan has an end
    else:
        raise InputError(_("The picture is not a PNG, JPEG or WebP."))
    if not is_whole:
        raise InputError(_("The picture is damaged, or cut short."))
