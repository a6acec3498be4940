"""One thing or page of a store, without reading its whole site."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store

from getess.abstracts.model import Fact, PageSummary, Thing
from getess.store import vocabulary as v
from getess.store.from_rdf import page_from, thing_from
from getess.store.nodes import iri, site_node, value_of


def said_of(database: Store, node: NamedNode) -> list[Quad]:
    return list(database.quads_for_pattern(node, None, None, DefaultGraph()))


def text_of(database: Store, node: NamedNode, property_: NamedNode) -> str | None:
    values = (quad.object for quad in database.quads_for_pattern(node, property_, None, DefaultGraph()))
    return min((value.value for value in values if isinstance(value, NamedNode | Literal)), default=None)


def class_of(database: Store, node: NamedNode) -> str | None:
    """The most specific one."""
    noted = (quad.object for quad in database.quads_for_pattern(node, v.MOST_SPECIFIC_CLASS, None))
    return next((one.value for one in noted if isinstance(one, NamedNode)), None) or text_of(database, node, v.TYPE)


def is_part(database: Store, node: NamedNode) -> bool:
    """It is a thing that heads no abstract."""
    heads = any(database.quads_for_pattern(None, v.ABSTRACT, node, DefaultGraph()))
    return not heads and any(database.quads_for_pattern(node, v.MOST_SPECIFIC_CLASS, None))


def referrers(database: Store, node: NamedNode) -> list[tuple[NamedNode, NamedNode]]:
    """Each other thing that points at it, with the property."""
    quads = database.quads_for_pattern(None, None, node, DefaultGraph())
    found = [(q.subject, q.predicate) for q in quads if isinstance(q.subject, NamedNode) and q.predicate != v.ABSTRACT]
    return sorted(found, key=lambda pair: (pair[1].value, pair[0].value))


def evidence_of(database: Store, node: NamedNode) -> list[Quad]:
    """What its site's graph says of its facts."""
    graph = site_node(text_of(database, node, v.SITE) or "")

    def about(nodes: Iterable[object]) -> list[Quad]:
        named = (one for one in dict.fromkeys(nodes) if isinstance(one, NamedNode))
        return [quad for one in named for quad in database.quads_for_pattern(one, None, None, graph)]

    statements = about([node, *(quad.subject for quad in database.quads_for_pattern(None, v.SUBJECT, node, graph))])
    reasons = about(quad.object for quad in statements if quad.predicate == v.DERIVED_FROM)
    return statements + reasons + about(quad.object for quad in reasons if quad.predicate == v.SELECTOR)


def find_thing(database: Store, name: str) -> Thing | None:
    """Any subject of the default graph. What was not read but recorded, as a page's title is, has no evidence."""
    if not (said := said_of(database, node := iri(name))):
        return None
    if (thing := thing_from(node, said, evidence_of(database, node))).facts:
        return thing
    values = ((quad.predicate.value, quad.object) for quad in sorted(said, key=str) if quad.predicate != v.SITE)
    facts = (Fact(key, value_of(value), 1.0, ()) for key, value in values if isinstance(value, NamedNode | Literal))
    return replace(thing, facts=tuple(facts))


def find_page(database: Store, site: str, url: str) -> PageSummary | None:
    for quad in database.quads_for_pattern(None, v.URL, iri(url), DefaultGraph()):
        texts = list(database.quads_for_pattern(quad.subject, v.PAGE_TEXT, None, site_node(site)))
        if texts and isinstance(quad.subject, NamedNode):
            return page_from(quad.subject, said_of(database, quad.subject), texts)
    return None


def with_parts(database: Store, nodes: Iterable[NamedNode]) -> Iterator[tuple[NamedNode, list[Quad]]]:
    """These things and their parts, once each, with their facts."""
    waiting = list(dict.fromkeys(nodes))
    seen = set(waiting)
    for node in waiting:
        yield node, (said := said_of(database, node))
        for target in (quad.object for quad in said if quad.predicate != v.TYPE):
            if isinstance(target, NamedNode) and target not in seen and is_part(database, target):
                seen.add(target)
                waiting.append(target)
