"""A site as RDF: its facts for the default graph, and their evidence for a graph of its own.

It is spelled as TriG, since Oxigraph parses a quad in a fraction of the time that Python takes to build one. A term is
spelled by Oxigraph itself, as `str` of a node, so no text of a page can break out of its place.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store, parse

from getess.abstracts.model import Evidence, Fact, Filing, PageSummary, Site
from getess.store import vocabulary as v
from getess.store.nodes import digest, iri, minted, moment, score, site_node, string, term, topic_node, tree_node
from getess.topics.tree import OTHERS, lineage

_STATEMENTS_A_PIECE = 256
_TRUE = str(Literal(True))


def trig(site: Site) -> Iterator[bytes]:
    """Facts and evidence, in pieces that are each a whole document. A quad may come twice."""
    yield from _pieces("", _facts(site))
    yield from _pieces(str(site_node(site.name)), _Evidence(site).statements())


def fact_quads(site: Site) -> list[Quad]:
    """What the site says. Each quad comes once, and those of one subject come together."""
    return _parsed(_pieces("", _facts(site)))


def evidence_quads(site: Site) -> list[Quad]:
    """Why it is believed."""
    return _parsed(_pieces(str(site_node(site.name)), _Evidence(site).statements()))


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


def _pieces(graph: str, statements: Iterator[str]) -> Iterator[bytes]:
    while some := ".\n".join(islice(statements, _STATEMENTS_A_PIECE)):
        yield f"{graph}{{{some}}}\n".encode()


def _parsed(pieces: Iterable[bytes]) -> list[Quad]:
    quads: dict[Quad, None] = {}
    for piece in pieces:
        try:
            quads |= dict.fromkeys(parse(piece, RdfFormat.TRIG, lenient=True))
        except MemoryError:  # It refuses a text of 16 MB, which the bulk loader takes.
            (database := Store()).bulk_load(piece, RdfFormat.TRIG, lenient=True)
            quads |= dict.fromkeys(sorted(database, key=str))
    return list(quads)


@lru_cache(maxsize=4096)
def _iri(text: str) -> str:
    return str(iri(text))


@lru_cache(maxsize=4096)
def _word(text: str) -> str:
    """For the few texts that come again and again."""
    return str(string(text))


@lru_cache(maxsize=4096)
def _score(number: float) -> str:
    return str(score(number))


def _facts(site: Site) -> Iterator[str]:
    home, member = site_node(site.name), f"{v.SITE} {string(site.name)}"
    yield f"{home} a {v.WEB_SITE}; {member}" + "".join(f"; {v.ABSTRACT} {_iri(head)}" for head in site.abstracts)
    for thing in site.things:
        classes = "".join([f"a {_iri(class_)}; " for class_ in thing.classes])
        facts = "".join([f"{_iri(fact.property)} {term(fact.value)}; " for fact in thing.facts])
        yield f"{_iri(thing.iri)} {classes}{facts}{member}"
    for page in site.pages:
        node = page_node(home, page)
        yield f"{node} {''.join(f'{key} {value}; ' for key, value in _page_facts(page))}{member}"
        yield from map(str, filing_quads(site.name, node, page.topics))


def _page_facts(page: PageSummary) -> Iterator[tuple[NamedNode, NamedNode | Literal]]:
    yield v.TYPE, v.WEB_PAGE
    yield v.URL, iri(page.url)
    yield v.FETCHED_AT, moment(page.fetched_at)
    yield v.PAGE_ROLE, string(page.role)
    yield v.PROGRAMME, Literal(page.programme)
    if page.title:
        yield v.TITLE, string(page.title)
    if page.language:
        yield v.LANGUAGE, string(page.language)
    for property_, targets in ((v.PAGE_CLASS, page.classes), (v.KEYWORD, page.keywords), (v.LINK, page.links)):
        yield from ((property_, iri(target)) for target in targets)
    if page.modified_at:
        yield v.MODIFIED_AT, moment(page.modified_at)
    for property_, rank in ((v.AUTHORITY, page.authority), (v.HUB, page.hub)):
        if rank:
            yield property_, score(rank)


# Most quads are of these kinds, so their constant parts are spelled once.
_STATEMENT = f"%s {v.SUBJECT} %s; {v.PREDICATE} %s; {v.OBJECT} %s; {v.CONFIDENCE} %s"
_REJECTED = f"; {v.REJECTED} {_TRUE}"
_DERIVED_FROM = f"; {v.DERIVED_FROM} "
_REASON = f"%s {v.SOURCE} %s; {v.RULE} %s; {v.ORIGIN} %s; {v.WEIGHT} %s%s; {v.SELECTOR} %s"
_QUOTE = f"%s a {v.QUOTE_SELECTOR}; {v.QUOTE} %s"
_POSITION = f"; a {v.POSITION_SELECTOR}; {v.START} %d; {v.END} %d "


class _Evidence:
    def __init__(self, site: Site) -> None:
        self._site, self._graph = site, site_node(site.name)
        self._stem = f"<{self._graph.value}#"
        # One mention often supports several facts, and one quote several rules. Each is written once.
        self._reasons: dict[Evidence, str] = {}
        self._selectors: set[str] = set()
        self._unwritten: list[str] = []

    def statements(self) -> Iterator[str]:
        site, graph = self._site, self._graph
        yield from map(self._about_page, site.pages)
        yield from (f"{iri(one.url)} {v.REFUSED_BECAUSE} {string(one.cause)}" for one in site.refused)
        yield from (f"{graph} {v.NEW_NAME} {string(name)}" for name in site.new_names)
        for evidence in site.dropped:
            yield f"{graph} {v.DROPPED} {self._reason(evidence)}"
            yield from self._unwritten
            self._unwritten.clear()
        for thing in site.things:
            subject = _iri(thing.iri)
            if thing.classes:
                yield f"{subject} {v.MOST_SPECIFIC_CLASS} {_iri(thing.classes[0])}"
            for facts, rejected in ((thing.facts, False), (thing.rejected, True)):
                for fact in facts:
                    statement = self._statement(subject, fact, rejected)
                    yield from self._unwritten
                    self._unwritten.clear()
                    yield statement

    def _about_page(self, page: PageSummary) -> str:
        said = [f"{page_node(self._graph, page)} {v.PAGE_TEXT} {string(page.text)}"]
        if spans := " ".join(f"{start}-{end}" for start, end in page.content_spans):
            said.append(f"{v.CONTENT_SPANS} {Literal(spans)}")
        if page.link_key:
            said.append(f"{v.LINK_KEY} {Literal(page.link_key)}")
        said += (f"{v.OUTLINK} {Literal(key)}" for key in page.outlinks)
        return "; ".join(said)

    def _statement(self, subject: str, fact: Fact, rejected: bool) -> str:
        predicate, value = _iri(fact.property), str(term(fact.value))
        node = self._minted("rejected" if rejected else "fact", subject, predicate, value)
        said = _STATEMENT % (node, subject, predicate, value, _score(fact.confidence)) + _REJECTED * rejected
        reasons = ", ".join([self._reasons.get(evidence) or self._reason(evidence) for evidence in fact.evidence])
        return said + _DERIVED_FROM + reasons if reasons else said

    def _reason(self, evidence: Evidence) -> str:
        source, quote = _iri(evidence.url), str(string(evidence.quote))
        rule, weight = _word(evidence.rule), _score(evidence.weight)
        start, end = evidence.start, evidence.end
        selector = self._minted("span", quote, str(start), str(end))
        notes = [str(string(evidence.note))] if evidence.note else []
        node = self._minted("evidence", source, selector, rule, evidence.origin, weight, *notes)
        note = f"; {v.NOTE} {notes[0]}" if notes else ""
        self._reasons[evidence] = node
        self._unwritten.append(_REASON % (node, source, rule, _word(evidence.origin), weight, note, selector))
        if selector not in self._selectors:
            self._selectors.add(selector)
            position = "" if start is None or end is None else _POSITION % (start, end)
            self._unwritten.append(_QUOTE % (selector, quote) + position)
        return node

    def _minted(self, kind: str, *content: str) -> str:
        return f"{self._stem}{kind}-{digest(content)}>"
