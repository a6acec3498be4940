"""Leave out what is doubtful."""

from dataclasses import replace

from getess.abstracts.model import Fact, Ref, Site, Thing
from getess.errors import GetessError
from getess.knowledge.terms import TYPE


def class_confidence(thing: Thing) -> float | None:
    """How sure it is that there is such a thing at all."""
    return max((fact.confidence for fact in thing.facts if fact.property == TYPE), default=None)


def confident(site: Site, minimum: float) -> Site:
    """The site without facts below the minimum, things of a doubtful class, and whatever only they led to."""
    if minimum > 1:
        raise GetessError(f"A confidence lies between 0 and 1, so no fact reaches {minimum}.")
    if minimum <= 0:
        return site
    things = {thing.iri: thing for thing in site.things}
    doubtful = {thing.iri for thing in site.things if (sure := class_confidence(thing)) is not None and sure < minimum}

    def holds(fact: Fact) -> bool:
        return fact.confidence >= minimum and not (isinstance(fact.value, Ref) and fact.value.iri in doubtful)

    heads = tuple(head for head in site.abstracts if head not in doubtful)
    kept: dict[str, Thing] = {}
    waiting = list(heads)
    while waiting:
        iri = waiting.pop()
        if iri in things and iri not in kept:
            kept[iri] = replace(things[iri], facts=tuple(filter(holds, things[iri].facts)))
            waiting += [fact.value.iri for fact in kept[iri].facts if isinstance(fact.value, Ref)]
    return replace(site, things=tuple(kept[iri] for iri in things if iri in kept), abstracts=heads)
