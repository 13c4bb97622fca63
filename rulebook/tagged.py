from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field

Json = dict[str, Any]


class Tagged(BaseModel):
    """Frozen data that is stored, or sent, as JSON whose `type` names its class.

    A direct subclass starts a family (commands, events, steps, questions) with tags of its own.
    Tags are stored in users' databases: a class can be renamed, its tag cannot.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    tag: ClassVar[str]
    family: ClassVar[dict[str, type[Any]]]

    def __init_subclass__(cls, tag: str = "") -> None:
        super().__init_subclass__()
        if Tagged in cls.__bases__:
            cls.family = {}
        if tag:
            if tag in cls.family:
                raise TypeError(f"{cls.family[tag].__name__} already has the tag {tag!r}")
            cls.tag = tag
            cls.family[tag] = cls

    def dump(self) -> Json:
        return {"type": self.tag, **self.model_dump(mode="json")}

    @classmethod
    def load(cls, data: Json) -> Self:
        fields = dict(data)
        member: type[Self] = cls.family[fields.pop("type")]
        return member.model_validate(fields)


def added(default: object) -> Any:
    """For a field that a command of format 1 did not have.

    Left at its default it is not dumped, so that a stored Idempotency-Key still knows its command.
    """
    return Field(default, exclude_if=lambda value: value == default)
