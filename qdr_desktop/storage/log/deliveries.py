"""What has become of each logged roll in the chat."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct

from qdr_desktop.chat.failures import Cause
from qdr_desktop.errors import InputError
from qdr_desktop.storage.database.database import Database
from qdr_desktop.storage.library.records import from_json, to_json


class Delivery(Struct, frozen=True, omit_defaults=True):
    """`message_id` is None until some form of the roll has arrived, and empty where the service gives none.

    A roll is "kept" if it is secret or the opposition's, and "outdated" if it was amended with the chat off.
    """

    state: Literal["kept", "waiting", "sent", "outdated", "failed"]
    message_id: str | None = None
    cause: Cause | None = None
    status: int = 0


def read_delivery(database: Database, entry_id: int) -> Delivery | None:
    for (data,) in database.rows("SELECT data FROM deliveries WHERE id = ?", [entry_id]):
        with suppress(InputError):
            delivery: Delivery = from_json(data, Delivery)
            return delivery
    return None


def write_delivery(database: Database, entry_id: int, delivery: Delivery) -> None:
    database.insert("deliveries", {"id": entry_id, "data": to_json(delivery)}, replacing=True)
