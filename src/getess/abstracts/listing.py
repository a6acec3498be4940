"""Things that a site lists or portrays, each gathered from its entries and from the pages that only it leads to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import networkx as nx

from getess.abstracts.cards import Card
from getess.abstracts.entries import Entry, find_entries
from getess.abstracts.markup import item_address, items_of
from getess.abstracts.naming import name_around
from getess.abstracts.parties import Party
from getess.abstracts.reading import Reading, Region, whole_page
from getess.abstracts.survey import Survey
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Use
from getess.knowledge.spelling import plain_words
from getess.language.analysis import Span
from getess.language.values.address import has_street
from getess.structure.document import Item

MAX_LINK_STEPS = 2
MAX_RESIDENTS = 20


@dataclass(eq=False)
class Listed:
    """One thing, or one trace of it before the traces are joined."""

    names: set[frozenset[str]]
    addresses: set[str] = field(default_factory=set)
    contacts: set[str] = field(default_factory=set)
    entries: list[Entry] = field(default_factory=list)
    titles: list[tuple[Reading, Span]] = field(default_factory=list)
    items: list[tuple[Reading, Item]] = field(default_factory=list)
    main_pages: set[int] = field(default_factory=set)
    sub_pages: set[int] = field(default_factory=set)
    linked: bool = False
    leads_away: bool = False
    """An entry links to another site."""

    def note(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card.address and has_street(card.address.parsed.key):
                self.addresses.add(card.address.parsed.key or "")
            self.contacts.update(str(value.parsed.value) for value in card.values if value is not card.address)

    def regions(self, survey: Survey) -> list[Region]:
        pages = self.main_pages | self.sub_pages
        listed = [entry.region for entry in self.entries if entry.region.reading.number not in pages]
        return listed + [whole_page(survey.readings[number], with_template=False) for number in sorted(pages)]


@dataclass(frozen=True)
class Listing:
    things: list[Listed]
    overviews: frozenset[int]

    @property
    def is_of_others(self) -> bool:
        """It is no mere run of names on a page about the site's own thing."""
        entries = [(entry.region.reading, entry.name) for thing in self.things for entry in thing.entries]
        return self.is_deliberate or not any(r.site_name.host_share(r.analysis.quote(name)) for r, name in entries)

    @property
    def is_deliberate(self) -> bool:
        """The site announces the list, or gives things pages of their own."""
        return any(thing.titles or any(entry.announced for entry in thing.entries) for thing in self.things)


NO_LISTING = Listing([], frozenset())


def find_listing(survey: Survey, concept: Concept) -> Listing:
    """A site lists things only where at least two of them can be told apart."""
    traces: list[Listed] = []
    overviews = set()
    for reading in survey.heeded:
        on_page = [*_entry_traces(reading, concept, survey), *_item_traces(reading, concept)]
        if len([thing for thing in _join(on_page) if _stands_alone(thing, concept)]) > 1:
            overviews.add(reading.number)
            traces += on_page
    for trace in traces:
        trace.main_pages -= overviews
    others = [reading for reading in survey.heeded if reading.number not in overviews]
    traces += filter(None, (_portrait(reading, concept) for reading in others))
    things = [thing for thing in _join(traces) if _stands_alone(thing, concept)]
    if len(things) < 2:
        return NO_LISTING
    _assign_sub_pages(things, survey, overviews)
    return Listing(things, frozenset(overviews))


def _stands_alone(thing: Listed, concept: Concept) -> bool:
    """It has contact data; or it is a link in an announced list, and no part of a larger thing."""
    if thing.addresses or thing.contacts:
        return True
    for entry in thing.entries if thing.linked else ():
        analysis = entry.region.reading.analysis
        path = analysis.knowledge.ontology.path
        is_a_part = any(path(concept.iri, mention.term) for mention in analysis.mentions(Use.CONCEPT, entry.name))
        if entry.announced and (thing.leads_away or (entry.labelled and not is_a_part)):
            return True
    return False


def _entry_traces(reading: Reading, concept: Concept, survey: Survey) -> Iterator[Listed]:
    entries = find_entries(reading, concept)
    if len(entries) < 2:
        return
    by_line = defaultdict(list)
    for link in reading.document.links:
        by_line[reading.document.line_at(link.start).index].append(link.url)
    urls = [[url for index in entry.region.span for url in by_line[index]] for entry in entries]
    owners = defaultdict(set)
    for entry, own in zip(entries, urls, strict=True):
        for url in own:
            owners[url].add(entry.proper)
    for entry, own in zip(entries, urls, strict=True):
        trace = Listed({entry.proper}, entries=[entry])
        trace.note(entry.cards)
        targets = [survey.links.page(url) for url in own if len(owners[url]) == 1]
        trace.linked = bool(targets)
        trace.leads_away = any(
            not reading.site_name.owns(urlsplit(url).hostname or "") for url in own if len(owners[url]) == 1
        )
        pages = [
            page for page in targets if page is not None and page != reading.number and not _is_general(page, survey)
        ]
        trace.main_pages = set(pages[:1])
        for page in pages[:1] if not trace.addresses else ():
            trace.note(_own_cards(survey.readings[page])[:1])
        yield trace


def _item_traces(reading: Reading, concept: Concept) -> Iterator[Listed]:
    for item in items_of(reading, concept):
        address = item_address(item, reading)
        for name in item.texts(terms.local_name(terms.NAME))[:1] if address else ():
            assert address
            yield Listed({frozenset(plain_words(name))}, {address.parsed.key or ""}, items=[(reading, item)])


def _portrait(reading: Reading, concept: Concept) -> Listed | None:
    """A page whose first heading or title names a thing, and whose own content gives its address."""
    analysis, cards = reading.analysis, _own_cards(reading)
    if not cards or concept.conditions.excluded_by & reading.page_contexts:
        return None
    headings = [line for line in reading.document.lines if 0 < line.level < 3 and line.index not in reading.template]
    for line in (*headings[:1], reading.document.lines[0]):
        for mention in analysis.mentions(Use.CONCEPT, line):
            if analysis.knowledge.ontology.is_a(mention.term, concept.iri) and not mention.plural:
                name = name_around(mention, analysis)
                if name.proper and not reading.site_name.in_titles(analysis.quote(name.span)):
                    trace = Listed({name.proper}, titles=[(reading, name.span)], main_pages={reading.number})
                    trace.note(cards[:1])
                    return trace
    return None


def _own_cards(reading: Reading) -> list[Card]:
    cards = whole_page(reading, with_template=False).cards
    return [card for card in cards if card.address and card.party is not Party.THIRD]


def _is_general(page: int, survey: Survey) -> bool:
    """The home page and the legal pages are the site's, whoever links to them."""
    reading = survey.readings[page]
    return page in survey.home or bool(reading.page_contexts & {terms.LEGAL_NOTICE, terms.PRIVACY_NOTICE})


def _join(traces: list[Listed]) -> list[Listed]:
    """Traces are of one thing when they share an address or a page; or a name or number, and no two addresses."""
    if len(traces) < 2:
        return [_merged([trace]) for trace in traces]
    graph: nx.Graph[Listed] = nx.Graph()
    graph.add_nodes_from(traces)
    firsts: dict[object, Listed] = {}
    residents: dict[str, list[Listed]] = defaultdict(list)
    for trace in sorted(traces, key=lambda trace: not trace.addresses):
        for page in trace.main_pages:
            graph.add_edge(trace, firsts.setdefault(page, trace))
        for address in sorted(trace.addresses):
            same = next((other for other in residents[address] if not _are_neighbours(trace, other)), trace)
            graph.add_edge(trace, same)
            residents[address] += [trace] if same is trace and len(residents[address]) < MAX_RESIDENTS else []
        for name in trace.names:
            first = firsts.setdefault(name, trace)
            if not (first.addresses and trace.addresses):
                graph.add_edge(trace, first)
        for contact in sorted(trace.contacts):
            first = firsts.setdefault(("contact", contact), trace)
            if not trace.addresses and not (trace.entries and trace.entries[0].announced and first.entries):
                graph.add_edge(trace, first)
    order = {trace: position for position, trace in enumerate(traces)}
    return [_merged(sorted(group, key=order.__getitem__)) for group in nx.connected_components(graph)]


def _are_neighbours(one: Listed, other: Listed) -> bool:
    """Under one roof, with names and contact data that have nothing in common."""
    alike = any(name & another for name in one.names for another in other.names)
    return bool(one.contacts and other.contacts) and not one.contacts & other.contacts and not alike


def _merged(traces: list[Listed]) -> Listed:
    thing = Listed(set())
    for trace in traces:
        thing.names |= trace.names
        thing.addresses |= trace.addresses
        thing.contacts |= trace.contacts
        thing.entries += trace.entries
        thing.titles += trace.titles
        thing.items += trace.items
        thing.main_pages |= trace.main_pages
        thing.linked |= trace.linked
        thing.leads_away |= trace.leads_away
    return thing


def _assign_sub_pages(things: list[Listed], survey: Survey, overviews: set[int]) -> None:
    """A page belongs to a thing when only that thing's entries and pages lead to it."""
    taken = overviews | {page for thing in things for page in thing.main_pages}
    for _ in range(MAX_LINK_STEPS):
        reached: dict[int, set[Listed]] = defaultdict(set)
        for thing in things:
            for region in thing.regions(survey):
                document = region.reading.document
                start, end = region.bounds
                for link in document.links:
                    if start <= link.start <= end and region.holds(document.line_at(link.start)):
                        page = survey.links.page(link.url)
                        if page is not None and page not in taken and not _is_general(page, survey):
                            reached[page].add(thing)
        for page, owners in reached.items():
            taken.add(page)
            if len(owners) == 1:
                owners.pop().sub_pages.add(page)
