"""Relate the concepts of a unit to one another and to the page's subject, along the shortest path of the ontology.

The title, heading, sentence and NP-PP heuristics propose an owner for a concept. The instance and coordination
heuristics veto.
"""

from collections.abc import Iterator, Sequence

from getess.abstracts.claims import Claim, Node, words_of
from getess.abstracts.model import Evidence
from getess.abstracts.partition import Unit, leads
from getess.abstracts.parts import Phrase, Phrases, label_of
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.structure.document import Zone

WEIGHTS = {"title": 0.55, "heading": 0.55, "unit": 0.5, "sentence": 0.55, "np_pp": 0.65}
IN_NAVIGATION = 0.95
"""A menu item counts a little less than a statement."""


def read_relations(region: Region, subject: Subject, phrases: Phrases) -> Iterator[Claim]:
    reading = region.reading
    for unit in reading.units_in(region):
        for sentence in unit.sentences:
            in_sentence = phrases.of(sentence)
            for phrase in in_sentence:
                line = reading.document.line_at(phrase.mention.start)
                if phrase.polarity and phrase.node != subject.node and region.holds(line):
                    for rule, owner in _owners(phrase, in_sentence, unit, phrases, reading, subject):
                        weight = (
                            WEIGHTS[rule] * phrase.polarity * (IN_NAVIGATION if line.zone is Zone.NAVIGATION else 1)
                        )
                        evidence = reading.evidence(phrase.mention.start, phrase.mention.end, rule, weight)
                        yield from relate(owner, phrase.node, phrase.name, evidence, reading, subject)


def _owners(
    phrase: Phrase, sentence: Sequence[Phrase], unit: Unit, phrases: Phrases, reading: Reading, subject: Subject
) -> list[tuple[str, Node]]:
    able = [other for other in sentence if _may_own(other, phrase, subject)]
    found = [("np_pp", other.node) for other in able if _is_np_pp(other, phrase)]
    nearest = min(able, key=lambda other: (other.group > phrase.group, abs(other.group - phrase.group)), default=None)
    if nearest and (not found or any(nearest.node == owner for _, owner in found)):
        found += [("sentence", other.node) for other in able if other.group == nearest.group]
    line = reading.document.line_at(phrase.mention.start)
    for lead in leads(reading.document, line) if not found else ():
        named = phrases.within(lead.start, lead.end)
        heads = [
            other for other in named if other.group == named[0].group and _is_a_part_that_owns(other, phrase, subject)
        ]
        if heads:
            found += [("heading", other.node) for other in heads]
            break
    if not found:
        earlier = [other for span in unit.sentences if span.end <= phrase.mention.start for other in phrases.of(span)]
        near = [other for other in earlier if reading.document.line_at(other.mention.start).block == line.block]
        parts = {other.node for other in near if _is_a_part_that_owns(other, phrase, subject)}
        if len(parts) == 1:
            found.append(("unit", parts.pop()))
    if all(owner == subject.node for _, owner in found):
        found.append(("title", subject.node))
    return found


def _may_own(owner: Phrase, phrase: Phrase, subject: Subject) -> bool:
    same_instance = owner.node == phrase.node
    coordinated = owner.group == phrase.group
    related = subject.ontology.path(owner.node.concept, phrase.node.concept)
    return owner.polarity > 0 and not same_instance and not coordinated and bool(related)


def _is_a_part_that_owns(owner: Phrase, phrase: Phrase, subject: Subject) -> bool:
    return (
        owner.polarity > 0
        and owner.node != subject.node
        and bool(subject.ontology.path(owner.node.concept, phrase.node.concept))
    )


def _is_np_pp(owner: Phrase, phrase: Phrase) -> bool:
    """'Zimmer mit Balkon', and the other way round: 'WLAN in allen Zimmern'."""
    later = max(owner, phrase, key=lambda one: one.group)
    return abs(owner.group - phrase.group) == 1 and later.preposition is not None


def relate(
    owner: Node, target: Node, name: str, evidence: Evidence, reading: Reading, subject: Subject
) -> Iterator[Claim]:
    """Where the path has several steps, the things on the way are implied."""
    *steps, last = subject.ontology.path(owner.concept, target.concept)
    for prop in steps if evidence.weight > 0 else ():
        concept = subject.ontology.concepts[prop.range or ""]
        between = subject.node.part(concept.iri, words_of(concept.iri), words_of(concept.iri))
        yield Claim(owner, prop.iri, between, evidence)
        yield Claim(between, terms.NAME, label_of(concept, reading), evidence)
        owner = between
    if evidence.weight > 0 or not steps:
        yield Claim(owner, last.iri, target, evidence)
    if evidence.weight > 0:
        yield Claim(target, terms.NAME, name, evidence)
