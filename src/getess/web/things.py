"""Things as JSON: each fact with its evidence, and the parts spelt out."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal, TypeAlias

from pydantic import BaseModel, Field
from pyoxigraph import Literal as RdfLiteral

from getess.abstracts import model
from getess.export.trees import name_of
from getess.knowledge.terms import NAME, TYPE
from getess.store import nodes
from getess.web.glossary import Glossary, Term

Plain: TypeAlias = str | bool | int | float
Kind: TypeAlias = Literal["text", "number", "boolean", "date", "time", "datetime", "url", "entity", "term"]

_KINDS: dict[type, Kind] = {
    str: "text",
    bool: "boolean",
    int: "number",
    Decimal: "number",
    date: "date",
    time: "time",
    datetime: "datetime",
}


class Evidence(BaseModel):
    url: str
    rule: str
    origin: str
    weight: float
    quote: str
    start: int | None = Field(description="In code points of the page's text; null where the quote is not in it.")
    end: int | None
    note: str | None


class Fact(BaseModel):
    property: Term
    value: Plain
    kind: Kind
    datatype: str | None
    label: str | None = Field(description="The name of an entity, or the label of a term.")
    confidence: float
    evidence: list[Evidence]
    part: "Entity | None" = Field(description="The entity that the fact leads to, unless that heads an abstract.")


class Entity(BaseModel):
    id: str
    name: str | None
    site: str | None
    classes: list[Term] = Field(description="The most specific one first.")
    facts: list[Fact]
    rejected: list[Fact] = Field(description="Values that were claimed and lost.")


class Page(BaseModel):
    site: str
    url: str
    title: str
    language: str | None
    fetched_at: datetime
    text: str | None = Field(description="The normalised text; null where the store does not keep pages.")


@dataclass(frozen=True, slots=True)
class Describer:
    glossary: Glossary
    site: str | None
    find: Callable[[str], model.Thing | None]
    is_part: Callable[[str], bool]

    def entity(self, thing: model.Thing, above: frozenset[str] = frozenset()) -> Entity:
        def described(facts: tuple[model.Fact, ...]) -> list[Fact]:
            found = [self._fact(fact, above | {thing.iri}) for fact in facts]
            return sorted(found, key=_place)

        return Entity(
            id=thing.iri,
            name=name_of(thing),
            site=self.site,
            classes=[self.glossary.term(iri) for iri in thing.classes],
            facts=described(thing.facts),
            rejected=described(thing.rejected),
        )

    def _fact(self, fact: model.Fact, above: frozenset[str]) -> Fact:
        node, value, label, part = nodes.term(fact.value), fact.value, None, None
        kind: Kind
        if not isinstance(value, model.Ref):
            kind = _KINDS[type(value)]
        elif target := self.find(value.iri):
            kind, label = "entity", name_of(target)
            part = self.entity(target, above) if self.is_part(value.iri) and value.iri not in above else None
        elif fact.property == TYPE or self._is_term(value.iri):
            kind, label = "term", self.glossary.label(value.iri)
        else:
            kind = "url"
        return Fact(
            property=self.glossary.term(fact.property),
            value=plain(value) if isinstance(value, int | Decimal) else node.value,
            kind=kind,
            datatype=node.datatype.value if isinstance(node, RdfLiteral) else None,
            label=label,
            confidence=fact.confidence,
            evidence=[Evidence(**asdict(evidence)) for evidence in fact.evidence],
            part=part,
        )

    def _is_term(self, iri: str) -> bool:
        return iri in self.glossary.entries.labels or not self.glossary.term(iri).name.startswith("<")


def plain(value: Plain | Decimal) -> Plain:
    """JSON has no decimals."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value


def page_of(site: str, page: model.PageSummary) -> Page:
    text = page.text or None
    return Page(
        site=site, url=page.url, title=page.title, language=page.language, fetched_at=page.fetched_at, text=text
    )


def _place(fact: Fact) -> tuple[bool, bool, bool, str]:
    """The name, the class, the other plain values, and then the things."""
    return fact.property.iri != NAME, fact.property.iri != TYPE, fact.kind == "entity", fact.property.label.casefold()
