"""Lay a site's corrections over what was read. The result depends on neither their order nor their age."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.abstracts.model import Fact, Ref, Site
from getess.store.corrections.draft import Draft
from getess.store.corrections.effects import carry_out
from getess.store.corrections.locate import Locator
from getess.store.corrections.model import Effect, Record
from getess.store.corrections.wording import digest, text_of


@dataclass(frozen=True, slots=True)
class Applied:
    site: Site
    records: tuple[Record, ...]
    """Each with the thing that it found, and what is new there."""
    draft: Draft
    locator: Locator


def applied(read: Site, records: Sequence[Record]) -> Applied:
    draft = Draft(read)
    locator = Locator(draft.base, draft.known, draft.things, records)
    waiting, done = list(records), list[Record]()
    # A correction may be about a part that another one makes, so owners come first.
    while found := _next(waiting, locator):
        for record, iri in sorted(found, key=lambda pair: _order(pair[0], pair[1], draft)):
            carry_out(record, iri, draft)
            done.append(replace(record, thing=iri))
        carried_out = {id(record) for record, _ in found}
        waiting = [record for record in waiting if id(record) not in carried_out]
    by_thing = defaultdict(list)
    for record in done:
        by_thing[record.thing].append(record)
    noted = [
        replace(
            record,
            name=text_of(Ref(record.thing or ""), draft.things),
            news=tuple(_news(record, by_thing[record.thing], draft)),
        )
        for record in done
    ]
    lost = [replace(record, thing=None, name="", news=()) for record in waiting]
    return Applied(draft.site() if done else read, (*noted, *lost), draft, locator)


def read_values(draft: Draft, iri: str, effect: Effect) -> list[Fact]:
    """What the pages say where a correction speaks. A value under several properties comes once."""
    properties = {*effect.strikes, *effect.writes[:1]}
    facts = sorted((f for f in draft.known[iri].facts if f.property in properties), key=lambda f: f.property)
    return list({draft.said(fact.value): fact for fact in facts}.values())


def _next(waiting: Sequence[Record], locator: Locator) -> list[tuple[Record, str]]:
    for depth in sorted({len(record.target.line) for record in waiting}):
        targets = {record.target for record in waiting if len(record.target.line) == depth}
        places = {target: locator.find(target) for target in targets}
        if found := [(record, iri) for record in waiting if (iri := places.get(record.target))]:
            return found
    return []


def _order(record: Record, iri: str, draft: Draft) -> tuple[object, ...]:
    """A value comes before those that are borrowed or derived from it, and what is wrong goes first."""
    calendar = record.effect.calendar
    is_a_date = calendar is not None and calendar.day in (*record.effect.writes, *record.effect.strikes)
    borrows = iri in draft.borrowers
    is_a_source = is_a_date or record.effect.withholds_facts or bool(record.effect.derived or record.effect.further)
    return borrows, not is_a_date, not is_a_source, record.action != "reject", record.node.value


def _news(record: Record, records: Sequence[Record], draft: Draft) -> Iterator[Fact]:
    """The values that the user has neither seen nor judged."""
    assert record.thing
    effect = record.effect
    fellows = [r for r in records if not set(effect.strikes).isdisjoint(r.effect.strikes)]
    told = [words for one in fellows for words in (one.value, one.new) if words is not None]
    told += [draft.said(one.effect.new) for one in fellows if one.effect.new is not None]
    settled = {*map(digest, told), *(seen for one in fellows for seen in one.seen)}
    for fact in read_values(draft, record.thing, effect):
        if digest(words := draft.said(fact.value)) not in settled and fact.property not in effect.displaces:
            yield replace(fact, value=words)
