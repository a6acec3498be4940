"""One abstract per subject: run the readers over all its regions, on whatever pages they lie, and resolve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.abstracts.claims import Claim, Node, slug, words_of
from getess.abstracts.cues import Cues, Score
from getess.abstracts.listing import Listed, find_listing
from getess.abstracts.markup import items_of
from getess.abstracts.parts import Phrases
from getess.abstracts.readers.addresses import read_addresses
from getess.abstracts.readers.amounts import read_amounts
from getess.abstracts.readers.embedded import read_embedded
from getess.abstracts.readers.labels import read_labelled_values
from getess.abstracts.readers.names import read_names
from getess.abstracts.readers.relations import read_relations
from getess.abstracts.reading import Reading, whole_page
from getess.abstracts.resolve import Verdict, Verdicts, resolve
from getess.abstracts.subject import Subject
from getess.abstracts.survey import Survey
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Occurs, Use
from getess.knowledge.spelling import plain_words
from getess.language.mentions import find_mentions

OWN_KEY = "main"
"""The last step in the IRI of the thing that a site itself is about."""
DEFAULT_WEIGHT = 0.8


@dataclass(frozen=True)
class Abstract:
    subject: Subject
    concept: Concept
    """The subject's most specific class."""
    type: Verdict
    verdicts: Verdicts

    def accepted(self, prop: str) -> list[Verdict]:
        return [
            verdict for verdict in self.verdicts[self.subject.node] if verdict.accepted and verdict.property == prop
        ]


def merge(survey: Survey, knowledge: Knowledge) -> tuple[list[Abstract], frozenset[int]]:
    """The abstracts of a site, and the pages that are overviews."""
    abstracts: list[Abstract] = []
    overviews: set[int] = set()
    for concept in knowledge.ontology.subjects if survey.readings else ():
        listing = find_listing(survey, concept) if concept.occurs is Occurs.ONCE_OR_LISTED else None
        things = listing.things if listing else []
        taken = {page for thing in things for page in thing.main_pages | thing.sub_pages} | set(
            listing.overviews if listing else ()
        )
        own = _abstract(
            _own_subject(survey, concept, knowledge, [r for r in survey.readings if r.number not in taken]), abstracts
        )
        if own and things and not _is_named_as_one(own):
            own = None
        if (
            own
            and not any(entry.announced for thing in things for entry in thing.entries)
            and not any(t.titles for t in things)
        ):
            # Others that a place merely mentions are not what its site is about.
            things, own = (
                [],
                own if not things else _abstract(_own_subject(survey, concept, knowledge, survey.readings), abstracts),
            )
        if own and any(own.subject.seat.key in thing.addresses for thing in things):
            twin = next(thing for thing in things if own.subject.seat.key in thing.addresses)
            twin.main_pages |= own.subject.main_pages
            twin.sub_pages |= {reading.number for reading in own.subject.readings()} - twin.main_pages
            own = None
        abstracts += [own] if own else []
        abstracts += [
            a for subject in _listed_subjects(things, survey, concept, knowledge) if (a := _abstract(subject, ()))
        ]
        overviews |= listing.overviews if listing and things else set()
    return abstracts, frozenset(overviews)


def _is_named_as_one(abstract: Abstract) -> bool:
    """A portal has all the words of its field, but is not itself called 'Hotel Nord'."""
    subject = abstract.subject
    mentions = [
        m for name in abstract.accepted(terms.NAME) for m in find_mentions(str(name.value), None, subject.knowledge)
    ]
    return any(
        m.use is Use.CONCEPT and not m.plural and subject.ontology.is_a(m.term, subject.concept.iri) for m in mentions
    )


def _own_subject(survey: Survey, concept: Concept, knowledge: Knowledge, readings: Sequence[Reading]) -> Subject:
    numbers = [reading.number for reading in readings]
    return Subject(
        concept=concept,
        node=Node(f"{slug(words_of(concept.iri))}/{OWN_KEY}", concept.iri),
        knowledge=knowledge,
        regions=[whole_page(reading, with_template=True) for reading in readings],
        items=[(reading, item) for reading in readings for item in items_of(reading, concept)],
        main_pages=survey.home.intersection(numbers) or frozenset(numbers[:1]),
    )


def _listed_subjects(things: list[Listed], survey: Survey, concept: Concept, knowledge: Knowledge) -> Iterator[Subject]:
    keys: set[str] = set()
    for thing in sorted(
        things, key=lambda thing: (sorted(map(sorted, thing.names)), sorted(thing.addresses), sorted(thing.contacts))
    ):
        key = slug(" ".join([*min(map(sorted, thing.names)), *sorted(thing.addresses)[:1]]))
        while key in keys or key == OWN_KEY:
            key += "-2"
        keys.add(key)
        pages = [survey.readings[number] for number in sorted(thing.main_pages)]
        regions = thing.regions(survey)
        yield Subject(
            concept=concept,
            node=Node(f"{slug(words_of(concept.iri))}/{key}", concept.iri),
            knowledge=knowledge,
            regions=regions,
            items=thing.items + [(reading, item) for reading in pages for item in items_of(reading, concept)[:1]],
            main_pages=frozenset(thing.main_pages),
            entries=[(entry.region.reading, entry.name) for entry in thing.entries] + thing.titles,
            listed=True,
        )


def _abstract(subject: Subject, lenders: Sequence[Abstract]) -> Abstract | None:
    """None where the site does not present such a thing."""
    if not subject.regions and not subject.items:
        return None
    if not subject.listed and not Cues(subject, None).could_exist():
        return None
    claims = list(read_names(subject))
    names = [
        v
        for v in resolve(subject.node, claims, subject.ontology)[subject.node]
        if v.accepted and v.property in _naming(subject)
    ]
    cues = Cues(subject, [(str(name.value), name.evidence[0]) for name in names])
    claims += _read(subject, frozenset(word for name in names for word in plain_words(str(name.value))))
    claims = [replace(c, decisive=True) if subject.is_decisive(c.property, c.evidence) else c for c in claims]
    verdicts = resolve(subject.node, claims, subject.ontology)
    existence = cues.score(subject.concept, verdicts)
    concept, score, rival = cues.best_subclass(verdicts)
    if concept.withholds_facts:
        verdicts = {subject.node: []}
    elif not subject.listed and existence.total < subject.concept.threshold:
        return None
    else:
        verdicts = (
            resolve(subject.node, [*claims, *_defaults(subject, verdicts, lenders)], subject.ontology)
            if lenders
            else verdicts
        )
    return Abstract(subject, concept, _type(concept, score if score.evidence else existence, rival, names), verdicts)


def _naming(subject: Subject) -> set[str]:
    return {terms.NAME, *(prop.iri for prop in subject.properties if prop.naming)}


def _read(subject: Subject, own_names: frozenset[str]) -> Iterator[Claim]:
    yield from read_addresses(subject)
    yield from read_embedded(subject)
    has_parts = any(prop.range and not prop.grammars for prop in subject.properties)
    for region in subject.regions:
        yield from read_labelled_values(region, subject)
        if has_parts:
            phrases = Phrases(subject, region.reading, own_names)
            yield from read_relations(region, subject, phrases)
            yield from read_amounts(region, subject, phrases)


def _defaults(subject: Subject, verdicts: Verdicts, lenders: Sequence[Abstract]) -> Iterator[Claim]:
    """What the subject lacks of the properties that have `gx:defaultFrom`, it takes from that class's abstract."""
    known = {verdict.property for verdict in verdicts[subject.node] if verdict.accepted}
    for lender in lenders:
        for prop in subject.properties:
            if prop.default_from == lender.subject.concept.iri and prop.iri not in known:
                for verdict in lender.accepted(prop.iri):
                    yield from _borrowed(verdict, subject.node, lender)


def _borrowed(verdict: Verdict, owner: Node, lender: Abstract) -> Iterator[Claim]:
    evidence = replace(
        verdict.evidence[0], rule="default", origin="inference", weight=verdict.confidence * DEFAULT_WEIGHT
    )
    value = verdict.value
    if isinstance(value, Node):
        copy = Node(owner.path + value.path.removeprefix(lender.subject.node.path), value.concept)
        yield from (
            claim for part in lender.verdicts[value] if part.accepted for claim in _borrowed(part, copy, lender)
        )
        value = copy
    yield Claim(owner, verdict.property, value, evidence)


def _type(concept: Concept, score: Score, rival: float, names: list[Verdict]) -> Verdict:
    """Scores are open-ended; as a confidence, the lead over the next class counts."""
    lead = max(score.total - rival, 0)
    signs = sorted((e for e in score.evidence if e.weight > 0), key=lambda e: -e.weight)[:3]
    evidence = tuple(replace(e, weight=round(e.weight / (e.weight + 1), 3)) for e in signs)
    evidence = evidence or tuple(name.evidence[0] for name in names[:1])
    return Verdict(terms.TYPE, concept.iri, concept.iri, 0.5 + 0.5 * lead / (lead + 2), evidence, accepted=True)
