"""What one correction does to its thing, and to the facts that follow from the corrected one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.abstracts.model import Evidence, Fact, Ref, Thing, Value
from getess.knowledge import terms
from getess.store.corrections.dates import redate
from getess.store.corrections.draft import Draft
from getess.store.corrections.model import RULE, Effect, Part, Record, is_borrowed, is_the_users
from getess.store.corrections.wording import are_alike, text_of

_NOTES = {
    "confirm": "confirmed by the user",
    "correct": "corrected by the user",
    "reject": "rejected by the user",
    "add": "added by the user",
}


def carry_out(record: Record, iri: str, draft: Draft) -> None:
    before, words = draft.things[iri], record.value if record.new is None else record.new
    quote = text_of(Ref(iri) if words is None else words, draft.known)
    why = Evidence(record.node.value, RULE, quote, "user", 1.0, note=_NOTES[record.action])
    if record.property_ is None and record.action == "reject":
        draft.remove(iri, why)
    elif record.property_ is None:
        for fact in draft.facts(iri, [terms.TYPE]):
            draft.put(iri, fact.property, fact.value, why)
    elif record.property_ == terms.TYPE:
        _reclassify(record.effect, iri, draft, why)
    else:
        _change(record, iri, draft, why)
        for borrower in _borrowers([fact for fact in before.facts if fact not in draft.things[iri].facts], draft):
            _change(record, borrower, draft, why)


def _borrowers(judged: Sequence[Fact], draft: Draft) -> list[str]:
    """The things that have a value only by `gx:defaultFrom`. Their evidence is the lender's."""
    lent = {(f.property, e.url, e.start, e.quote) for f in judged if not is_borrowed(f) for e in f.evidence}
    properties = {prop for prop, *_ in lent}

    def has_borrowed(thing: Thing) -> bool:
        facts = (fact for fact in thing.facts if fact.property in properties and is_borrowed(fact))
        return any((f.property, e.url, e.start, e.quote) in lent for f in facts for e in f.evidence)

    return sorted({iri for prop in properties for iri in draft.borrowing[prop] if has_borrowed(draft.things[iri])})


def _reclassify(effect: Effect, iri: str, draft: Draft, why: Evidence) -> None:
    new = effect.new
    assert isinstance(new, Part)
    facts = [(terms.TYPE, Ref(new.classes[0])), *new.facts]
    replaced = {terms.TYPE, terms.KIND, *dict(facts)}
    draft.strike(
        iri,
        lambda fact: (
            (fact.property, fact.value) not in facts
            and (fact.property in replaced or (effect.withholds_facts and fact.property != terms.SOURCE))
        ),
        why,
    )
    for prop, value in facts:
        draft.put(iri, prop, draft.made(value, iri, why), why)
    draft.things[iri] = replace(draft.things[iri], classes=new.classes)


def _change(record: Record, iri: str, draft: Draft, why: Evidence) -> None:
    effect, before, new = record.effect, draft.things[iri], record.effect.new
    held = [
        f.value for f in draft.facts(iri, effect.writes) if new is not None and draft.said(f.value) == draft.said(new)
    ]
    struck: list[Fact] = []
    if record.action in ("reject", "correct"):
        struck = draft.strike(
            iri,
            lambda f: (
                f.property in effect.strikes and are_alike(draft.said(f.value), record.value) and f.value not in held
            ),
            why,
        )
    if new is not None:
        value = held[0] if held else draft.made(new, iri, why)
        struck += _put(effect, iri, value, draft, why)
    _strike_copies(effect, iri, struck, draft, why)
    if struck or (new is not None and not held):
        outdated = {*effect.derived, *dict(effect.further)}
        outdated -= {fact.property for fact in draft.facts(iri, outdated) if is_the_users(fact)}
        draft.strike(iri, lambda f: f.property in outdated and (f.property, f.value) not in effect.further, why)
        for prop, field in effect.further:
            if prop in outdated:
                draft.put(iri, prop, field, why)
        if effect.calendar:
            redate(draft, before, effect.calendar, why)


def _put(effect: Effect, iri: str, value: Value, draft: Draft, why: Evidence) -> list[Fact]:
    """Gives the facts that had to make room."""
    words = draft.said(value)
    for owner in (iri, *_wholes(effect, iri, draft)):
        for prop in effect.writes:
            draft.put(owner, prop, value, why)
    if isinstance(value, Ref) and value.iri in draft.things:
        draft.vouch_for(value.iri, why)
    draft.strike(iri, lambda f: f.property in effect.displaces and are_alike(draft.said(f.value), words), why)
    surplus: list[Value] = []
    for prop, limit in effect.limits:
        ranked = sorted(draft.facts(iri, [prop]), key=lambda f: (f.value != value, -f.confidence, str(f.value)))
        surplus += [fact.value for fact in ranked[limit:]]
    limited = {*dict(effect.limits), *effect.strikes, *effect.writes[:1]}
    return draft.strike(iri, lambda fact: fact.property in limited and fact.value in surplus, why)


def _strike_copies(effect: Effect, iri: str, struck: Sequence[Fact], draft: Draft, why: Evidence) -> None:
    """A copy has the evidence of its original. A wider fact with evidence of its own stays."""
    originals, values = {(fact.value, fact.evidence) for fact in struck}, {fact.value for fact in struck}
    upheld = {fact.value for fact in draft.facts(iri, effect.siblings)}
    copies = [
        f for f in draft.facts(iri, effect.copies) if (f.value, f.evidence) in originals and f.value not in upheld
    ]
    draft.strike(iri, copies.__contains__, why)
    # What a whole lacks, its parts lack. What one part lacks, the whole has only by its own evidence, or another part.
    for part in _parts(effect, iri, draft):
        draft.strike(part, lambda fact: fact.property in effect.strikes and fact.value in values, why)
    reasons = {evidence for fact in struck for evidence in fact.evidence}
    for whole in _wholes(effect, iri, draft):
        others = {fact.value for part in _parts(effect, whole, draft) for fact in draft.facts(part, effect.strikes)}
        facts = [fact for fact in draft.facts(whole, effect.strikes) if fact.value in values - others]
        risen = [fact for fact in facts if reasons.issuperset(fact.evidence) and not is_the_users(fact)]
        draft.strike(whole, risen.__contains__, why)


def _parts(effect: Effect, whole: str, draft: Draft) -> Iterator[str]:
    values = (fact.value for fact in draft.facts(whole, effect.wholes))
    return (value.iri for value in values if isinstance(value, Ref) and value.iri in draft.things)


def _wholes(effect: Effect, part: str, draft: Draft) -> list[str]:
    return [iri for iri in draft.things if part in _parts(effect, iri, draft)] if effect.wholes else []
