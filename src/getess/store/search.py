"""Where a site, its pages or the ledger name a person or an address."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from pyoxigraph import Literal

from getess.abstracts.model import Site
from getess.errors import PageError
from getess.gather.page import Page
from getess.knowledge.terms import SCHEMA
from getess.store import vocabulary as v
from getess.store.blocklist import Blocklist
from getess.store.ledger import Entry

CONTEXT = 40
"""Characters on either side of a find."""

_POSTAL_ORDER = tuple(SCHEMA + name for name in ("streetAddress", "postalCode", "addressLocality"))
_PLACES = {
    v.CHANGE.value: "history",
    v.INPUT.value: "inputs",
    v.CORRECTION.value: "corrections",
    v.AS_READ.value: "evidence",
}
_TAG = re.compile(r"<[^<>]*>")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\[nrt]")
_CLOUDFLARE = re.compile(r"(?:data-cfemail=[\"']?|/email-protection#)([0-9a-f]+)")
# Two numbers, over which no phrase reads on.
_APART = "\n0 0\n"


@dataclass(frozen=True, slots=True)
class Find:
    place: str
    """One of facts, evidence, text, archive, history, inputs, corrections and crawl."""
    url: str | None
    quote: str


@dataclass(frozen=True, slots=True)
class Passage:
    place: str
    url: str | None
    text: str


def search(passages: Iterable[Passage], sought: Blocklist) -> Iterator[tuple[Find, set[str]]]:
    """The first find of each spelling in each passage, with the causes that it stands for."""
    for passage in passages if sought.phrases else ():
        seen = set()
        for start, end, key in sought.finder.find(passage.text):
            if key not in seen:
                seen.add(key)
                before = passage.text[max(start - CONTEXT, 0) : start].rpartition(_APART)[2]
                after = passage.text[end : end + CONTEXT].partition(_APART)[0]
                quote = " ".join((before + passage.text[start:end] + after).split())
                yield Find(passage.place, passage.url, quote), sought.causes(key)


def site_passages(site: Site) -> Iterator[Passage]:
    facts, evidence = [site.name], [*site.new_names]
    reasons = set(site.dropped)
    for thing in site.things:
        facts += [fact.value for fact in thing.facts if isinstance(fact.value, str)]
        parts = {fact.property: str(fact.value) for fact in thing.facts}
        facts.append(" ".join(parts[name] for name in _POSTAL_ORDER if name in parts))
        evidence += [fact.value for fact in thing.rejected if isinstance(fact.value, str)]
        evidence += [_decoded(iri) for fact in thing.facts if (iri := getattr(fact.value, "iri", None))]
        evidence.append(thing.iri)
        reasons.update(reason for fact in (*thing.facts, *thing.rejected) for reason in fact.evidence)
    facts += [text for page in site.pages for text in (page.title, _decoded(page.url))]
    evidence += sorted(text for reason in reasons for text in (reason.quote, reason.note) if text)
    evidence += [_decoded(refusal.url) for refusal in site.refused]
    yield Passage("facts", None, _APART.join(dict.fromkeys(facts)))
    yield from (Passage("text", page.url, page.text) for page in site.pages)
    yield Passage("evidence", None, _APART.join(dict.fromkeys(evidence)))


def archive_passages(pages: Iterable[Page]) -> Iterator[Passage]:
    """All of a page, also what no browser shows: its attributes, comments and scripts."""
    # Only a store that forgets a person needs these.
    from w3lib.encoding import html_to_unicode

    from getess.gather.kinds import Format, format_of
    from getess.structure.build import read_document
    from getess.structure.masked import unmask_cloudflare

    for page in pages:
        _, source = html_to_unicode(page.content_type, page.body)
        parts = [_TAG.sub("\n", source), *_TAG.findall(source), *map(unmask_cloudflare, _CLOUDFLARE.findall(source))]
        if format_of(page.body, page.content_type) is Format.PDF:
            with suppress(PageError):
                parts.append(read_document(page).text)
        yield Passage("archive", page.url, _decoded("\n".join([page.url, *parts])))


def entry_passage(entry: Entry) -> Passage:
    kind = entry.text(v.TYPE)
    place = _PLACES.get(kind or "", "crawl")
    said = [(key, value) for key, value in entry.statements if key not in (v.TYPE, v.INPUT_LIST)]
    texts = [_decoded(value.value) for _, value in said]
    # A list may have a name or an address in several columns, whose order the ledger does not keep.
    cells = [value.value for key, value in said if key.value.startswith(v.COLUMN) and isinstance(value, Literal)]
    texts += [f"{first} {second}" for first in cells for second in cells if first != second]
    return Passage(place, None, _APART.join(texts))


def _decoded(text: str) -> str:
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "\n", text)
    return html.unescape(unquote(text))
