"""Which character a save is of. A save has no id, and many share a name."""

from msgspec import Struct

# It goes up when the reader learns to take more from a save.
READING = 1


class Identity(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    metatype: str | None = None  # None for a character of format 1, which did not record it
    metavariant: str = ""
    file_name: str = ""
    item_ids: tuple[str, ...] = ()

    def updates(self, known: "Identity") -> bool:
        """Whether this is a later save of that character, and not a namesake."""
        if self.name != known.name:
            return False
        if known.metatype is None:
            return True
        if (self.metatype, self.metavariant) != (known.metatype, known.metavariant):
            return False
        return self.file_name == known.file_name or not set(self.item_ids).isdisjoint(known.item_ids)
