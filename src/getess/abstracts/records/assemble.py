"""From joined drafts to claims, each thing under a path that stays the same while the thing does."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from getess.abstracts.claims import MAX_SLUG_LENGTH, Claim, Node, slug, value_node, words_of
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.statements import Draft, Statement, option_value
from getess.abstracts.records.zones import zone_at
from getess.abstracts.resolve import MIN_CONFIDENCE
from getess.knowledge import terms
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain
from getess.structure.links import page_key, without_tracking

DAWN, EVENING = time(6), time(18)


def nodes_of(things: Sequence[Sequence[Draft]], kind: Kind) -> list[Node]:
    """By the thing's own page where no other thing has it and it is not the home page; else by its key.

    Later shows of one day are numbered.
    """
    links = [next((page_key(d.link[0]) for d in drafts if d.link), None) for drafts in things]
    owners, taken, nodes = _owners(things, links, kind), Counter[str](), {}
    for index in sorted(range(len(things)), key=lambda index: _order(things[index], kind)):
        first, link = things[index][0], links[index]
        anchor = first.anchor.value if kind.is_keyed_by_anchor else ""
        further = " ".join(str(found.value) for found in map(first.best, kind.further_key) if found)
        path = " ".join(link[1:]) if link and index in owners else ""
        key = _slug(path if plain(path) else f"{anchor} {first.title.value} {further}")
        taken[key] += 1
        number = f"_{taken[key]}" if taken[key] > 1 else ""
        nodes[index] = Node(f"{slug(words_of(kind.concept.iri))}/{key}{number}", kind.concept.iri)
    return [nodes[index] for index in range(len(things))]


def _owners(things: Sequence[Sequence[Draft]], links: Sequence[Hashable], kind: Kind) -> set[int]:
    """The things that have a page to themselves. One that was put off leaves its page to the new date."""
    sharing: dict[Hashable, list[int]] = defaultdict(list)
    for index, link in enumerate(links):
        sharing[link].append(index)
    found = set()
    for indices in sharing.values():
        *earlier, last = sorted(indices, key=lambda index: str(things[index][0].anchor.value))
        if all(_is_put_off(things[index], kind) for index in earlier):
            found.add(last)
    return found


def _is_put_off(drafts: Sequence[Draft], kind: Kind) -> bool:
    states = [(prop, option_value(option, "")) for prop, option in kind.states.values() if option.superseded]
    return any((statement.prop, statement.value) in states for draft in drafts for statement in draft.statements)


def _order(drafts: Sequence[Draft], kind: Kind) -> tuple[str, str, str]:
    start = drafts[0].best(kind.start_time)
    return str(drafts[0].anchor.value), str(start.value) if start else "", str(drafts[0].title.value)


def _slug(text: str) -> str:
    """Long texts often differ only at their ends."""
    short = slug(text)
    return short if len(short) < MAX_SLUG_LENGTH else f"{short}-{zlib.crc32(plain(text).encode()):08x}"


def claims_of(node: Node, drafts: Sequence[Draft], kind: Kind, usual_zone: ZoneInfo) -> Iterator[Claim]:
    address = next((draft.address[0] for draft in drafts if draft.address), None)
    marked = next((draft.zone for draft in drafts if draft.zone), None)
    zone = marked or zone_at(address, usual_zone, kind.knowledge.grammars)
    names = [s for draft in drafts for s in draft.statements if s.prop is kind.names]
    yield from _names(node, names, kind)
    # A list may give the amount that the thing's own page qualifies.
    stated = [s for draft in drafts for s in (draft.anchor, *draft.statements)] if not kind.is_timed else []
    qualified = {(s.prop, s.value): s.qualifiers for s in stated if s.qualifiers}
    for draft in drafts:
        if draft.link and kind.link:
            url = without_tracking(draft.link[0])
            yield Claim(node, kind.link.iri, url, draft.link[1], "/".join(page_key(url)))
        for statement in (draft.anchor, draft.title, *draft.statements):
            if statement.prop not in (kind.place, kind.names):
                lent = None if statement.qualifiers else qualified.get((statement.prop, statement.value))
                yield from _claims(node, replace(statement, qualifiers=lent) if lent else statement, draft, kind, zone)


def _claims(node: Node, statement: Statement, draft: Draft, kind: Kind, zone: ZoneInfo) -> Iterator[Claim]:
    prop, value, ontology, day = statement.prop, statement.value, kind.knowledge.ontology, draft.anchor.value
    ends_too_early = isinstance(value, date) and isinstance(day, date) and value <= day
    if prop.range and prop in kind.worded:
        yield from _named(node, statement, prop)
    elif prop.range:
        part = value_node(node, prop, " ".join(map(str, (value, *(q.value for q in statement.qualifiers)))))
        yield Claim(node, prop.iri, part, statement.evidence)
        yield from _fields(part, statement, ontology.properties_of(prop.range))
        yield from (Claim(part, q.prop.iri, q.value, q.evidence) for q in statement.qualifiers)
    elif prop.on_date and isinstance(value, time) and isinstance(day, date):
        yield from _moments(node, statement, value, draft, kind, zone)
    elif not (ends_too_early and prop.derived_from == kind.anchor.iri):
        yield Claim(node, prop.iri, value, statement.evidence)
        yield from _fields(node, statement, ontology.derived_from(prop.iri))
        yield from _zone(node, statement, value, kind, zone)


def _fields(node: Node, statement: Statement, props: Sequence[Property]) -> Iterator[Claim]:
    for prop in props:
        if (value := statement.fields.get(prop.field or "", "")) != "":
            yield Claim(node, prop.iri, value, statement.evidence)


def _moments(
    node: Node, statement: Statement, clock: time, draft: Draft, kind: Kind, zone: ZoneInfo
) -> Iterator[Claim]:
    prop, evidence, until = statement.prop, statement.evidence, statement.fields.get("until")
    moment = _moment(clock, prop, draft, kind, zone)
    yield Claim(node, prop.iri, moment, evidence)
    yield from _zone(node, statement, moment, kind, zone)
    if (end := kind.derived(prop, "until")) and isinstance(until, time):
        yield Claim(node, end.iri, _moment(until, end, draft, kind, zone), evidence)


def _zone(node: Node, statement: Statement, value: object, kind: Kind, zone: ZoneInfo) -> Iterator[Claim]:
    """The doors, too, tell the zone of a thing that has no start."""
    timed = kind.start_time if statement.prop.on_date and kind.start_time else statement.prop
    if zoned := kind.derived(timed, "zone"):
        note = "by address, top-level domain or language"
        inferred = replace(statement.evidence, rule="zone", origin="inference", note=note)
        yield Claim(node.about(statement.prop.iri, plain(str(value))), zoned.iri, zone.key, inferred)


def _moment(clock: time, prop: Property, draft: Draft, kind: Kind, zone: ZoneInfo) -> datetime:
    """An end lies on the last day, or after midnight where it is earlier than the start."""
    day = draft.anchor.value
    assert isinstance(day, date)
    start = draft.best(kind.start_time)
    if start and _is_after_midnight(start, draft) and (prop is kind.start_time or prop.derived_from):
        day += timedelta(1)
    if prop.derived_from:
        last = draft.best(kind.derived(kind.anchor, "until"))
        until = last.value if last else draft.anchor.fields.get("until")
        overnight = start is not None and isinstance(start.value, time) and clock <= start.value
        day = until if isinstance(until, date) and until > day else day + timedelta(overnight)
    return datetime.combine(day, clock, zone)


def _is_after_midnight(start: Statement, draft: Draft) -> bool:
    """A start at 0:30 belongs to the night whose doors open at 23:00."""
    before = (s.value for s in draft.statements if s.prop is not start.prop and not s.prop.derived_from)
    is_early = isinstance(start.value, time) and start.value < DAWN
    return is_early and any(isinstance(clock, time) and clock >= EVENING for clock in before)


def _names(node: Node, statements: Sequence[Statement], kind: Kind) -> Iterator[Claim]:
    """A name that nothing makes sure enough is only suggested."""
    sure = {plain(str(s.value)) for s in statements if s.evidence.weight >= MIN_CONFIDENCE}
    for statement in statements:
        if plain(str(statement.value)) in sure:
            yield from _named(node, statement, statement.prop)
        elif statement.prop.doubtful and not any(name in plain(str(statement.value)) for name in sure):
            yield Claim(node, statement.prop.doubtful, statement.value, statement.evidence)


def _named(node: Node, statement: Statement, prop: Property) -> Iterator[Claim]:
    """The things of a site share what they name alike."""
    if not prop.range:
        yield Claim(node, prop.iri, statement.value, statement.evidence)
        return
    named = Node(f"{slug(words_of(prop.range))}/{_slug(str(statement.value))}", prop.range)
    yield Claim(node, prop.iri, named, statement.evidence)
    yield Claim(named, terms.NAME, statement.value, statement.evidence)
