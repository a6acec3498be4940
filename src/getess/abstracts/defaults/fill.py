"""A default fills what the pages leave open, and beats what was only borrowed from another thing."""

from collections.abc import Sequence
from dataclasses import replace

from getess.abstracts.defaults.fit import fitted, is_borrowed, stated_chains
from getess.abstracts.defaults.given import Cells, Given
from getess.abstracts.defaults.parts import Parts
from getess.abstracts.model import Defaults, Site, Thing
from getess.knowledge.load import Knowledge
from getess.knowledge.value_types import grammars_of
from getess.language.values.scan import Scanner


def with_defaults(site: Site, rows: Sequence[Defaults], knowledge: Knowledge, scanner: Scanner, site_iri: str) -> Site:
    """`scanner` reads the cells as it would the site's own text."""
    cells, parts = Cells(rows, knowledge, scanner), Parts(site, knowledge.ontology, site_iri)
    for head in site.abstracts:
        for given in cells.given_for(parts.things[head]):
            parts.things[head] = _filled(parts.things[head], given, parts, knowledge)
    return replace(site, things=parts.reached(), dropped=(*site.dropped, *dict.fromkeys(cells.dropped)))


def _filled(thing: Thing, given: Given, parts: Parts, knowledge: Knowledge) -> Thing:
    old = parts.flatten(thing, given.property)
    # Of several parts, no column can say which one it means.
    if any(chain[:length] in old.values for chain in given.facts for length in range(1, len(chain))):
        return thing
    link = old.links[given.property,][0] if (given.property,) in old.links else None
    grammars = grammars_of(knowledge.ontology.properties[given.property], knowledge.grammars)
    values = fitted(old.values, stated_chains(old.values, link, grammars), given.facts, grammars)
    if values is None:
        return thing
    before = [fact for fact in thing.facts if fact.property == given.property]
    outdated = {(fact.property, fact.value) for fact in parts.implied(before)}
    facts = {(f.property, f.value): f for f in thing.facts if (f.property, f.value) not in outdated}
    for fact in parts.implied(parts.facts(values, old)):
        facts.setdefault((fact.property, fact.value), fact)
    beaten = [
        replace(fact, value=fact.evidence[0].quote) if link else fact  # A part that lost does not exist.
        for fact in before
        if is_borrowed(fact) and (fact.property, fact.value) not in facts
    ]
    return replace(thing, facts=tuple(facts.values()), rejected=(*thing.rejected, *beaten))
