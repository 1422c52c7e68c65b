"""The chat's set-up. It holds a secret, so it has a file of its own, which no backup or export reads."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from qdr_desktop.chat.failures import Cause
from qdr_desktop.chat.hook import Hook, Service, read_hook
from qdr_desktop.errors import InputError
from qdr_desktop.storage.exchange.formats.files import replacing

_FILE_NAME = "chat-secret.json"


class ChatSettings(Struct, frozen=True, kw_only=True):
    """How rolls are sent to the chat. `stopped` is why the hook was found dead."""

    address: str = ""
    service: Service | None = None
    player: str = ""
    sending: bool = False
    private_opposition: bool = True
    stopped: Cause | None = None

    def __repr__(self) -> str:
        return "ChatSettings(…)"

    @property
    def hook(self) -> Hook | None:
        with suppress(InputError):
            return read_hook(self.address, self.service)
        return None


def read_settings(folder: Path) -> ChatSettings:
    """A file that cannot be read leaves the chat off."""
    with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode((folder / _FILE_NAME).read_bytes(), type=ChatSettings)
    return ChatSettings()


def write_settings(folder: Path, settings: ChatSettings) -> None:
    with replacing(folder / _FILE_NAME) as partial:
        partial.chmod(0o600)
        partial.write_bytes(msgspec.json.encode(settings))
