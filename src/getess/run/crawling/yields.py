"""What a reading of a site came to."""

from collections.abc import Collection, Iterator

from getess.abstracts.model import Fact, Ref, Site
from getess.gather.web.answer import Failure
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology
from getess.run.crawling.visits import OK, PARKED, SCRIPT_SHELL

MIN_FACTS_TO_COLLAPSE = 4
COLLAPSED_SHARE = 0.25
SAME_PARTY_SHARE = 0.4

_BOOKKEEPING = (terms.TYPE, terms.KIND, terms.SOURCE)


def verdict_on(site: Site | None, ontology: Ontology, *, is_a_shell: bool) -> str:
    classes = [ontology.concepts.get(thing.classes[0]) for thing in (site.things if site else ())]
    if is_a_shell and not (site and any(_facts(site))):
        return SCRIPT_SHELL
    if any(concept and concept.parked for concept in classes):
        return PARKED
    return OK if classes else str(Failure.NOTHING)


def has_collapsed(old: Site, doubted: Collection[str], new: Site, missing: Collection[str]) -> bool:
    """Facts that stand only on the `doubted` or `missing` pages count for neither."""
    before, after = _count(old, doubted), _count(new, missing)
    return before >= MIN_FACTS_TO_COLLAPSE and after <= COLLAPSED_SHARE * before


def is_the_same_party(old: Site, new: Site) -> bool:
    """Its domain has moved, rather than been pointed at a hoster's or a seller's page."""
    before, after = (
        {(f.property, f.value) for f in _facts(site) if not isinstance(f.value, Ref)} for site in (old, new)
    )
    return len(before & after) >= SAME_PARTY_SHARE * len(before)


def _count(site: Site, without: Collection[str]) -> int:
    return sum(any(evidence.url not in without for evidence in fact.evidence) for fact in _facts(site))


def _facts(site: Site) -> Iterator[Fact]:
    return (fact for thing in site.things for fact in thing.facts if fact.property not in _BOOKKEEPING)
