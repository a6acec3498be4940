"""What in one site is worth a person's look, and how much.

A confirmed fact has a confidence of 1 and a rejected value one of 0, so what is decided is not found again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from pyoxigraph import NamedNode, QuerySolutions, Store

from getess.abstracts.model import Fact
from getess.abstracts.resolve import MIN_CONFIDENCE
from getess.knowledge import terms
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain, plain_words
from getess.review.stored import StoredThings
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.entries import records_of
from getess.store.corrections.model import Record, is_borrowed
from getess.store.corrections.wording import are_alike, said, text_of
from getess.store.nodes import iri
from getess.store.vocabulary import PREFIXES

Kind: TypeAlias = Literal["changed", "conflict", "doubtful", "suggested"]

DOUBTFUL_BELOW = MIN_CONFIDENCE
"""Such a value holds only because there is no better one."""
MIN_RIVAL, CLOSE_SHARE = 0.3, 0.75
"""A rival needs this confidence, and this share of the winner's."""
MAX_RIVALS = 3

# The use of a look is the chance that it changes something, times what hangs on the fact.
CHANGED_USE = 2.0
CONFLICT_CHANCE = 0.6
"""Where the rival is as sure as the winner."""
IDENTIFYING, SINGLE, ONE_OF_MANY, OF_A_PART = 1.0, 0.8, 0.5, 0.8
ECHOED = 0.5
"""For a value that another fact or the site's name bears out, a whole title as a name, and a question asked before."""

_QUERY = """
SELECT ?statement ?thing ?property ?lost WHERE {{ GRAPH {graph} {{
  ?statement gx:confidence ?confidence ; rdf:predicate ?property
  FILTER (IF(EXISTS {{ ?statement gx:rejected true }}, ?confidence >= {rival},
    ?confidence < {doubt} || ?property IN ({suggested})))
  LATERAL {{ ?statement rdf:subject ?thing OPTIONAL {{ ?statement gx:rejected ?lost }} }}
}} }}"""


@dataclass(frozen=True, slots=True)
class Found:
    kind: Kind
    use: float
    site: str
    thing: str
    property_: str | None
    fact: Fact | None
    rivals: tuple[Fact, ...] = ()


def doubts_in(database: Store, site: str, vocabulary: Vocabulary) -> list[Found]:
    things, records = StoredThings(database, site), records_of(database, site)
    suggested = ", ".join(str(iri(prop)) for prop in vocabulary.suggested_for)
    query = _QUERY.format(graph=things.graph, rival=MIN_RIVAL, doubt=DOUBTFUL_BELOW, suggested=suggested)
    weak, lost = (defaultdict[tuple[str, str], list[NamedNode]](list) for _ in range(2))
    for row in cast(QuerySolutions, database.query(query, prefixes=PREFIXES)):
        (weak if row["lost"] is None else lost)[row["thing"].value, row["property"].value].append(row["statement"])
    judge, found = _Judge(site, things, vocabulary), list(_changed(site, records, things))
    for thing, prop in sorted({*weak, *lost} - {(one.thing, one.property_) for one in found}):
        # The link to a doubtful part is asked about, and speaks for all that the part has.
        is_covered = (thing, terms.TYPE) in weak and not things.is_a_head(thing)
        if not is_covered and judge.is_open(thing, prop):
            facts, rivals = (list(map(things.fact, some.get((thing, prop), ()))) for some in (weak, lost))
            found += judge.conflict(thing, prop, rivals) or judge.doubts(thing, prop, facts)
    asked = set()
    for place, one in enumerate(found):
        question = one.kind, one.property_, text_of(one.fact.value, things) if one.fact else None
        found[place] = replace(one, use=one.use * ECHOED) if one.kind == "suggested" and question in asked else one
        asked.add(question)
    return found


def _changed(site: str, records: Sequence[Record], things: StoredThings) -> Iterator[Found]:
    told = set()
    for record in sorted(records, key=lambda record: (record.effect.new is None, record.id)):
        thing, new, prop = record.thing or "", record.effect.new, (*record.effect.writes, record.property_ or "")[0]
        if record.news and thing in things and (thing, record.news) not in told:
            told.add((thing, record.news))
            own = (
                f
                for f in things.facts(thing, prop)
                if new is not None and are_alike(said(f.value, things), said(new, {}))
            )
            yield Found("changed", CHANGED_USE, site, thing, record.property_, next(own, None), record.news)


class _Judge:
    def __init__(self, site: str, things: StoredThings, vocabulary: Vocabulary) -> None:
        self._site, self._things, self._vocabulary, self._ontology = site, things, vocabulary, vocabulary.ontology

    def is_open(self, thing: str, prop: str) -> bool:
        """Not where the fact only follows from another, or is the ontology's own word for a class."""
        concept = self._ontology.concepts.get(self._things[thing].classes[0])
        if not concept or prop not in self._ontology.properties:
            return bool(concept) and prop == terms.TYPE
        own = self._ontology.properties[prop]
        is_a_label = prop == terms.NAME and not self._things.is_a_head(thing) and self._ontology.has_labels(concept.iri)
        return not (is_a_label or (own.derived_from and not own.grammars))

    def conflict(self, thing: str, prop: str, rivals: Sequence[Fact]) -> list[Found]:
        own = self._ontology.properties.get(prop)
        if not (rivals and own and self._is_single(thing, own)):
            return []
        for winner in self._things.facts(thing, prop):
            words = set(plain_words(text_of(winner.value, self._things)))
            close = sorted(
                (r for r in rivals if _is_close(r, winner, words)), key=lambda r: (-r.confidence, str(r.value))
            )
            if close and winner.confidence < 1 and self._is_original(thing, winner):
                chance = max(CONFLICT_CHANCE * min(close[0].confidence / winner.confidence, 1), 1 - winner.confidence)
                use = chance * self._weight(thing, own)
                return [Found("conflict", use, self._site, thing, prop, winner, tuple(close[:MAX_RIVALS]))]
        return []

    def doubts(self, thing: str, prop: str, facts: Sequence[Fact]) -> Iterator[Found]:
        for fact in sorted(facts, key=lambda fact: str(fact.value)):
            if prop == terms.TYPE:
                yield Found("doubtful", (1 - fact.confidence) * IDENTIFYING, self._site, thing, None, fact)
            elif prop in self._vocabulary.suggested_for:
                yield Found(
                    "suggested",
                    fact.confidence * ONE_OF_MANY * self._novelty(thing, fact),
                    self._site,
                    thing,
                    prop,
                    fact,
                )
            elif self._is_original(thing, fact) and not self._is_the_usual_name(thing, fact):
                use = (1 - fact.confidence) * self._weight(thing, self._ontology.properties[prop])
                yield Found("doubtful", use * self._novelty(thing, fact), self._site, thing, prop, fact)

    def _novelty(self, thing: str, fact: Fact) -> float:
        names_the_site = plain(self._site.rpartition(".")[0] or self._site) in plain(text_of(fact.value, self._things))
        return ECHOED if names_the_site or self._is_echoed(thing, fact) else 1.0

    def _is_echoed(self, thing: str, fact: Fact) -> bool:
        implied = self._vocabulary.implied(self._ontology.properties[fact.property])
        others = (f.value for f in self._things[thing].facts if f.property not in implied and isinstance(f.value, str))
        return isinstance(fact.value, str) and plain(fact.value) in map(plain, others)

    def _is_the_usual_name(self, thing: str, fact: Fact) -> bool:
        """A formal name by which other places call the thing too is weak only because nothing in it is formal."""
        if not self._ontology.properties[fact.property].naming:
            return False
        names = (one for one in self._things.facts(thing, terms.NAME) if are_alike(str(one.value), str(fact.value)))
        return bool(
            {(e.url, e.start) for one in names for e in one.evidence} - {(e.url, e.start) for e in fact.evidence}
        )

    def _is_original(self, thing: str, fact: Fact) -> bool:
        """A copy is corrected with its original."""
        narrower = self._vocabulary.narrower(fact.property)
        is_a_copy = any(f.property in narrower and f.value == fact.value for f in self._things[thing].facts)
        return not (is_a_copy or is_borrowed(fact))

    def _is_single(self, thing: str, prop: Property) -> bool:
        return self._ontology.max_count(self._things[thing].classes[0], prop) == 1

    def _weight(self, thing: str, prop: Property) -> float:
        key = self._ontology.concepts[self._things[thing].classes[0]].key
        identifies = prop.contact or prop.naming or not {terms.NAME, *key}.isdisjoint((prop.iri, *prop.supers))
        weight = IDENTIFYING if identifies else SINGLE if prop.range or self._is_single(thing, prop) else ONE_OF_MANY
        return weight if self._things.is_a_head(thing) else weight * OF_A_PART


def _is_close(rival: Fact, winner: Fact, words: set[str]) -> bool:
    """A longer or shorter spelling of the winner is no rival, unless it is the surer one."""
    own = set(plain_words(text_of(rival.value, {})))
    if own <= words or words <= own:
        return own != words and rival.confidence > winner.confidence
    return rival.confidence >= CLOSE_SHARE * winner.confidence
