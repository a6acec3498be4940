"""A decision is about the facts as shown, which may be the user's own. A correction is about what was read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from getess.abstracts.model import Fact, Ref, Thing
from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.ontology import Property
from getess.review.statements import Statement, Subject
from getess.review.targets import target_of
from getess.review.vocabulary import label_of
from getess.store.corrections.apply import read_values
from getess.store.corrections.model import Action, Record, Said, Target
from getess.store.corrections.wording import are_alike, digest, text_of
from getess.store.nodes import iso, term

MAX_LISTED_VALUES = 8


@dataclass(frozen=True, slots=True)
class Decision:
    made: tuple[Record, ...]
    """The first is the one that was asked for. There is none where the user only takes back an addition."""
    dropped: tuple[Record, ...]


def decide(
    subject: Subject, thing: Thing, action: Action, name: str | None, value: str | None, new: str | None
) -> Decision:
    _check(action, name, value, new)
    own = [record for record in subject.state.records if record.thing == thing.iri]
    target = target_of(thing.iri, subject.draft, subject.vocabulary)
    # One description of a thing keeps its corrections together in the file.
    target = next((record.target for record in own if record.target.whole_path == target.whole_path), target)
    if name is None:
        made = subject.record(Statement(target, action), thing.iri)
        return Decision((made,), tuple(record for record in own if record.property_ is None))
    return _Deciding(subject, thing, target, own).about(name, action, value, new)


def _check(action: Action, name: str | None, value: str | None, new: str | None) -> None:
    if name is None and (action not in ("confirm", "reject") or value is not None or new is not None):
        raise GetessError("Name the property. Without one, a whole thing can only be confirmed or rejected.")
    if name is not None and (new is None) == (action in ("correct", "add")):
        raise GetessError(f"To {action} a value, give {'the' if new is None else 'no'} new value.")
    if action == "add" and value is not None:
        raise GetessError("To add a value, give only the new one. To replace another, correct that.")


class _Deciding:
    def __init__(self, subject: Subject, thing: Thing, target: Target, own: Sequence[Record]) -> None:
        self._subject, self._thing, self._target, self._own = subject, thing, target, own
        self._draft, self._vocabulary = subject.draft, subject.vocabulary

    def about(self, name: str, action: Action, value: str | None, new: str | None) -> Decision:
        prop = self._vocabulary.property_of([self._vocabulary.concept(self._thing.classes[0]).iri], name)
        judged = self._judged(prop, action, value)
        iri = judged.property if judged and action != "reject" else prop.iri if prop else terms.TYPE
        words = self._draft.said(judged.value) if judged else None
        right = words if action == "confirm" else new
        wrong = words if action in ("correct", "reject") else None
        probe = self._record(iri, wrong, right)
        fellows = [record for record in self._own if not set(probe.effect.strikes).isdisjoint(record.effect.strikes)]
        read = [self._draft.said(fact.value) for fact in read_values(self._draft, self._thing.iri, probe.effect)]

        # The user's own value is not corrected once more: the earlier correction is amended.
        earlier = next((record for record in fellows if record.new is not None and self._gives(record) == words), None)
        if earlier and action == "confirm":
            iri, wrong, right = earlier.property_ or iri, earlier.value, earlier.new
        elif earlier:
            wrong = words if words in read else earlier.value
        elif wrong is not None and right is None and (same := [r for r in fellows if r.new and r.value == wrong]):
            return Decision((same[0],), ())
        gives = self._gives(probe)
        if gives is not None and probe.effect.is_single:
            wrong = next((one for one in read if one != gives), None)
        if wrong is not None and wrong == gives:
            wrong = None

        made = [self._record(iri, wrong, right, is_read=gives in read, gives=gives)] if right or wrong else []
        dropped = [r for r in fellows if r is earlier or self._is_superseded(r, wrong, gives, probe.effect.is_single)]
        if made:
            # Of several new values on a page, each is decided by itself.
            is_own = words is not None and words in map(self._gives, fellows)
            is_one_of_many = bool(fellows) and not (is_own or probe.effect.is_single)
            seen = {one for record in dropped for one in record.seen} if is_one_of_many else set(map(digest, read))
            made[0] = replace(made[0], seen=tuple(sorted(seen)))
            self._check_count(made[0], [record for record in fellows if record not in dropped])
        if not probe.effect.is_single:
            made += [rest for one in dropped if one is not earlier and (rest := self._rest_of(one, wrong, gives))]
        return Decision(tuple(made), tuple(dropped))

    def _record(
        self, prop: str, wrong: Said | None, right: Said | None, *, is_read: bool = False, gives: Said | None = None
    ) -> Record:
        if wrong is None and is_read:
            statement = Statement(self._target, "confirm", prop, gives)
        else:
            action: Action = "add" if wrong is None else "reject" if right is None else "correct"
            statement = Statement(self._target, action, prop, wrong, right)
        return self._subject.record(statement, self._thing.iri)

    def _gives(self, record: Record) -> Said | None:
        return None if record.effect.new is None else self._draft.said(record.effect.new)

    def _is_superseded(self, record: Record, wrong: Said | None, right: Said | None, is_single: bool) -> bool:
        told = (one for one in (record.value, self._gives(record)) if one is not None)
        rivals = is_single and right is not None and record.effect.new is not None
        return rivals or any(are_alike(one, wrong) or are_alike(one, right) for one in told)

    def _rest_of(self, record: Record, wrong: Said | None, right: Said | None) -> Record | None:
        """A correction says two things, and only one of them may have been taken back."""
        if record.action != "correct" or not record.property_:
            return None
        old, new = (not (are_alike(one, wrong) or are_alike(one, right)) for one in (record.value, self._gives(record)))
        return (
            self._record(record.property_, record.value if old else None, record.new if new else None)
            if old or new
            else None
        )

    def _check_count(self, record: Record, others: Sequence[Record]) -> None:
        for prop, most in record.effect.limits if record.effect.new is not None else ():
            if sum(prop in other.effect.writes for other in others) >= most:
                raise GetessError(f"There can be only {most} values of {label_of(prop)}. Reject one of yours first.")

    def _judged(self, prop: Property | None, action: Action, value: str | None) -> Fact | None:
        """Under the narrowest property that has it. Without a value, the only one that the thing has."""
        iri, concept = prop.iri if prop else terms.TYPE, self._thing.classes[0]
        held = [fact for fact in self._thing.facts if fact.property == iri]
        if value is None:
            is_single = prop is None or self._vocabulary.ontology.max_count(concept, prop) == 1
            if action == "add" and not (is_single and held):
                return None
            found = held if len(held) == 1 else []
        else:
            facts = held + [fact for fact in self._thing.rejected if fact.property == iri]
            found = [fact for fact in facts if value in self._spellings(fact)] or self._as_typed(prop, value, facts)
        if not found:
            texts = [f'"{text_of(fact.value, self._draft.things)}"' for fact in held]
            listed = ", ".join(texts[:MAX_LISTED_VALUES]) + (", …" if len(texts) > MAX_LISTED_VALUES else "")
            cause = f'has no {label_of(iri)} "{value}"' if value else f"has {len(held)} values of {label_of(iri)}"
            raise GetessError(f"The thing {cause}. " + (f"Name one of {listed}." if held else "Add one instead."))
        narrower = [
            f for f in self._thing.facts if f.value == found[0].value and f.property in self._vocabulary.narrower(iri)
        ]
        return max(
            narrower, key=lambda f: len(self._vocabulary.ontology.properties[f.property].supers), default=found[0]
        )

    def _spellings(self, fact: Fact) -> set[str]:
        value = fact.value
        texts = {text_of(value, self._draft.things), text_of(value, self._draft.known), term(value).value}
        if isinstance(words := self._draft.said(value), Ref):
            texts |= {words.iri, self._vocabulary.name(words.iri)}
        return texts | ({iso(value), value.isoformat()} if isinstance(value, datetime) else set())

    def _as_typed(self, prop: Property | None, value: str, facts: Sequence[Fact]) -> list[Fact]:
        meant: Said = value
        with suppress(GetessError):
            if prop:
                meant = self._draft.said(self._subject.typed(prop, value, self._target, self._thing.iri).value)
            else:
                meant = Ref(self._subject.values.concept(self._vocabulary.family(self._thing.classes[0]), value))
        return [fact for fact in facts if any(are_alike(self._draft.said(fact.value), one) for one in (meant, value))]
