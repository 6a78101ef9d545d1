"""The base of the nodes, and of the records that describe a keyword or a dialect."""

from inspect import get_annotations
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(eq_default=False, frozen_default=True)
class Record:
    """Named fields that never change. A record is equal only to itself.

    A subclass lists its fields as a dataclass does. Real dataclasses generate and compile code for each
    class, which every run would have to wait for.
    """

    __match_args__: ClassVar[Any] = ()
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        names = tuple(get_annotations(cls))
        cls.__match_args__ += names  # type: ignore[misc]
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in names if name in vars(cls)}

    def __init__(self, *values: Any, **named: Any) -> None:
        names = self.__match_args__
        if named or len(values) != len(names):
            given = self._defaults | dict(zip(names[: len(values)], values, strict=True)) | named
            if wrong := given.keys() ^ names:
                raise TypeError(f"{type(self).__name__} has a missing or unknown field: {min(wrong)}")
            values = tuple(map(given.get, names))
        for index, name in enumerate(names):
            setattr(self, name, values[index])

    def __repr__(self) -> str:
        parts = (f"{name}={part!r}" for name, part in self.parts().items())
        return f"{type(self).__name__}({', '.join(parts)})"

    def parts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}

    def but(self, **changes: Any) -> Self:
        """A copy of the record, with these fields changed."""
        return type(self)(**self.parts() | changes)
