"""The terms and literals of a query, as a person would write them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal

from getess.knowledge import terms
from getess.knowledge.spelling import spell_out_umlauts
from getess.questions.shapes import Route
from getess.store.nodes import iri, string

LINE_WIDTH = 110

_PREFIX = re.compile(r"([A-Za-z][\w-]*)?", re.ASCII)
_LOCAL_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass(slots=True)
class Pattern:
    """Triples come first, so that the store may join them in the order that it finds best."""

    triples: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)

    def add(self, other: "Pattern") -> None:
        self.triples += other.triples
        self.rest += other.rest

    @property
    def lines(self) -> list[str]:
        return [*self.triples, *self.rest]


class Syntax:
    """For one query. It notes the prefixes that it uses, and hands out variables."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._names = {namespace: name for name, namespace in sorted(prefixes.items()) if _PREFIX.fullmatch(name)}
        self._used: dict[str, str] = {}
        self._variables = Counter(("id", "site"))

    def term(self, name: str) -> str:
        local = terms.local_name(name)
        namespace = name.removesuffix(local)
        if namespace not in self._names or not _LOCAL_NAME.fullmatch(local):
            return str(iri(name))
        self._used[self._names[namespace]] = namespace
        return f"{self._names[namespace]}:{local}"

    def literal(self, value: str | Decimal | date | time) -> str:
        if isinstance(value, Decimal):
            return f"{value:f}"
        if isinstance(value, date):
            return f'"{value}"^^{self.term(terms.XSD + "date")}'
        return str(string(f"{value:%H:%M}" if isinstance(value, time) else value))

    def variable(self, label: str) -> str:
        name = re.sub(r"\W", "_", spell_out_umlauts(label), flags=re.ASCII)
        self._variables[name] += 1
        return f"?{name}" if self._variables[name] == 1 else self.variable(f"{name}_{self._variables[name]}")

    def path(self, routes: Iterable[Route]) -> str:
        """Any of the routes."""
        paths = list(dict.fromkeys("/".join(self.term(step.iri) for step in route.steps) for route in routes))
        return paths[0] if len(paths) == 1 else f"({'|'.join(paths)})"

    def prologue(self) -> list[str]:
        return [f"PREFIX {name}: <{namespace}>" for name, namespace in sorted(self._used.items())]


def group(lines: Sequence[str], keyword: str = "") -> list[str]:
    """In braces, on one line if it is short."""
    opening = f"{keyword} {{".lstrip()
    if len(lines) == 1:
        return [f"{opening} {lines[0].removesuffix(' .')} }}"]
    return [opening, *(f"  {line}" for line in lines), "}"]


def union(choices: Sequence[Sequence[str]]) -> list[str]:
    return [line for number, lines in enumerate(choices) for line in group(lines, "UNION" if number else "")]


def wrapped(keyword: str, items: Sequence[str]) -> list[str]:
    lines = [keyword]
    for item in items:
        if len(lines[-1]) + len(item) > LINE_WIDTH:
            lines.append(" ")
        lines[-1] += f" {item}"
    return lines
