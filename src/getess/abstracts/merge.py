"""Which subjects a site has, and which parts of which pages speak of each.

A subject may have one page or many, and a page one subject or many.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from getess.abstracts import trace
from getess.abstracts.abstract import Abstract, make_abstract
from getess.abstracts.claims import Node, slug, words_of
from getess.abstracts.listing import NO_LISTING, Listed, Listing, find_listing
from getess.abstracts.markup import items_of
from getess.abstracts.reading import Region, whole_page
from getess.abstracts.subject import Subject
from getess.abstracts.survey import Survey
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Occurs, Use
from getess.language.mentions import find_mentions
from getess.language.values.address import same_place

OWN_KEY = "main"
"""The last step in the IRI of the thing that a site itself is about."""


@dataclass(frozen=True)
class Merged:
    abstracts: list[Abstract]
    overviews: frozenset[int]
    """The pages that list some of them."""


def merge(survey: Survey, knowledge: Knowledge) -> Merged:
    concepts = [c for c in knowledge.ontology.subjects if survey.readings and c.occurs is not Occurs.AS_RECORDS]
    listings = {c.iri: find_listing(survey, c) for c in concepts if c.occurs is Occurs.ONCE_OR_LISTED}
    abstracts: list[Abstract] = []
    overviews: frozenset[int] = frozenset()
    for concept in concepts:
        if concept.iri in listings:
            own, listing = _own_or_listed(survey, concept, listings[concept.iri], knowledge, abstracts)
        else:
            regions = _beside(survey, [thing for one in listings.values() if one.is_of_others for thing in one.things])
            own, listing = make_abstract(_own_subject(survey, concept, knowledge, regions), abstracts), NO_LISTING
        listed = map(make_abstract, _listed_subjects(listing.things, survey, concept, knowledge))
        abstracts += filter(None, (own, *listed))
        overviews |= listing.overviews
    return Merged(abstracts, overviews)


def _own_or_listed(
    survey: Survey, concept: Concept, listing: Listing, knowledge: Knowledge, lenders: Sequence[Abstract]
) -> tuple[Abstract | None, Listing]:
    """The thing that the site itself is about, if any, and those that it lists beside it."""
    elsewhere = [region for region in _beside(survey, listing.things) if region.reading.number not in listing.overviews]
    own = make_abstract(_own_subject(survey, concept, knowledge, elsewhere), lenders)
    if own is None or not listing.things:
        return own, listing
    if not _is_named_as_one(own):
        trace.overrule(own.subject.node, trace.Outcome.ONLY_LISTS)
        return None, listing
    if not listing.is_deliberate:  # Others that a place merely mentions are not what its site is about.
        return make_abstract(_own_subject(survey, concept, knowledge, _beside(survey, ())), lenders), NO_LISTING
    for thing in listing.things:
        if any(same_place(own.subject.seat.key, address) for address in thing.addresses):
            thing.main_pages |= own.subject.main_pages
            thing.sub_pages |= {reading.number for reading in own.subject.readings()} - thing.main_pages
            trace.overrule(own.subject.node, trace.Outcome.AMONG_THE_LISTED)
            return None, listing
    return own, listing


def _is_named_as_one(abstract: Abstract) -> bool:
    """A portal has all the words of its field, but is not itself called 'Hotel Nord'."""
    subject = abstract.subject
    return any(
        mention.use is Use.CONCEPT and not mention.plural and subject.ontology.is_a(mention.term, subject.concept.iri)
        for name in abstract.accepted(terms.NAME)
        for mention in find_mentions(str(name.value), None, subject.knowledge)
    )


def _beside(survey: Survey, things: Sequence[Listed]) -> list[Region]:
    """All of the site but what speaks of these things. The template stays, wherever it is read."""
    taken: dict[int, set[int]] = {reading.number: set() for reading in survey.readings}
    for region in (region for thing in things for region in thing.regions(survey)):
        taken[region.reading.number].update(line.index for line in region.lines)
    return [whole_page(r, with_template=True, without=frozenset(taken[r.number])) for r in survey.heeded]


def _own_subject(survey: Survey, concept: Concept, knowledge: Knowledge, regions: Sequence[Region]) -> Subject:
    numbers = [region.reading.number for region in regions]
    return Subject(
        concept=concept,
        node=_node(concept, OWN_KEY),
        knowledge=knowledge,
        regions=regions,
        items=[(r.reading, item) for r in regions if not r.without for item in items_of(r.reading, concept)],
        main_pages=survey.home.intersection(numbers) or frozenset(numbers[:1]),
    )


def _listed_subjects(things: list[Listed], survey: Survey, concept: Concept, knowledge: Knowledge) -> Iterator[Subject]:
    keys = {OWN_KEY}
    for thing in sorted(things, key=lambda t: (sorted(map(sorted, t.names)), sorted(t.addresses), sorted(t.contacts))):
        key = slug(" ".join([*min(map(sorted, thing.names)), *sorted(thing.addresses)[:1]]))
        while key in keys:
            key += "-2"
        keys.add(key)
        pages = [survey.readings[number] for number in sorted(thing.main_pages)]
        yield Subject(
            concept=concept,
            node=_node(concept, key),
            knowledge=knowledge,
            regions=thing.regions(survey),
            items=thing.items + [(reading, item) for reading in pages for item in items_of(reading, concept)[:1]],
            main_pages=frozenset(thing.main_pages),
            entries=[(entry.region.reading, entry.name) for entry in thing.entries] + thing.titles,
            listed=True,
        )


def _node(concept: Concept, key: str) -> Node:
    return Node(f"{slug(words_of(concept.iri))}/{key}", concept.iri)
