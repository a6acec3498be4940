"""Value types and readers that installed packages add through entry points. See docs/plugins.md."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias

from getess.errors import KnowledgeError
from getess.knowledge.findings import guess

VALUE_TYPES, READERS = "getess.value_types", "getess.readers"

_Value: TypeAlias = str | bool | int | Decimal | date | time


class PluginError(KnowledgeError):
    """Code of another package failed, or gave what it must not."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """What a value type of another package gets: what a rule of its grammar found."""

    text: str
    fields: Mapping[str, str]
    region: str | None
    """The ISO code of the country that the site is in."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """Start and end are in the text of its excerpt."""

    start: int
    end: int
    url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Excerpt:
    """What a reader of another package gets: a record, or lines of a page that speak of one subject."""

    url: str
    text: str
    language: str | None
    links: tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class Proposal:
    """What such a reader gives: a value, and the characters of the excerpt that say it."""

    value: _Value
    start: int
    end: int
    weight: float = 0.9


def is_a_plugins(name: str) -> bool:
    """No built-in name has a dot, so no release can take a package's name."""
    return "." in name


@cache
def load_plugin(group: str, name: str) -> Callable[..., Any]:
    from importlib.metadata import entry_points

    installed = entry_points(group=group)
    if name not in installed.names:
        remedy = guess(name, installed.names, f'Install the package that has it in the entry points "{group}".')
        raise PluginError(f'No installed package has "{name}". {remedy}')
    with blamed_on(name):
        function: Callable[..., Any] = installed[name].load()
    return function


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise PluginError(f'The plug-in "{name}" failed: {type(error).__name__}: {error}') from error


def checked_value(value: object) -> _Value:
    if isinstance(value, float):
        value = Decimal(str(value))
    if not isinstance(value, _Value) or (isinstance(value, Decimal) and not value.is_finite()):
        raise TypeError(f"{value!r} is no text, finite number, flag, date or time")
    return value
