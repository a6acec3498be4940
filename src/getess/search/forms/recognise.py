"""Find the search forms of a page. One sign of a search is enough, and so is one sign against."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote, urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode, resolve_encoding

from getess.errors import PageError
from getess.gather.kinds import Format, format_of
from getess.gather.page import Page
from getess.gather.urls import web_url
from getess.knowledge.grammar import Grammars
from getess.search.forms.controls import attribute, controls_of, default_button, entries, kind
from getess.structure.build import resolve_link
from getess.structure.parse import parse_html
from getess.structure.text import one_line

MAX_FORMS = 30
"""Of one page, that are looked at."""
MAX_CONTROLS = 200
MAX_TEXT_FIELDS = 8

_NEVER = frozenset(("password", "email", "tel", "file", "textarea"))
_PERSONAL_AUTOCOMPLETE = re.compile(r"username|password|email|tel|cc-|one-time-code|given-name|family-name")
_NAMING = ("name", "id", "placeholder", "aria-label", "title", "alt")
_TOKEN = re.compile(r"[A-ZÄÖÜ]?[a-zäöüß]+|[A-ZÄÖÜ]+(?![a-zäöüß])")
_ADDRESS = re.compile(r"/|https?:", re.IGNORECASE)
_METHOD_OVERRIDE = "_method"
_FORM_TAG = re.compile(rb"<\0?f\0?o\0?r\0?m", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Form:
    action: str
    """Without a query, which the fields replace."""
    fields: tuple[tuple[str, str], ...]
    """What a browser sends, in its order."""
    query_at: int
    """Which of them takes the words."""
    charset: str
    hint: str
    """What the form says in or beside that field."""
    leads_back: bool
    """It names no action, and so is sent to whichever page it stands on."""

    @property
    def field(self) -> str:
        return self.fields[self.query_at][0]

    def url(self, words: str) -> str:
        fields = [(name, words if at == self.query_at else value) for at, (name, value) in enumerate(self.fields)]
        return f"{self.action}?{urlencode(fields, encoding=self.charset, errors='xmlcharrefreplace')}"


def search_forms(page: Page, grammars: Grammars) -> list[Form]:
    if not _FORM_TAG.search(page.body) or format_of(page.body, page.content_type) is not Format.HTML:
        return []
    try:
        tree = parse_html(page)
    except PageError:
        return []
    found = (read_form(node, tree, page, grammars) for node in tree.css("form")[:MAX_FORMS])
    return [form for form in found if form]


def read_form(form: LexborNode, tree: LexborHTMLParser, page: Page, grammars: Grammars) -> Form | None:
    controls = controls_of(form, tree)
    button = default_button(controls)
    method, target = (
        (attribute(button, f"form{name}") if button else "") or attribute(form, name) for name in ("method", "action")
    )
    texts = [c for c in controls if kind(c) in ("text", "search") and attribute(c, "name") and _is_usable(c)]
    if method.strip().lower() not in ("", "get") or not 0 < len(texts) <= MAX_TEXT_FIELDS:
        return None
    if len(controls) > MAX_CONTROLS or not (action := _action(target, tree, page)):
        return None
    signs = _Signs(form, controls, target, tree, grammars)
    field = max(texts, key=signs.of_field)
    is_marked, is_named, is_described = signs.of_field(field)
    # Beside other fields, a name such as "key" or "q" may as well ask for a password or a quantity.
    is_a_search = is_marked or is_described or signs.of_form() or (is_named and len(texts) == 1)
    if not is_a_search or signs.of_a_transaction(texts):
        return None
    charset = _charset(form, page)
    fields: list[tuple[str, str]] = []
    for control in controls:
        if control is field:
            query_at = len(fields)
        fields += entries(control, charset, is_pressed=control is button)
    hint = attribute(field, "placeholder") or signs.label(field) or attribute(field, "aria-label")
    return Form(action, tuple(fields), query_at, charset, one_line(hint)[:100], not target.partition("#")[0].strip())


class _Signs:
    def __init__(
        self, form: LexborNode, controls: list[LexborNode], target: str, tree: LexborHTMLParser, grammars: Grammars
    ) -> None:
        self._form, self._controls, self._words = form, controls, grammars.words
        self._labels = {attribute(label, "for"): label for label in tree.css("label[for]")}
        self._names = " ".join([_said(form), unquote(urlsplit(target).path)])
        self._buttons = " ".join(
            f"{_said(c)} {attribute(c, 'value')} {c.text()}"
            for c in controls
            if kind(c) in ("submit", "image", "button")
        )

    def label(self, field: LexborNode) -> str:
        name = attribute(field, "id")
        label = self._labels.get(name) if name else None
        label = label or next((node for node in _ancestors(field) if node.tag == "label"), None)
        return label.text() if label else ""

    def of_field(self, field: LexborNode) -> tuple[bool, bool, bool]:
        """The surest first."""
        name = attribute(field, "name").lower().rstrip("]").rpartition("[")[2]
        said = f"{_said(field)} {attribute(field, 'class')} {attribute(field, 'value')} {self.label(field)}"
        is_marked = kind(field) == "search" or attribute(field, "role") == "searchbox"
        return is_marked, name in self._words("query_field"), self._speaks_of_search(said)

    def of_form(self) -> bool:
        around = (self._form, *_ancestors(self._form))
        return any(node.tag == "search" or attribute(node, "role") == "search" for node in around) or (
            self._speaks_of_search(f"{self._names} {attribute(self._form, 'class')} {self._buttons}")
        )

    def of_a_transaction(self, texts: Iterable[LexborNode]) -> bool:
        if any(
            kind(c) in _NEVER or _PERSONAL_AUTOCOMPLETE.search(attribute(c, "autocomplete")) for c in self._controls
        ):
            return True
        asked = " ".join(f"{_said(field)} {self.label(field)}" for field in texts)
        hidden = [(attribute(c, "name"), attribute(c, "value")) for c in self._controls if kind(c) == "hidden"]
        # A hidden value may name what is to be done. One that is an address only says where the form stands.
        commands = " ".join(value for _, value in hidden if not _ADDRESS.match(value))
        classes = attribute(self._form, "class")
        everything = " ".join([self._names, self._buttons, classes, asked, commands, *dict(hidden)]).lower()
        return (
            any(word in everything for word in self._words("transaction_word"))
            or not self._words("transaction_verb").isdisjoint(_tokens(f"{self._names} {self._buttons} {commands}"))
            or not self._words("transaction_verb").isdisjoint(classes.lower().split())
            or any(name == _METHOD_OVERRIDE and value.lower() != "get" for name, value in hidden)
            or not self._words("personal_field").isdisjoint(_tokens(asked))
        )

    def _speaks_of_search(self, text: str) -> bool:
        text = text.lower()
        for word in self._words("no_search_word"):
            text = text.replace(word, " ")
        return any(word in text for word in self._words("search_word"))


def _said(node: LexborNode) -> str:
    return " ".join(attribute(node, name) for name in _NAMING)


def _tokens(text: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(text)]


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.tag != "html":
        yield (node := parent)


def _is_usable(field: LexborNode) -> bool:
    return {"disabled", "readonly"}.isdisjoint(field.attributes)


def _action(target: str, tree: LexborHTMLParser, page: Page) -> str | None:
    base = tree.css_first("base[href]")
    root = resolve_link(page.url, attribute(base, "href")) if base and target.strip() else None
    try:
        urlsplit(target)
        return web_url(resolve_link(root or page.url, target) or "").partition("?")[0]
    except ValueError:
        return None


def _charset(form: LexborNode, page: Page) -> str:
    accepted = map(resolve_encoding, attribute(form, "accept-charset").replace(",", " ").split())
    charset = next(filter(None, accepted), None) or html_to_unicode(page.content_type, page.body, url=page.url)[0]
    try:
        keeps_ascii = "a=&".encode(charset) == b"a=&"
    except (LookupError, ValueError):
        keeps_ascii = False
    return charset.replace("cp125", "windows-125") if keeps_ascii else "utf-8"
