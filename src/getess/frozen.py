"""Small values of which the engine makes a thousand a page."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: _Class) -> _Class:
    """A dataclass that only the type checker keeps from changing. One that guards itself is slow to make."""
    return dataclass(slots=True, unsafe_hash="__hash__" not in vars(cls))(cls)  # type: ignore[return-value]
