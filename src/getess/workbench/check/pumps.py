"""Lines that keep a pattern busy, derived from its own repeats."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any, TypeAlias

from getess.workbench.check.timing import Probe

MIN_REPEATS = 8
"""What may repeat less often cannot keep a pattern busy for long."""
MAX_SAMPLES = 4

_Nodes: TypeAlias = Sequence[tuple[Any, Any]]
"""As the parser of `re` gives them: an operation and its argument."""

_KINDS = ("a", "A", "1", " ", ".,-/:;_+&'\"<>#@=()[]\\\n\0")
"""A set of characters is tried with one of each kind that it has."""
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w", "NOT_WORD": r"\W"}


def pumps(source: str, flags: int) -> list[Probe]:
    """For each repeat: what it repeats, alone, after the text that leads to it, and with that text before each."""
    probes: dict[Probe, None] = {}
    for lead, body in _repeats(_parser.parse(source, flags), ""):
        stop = next((char for char in "".join(_KINDS)[::-1] if len(body) == 1 and not _takes(*body[0], char)), "")
        for unit in filter(None, _samples(body)):
            starts = (("", unit), (lead, unit), ("", lead + unit), ("", f"{lead}{unit} "), ("", lead or unit))
            probes |= {(*start, end): None for start in starts for end in ("\0", f"{stop}\0")}
    return list(probes)


def _repeats(nodes: _Nodes, lead: str) -> Iterator[tuple[str, _Nodes]]:
    for operation, argument in nodes:
        if operation.name.endswith("_REPEAT") and argument[1] >= MIN_REPEATS:
            yield lead, argument[2]
        for inner in _inner(operation, argument):
            yield from _repeats(inner, lead)
        lead += _shortest(operation, argument)


def _inner(operation: Any, argument: Any) -> list[_Nodes]:
    parts = argument[1] if operation.name == "BRANCH" else argument if isinstance(argument, tuple) else [argument]
    return [part for part in parts if isinstance(part, _parser.SubPattern)]


def _shortest(operation: Any, argument: Any) -> str:
    if operation.name.startswith("ASSERT"):
        is_a_look_behind = operation.name == "ASSERT" and argument[0] < 0
        return _text(argument[1]) if is_a_look_behind else ""
    if operation.name.endswith("_REPEAT"):
        return _text(argument[2]) * min(int(argument[0]), MIN_REPEATS) if argument[0] else ""
    if inner := _inner(operation, argument):
        return _text(inner[0])
    return "".join(_characters(operation, argument)[:1])


def _text(nodes: _Nodes) -> str:
    return "".join(_shortest(*node) for node in nodes)


def _samples(nodes: _Nodes) -> list[str]:
    """The shortest text that matches, and others that differ from it in one part."""
    parts = [_shortest(*node) for node in nodes]
    found = ["".join(parts)]
    for place, (operation, argument) in enumerate(nodes):
        inner = [] if operation.name.startswith("ASSERT") else _inner(operation, argument)[:MAX_SAMPLES]
        others = [sample for one in inner for sample in _samples(one)] or _characters(operation, argument)
        found += ["".join((*parts[:place], other, *parts[place + 1 :])) for other in others]
    return list(dict.fromkeys(found))[: 2 * MAX_SAMPLES]


def _characters(operation: Any, argument: Any) -> list[str]:
    if operation.name == "LITERAL":
        return [chr(argument)]
    own = [chr(one if name.name == "LITERAL" else one[0]) for name, one in _members(operation, argument)[:1]]
    found = (next((char for char in kind if _takes(operation, argument, char)), "") for kind in _KINDS)
    return [char for char in found if char] or own


def _members(operation: Any, argument: Any) -> _Nodes:
    return [member for member in argument if member[0].name in ("LITERAL", "RANGE")] if operation.name == "IN" else []


def _takes(operation: Any, argument: Any, char: str) -> bool:
    match operation.name:
        case "LITERAL" | "NOT_LITERAL":
            return (char == chr(argument)) is (operation.name == "LITERAL")
        case "RANGE":
            return bool(argument[0] <= ord(char) <= argument[1])
        case "CATEGORY":
            return _is_of(argument.name, char)
        case "IN":
            return any(_takes(kind, member, char) for kind, member in argument) is not (argument[0][0].name == "NEGATE")
    return bool(operation.name == "ANY" and char != "\n")


@lru_cache(maxsize=256)
def _is_of(category: str, char: str) -> bool:
    return bool(re.match(_CATEGORIES[category.removeprefix("CATEGORY_")], char))
