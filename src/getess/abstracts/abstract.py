"""One abstract: run the readers over all regions of a subject, on whatever pages they lie, and resolve the claims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.abstracts import trace
from getess.abstracts.claims import Claim, Node
from getess.abstracts.cues import Cues, Score
from getess.abstracts.parts import Phrases
from getess.abstracts.readers.addresses import read_addresses
from getess.abstracts.readers.amounts import read_amounts
from getess.abstracts.readers.embedded import read_embedded
from getess.abstracts.readers.labels import read_labelled_values
from getess.abstracts.readers.names import read_names
from getess.abstracts.readers.plugins import read_with_plugins
from getess.abstracts.readers.relations import read_relations
from getess.abstracts.resolve import Verdict, Verdicts, resolve
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Outcome
from getess.gather.attention import turn_to
from getess.knowledge import terms
from getess.knowledge.ontology import Concept
from getess.knowledge.spelling import plain_words
from getess.language.values.address import same_place

DEFAULT_WEIGHT = 0.8
CLEAR_LEAD = 2
"""A class whose score leads by this much has a confidence of 0.75."""
MAX_SIGNS = 3


@dataclass(frozen=True)
class Abstract:
    subject: Subject
    concept: Concept
    """The subject's most specific class."""
    type: Verdict
    verdicts: Verdicts

    def accepted(self, prop: str) -> list[Verdict]:
        return [v for v in self.verdicts[self.subject.node] if v.accepted and v.property == prop]


def make_abstract(subject: Subject, lenders: Sequence[Abstract] = ()) -> Abstract | None:
    """None where the site does not present such a thing. `lenders` may fill what it lacks."""
    trace.begin(subject.node)
    cues = Cues(subject)
    if not (subject.regions or subject.items):
        return None
    if not (subject.listed or cues.could_exist()):
        cues.note_existence(Outcome.UNREAD, {})
        return None
    claims = list(read_names(subject))
    naming = {terms.NAME, *(prop.iri for prop in subject.properties if prop.naming)}
    names = [v for v in _resolve(subject, claims)[subject.node] if v.accepted and v.property in naming]
    claims += _read(subject, frozenset(word for name in names for word in plain_words(str(name.value))))
    verdicts = _resolve(subject, claims)
    cues.note_names(names)
    existence = cues.existence(verdicts)
    concept, score, rival = cues.best_subclass(verdicts)
    if not (concept.withholds_facts or subject.listed) and existence.total < subject.concept.threshold:
        cues.note_existence(Outcome.TOO_LOW, verdicts)
        return None
    cues.note_existence(Outcome.LISTED if subject.listed else Outcome.FOUND, verdicts)
    if concept.withholds_facts:
        verdicts = {subject.node: []}
    elif lent := list(_defaults(subject, verdicts, lenders)):
        verdicts = _resolve(subject, claims + lent)
    return Abstract(subject, concept, _type(concept, score if score.evidence else existence, rival, names), verdicts)


def _read(subject: Subject, own_names: frozenset[str]) -> Iterator[Claim]:
    yield from read_addresses(subject)
    yield from read_embedded(subject)
    yield from read_with_plugins(subject)
    has_parts = any(prop.range and not prop.grammars for prop in subject.properties)
    for region in subject.regions:
        turn_to(region.reading.document.url)
        yield from read_labelled_values(region, subject)
    pages = [(region, Phrases(subject, region.reading, own_names)) for region in subject.regions if has_parts]
    for region, phrases in pages:
        turn_to(region.reading.document.url)
        yield from read_relations(region, subject, phrases)
    yield from read_amounts(subject, pages)


def _resolve(subject: Subject, claims: Sequence[Claim]) -> Verdicts:
    marked = (replace(c, decisive=True) if subject.is_decisive(c.property, c.evidence) else c for c in claims)
    return resolve([subject.node], marked, subject.ontology)


def _defaults(subject: Subject, verdicts: Verdicts, lenders: Sequence[Abstract]) -> Iterator[Claim]:
    """What the subject lacks of the properties that have `gx:defaultFrom`, it takes from that class's abstract."""
    known = {verdict.property for verdict in verdicts[subject.node] if verdict.accepted}
    kinds = {name for prop in subject.properties if prop.iri in known for name in prop.grammars}
    for lender in lenders:
        # With a phone of its own at another address, it has no use for the lender's fax.
        apart = subject.seat.key and not same_place(subject.seat.key, lender.subject.seat.key)
        for prop in subject.properties:
            lacks = prop.iri not in known and not (apart and kinds.intersection(prop.grammars))
            if lacks and prop.default_from == lender.subject.concept.iri:
                for verdict in lender.accepted(prop.iri):
                    yield from borrowed(verdict, subject.node, lender)


def borrowed(verdict: Verdict, owner: Node, lender: Abstract) -> Iterator[Claim]:
    weight, value = verdict.confidence * DEFAULT_WEIGHT, verdict.value
    if isinstance(value, Node):
        parts = [part for part in lender.verdicts[value] if part.accepted]
        value = Node(owner.path + value.path.removeprefix(lender.subject.node.path), value.concept)
        yield from (claim for part in parts for claim in borrowed(part, value, lender))
    evidence = replace(verdict.evidence[0], rule="default", origin="inference", weight=weight)
    yield Claim(owner, verdict.property, value, evidence)


def _type(concept: Concept, score: Score, rival: float, names: list[Verdict]) -> Verdict:
    """Scores are open-ended; as a confidence, the lead over the next class counts."""
    lead = max(score.total - rival, 0)
    signs = sorted((e for e in score.evidence if e.weight > 0), key=lambda e: (-e.weight, e.url, e.start or 0, e.quote))
    evidence = tuple(replace(e, weight=round(e.weight / (e.weight + 1), 3)) for e in signs[:MAX_SIGNS])
    evidence = evidence or tuple(name.evidence[0] for name in names[:1])
    confidence = (1 + lead / (lead + CLEAR_LEAD)) / 2
    return Verdict(terms.TYPE, concept.iri, concept.iri, confidence, evidence, accepted=True)
