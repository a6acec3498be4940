"""Which drafts speak of one thing: a list's record, a teaser, the thing's own page and its markup."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import time
from functools import lru_cache

from getess.abstracts.records.drafts import MAX_HOURS_AHEAD, MIN_HOURS_BETWEEN_SHOWS
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.statements import Draft, Statement
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain_words
from getess.structure.links import page_key

MIN_OVERLAP = 0.6
MIN_CONTAINED_LETTERS = 4
MAX_RIVALS = 60
"""Among more things with one anchor, a draft is compared only with those that share its title or its link."""


@dataclass(eq=False)
class Joined:
    drafts: list[Draft] = field(default_factory=list)


def join(sure: Iterable[Draft], doubtful: Iterable[Draft], kind: Kind) -> list[list[Draft]]:
    """Doubtful drafts add to things, and begin none."""
    things: list[Joined] = []
    compare = _likeness if kind.is_timed else _sameness
    index: dict[object, list[Joined]] = defaultdict(list)
    for drafts, may_begin in ((sure, True), (doubtful, False)):
        for draft in drafts:
            day = draft.anchor.value if kind.is_keyed_by_anchor else None
            keys = [(day, _words(draft)), *([(day, page_key(draft.link[0]))] if draft.link else [])]
            near = day if kind.is_timed else (day, draft.reading.number, draft.listed is None)
            sought = day if kind.is_timed else (day, draft.reading.number, True)
            rivals = {thing: None for key in (*keys, sought) for thing in index[key][-MAX_RIVALS:]}
            likeness = {thing: compare(draft, thing.drafts, kind) for thing in rivals}
            best = max(likeness, key=likeness.__getitem__, default=None)
            if best is None or likeness[best] <= 0:
                if not may_begin:
                    continue
                things.append(best := Joined())
                index[near].append(best)
            best.drafts.append(draft)
            for key in keys if kind.is_timed or draft.listed else (*keys, near):
                index[key].append(best)
    return [thing.drafts for thing in things]


def _likeness(draft: Draft, others: Sequence[Draft], kind: Kind) -> float:
    words, others = _words(draft), others[:MAX_RIVALS]
    is_linked = any(_share_a_page(draft, other) for other in others)
    if not is_linked and all(words.isdisjoint(_words(other)) for other in others):
        return 0
    best, own = 0.0, draft.best(kind.start_time)
    for other in others:
        theirs = other.best(kind.start_time)
        same_time = bool(own and theirs and own.value == theirs.value)
        overlap = _overlap(words, _words(other))
        differs = (own and theirs and not same_time) or words != _words(other)
        if differs and draft.listed is not None and draft.listed == other.listed:
            return 0
        if not is_linked and _are_two_shows(draft, other, _hours_apart(own, theirs)):
            return 0
        linked = _share_a_page(draft, other)
        if linked or overlap >= MIN_OVERLAP:
            best = max(best, linked + overlap + same_time)
    return best


def _sameness(draft: Draft, others: Sequence[Draft], kind: Kind) -> float:
    """Without a day to narrow them down, titles that are only alike are those of two things: 'Tee' and 'Grüner Tee'."""
    best, others = 0.0, others[:MAX_RIVALS]
    fits = not any(_differ(draft, other, prop) for other in others for prop in kind.further_key)
    for other in others:
        overlap, is_linked = _overlap(_words(draft), _words(other)), _share_a_page(draft, other)
        is_the_pages_own = draft.reading is other.reading and other.listed is None and draft.is_markup
        if (overlap == 1 and fits) or (is_linked and overlap) or (is_the_pages_own and overlap >= MIN_OVERLAP):
            best = max(best, is_linked + is_the_pages_own + overlap)
    return best


def _differ(one: Draft, other: Draft, prop: Property) -> bool:
    own, theirs = one.best(prop), other.best(prop)
    if own is None or theirs is None:
        return False
    short, long = sorted((set(plain_words(str(s.value))) for s in (own, theirs)), key=len)
    return not short <= long


def _share_a_page(one: Draft, other: Draft) -> bool:
    return bool(one.link and other.link and page_key(one.link[0]) == page_key(other.link[0]))


def _are_two_shows(one: Draft, other: Draft, hours: float) -> bool:
    """Of two that share no page. A small difference may be that of doors and start, and any that of a wrong zone."""
    have_two_pages = bool(one.link and other.link)
    if have_two_pages and hours and _words(one) != _words(other):
        return True
    is_written = not (one.is_markup or other.is_markup)
    return is_written and hours > (MIN_HOURS_BETWEEN_SHOWS if have_two_pages else MAX_HOURS_AHEAD)


def _hours_apart(one: Statement | None, other: Statement | None) -> float:
    """The shorter way round the clock; 0 unless both are known."""
    if not (one and other and isinstance(one.value, time) and isinstance(other.value, time)):
        return 0
    hours = abs(one.value.hour - other.value.hour + (one.value.minute - other.value.minute) / 60)
    return min(hours, 24 - hours)


def _words(draft: Draft) -> frozenset[str]:
    return _words_of(str(draft.title.value))


@lru_cache(maxsize=4096)
def _words_of(title: str) -> frozenset[str]:
    return frozenset(plain_words(title))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """A title that the other holds, as a cut-off or a bare one, is as good as most words in common."""
    short, long = sorted((one, other), key=len)
    if short < long and sum(map(len, short)) >= MIN_CONTAINED_LETTERS:
        return max(MIN_OVERLAP, 2 * len(short) / (len(short) + len(long)))
    return 2 * len(one & other) / (len(one) + len(other) or 1)
