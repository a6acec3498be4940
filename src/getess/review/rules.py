"""What the ontology says follows from a correction."""

from getess.knowledge.ontology import Property
from getess.review.literals import ZONE, Literals
from getess.review.values import Typed
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.model import Calendar, Effect


def effect_of(prop: Property, new: Typed | None, concept: str, vocabulary: Vocabulary, literals: Literals) -> Effect:
    """`prop` is the property that was judged, on a thing of the class `concept`."""
    ontology, named = vocabulary.ontology, vocabulary.with_aliases
    own = vocabulary.suggested_for.get(prop.iri, prop)
    taker = new.prop if new else own
    # A name that is rejected must not come back as a suggestion, nor the other way round.
    struck = [own.iri, *vocabulary.narrower(own.iri), *filter(None, [own.doubtful])]
    copies = [iri for one in struck for iri in vocabulary.wider(ontology.properties[one]) if iri not in struck]
    written = [taker.iri, *vocabulary.wider(taker)]
    yielding = [other.iri for other in ontology.properties.values() if other.yields_to.intersection(written)]
    limits = ((iri, ontology.max_count(concept, ontology.properties[iri])) for iri in written)
    derived = (p for iri in struck for p in ontology.derived_from(iri) if not p.grammars and p.field != ZONE)
    return Effect(
        new=new.value if new else None,
        writes=named(written) if new else (),
        strikes=named(struck),
        copies=named(copies),
        siblings=named(one for iri in copies for one in vocabulary.narrower(iri) if one not in (*struck, *copies)),
        displaces=named([*yielding, *filter(None, [taker.doubtful])]),
        limits=tuple((alias, most) for iri, most in limits if most is not None for alias in named([iri])),
        derived=tuple(iri for p in derived for iri in vocabulary.implied(p)),
        further=new.further if new else (),
        wholes=tuple(p.iri for p in ontology.properties.values() if p.part_of and own.rolls_up),
        calendar=_calendar(own, concept, vocabulary, literals),
    )


def _calendar(prop: Property, concept: str, vocabulary: Vocabulary, literals: Literals) -> Calendar | None:
    ontology, named = vocabulary.ontology, vocabulary.with_aliases
    dated = [other for other in ontology.properties_of(concept) if other.on_date]
    for day in sorted({other.on_date or "" for other in dated}):
        timed = [other for other in dated if other.on_date == day]
        last = named(other.iri for other in ontology.derived_from(day) if other.field == "until")
        zones = named(other.iri for one in timed for other in ontology.derived_from(one.iri) if other.field == ZONE)
        if prop in timed or prop.iri in (day, *last, *zones):
            times, ends = (named(one.iri for one in timed if bool(one.derived_from) == end) for end in (False, True))
            return Calendar(day, last, times, ends, zones, literals.usual_zone(zones))
    return None
