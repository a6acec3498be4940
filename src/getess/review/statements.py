"""A user's statement about a thing, made into the record that a store keeps."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from getess.abstracts.model import Fact, Ref, Site, Value
from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.ontology import Property
from getess.review.rules import effect_of
from getess.review.values import Typed, Values, qualified, tidy
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.apply import applied, read_values
from getess.store.corrections.model import Action, Effect, Part, Record, Said, Target
from getess.store.corrections.wording import are_alike, digest, is_named_for_its_class, part_of, text_of


@dataclass(frozen=True, slots=True)
class Statement:
    """What a line of the file says."""

    target: Target
    action: Action
    property_: str | None = None
    value: Said | None = None
    new: Said | None = None

    @classmethod
    def of(cls, record: Record) -> "Statement":
        return cls(record.target, record.action, record.property_, record.value, record.new)


class Subject:
    """One site with its corrections, which may not be in the store now."""

    def __init__(self, read: Site, records: Sequence[Record], vocabulary: Vocabulary) -> None:
        self.read, self.vocabulary, self.values = read, vocabulary, Values(read, vocabulary)
        self.state = applied(read, records)
        self.draft = self.state.draft

    def record(self, statement: Statement, iri: str | None) -> Record:
        """`iri` is where the thing is now. Raises GetessError for a property or value that does not fit."""
        target, action, value, new = statement.target, statement.action, statement.value, statement.new
        record = Record(self.read.name, target, action, None, value, new, datetime.now(UTC).replace(microsecond=0))
        family = self.vocabulary.family(target.concept)
        if statement.property_ is None:
            return record
        prop = self.vocabulary.property_of([target.concept, *family], statement.property_)
        right = value if action == "confirm" else new
        if prop is None:
            return self._about_the_class(record, family, right, iri)
        old = value if isinstance(value, str) else ""
        typed = None if right is None else self.typed(prop, right, target, iri, is_judged=action == "confirm", old=old)
        if typed and new is not None:
            typed = self._with_qualifiers(typed, prop, value, iri)
            new = self._canonical(typed, prop, new, target, iri)
        own = (c for c in (*self._classes(iri), target.concept, *family) if prop in self._properties(c))
        effect = effect_of(prop, typed, next(own), self.vocabulary, self.values.literals)
        self._check_dates(effect, iri)
        return self._having_seen(replace(record, property_=prop.iri, new=new, effect=effect), iri)

    def typed(
        self, prop: Property, words: Said, target: Target, iri: str | None, *, is_judged: bool = False, old: str = ""
    ) -> Typed:
        """A value that the pages gave stands as it is, whether it won or lost."""
        text, head = words.iri if isinstance(words, Ref) else tidy(words), target.line[0].concept
        thing = self.draft.known[iri] if iri and prop.iri not in self.vocabulary.suggested_for else None
        facts = [fact for fact in (*thing.facts, *thing.rejected) if fact.property == prop.iri] if thing else []
        known = next((fact.value for fact in facts if self.draft.said(fact.value) in (words, text)), None)
        if isinstance(known, Ref) and known.iri in self.draft.known:
            return Typed(prop, self._frozen(known.iri, iri or ""))
        try:
            typed = self.values.read(prop, text, head, is_a_quote=is_judged or known is not None, old=old)
        except GetessError:
            is_text = is_judged and not (
                prop.range or prop.options or prop.datatype not in (None, terms.XSD + "string")
            )
            if prop.range or (known is None and not is_text):
                raise
            typed = Typed(prop, text)
        if known is None or prop.range:
            return typed
        return Typed(prop, known.time() if isinstance(known, datetime) else known, typed.further)

    def _frozen(self, iri: str, owner: str) -> Part:
        """So that it can be made again when the pages no longer give it."""
        part, line = part_of(self.draft.known[iri], self.draft.known), iri.rsplit("/", 2)[0]
        inner = tuple((p, _shared(v) if isinstance(v, Part) else v) for p, v in part.facts)
        is_shared = f"{line}/" == self.draft.base
        return replace(part, facts=inner, under="owner" if line == owner else "site" if is_shared else "head")

    def _with_qualifiers(self, typed: Typed, prop: Property, old: Said | None, iri: str | None) -> Typed:
        """Whoever corrects only an amount does not mean that it is no longer per night."""
        facts = self.draft.known[iri].facts if iri else ()
        olds = [f.value for f in facts if f.property == prop.iri and are_alike(self.draft.said(f.value), old)]
        if not (isinstance(new := typed.value, Part) and olds and isinstance(olds[0], Ref)):
            return typed
        properties = self.vocabulary.ontology.properties.values()
        qualifying = {other.iri for other in properties if other.options or other.qualifies}
        before = self._frozen(olds[0].iri, iri or "").facts
        kept = tuple(pair for pair in before if pair[0] in qualifying)
        if qualifying.intersection(dict(new.facts)) or set(new.facts) <= set(before):
            return typed
        return replace(typed, value=qualified(new, kept))

    def _canonical(self, typed: Typed, prop: Property, written: Said, target: Target, iri: str | None) -> Said:
        """The value's own words, if they are read as the same value again."""
        with suppress(GetessError):
            again = self.typed(prop, words := self.draft.said(typed.value), target, iri)
            if _content(again.value) == _content(typed.value):
                return words
        return written if isinstance(written, Ref) else tidy(written)

    def _about_the_class(self, record: Record, family: Sequence[str], right: Said | None, iri: str | None) -> Record:
        if right is None:
            raise GetessError("A thing cannot be without a class. Correct its class, or reject the whole thing.")
        concept = self.values.concept(family, right.iri if isinstance(right, Ref) else tidy(right))
        part = self.values.of_class(concept)
        if record.target.owner and is_named_for_its_class(Part((record.target.concept,), (), record.target.path)):
            part = replace(part, facts=self.values.instance(family[0], concept, record.target.line[0].concept).facts)
        effect = Effect(
            new=replace(part, path=terms.local_name(concept)),
            writes=(terms.TYPE,),
            strikes=(terms.TYPE,),
            limits=((terms.TYPE, 1),),
            withholds_facts=self.vocabulary.concept(concept).withholds_facts,
        )
        value, new = (Ref(concept), None) if record.action == "confirm" else (record.value, Ref(concept))
        return self._having_seen(replace(record, property_=terms.TYPE, value=value, new=new, effect=effect), iri)

    def _having_seen(self, record: Record, iri: str | None) -> Record:
        """Where the pages no longer say what was judged, the user has not seen what they say."""
        values = [self.draft.said(fact.value) for fact in read_values(self.draft, iri, record.effect)] if iri else []
        is_current = record.value is None or any(are_alike(value, record.value) for value in values)
        return replace(record, seen=tuple(sorted(map(digest, values))) if is_current else ())

    def _check_dates(self, effect: Effect, iri: str | None) -> None:
        if effect.calendar and effect.new is None and set(effect.strikes) & set(effect.calendar.zones):
            raise GetessError("A time cannot be without its zone. Correct the zone instead.")
        if not (iri and (calendar := effect.calendar) and effect.new is not None) or calendar.day in effect.writes:
            return
        days: list[Fact] = self.draft.facts(iri, [calendar.day])
        day = days[0].value if days else None
        if isinstance(effect.new, date) and isinstance(day, date) and effect.new <= day:
            raise GetessError(f"The last day must lie after the first, {day}. For a single day, reject the last one.")

    def _classes(self, iri: str | None) -> tuple[str, ...]:
        return self.draft.things[iri].classes[:1] if iri else ()

    def _properties(self, concept: str) -> tuple[Property, ...]:
        return self.vocabulary.ontology.properties_of(self.vocabulary.concept(concept).iri)


def _shared(part: Part) -> Part:
    return replace(part, under="head") if is_named_for_its_class(part) else part


def _content(value: Value | Part) -> object:
    return (value.classes[0], {(p, text_of(v, {})) for p, v in value.facts}) if isinstance(value, Part) else value
