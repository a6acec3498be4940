"""An explanation as one HTML file, which loads nothing and runs only its own script."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from getess.abstracts.reading import Reading
from getess.knowledge.plural import counted
from getess.workbench.explain.html_findings import Findings
from getess.workbench.explain.html_text import marked_text
from getess.workbench.explain.model import Explanation
from getess.workbench.explain.recording import path_of
from getess.workbench.explain.tags import Html, tag
from getess.workbench.explain.wording import Vocabulary, shortened

LEGEND = {
    "won": "winning claim",
    "lost": "losing claim",
    "passed": "passed over",
    "unknown": "unknown",
    "concept": "concept",
    "label": "label",
    "value": "value",
    "context": "context or cue word",
    "unit": "unit",
    "record": "record",
    "no-record": "rejected record",
    "card": "contact card",
}
_IN_THE_MARGIN = ("record", "no-record", "card")


def as_html(explanation: Explanation, vocabulary: Vocabulary, *, everything: bool) -> str:
    findings = Findings(explanation, vocabulary, everything=everything)
    style, script = (Html((files(__package__) / name).read_text("utf-8")) for name in ("report.css", "report.js"))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{explanation.site}: getess explain"),
        tag("style", style),
    )
    body = tag(
        "body",
        tag("a", "Skip to the findings", href="#findings", class_="skip"),
        _header(explanation),
        tag("main", _text(explanation, findings), _findings(findings)),
        tag("script", script),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _header(explanation: Explanation) -> Html:
    counts = counted(len(explanation.pages), "page")
    counts += (
        "; only the claims in question" if explanation.is_focused else f", {counted(len(explanation.found), 'thing')}"
    )
    title = tag("h1", tag("span", "getess explain"), tag("bdi", explanation.site), tag("small", counts))
    keys = (
        tag(
            "label",
            tag("input", type="checkbox", id=f"show-{kind}", checked=kind != "context"),
            tag("span", class_=f"bar {kind}") if kind in _IN_THE_MARGIN else None,
            tag("span", name, class_=None if kind in _IN_THE_MARGIN else f"{kind} {kind}-start {kind}-end"),
        )
        for kind, name in LEGEND.items()
    )
    return tag("header", title, tag("div", keys, class_="legend", role="group", aria_label="Marks to show"))


def _text(explanation: Explanation, findings: Findings) -> Html:
    """The script opens the page with the most marks, or with the words in question."""
    asked = [remark.quote.url for remark in explanation.remarks if remark.quote]
    first = max(explanation.pages, key=lambda r: (r.document.url in asked[:1], len(findings.marks[r.document.url])))
    choices = (
        tag("option", _name(reading), value=f"p{reading.number}", selected=reading is first)
        for reading in explanation.pages
    )
    pages = (
        tag(
            "article",
            tag("h2", tag("bdi", path_of(url))),
            marked_text(reading, explanation.sightings[url], findings.marks[url], findings.bars[url]),
            id=f"p{reading.number}",
        )
        for reading in explanation.pages
        for url in [reading.document.url]
    )
    hint = "Choose marked words, by mouse or with Tab, to see all that is known of them. Esc changes sides."
    return tag(
        "section",
        tag("div", tag("label", "Page ", tag("select", choices, id="pages")), class_="toolbar scripted"),
        tag("div", pages, class_="scroll", id="text"),
        tag("aside", tag("p", hint, class_="place"), id="inspector", class_="scripted", aria_live="polite"),
        class_="pane text",
        aria_label="The text of the pages",
    )


def _name(reading: Reading) -> str:
    return " · ".join(filter(None, (path_of(reading.document.url), shortened(reading.document.title))))


def _findings(findings: Findings) -> Html:
    def sections() -> Iterator[Html]:
        for number, (title, (_, entries)) in enumerate(findings.sections.items()):
            yield tag("section", tag("h2", title), entries, id=f"s{number}", tabindex="-1")

    links = (
        tag("a", title, " ", tag("span", f"{count:,}", class_="count"), href=f"#s{number}")
        for number, (title, (count, _)) in enumerate(findings.sections.items())
    )
    return tag(
        "section",
        tag("nav", links, class_="toolbar", aria_label="Findings"),
        tag("div", sections() if findings.sections else tag("p", "Nothing was found or passed over."), class_="scroll"),
        id="findings",
        class_="pane findings",
        aria_label="Findings",
        tabindex="-1",
    )
