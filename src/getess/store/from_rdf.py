"""The inverse of `to_rdf`. RDF keeps no order, so everything comes back sorted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from typing import cast

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store

from getess.abstracts.model import Evidence, Fact, Filing, Origin, PageSummary, Refusal, Role, Site, Thing
from getess.store import vocabulary as v
from getess.store.nodes import site_node, string, tree_name, value_of

_Term = NamedNode | Literal


def stored_facts(database: Store, name: str) -> Iterator[Quad]:
    """The site's part of the default graph."""
    for member in database.quads_for_pattern(None, v.SITE, string(name), DefaultGraph()):
        yield from database.quads_for_pattern(member.subject, None, None, DefaultGraph())


def read_site(database: Store, name: str) -> Site:
    home = site_node(name)
    facts = _Graph(stored_facts(database, name))
    evidence = _Graph(database.quads_for_pattern(None, None, None, home))
    statements = defaultdict(list)
    for statement in evidence.having(v.SUBJECT):
        statements[evidence.text(statement, v.SUBJECT)].append(statement)
    pages = evidence.having(v.PAGE_TEXT)
    things = set(facts.having(v.SITE)) - {home, *pages, *facts.having(v.TOPIC_PATH)}
    return Site(
        name=name,
        pages=tuple(sorted((_page(page, facts, evidence) for page in pages), key=_url)),
        things=tuple(_thing(node, statements[node.value], facts, evidence) for node in sorted(things, key=_value)),
        abstracts=facts.texts(home, v.ABSTRACT),
        refused=tuple(
            Refusal(url.value, evidence.text(url, v.REFUSED_BECAUSE))
            for url in sorted(evidence.having(v.REFUSED_BECAUSE), key=_value)
        ),
        dropped=tuple(sorted(_reasons(home, v.DROPPED, evidence), key=lambda seen: (seen.url, seen.start or 0))),
        new_names=evidence.texts(home, v.NEW_NAME),
    )


def thing_from(node: NamedNode, facts: Iterable[Quad], evidence: Iterable[Quad]) -> Thing:
    """The quads are those about this thing alone."""
    reasons = _Graph(evidence)
    return _thing(node, reasons.having(v.SUBJECT), _Graph(facts), reasons)


def page_from(node: NamedNode, facts: Iterable[Quad], evidence: Iterable[Quad]) -> PageSummary:
    return _page(node, _Graph(facts), _Graph(evidence))


def read_fact(database: Store, statement: NamedNode, graph: NamedNode) -> Fact:
    quads = list(database.quads_for_pattern(statement, None, None, graph))
    for quad in quads:
        if quad.predicate in (v.DERIVED_FROM, v.SELECTOR) and isinstance(quad.object, NamedNode):
            quads += database.quads_for_pattern(quad.object, None, None, graph)
    return _fact(statement, _Graph(dict.fromkeys(quads)))


def read_pages(database: Store, name: str) -> tuple[PageSummary, ...]:
    """Those of `read_site`, at a small part of its cost."""
    home = site_node(name)
    pages = [quad.subject for quad in database.quads_for_pattern(None, v.PAGE_TEXT, None, home)]
    return tuple(sorted((read_page(database, page) for page in pages if isinstance(page, NamedNode)), key=_url))


def read_page(database: Store, node: NamedNode) -> PageSummary:
    said = list(database.quads_for_pattern(node, None, None, None))
    for filing in [quad.object for quad in said if quad.predicate == v.CLASSIFICATION]:
        said += database.quads_for_pattern(cast(NamedNode, filing), None, None, DefaultGraph())
    return _page(node, graph := _Graph(said), graph)


def site_name_of(database: Store, node: NamedNode) -> str:
    return _Graph(database.quads_for_pattern(node, v.SITE, None, DefaultGraph())).text(node, v.SITE)


def _url(page: PageSummary) -> str:
    return page.url


class _Graph:
    """One site's quads by property and subject: a single scan is far cheaper than a look-up for each value."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self._objects: defaultdict[NamedNode, dict[_Term, list[_Term]]] = defaultdict(dict)
        for quad in quads:
            self._objects[quad.predicate].setdefault(cast(_Term, quad.subject), []).append(cast(_Term, quad.object))

    def having(self, property_: NamedNode) -> list[_Term]:
        return list(self._objects[property_])

    def objects(self, subject: _Term, property_: NamedNode) -> list[_Term]:
        return self._objects[property_].get(subject, [])

    def texts(self, subject: _Term, property_: NamedNode) -> tuple[str, ...]:
        return tuple(sorted(map(_value, self.objects(subject, property_))))

    def text(self, subject: _Term, property_: NamedNode) -> str:
        return max(map(_value, self.objects(subject, property_)), default="")


def _value(node: _Term) -> str:
    return node.value


def _page(node: _Term, facts: _Graph, evidence: _Graph) -> PageSummary:
    modified = facts.text(node, v.MODIFIED_AT)
    filings = (one for one in facts.objects(node, v.CLASSIFICATION) if facts.objects(one, v.TREE))
    spans = (span.partition("-") for span in evidence.text(node, v.CONTENT_SPANS).split())
    return PageSummary(
        url=facts.text(node, v.URL),
        fetched_at=datetime.fromisoformat(facts.text(node, v.FETCHED_AT)),
        title=facts.text(node, v.TITLE),
        language=facts.text(node, v.LANGUAGE) or None,
        text=evidence.text(node, v.PAGE_TEXT),
        classes=facts.texts(node, v.PAGE_CLASS),
        keywords=facts.texts(node, v.KEYWORD),
        role=cast(Role, facts.text(node, v.PAGE_ROLE)),
        links=facts.texts(node, v.LINK),
        programme=facts.text(node, v.PROGRAMME) == "true",
        modified_at=datetime.fromisoformat(modified) if modified else None,
        content_spans=tuple((int(start), int(end)) for start, _, end in spans),
        link_key=evidence.text(node, v.LINK_KEY),
        outlinks=evidence.texts(node, v.OUTLINK),
        topics=tuple(sorted(_filing(one, facts) for one in filings)),
        authority=float(facts.text(node, v.AUTHORITY) or 0),
        hub=float(facts.text(node, v.HUB) or 0),
    )


def _filing(node: _Term, facts: _Graph) -> Filing:
    tree = tree_name(facts.text(node, v.TREE))
    return Filing(tree, facts.text(node, v.TOPIC_PATH), float(facts.text(node, v.CONFIDENCE)))


def _thing(node: _Term, statements: list[_Term], facts: _Graph, evidence: _Graph) -> Thing:
    kept: list[Fact] = []
    rejected: list[Fact] = []
    for statement in statements:
        (rejected if evidence.objects(statement, v.REJECTED) else kept).append(_fact(statement, evidence))
    classes = dict.fromkeys(evidence.texts(node, v.MOST_SPECIFIC_CLASS) + facts.texts(node, v.TYPE))
    return Thing(node.value, tuple(classes), _in_order(kept), _in_order(rejected))


def _in_order(facts: list[Fact]) -> tuple[Fact, ...]:
    def rank(fact: Fact) -> tuple[object, ...]:
        value = fact.value
        # A time with a zone cannot be compared with one without.
        return fact.property, type(value).__name__, value.isoformat() if isinstance(value, date | time) else value

    return tuple(sorted(facts, key=rank))


def _fact(node: _Term, graph: _Graph) -> Fact:
    reasons = _reasons(node, v.DERIVED_FROM, graph)
    return Fact(
        property=graph.text(node, v.PREDICATE),
        value=value_of(graph.objects(node, v.OBJECT)[0]),
        confidence=float(graph.text(node, v.CONFIDENCE)),
        evidence=tuple(sorted(reasons, key=lambda reason: (-reason.weight, reason.url, reason.start or 0))),
    )


def _reasons(node: _Term, property_: NamedNode, graph: _Graph) -> list[Evidence]:
    return [_evidence(reason, graph) for reason in sorted(graph.objects(node, property_), key=_value)]


def _evidence(node: _Term, graph: _Graph) -> Evidence:
    [selector] = graph.objects(node, v.SELECTOR)
    start, end = graph.text(selector, v.START), graph.text(selector, v.END)
    return Evidence(
        url=graph.text(node, v.SOURCE),
        rule=graph.text(node, v.RULE),
        quote=graph.text(selector, v.QUOTE),
        origin=cast(Origin, graph.text(node, v.ORIGIN)),
        weight=float(graph.text(node, v.WEIGHT)),
        start=int(start) if start else None,
        end=int(end) if end else None,
        note=graph.text(node, v.NOTE) or None,
    )
