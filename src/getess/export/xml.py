"""The GETESS target structure: a site's documents, then its abstracts as trees. abstracts.xsd describes it."""

from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from getess.abstracts.model import PageSummary, Ref, Site, Thing
from getess.export.tables import plain
from getess.export.trees import Tree, abstracts, class_of, note_of
from getess.knowledge.terms import local_name
from getess.store.confidence import class_confidence
from getess.store.nodes import moment, score

SCHEMA_FILE = Path(__file__).with_name("abstracts.xsd")
DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
VALUE_TAGS = {
    str: "string",
    bool: "boolean",
    int: "integer",
    Decimal: "decimal",
    date: "date",
    datetime: "dateTime",
    time: "time",
    Ref: "iri",
}


def write_sites(sites: Iterable[Site], out: BinaryIO) -> None:
    out.write(DECLARATION + b'<sites version="1">\n')
    for site in sites:
        write_child(_site(site), out)
    out.write(b"</sites>\n")


def write_child(element: etree._Element, out: BinaryIO) -> None:
    """Write one child of the root, so that the whole document is never in memory."""
    etree.indent(element, level=1)
    out.write(b"  " + etree.tostring(element, encoding="UTF-8", xml_declaration=False) + b"\n")


def add(parent: etree._Element, tag: str, text: str | None = None, /, **attributes: str | None) -> etree._Element:
    element = etree.SubElement(parent, tag, {name: value for name, value in attributes.items() if value is not None})
    element.text = text
    return element


def _site(site: Site) -> etree._Element:
    element = etree.Element("site", name=site.name)
    documents = add(element, "documents")
    for page in site.pages:
        _document(documents, page)
    trees = add(element, "abstracts")
    for tree in abstracts(site):
        abstract = add(trees, "abstract")
        _thing(abstract, tree)
        urls = add(abstract, "urls")
        facts = (fact for part in tree.walk() for fact in part.thing.facts)
        for url in sorted({evidence.url for fact in facts for evidence in fact.evidence if evidence.origin != "user"}):
            add(urls, "url", url)
    if site.dropped:
        dropped = add(element, "dropped")
        for seen in site.dropped:
            add(dropped, "evidence", seen.quote, url=seen.url, rule=seen.rule, note=seen.note)
    if site.new_names:
        names = add(element, "names")
        for name in site.new_names:
            add(names, "name", name)
    return element


def _document(parent: etree._Element, page: PageSummary) -> None:
    fetched = moment(page.fetched_at).value
    document = add(parent, "document", url=page.url, role=page.role, language=page.language, fetched=fetched)
    if page.programme:
        document.set("programme", "true")
    add(document, "title", page.title)
    links = add(document, "links")
    for url in page.links:
        add(links, "url", url)
    for tag, iris in (("classes", page.classes), ("keywords", page.keywords)):
        concepts = add(document, tag)
        for iri in iris:
            add(concepts, "concept", name=local_name(iri), iri=iri)


def _thing(parent: etree._Element, tree: Tree) -> None:
    element = add(parent, "thing", id=tree.thing.iri, **_about(tree.thing))
    for branch in tree.branches:
        fact = branch.fact
        confidence = score(fact.confidence).value
        holder = add(element, "property", name=local_name(fact.property), iri=fact.property, confidence=confidence)
        if note := note_of(fact):
            holder.set("note", note)
        if branch.tree:
            _thing(holder, branch.tree)
        elif isinstance(fact.value, Ref):
            add(holder, "ref" if branch.target else "iri", fact.value.iri)
        else:
            add(holder, VALUE_TAGS[type(fact.value)], plain(fact.value))


def _about(thing: Thing) -> dict[str, str | None]:
    confidence = class_confidence(thing)
    return {
        "class": class_of(thing),
        "classes": " ".join(thing.classes),
        "confidence": None if confidence is None else score(confidence).value,
    }
