"""A site as RDF: its facts for the default graph, and their evidence for a graph of its own."""

from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode, Quad

from getess.abstracts.model import Evidence, Fact, Filing, PageSummary, Site
from getess.store import vocabulary as v
from getess.store.nodes import iri, minted, moment, score, site_node, string, term, topic_node, tree_node
from getess.topics.tree import OTHERS, lineage


def fact_quads(site: Site) -> list[Quad]:
    """What the site says. Each quad comes once, and those of one subject come together."""
    return list(dict.fromkeys(_facts(site)))


def evidence_quads(site: Site) -> list[Quad]:
    """Why it is believed."""
    return list(dict.fromkeys(_evidence(site)))


def _facts(site: Site) -> Iterator[Quad]:
    home, name = site_node(site.name), string(site.name)
    yield Quad(home, v.TYPE, v.WEB_SITE)
    yield Quad(home, v.SITE, name)
    yield from (Quad(home, v.ABSTRACT, iri(head)) for head in site.abstracts)
    for thing in site.things:
        node = iri(thing.iri)
        yield from (Quad(node, v.TYPE, iri(class_)) for class_ in thing.classes)
        yield from (Quad(node, iri(fact.property), term(fact.value)) for fact in thing.facts)
        yield Quad(node, v.SITE, name)
    for page in site.pages:
        node = page_node(home, page)
        yield Quad(node, v.TYPE, v.WEB_PAGE)
        yield Quad(node, v.URL, iri(page.url))
        yield Quad(node, v.FETCHED_AT, moment(page.fetched_at))
        yield Quad(node, v.PAGE_ROLE, string(page.role))
        yield Quad(node, v.PROGRAMME, Literal(page.programme))
        if page.title:
            yield Quad(node, v.TITLE, string(page.title))
        if page.language:
            yield Quad(node, v.LANGUAGE, string(page.language))
        for property_, targets in ((v.PAGE_CLASS, page.classes), (v.KEYWORD, page.keywords), (v.LINK, page.links)):
            yield from (Quad(node, property_, iri(target)) for target in targets)
        if page.modified_at:
            yield Quad(node, v.MODIFIED_AT, moment(page.modified_at))
        for property_, rank in ((v.AUTHORITY, page.authority), (v.HUB, page.hub)):
            if rank:
                yield Quad(node, property_, score(rank))
        yield Quad(node, v.SITE, name)
        yield from filing_quads(site.name, node, page.topics)


def filing_quads(site_name: str, page: NamedNode, filings: Sequence[Filing]) -> Iterator[Quad]:
    nodes = {filing: minted(site_node(site_name), "classification", page, filing.tree) for filing in filings}
    for filing, node in nodes.items():
        yield Quad(page, v.CLASSIFICATION, node)
        paths = lineage(filing.topic) if filing.topic != OTHERS else ()
        yield from (Quad(page, v.TOPIC, topic_node(filing.tree, path)) for path in paths)
    for filing, node in nodes.items():
        yield Quad(node, v.TREE, tree_node(filing.tree))
        yield Quad(node, v.TOPIC_PATH, string(filing.topic))
        yield Quad(node, v.CONFIDENCE, score(filing.confidence))
        yield Quad(node, v.SITE, string(site_name))


def page_node(home: NamedNode, page: PageSummary) -> NamedNode:
    # Not the URL itself: a file can be a site of its own and a page of its folder, and sites share no subjects.
    return minted(home, "page", iri(page.url))


def _evidence(site: Site) -> Iterator[Quad]:
    graph = site_node(site.name)
    for page in site.pages:
        yield from _about_page(graph, page)
    for refusal in site.refused:
        yield Quad(iri(refusal.url), v.REFUSED_BECAUSE, string(refusal.cause), graph)
    yield from (Quad(graph, v.NEW_NAME, string(name), graph) for name in site.new_names)
    for evidence in site.dropped:
        node, quads = _reason(graph, evidence)
        yield Quad(graph, v.DROPPED, node, graph)
        yield from quads
    # One mention often supports several facts, and is then written once.
    written: dict[Evidence, NamedNode] = {}
    for thing in site.things:
        subject = iri(thing.iri)
        yield from (Quad(subject, v.MOST_SPECIFIC_CLASS, iri(class_), graph) for class_ in thing.classes[:1])
        for facts, rejected in ((thing.facts, False), (thing.rejected, True)):
            for fact in facts:
                for evidence in fact.evidence:
                    if evidence not in written:
                        written[evidence], quads = _reason(graph, evidence)
                        yield from quads
                reasons = [written[evidence] for evidence in fact.evidence]
                yield from _statement(graph, subject, fact, rejected, reasons)


def _about_page(graph: NamedNode, page: PageSummary) -> Iterator[Quad]:
    node = page_node(graph, page)
    yield Quad(node, v.PAGE_TEXT, string(page.text), graph)
    if spans := " ".join(f"{start}-{end}" for start, end in page.content_spans):
        yield Quad(node, v.CONTENT_SPANS, Literal(spans), graph)
    if page.link_key:
        yield Quad(node, v.LINK_KEY, Literal(page.link_key), graph)
    yield from (Quad(node, v.OUTLINK, Literal(key), graph) for key in page.outlinks)


def _statement(
    graph: NamedNode, subject: NamedNode, fact: Fact, rejected: bool, reasons: list[NamedNode]
) -> Iterator[Quad]:
    predicate, value = iri(fact.property), term(fact.value)
    node = minted(graph, "rejected" if rejected else "fact", subject, predicate, value)
    yield Quad(node, v.SUBJECT, subject, graph)
    yield Quad(node, v.PREDICATE, predicate, graph)
    yield Quad(node, v.OBJECT, value, graph)
    yield Quad(node, v.CONFIDENCE, score(fact.confidence), graph)
    if rejected:
        yield Quad(node, v.REJECTED, Literal(True), graph)
    yield from (Quad(node, v.DERIVED_FROM, reason, graph) for reason in reasons)


def _reason(graph: NamedNode, evidence: Evidence) -> tuple[NamedNode, list[Quad]]:
    source, quote = iri(evidence.url), string(evidence.quote)
    rule, weight = string(evidence.rule), score(evidence.weight)
    selector = minted(graph, "span", quote, evidence.start, evidence.end)
    notes = [string(evidence.note)] if evidence.note else []
    node = minted(graph, "evidence", source, selector, rule, evidence.origin, weight, *notes)
    quads = [
        Quad(node, v.SOURCE, source, graph),
        Quad(node, v.RULE, rule, graph),
        Quad(node, v.ORIGIN, string(evidence.origin), graph),
        Quad(node, v.WEIGHT, weight, graph),
        *(Quad(node, v.NOTE, note, graph) for note in notes),
        Quad(node, v.SELECTOR, selector, graph),
        Quad(selector, v.TYPE, v.QUOTE_SELECTOR, graph),
        Quad(selector, v.QUOTE, quote, graph),
    ]
    if evidence.start is not None and evidence.end is not None:
        quads += [
            Quad(selector, v.TYPE, v.POSITION_SELECTOR, graph),
            Quad(selector, v.START, Literal(evidence.start), graph),
            Quad(selector, v.END, Literal(evidence.end), graph),
        ]
    return node, quads
