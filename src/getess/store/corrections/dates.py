"""Keep a thing's times on its date, and its end after its start."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from getess.abstracts.model import Evidence, Thing, Value
from getess.store.corrections.draft import Draft
from getess.store.corrections.model import Calendar, is_the_users

DAWN, EVENING = time(6), time(18)


def redate(draft: Draft, before: Thing, calendar: Calendar, why: Evidence) -> None:
    """After one of the calendar's properties has changed. A new time is still a bare clock."""
    iri, timed = before.iri, (*calendar.times, *calendar.ends)

    def change(prop: str, value: Value) -> None:
        # Two moments are equal if they are one instant, whatever their clocks.
        for moved in draft.strike(iri, lambda fact: fact.property == prop and str(fact.value) != str(value), why):
            draft.put(iri, prop, value, why, instead_of=moved)

    clocks = {f.property: c for f in draft.facts(iri, timed) if (c := _clock(f.value)) is not None}
    draft.withdraw(iri, lambda fact: fact.property in timed and isinstance(fact.value, time))
    if not (day := _date(draft.things[iri], [calendar.day])):
        draft.strike(iri, lambda fact: fact.property in (*timed, *calendar.last_day), why)
        return
    was, last = _date(before, [calendar.day]), _date(draft.things[iri], calendar.last_day)
    # A start that moves by less than the thing lasts was wrong by itself; one that moves further takes the end along.
    is_open = not any(map(is_the_users, draft.facts(iri, calendar.last_day)))
    if was and last and is_open and abs(day - was) >= last - was:
        last += day - was
        for prop in calendar.last_day:
            change(prop, last)
    if last and last <= day:
        draft.strike(iri, lambda fact: fact.property in calendar.last_day, why)
        last = None

    zone = next((str(fact.value) for fact in draft.facts(iri, calendar.zones)), None)
    for prop in calendar.zones if clocks and not zone else ():
        draft.put(iri, prop, calendar.usual_zone, why)
    starts = [clock for prop, clock in clocks.items() if prop in calendar.times]

    def day_of(start: time) -> date:
        """A start at 0:30 belongs to the night whose doors open at 23:00."""
        return day + timedelta(start < DAWN and max(starts) >= EVENING)

    began = max((datetime.combine(day_of(start), start) for start in starts), default=None)
    for prop, clock in clocks.items():
        if prop in calendar.times:
            on = day_of(clock)
        else:
            on = last or (began.date() + timedelta(clock <= began.time()) if began else day)
        moment = datetime.combine(on, clock, ZoneInfo(zone or calendar.usual_zone))
        if draft.facts(iri, [prop]):
            change(prop, moment)
        else:
            draft.put(iri, prop, moment, why)


def _date(thing: Thing, properties: Iterable[str]) -> date | None:
    return next((f.value for f in thing.facts if f.property in properties and isinstance(f.value, date)), None)


def _clock(value: Value) -> time | None:
    return value.time() if isinstance(value, datetime) else value if isinstance(value, time) else None
