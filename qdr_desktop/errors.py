"""The errors that are meant for the user to read."""


class QdrError(Exception):
    """Something that the user can mend. Its text names the cause."""


class InputError(QdrError):
    """A value that cannot be used. `field` names the input that holds it, where one does."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
