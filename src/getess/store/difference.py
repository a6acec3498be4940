"""The quads that tell two states of a site apart. Writing only those takes a fraction of the time."""

from dataclasses import replace

from pyoxigraph import Quad

from getess.abstracts.model import Evidence, Site
from getess.store.nodes import site_node
from getess.store.to_rdf import evidence_quads, fact_quads


def difference(before: Site, after: Site) -> tuple[set[Quad], set[Quad]]:
    """Those that go, and those that come."""
    old, new = ({thing.iri: thing for thing in site.things} for site in (before, after))
    same = {iri for iri, thing in old.items() if new.get(iri) == thing}
    pages = set(before.pages) & set(after.pages)
    less = [
        replace(
            site,
            things=tuple(thing for thing in site.things if thing.iri not in same),
            pages=tuple(page for page in site.pages if page not in pages),
        )
        for site in (before, after)
    ]
    was, now = ({*fact_quads(site), *evidence_quads(site)} for site in less)
    # Facts share their evidence, and pieces of evidence their selectors.
    quotes = {evidence.quote for evidence in _evidence(less[0])}
    shared = Site(after.name, (), (), (), dropped=tuple(e for e in _evidence(after) if e.quote in quotes))
    needed = {quad for quad in evidence_quads(shared) if quad.subject != site_node(after.name)}
    return was - now - needed, now - was


def _evidence(site: Site) -> set[Evidence]:
    facts = (fact for thing in site.things for fact in (*thing.facts, *thing.rejected))
    return {*site.dropped, *(evidence for fact in facts for evidence in fact.evidence)}
