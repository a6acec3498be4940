"""Describe a thing so that it is found again in a later reading, and no other in its place."""

from collections.abc import Iterator, Sequence

from getess.abstracts.model import Ref, Thing
from getess.knowledge import terms
from getess.knowledge.ontology import Occurs
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.draft import Draft
from getess.store.corrections.locate import kin_of, nearly, texts_of
from getess.store.corrections.model import Mark, Role, Target
from getess.store.corrections.wording import BOOKKEEPING, are_alike, is_named_for_its_class, part_of


def target_of(iri: str, draft: Draft, vocabulary: Vocabulary) -> Target:
    thing, steps = draft.known[iri], iri.split("/")
    above = ("/".join(steps[:length]) for length in range(len(steps) - 1, 0, -1))
    owner = next((one for one in above if one in draft.known), None)
    return Target(
        iri.removeprefix(f"{owner}/" if owner else draft.base),
        thing.classes[0],
        tuple(_marks(thing, draft.things[owner] if owner else None, draft, vocabulary)),
        target_of(owner, draft, vocabulary) if owner else None,
    )


def _marks(thing: Thing, owner: Thing | None, draft: Draft, vocabulary: Vocabulary) -> Iterator[Mark]:
    ontology, things = vocabulary.ontology, draft.known
    family = [vocabulary.concept(iri) for iri in vocabulary.concept(thing.classes[0]).ancestors]
    links = [fact.property for fact in (owner.facts if owner else ()) if fact.value == Ref(thing.iri)]
    if owner and (only := [iri for iri in links if _is_single(iri, owner, vocabulary)]):
        yield Mark("via", min(only))
        return
    if any(c.occurs is Occurs.ONCE_PER_SITE for c in family) or is_named_for_its_class(part_of(thing, things)):
        return
    others = [other for other in kin_of(thing.iri, things) if other is not thing]
    held = {fact.property for fact in thing.facts} - set(BOOKKEEPING)

    def marks(role: Role, properties: Sequence[str]) -> list[Mark]:
        return [Mark(role, prop, text) for prop in properties for text in texts_of(thing, prop, things)]

    def sharing(some: Sequence[Mark], among: Sequence[Thing], *, loosely: bool = False) -> list[Thing]:
        agree = nearly if loosely else are_alike
        return [
            other
            for other in among
            if all(any(agree(text, mark.text) for text in texts_of(other, mark.property, things)) for mark in some)
        ]

    key = next((c.key for c in family if c.key), None) or ([terms.NAME] if terms.NAME in held else sorted(held))
    properties = ontology.properties_of(thing.classes[0])
    times = [prop.iri for prop in properties if prop.on_date and prop.unlabelled]
    twins = sharing(marks("key", key), others)
    if not sharing(marks("key", times), twins):  # Else only its IRI tells it from another.
        yield from marks("exact" if sharing(marks("key", key), others, loosely=True) else "key", key)
        yield from marks("exact" if twins else "hint", times)
    telling = [prop.iri for prop in properties if (prop.detail_link or prop.contact) and not prop.supers]
    yield from (sign for sign in marks("sign", telling) if not sharing([sign], others))


def _is_single(prop: str, owner: Thing, vocabulary: Vocabulary) -> bool:
    ontology = vocabulary.ontology
    return prop in ontology.properties and ontology.max_count(owner.classes[0], ontology.properties[prop]) == 1
