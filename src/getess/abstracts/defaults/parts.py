"""A thing's parts as a flat table of values, and such a table as parts again."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from getess.abstracts.claims import slug, words_of
from getess.abstracts.defaults.fit import Known
from getess.abstracts.defaults.given import Chain
from getess.abstracts.model import Fact, Ref, Site, Thing
from getess.abstracts.resolve import MAX_EVIDENCE
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology

MAX_DEPTH = 5

_OF_THE_CLASS = (terms.TYPE, terms.KIND)


@dataclass(slots=True)
class Flat:
    values: dict[Chain, list[Fact]] = field(default_factory=dict)
    links: dict[Chain, tuple[Fact, Thing]] = field(default_factory=dict)


class Parts:
    """Many things share one place, so a part is never changed: one with other values is another."""

    def __init__(self, site: Site, ontology: Ontology, site_iri: str) -> None:
        self._ontology, self._site_iri, self._heads = ontology, site_iri, frozenset(site.abstracts)
        self._aliases = {alias for aliases in ontology.aliases.values() for alias in aliases}
        self.things = {thing.iri: thing for thing in site.things}

    def flatten(self, thing: Thing, prop: str) -> Flat:
        flat = Flat()
        self._follow([fact for fact in thing.facts if fact.property == prop], (), flat)
        return flat

    def _follow(self, facts: Iterable[Fact], chain: Chain, flat: Flat) -> None:
        by_property: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            if fact.property not in _OF_THE_CLASS and fact.property not in self._aliases:
                by_property[fact.property].append(fact)
        for prop, (first, *more) in by_property.items():
            part = self.things.get(first.value.iri) if isinstance(first.value, Ref) else None
            if part and not more and part.iri not in self._heads and len(chain) < MAX_DEPTH:
                flat.links[*chain, prop] = first, part
                self._follow(part.facts, (*chain, prop), flat)
            else:
                flat.values[*chain, prop] = [first, *more]

    def facts(self, values: Known, old: Flat, chain: Chain = (), owner: str = "") -> list[Fact]:
        """Those of the thing at the end of a chain. The parts that they lead to are made on the way."""
        facts: list[Fact] = []
        for step in sorted({one[: len(chain) + 1] for one in values if one[: len(chain)] == chain}):
            facts += values[step] if step in values else [self._part(values, old, step, owner)]
        return facts

    def implied(self, facts: Sequence[Fact]) -> Iterator[Fact]:
        """The facts, also under their superproperties and the equivalents of both."""
        properties, seen = self._ontology.properties, set()
        for fact in facts:
            supers = [iri for iri in properties[fact.property].supers if iri in properties]
            for prop in (fact.property, *supers):
                for iri in (prop, *self._ontology.aliases.get(prop, ())):
                    if (iri, fact.value) not in seen:
                        seen.add((iri, fact.value))
                        yield replace(fact, property=iri)

    def _part(self, values: Known, old: Flat, chain: Chain, owner: str) -> Fact:
        below = {one: facts for one, facts in sorted(values.items()) if one[: len(chain)] == chain}
        link, before = old.links.get(chain, (None, None))
        if link and below == {one: facts for one, facts in old.values.items() if one[: len(chain)] == chain}:
            return link
        # A link that a page states stays the page's.
        if not link or all(evidence.origin == "inference" for evidence in link.evidence):
            leaves = (fact for one in sorted(below, key=len) for fact in below[one])
            link = next((fact for fact in leaves if fact.evidence[0].origin == "user"), link)
        assert link
        concept = self._ontology.concepts[
            before.classes[0] if before else self._ontology.properties[chain[-1]].range or ""
        ]
        iri = self._iri(concept.iri, below, owner)
        codes = (Fact(terms.KIND, code, link.confidence, link.evidence[:1]) for code in concept.codes)
        facts = [Fact(terms.TYPE, Ref(concept.iri), link.confidence, link.evidence[:1]), *codes]
        facts += self.implied(self.facts(values, old, chain, f"{iri}/"))
        aliases = (alias for one in concept.ancestors for alias in self._ontology.aliases.get(one, ()))
        self._add(Thing(iri, (*concept.ancestors, *dict.fromkeys(aliases)), tuple(facts)))
        return replace(link, property=chain[-1], value=Ref(iri))

    def _iri(self, concept: str, values: Known, owner: str) -> str:
        """The digest keeps it apart from the parts that pages give, and from those whose long keys begin alike."""
        ordered = [(chain, str(fact.value)) for chain in sorted(values, key=len) for fact in values[chain]]
        key, digest = slug(" ".join(value for _, value in ordered)), zlib.crc32(repr(ordered).encode())
        return f"{owner or self._site_iri}{slug(words_of(concept))}/{key}_{digest:08x}"

    def _add(self, new: Thing) -> None:
        """One part may have a value from a page for one thing, and from the user for another."""
        held = {(fact.property, fact.value): fact for fact in self.things.get(new.iri, new).facts}
        facts = []
        for fact in new.facts:
            other = held.get((fact.property, fact.value), fact)
            evidence = sorted(dict.fromkeys(other.evidence + fact.evidence), key=lambda one: -one.weight)
            confidence = max(fact.confidence, other.confidence)
            facts.append(replace(fact, confidence=confidence, evidence=tuple(evidence[:MAX_EVIDENCE])))
        self.things[new.iri] = replace(new, facts=tuple(facts))

    def reached(self) -> tuple[Thing, ...]:
        """Without the parts that no abstract leads to any more."""
        found, waiting = set(self._heads), [iri for iri in self._heads if iri in self.things]
        for iri in waiting:
            for fact in self.things[iri].facts:
                if isinstance(fact.value, Ref) and fact.value.iri in self.things and fact.value.iri not in found:
                    found.add(fact.value.iri)
                    waiting.append(fact.value.iri)
        return tuple(thing for iri, thing in self.things.items() if iri in found)
