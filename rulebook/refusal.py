class Refusal(Exception):
    """The rules say no. Nothing has changed, and the message says what would work."""

    def __init__(self, message: str, *, field: str = "", overridable: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.overridable = overridable


class NotYours(Refusal):
    """Someone else could do this; the person who asked may not."""


class Clash(Refusal):
    """Someone changed a value after the person who is editing it last saw it."""


class Invalid(Refusal):
    """A value is of the wrong kind, or out of its range."""

    names_its_field = False
