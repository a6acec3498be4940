"""Other ways to write a page, which a browser shows just as it shows the original."""

import json
import re
import unicodedata
from dataclasses import replace
from html import escape
from html.entities import codepoint2name

from getess.structure.parse import parse_html

VOID = set("area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr".split())
RAW = set("script style xmp iframe noembed noframes plaintext".split())
PRESERVING = {"pre", "listing", "textarea"}
BLOCKS = set(
    """address article aside blockquote center div dl fieldset figure footer form h1 h2 h3 h4 h5 h6 header main nav ol p
    pre section table ul""".split()
)
PARTS = set("html head body li dt dd caption thead tbody tfoot tr td th".split())
CONTAINERS = set("body div section article aside main header footer td th li dd blockquote center form".split())
PROSE = {"alt", "title", "content", "aria-label", "placeholder"}
SPACES = " \t\n\r\f"


class Plain:
    """Writes a page's tree again. Each subclass does one thing differently."""

    def __init__(self, random):
        self.random = random

    def pages(self, pages):
        return [self.page(page) for page in pages]

    def page(self, page):
        body, content_type = self.encoded("<!doctype html>" + self.element(parse_html(page).root, preserved=False))
        return replace(page, body=body, content_type=content_type)

    def encoded(self, html):
        return html.encode(), "text/html; charset=utf-8"

    def element(self, node, preserved):
        tag, attributes = node.tag, node.attributes
        if tag == "meta" and "charset" in node.html.lower():
            return ""
        written = "".join(f' {self.name(name)}="{self.value(name, value or "")}"' for name, value in attributes.items())
        start = f"<{self.name(tag)}{written}>"
        if tag in VOID:
            return start
        preserved = preserved or tag in PRESERVING or "white-space" in (attributes.get("style") or "")
        content = self.raw(node) if tag in RAW else self.content(node, preserved)
        return f"{start}{content}</{self.name(tag)}>"

    def content(self, node, preserved):
        return "".join(
            self.text(child, preserved) if child.is_text_node else self.element(child, preserved)
            for child in node.iter(include_text=True)
            if child.is_text_node or child.is_element_node
        )

    def name(self, name):
        return name

    def value(self, name, value):
        return escape(value)

    def text(self, node, preserved):
        return escape(node.text_content, quote=False)

    def raw(self, node):
        return node.text()


class Indented(Plain):
    def element(self, node, preserved):
        html = super().element(node, preserved)
        return f"{self.gap()}{html}{self.gap()}" if is_block(node) and not preserved else html

    def text(self, node, preserved):
        text = super().text(node, preserved)
        return text if preserved else re.sub(f"[{SPACES}]+", lambda _: self.gap(), text)

    def raw(self, node):
        return with_json(node, indent=8, ensure_ascii=False)

    def gap(self):
        return self.random.choice(("\n", "\r\n")) + self.random.choice((" ", "\t")) * self.random.randrange(24)


class Minified(Plain):
    def text(self, node, preserved):
        text = super().text(node, preserved)
        if preserved:
            return text
        text = re.sub(f"[{SPACES}]+", " ", text)
        text = text.lstrip(" ") if is_block(node.prev or node.parent) else text
        return text.rstrip(" ") if is_block(node.next or node.parent) else text

    def raw(self, node):
        return with_json(node, separators=(",", ":"), ensure_ascii=False)


class Recoded(Plain):
    def encoded(self, html):
        charset = self.random.choice(("windows-1252", "iso-8859-15", "macintosh", "utf-16", "utf-8-sig", "gb18030"))
        if charset.startswith("utf"):
            return html.encode(charset), None
        if self.random.random() < 0.5:
            return html.encode(charset, "xmlcharrefreplace"), f"text/html; charset={charset}"
        html = re.sub("<head\\b[^>]*>", f'\\g<0><meta charset="{charset}">', html, count=1)
        return html.encode(charset, "xmlcharrefreplace"), "text/html"

    def raw(self, node):
        """Scripts know no entities."""
        return re.sub(r"[^\0-\x7f]+", lambda run: json.dumps(run[0])[1:-1], node.text())


class Entities(Plain):
    def value(self, name, value):
        return self.spelt(value)

    def text(self, node, preserved):
        return self.spelt(node.text_content)

    def spelt(self, text):
        # A browser reads the numbers from 128 to 159 as those of Windows-1252.
        return re.sub(r"[&<>\"@.:e1\xa0-\U0010ffff]", lambda found: self.entity(ord(found[0])), text)

    def entity(self, code):
        return self.random.choice((f"&#{code};", f"&#x{code:X};", f"&{codepoint2name.get(code, f'#0{code}')};"))


class Decomposed(Plain):
    """Not in URLs, where the other spelling is another address."""

    def value(self, name, value):
        return escape(decomposed(value) if name in PROSE else value)

    def text(self, node, preserved):
        return escape(decomposed(node.text_content), quote=False)

    def raw(self, node):
        return decomposed(node.text())


class UpperCase(Plain):
    def name(self, name):
        return name.upper() if name.isascii() else name


class Wrapped(Plain):
    """Puts boxes around the content of some elements."""

    tags = ()

    def content(self, node, preserved):
        content = super().content(node, preserved)
        return self.boxed(content) if node.tag in self.tags else content

    def boxed(self, html):
        for _ in range(self.random.choice((1, 1, 2))):
            html = f"<div>{html}</div>"
        return html


class WrappedBody(Wrapped):
    tags = ("body",)

    def boxed(self, html):
        return f'<div id="page"><div class="wrapper">{super().boxed(html)}</div></div>'


class WrappedCells(Wrapped):
    tags = ("td", "th", "li", "dd", "dt")


class WrappedBlocks(Wrapped):
    """Around some blocks only, so that neighbours which were built alike no longer are."""

    def element(self, node, preserved):
        html = super().element(node, preserved)
        fits = node.tag in BLOCKS and node.parent.tag in CONTAINERS and is_block(node)
        return self.boxed(html) if fits and self.random.random() < 0.5 else html


class NamedBoxes(WrappedBlocks):
    """No property: a class name may say what a box is, so a box with one counts as structure."""

    def boxed(self, html):
        return f'<div class="x-box">{html}</div>'


class WrappedText(Wrapped):
    """Puts a `span` around the content of some blocks that hold no other."""

    def content(self, node, preserved):
        content = super().content(node, preserved)
        fits = node.tag in ("p", "div", "td", "th", "li", "dd", "dt", "h1", "h2", "h3") and self.random.random() < 0.5
        return f"<span>{content}</span>" if fits and not any(map(is_block, node.iter())) else content


class Shuffled(Plain):
    def pages(self, pages):
        return self.random.sample(pages, len(pages))


REWRITES = (
    *(Plain, Indented, Minified, Recoded, Entities, Decomposed, UpperCase),
    *(WrappedBody, WrappedCells, WrappedBlocks, WrappedText, Shuffled),
)


def is_block(node):
    return (node.tag in BLOCKS or node.tag in PARTS) and "inline" not in (node.attributes.get("style") or "")


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def with_json(node, **layout):
    try:
        return json.dumps(json.loads(node.text(), parse_float=str), **layout).replace("</", "<\\/")
    except ValueError:
        return node.text()


def facts(site):
    """All that is said about the things and the pages, without the evidence."""
    found = {(thing.iri, fact.property, fact.value) for thing in site.things for fact in thing.facts}
    found |= {(page.url, "page", (page.title, page.language, page.role, page.programme)) for page in site.pages}
    return found | {(page.url, "class", iri) for page in site.pages for iri in page.classes}
