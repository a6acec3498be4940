"""A page as a document of the index."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, pairwise
from typing import NamedTuple

from pyoxigraph import NamedNode
from tantivy import Document, Schema, SchemaBuilder

from getess.abstracts.model import PageSummary
from getess.search.compounds import compounds_of, parts_in
from getess.search.words import page_stems
from getess.store.nodes import iri, minted, site_node
from getess.topics.tree import OTHERS

VERSION = 2
"""Of the schema and the stemming. An index of another version is not used."""


def _schema() -> Schema:
    builder = SchemaBuilder()
    for name in ("title", "content", "rest"):  # They arrive as stems, since each page has its own language.
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_text_field("parts", tokenizer_name="whitespace", index_option="freq")
    for name in ("edition", "site"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("topic", fast=True, tokenizer_name="raw", index_option="basic")
    for name in ("node", "url"):
        builder.add_integer_field(name, indexed=True, fast=True)
    builder.add_integer_field("date", fast=True)
    for name in ("about", "content_text", "rest_text", "compounds"):
        builder.add_bytes_field(name, stored=True)
    return builder.build()


SCHEMA = _schema()


class About(NamedTuple):
    site: str
    url: str
    title: str
    language: str | None
    date: str

    @property
    def node(self) -> NamedNode:
        return minted(site_node(self.site), "page", iri(self.url))


def key(name: str) -> int:
    """For a page's node or URL: numbers are much cheaper to get from the index than texts."""
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def topic_term(tree: str, topic: str) -> str:
    return f"{tree}\n{topic}"


def to_document(site: str, edition: str, page: PageSummary) -> Document:
    date = page.modified_at or page.fetched_at
    about = About(site, page.url, page.title, page.language, date.isoformat())
    content, rest = _content_and_rest(page)
    title = " ".join(page_stems(page.title, page.language))
    document = Document()
    document.add_text("title", title)
    document.add_text("content", title)
    for name, text in (("content", content), ("rest", rest)):
        document.add_text(name, " ".join(page_stems(text, page.language)))
        document.add_bytes(f"{name}_text", text.encode())
    compounds = "" if page.language == "en" else compounds_of(f"{page.title}\n{content}")
    document.add_text("parts", parts_in(compounds))
    document.add_bytes("compounds", compounds.encode())
    document.add_text("edition", edition)
    document.add_text("site", site)
    for term in _topic_terms(page):
        document.add_text("topic", term)
    document.add_integer("node", key(about.node.value))
    document.add_integer("url", key(page.url))
    document.add_integer("date", int(date.timestamp()))
    document.add_bytes("about", json.dumps(about).encode())
    return document


def about_of(document: Document) -> About:
    return About(*json.loads(document["about"][0]))


def from_document(document: Document) -> tuple[About, str]:
    """With the page's content."""
    return about_of(document), stored_text(document, "content_text")


def stored_text(document: Document, field: str) -> str:
    text: bytes = document[field][0]
    return text.decode()


def _content_and_rest(page: PageSummary) -> tuple[str, str]:
    """Its content without the title; and the rest: menus, banners and footers."""
    edges = [0, *chain.from_iterable(page.content_spans or [(0, len(page.text))]), len(page.text)]
    parts = [page.text[start:end].split("\n") for start, end in pairwise(edges)]
    rest, content = (
        "\n".join(line for lines in parts[first::2] for line in lines if line and line != page.title)
        for first in (0, 1)
    )
    return content, rest


def _topic_terms(page: PageSummary) -> Iterator[str]:
    """Each topic with all above it, up to the empty path, which stands for any topic of the tree."""
    for filing in page.topics:
        steps = filing.topic.split("/")
        for length in range(filing.topic == OTHERS, len(steps) + 1):
            yield topic_term(filing.tree, "/".join(steps[:length]))
