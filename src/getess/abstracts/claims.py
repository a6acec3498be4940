"""Claims: what a reader believes one place on a page says."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import field
from functools import lru_cache

from getess.abstracts.model import Evidence, Ref
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology, Property
from getess.knowledge.spelling import plain, plain_words
from getess.language.values.value import Parsed, Scalar, Value

MAX_SLUG_LENGTH = 80


@frozen
class Node:
    """A thing before it is known to exist. Claims meet where their paths are equal."""

    path: str
    concept: str = field(compare=False)

    def __hash__(self) -> int:
        return hash(self.path)

    def part(self, concept: str, step: str, key: str) -> Node:
        return Node(f"{self.path}/{slug(step)}/{slug(key)}", concept)

    def about(self, prop: str, key: str) -> Node:
        """Holds the claims that pass to this node if that value of the property wins."""
        return Node(f"{self.path}#{prop}#{key}", "")


@frozen
class Claim:
    subject: Node
    property: str
    value: Scalar | Ref | Node
    evidence: Evidence
    """Its weight is negative where the page denies the claim."""
    key: str = ""
    """Equal for claims that agree, where their values are spelled differently."""
    decisive: bool = False
    """Its page has the last word: values that only other pages claim lose."""


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    return "-".join(plain_words(text))[:MAX_SLUG_LENGTH] or "-"


@lru_cache(maxsize=1024)
def words_of(iri: str) -> str:
    """'lodging business' for schema:LodgingBusiness."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", terms.local_name(iri))


def key_of(parsed: Parsed) -> str:
    return parsed.key or plain(str(parsed.value))


def value_claims(owner: Node, prop: Property, value: Value, evidence: Evidence, ontology: Ontology) -> Iterator[Claim]:
    """The claims that a value makes: routed by its kind, and as a node of its own where it has fields."""
    parsed = value.parsed
    routed = (prop.routes[tag] for tag in (parsed.variant, value.grammar) if tag and tag in prop.routes)
    prop = ontology.properties[next(routed, prop.iri)]
    if prop.range:
        node = value_node(owner, prop, key_of(parsed))
        yield Claim(owner, prop.iri, node, evidence)
        for part in ontology.properties_of(prop.range):
            if part.field and part.field in parsed.fields:
                yield Claim(node, part.iri, parsed.fields[part.field], evidence)
        return
    yield Claim(owner, prop.iri, parsed.value, evidence, key_of(parsed))
    for derived in ontology.derived_from(prop.iri):
        if derived.field and derived.field in parsed.fields:
            yield Claim(owner.about(prop.iri, key_of(parsed)), derived.iri, parsed.fields[derived.field], evidence)


def value_node(owner: Node, prop: Property, key: str) -> Node:
    assert prop.range
    return owner.part(prop.range, words_of(prop.range), key)
