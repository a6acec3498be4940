"""What the cells of a row say about the things of a class, and which rows speak for a thing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias
from unicodedata import normalize
from urllib.parse import unquote, urlsplit

from getess.abstracts.model import Defaults, Evidence, Fact, Ref, Thing, Value
from getess.gather.text_files import header_key
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Column, Property
from getess.knowledge.spelling import plain
from getess.knowledge.value_types import datatypes_of, grammars_of
from getess.language.values.scan import Scanner

RULE = "column"
WEIGHT = 0.9
"""The user knows the site, but speaks of all its things at once."""
MAX_CELL_LENGTH = 300

Chain: TypeAlias = tuple[str, ...]
"""The properties that lead from a thing to a value."""


@dataclass(frozen=True, slots=True)
class Given:
    """The cells of one row whose chains begin alike. They describe one thing, so they hold or fail together."""

    path: str
    property: str
    facts: dict[Chain, Fact]


class Cells:
    def __init__(self, rows: Sequence[Defaults], knowledge: Knowledge, scanner: Scanner) -> None:
        self._rows, self._knowledge, self._scanner = rows, knowledge, scanner
        self._by_class: dict[str, list[Given]] = {}
        self.dropped: list[Evidence] = []

    def given_for(self, thing: Thing) -> list[Given]:
        """One for each property. A row with a shorter path adds to one with a longer, unless it contradicts it."""
        merged: dict[str, Given] = {}
        for one in self._on_its_pages(thing):
            held = merged.setdefault(one.property, one)
            if _agree([*held.facts.items(), *one.facts.items()]):
                merged[one.property] = replace(held, facts=one.facts | held.facts)
        return list(merged.values())

    def _on_its_pages(self, thing: Thing) -> list[Given]:
        """From the rows whose paths its source page has, else another of its pages; the longest path first."""
        if thing.classes[0] not in self._by_class:
            self._by_class[thing.classes[0]] = self._given(thing.classes[0])
        given = self._by_class[thing.classes[0]]
        source = {f.value.iri for f in thing.facts if f.property == terms.SOURCE and isinstance(f.value, Ref)}
        pages = {e.url for fact in thing.facts for e in fact.evidence if e.origin != "inference"}
        for urls in (source, pages):
            paths = [unquote(urlsplit(url).path) + "/" for url in urls]
            if held := {one.path for one in given if one.path and any(path.startswith(one.path) for path in paths)}:
                longest = max(sorted(held), key=len)
                return [one for one in given if longest.startswith(one.path)]
        return [one for one in given if not one.path]

    def _given(self, concept: str) -> list[Given]:
        concepts = self._knowledge.ontology.concepts
        columns = [column for iri in concepts[concept].ancestors for column in concepts[iri].columns]
        rivals: dict[tuple[str, str], list[tuple[Chain, Fact]]] = defaultdict(list)
        for row in self._rows if not concepts[concept].withholds_facts else ():
            for chain, fact in self._facts(row, columns):
                rivals["" if row.path == "/" else unquote(row.path), chain[0]].append((chain, fact))
        found = []
        for (path, prop), facts in sorted(rivals.items(), key=lambda item: (-len(item[0][0]), item[0])):
            if _agree(facts):
                found.append(Given(path, prop, dict(reversed(facts))))
            else:
                note = "the rows for this site give different defaults; give each row a path"
                self.dropped += [replace(fact.evidence[0], note=note) for _, fact in facts]
        return found

    def _facts(self, row: Defaults, columns: Sequence[Column]) -> Iterator[tuple[Chain, Fact]]:
        for column in columns:
            cells = {header_key(header): (header, cell) for header, cell in row.columns if self._says_something(cell)}
            # Of two columns for one value, the ontology names the more telling one first.
            for header, cell in [cells[key] for key in map(header_key, column.headers) if key in cells][:1]:
                prop = self._knowledge.ontology.properties[column.chain[-1]]
                quote, note = _tidy(cell), f'the user\'s default, from the column "{_tidy(header)}"'
                evidence = Evidence(row.source_url, RULE, quote[:MAX_CELL_LENGTH], "user", WEIGHT, note=note)
                if len(quote) > MAX_CELL_LENGTH or (value := self._value(quote, prop)) is None:
                    self.dropped.append(replace(evidence, note=f"{note}, is no {terms.local_name(prop.iri)}"))
                else:
                    yield column.chain, Fact(prop.iri, value, WEIGHT, (evidence,))

    def _says_something(self, cell: str) -> bool:
        return bool(plain(cell)) and not self._knowledge.grammars["placeholder"].find(cell[:MAX_CELL_LENGTH])

    def _value(self, text: str, prop: Property) -> Value | None:
        """Text stands as it is written. A phone number or a date takes the form that one from a page has."""
        grammars = self._knowledge.grammars
        if typed := [grammar for grammar in grammars_of(prop, grammars) if grammar.type != "text"]:
            found = (value for grammar in typed for value in self._scanner.in_text(grammar.name, text))
            return next((value.parsed.value for value in found), None)
        return text if datatypes_of(prop, self._knowledge.ontology, grammars) <= {"string"} else None


def _agree(facts: Sequence[tuple[Chain, Fact]]) -> bool:
    return len({(chain, plain(str(fact.value))) for chain, fact in facts}) == len(dict(facts))


def _tidy(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(normalize("NFC", text).split())))
