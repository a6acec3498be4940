from datetime import UTC, datetime

import pytest

from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.search.forms.results import read_results
from getess.structure.build import read_document

FOUND = [
    (
        "Zuschuss für den Meisterkurs",
        "/a/1",
        "Wer den Kurs besteht, bekommt einen Teil der Gebühren als Zuschuss zurück.",
    ),
    ("Darlehen für Gründerinnen", "/a/2", "Ein Zuschuss ergänzt das Darlehen in den ersten beiden Jahren."),
    ("Beratung im Betrieb", "/a/3", "Die Kammer zahlt Zuschüsse zu jedem Tag einer Beratung vor Ort."),
]
AROUND = """<title>Suche</title>
<div id=kopf><a href=/>Start</a> <a href=/zuschuss>Zuschuss</a> <a href=/amt>Amt</a></div>
<nav><ul><li><a href=/x>Zuschuss A</a><li><a href=/y>Zuschuss B</a><li><a href=/z>Zuschuss C</a></ul></nav>
<div id=inhalt><h1>Suche nach Zuschuss</h1>{}</div>
<div id=rand><h3>Neu</h3><ul><li><a href=/n1>Sommerfest im Hof</a><li><a href=/n2>Neue Öffnungszeiten</a>
<li><a href=/n3>Wahl des Vorstands</a><li><a href=/n4>Messe im Herbst</a></ul></div>
<footer><a href=/impressum>Impressum</a></footer>"""
PAGER = """<p><a href="/suche?q=Zuschuss&p=2">2</a> <a href="/suche?q=Zuschuss&p=2">weiter</a>
<a href="/suche?q=Zuschuss&sort=d">Zuschuss nach Datum</a></p>"""
LAYOUTS = {
    "list": ("<ol>{}</ol>", "<li><h3><a href={url}>{title}</a></h3><p>{text}</p></li>"),
    "definitions": ("<dl>{}</dl>", "<dt><a href={url}>{title}</a></dt><dd>{text}</dd>"),
    "table": ("<table><tr><th>Titel<th>Inhalt{}</table>", "<tr><td><a href={url}>{title}</a><td>{text}"),
    "siblings": ("{}", "<h2><a href={url}>{title}</a></h2><p>{text}</p>"),
    "breaks": ("{}", "<b><a href={url}>{title}</a></b><br>{text}<br><br>"),
    "one line": ("<ul>{}</ul>", "<li><a href={url}>{title}</a> – {text}"),
    "linked cards": ("<div>{}</div>", "<a href={url}><div><h3>{title}</h3><p>{text}</p></div></a>"),
    "more links": ("{}", "<article><h2>{title}</h2><p>{text}</p><p><a href={url}>Mehr lesen</a></p></article>"),
    "blog": (
        "{}",
        "<article><a href={url}><img alt=Bild></a><div><a href=/rubrik>Geld</a></div><h2><a href={url}>{title}</a></h2>"
        "<p>{text}</p><p><a href={url}>Weiterlesen</a></p></article>",
    ),
    "with address": ("{}", "<div><a href={url}>{title}</a><div>amt.example{url}</div><div>{text}</div></div>"),
    "marked": ("{}", "<div><h4><a href={url}><span>{title}</span></a></h4><p><mark>{text}</mark></p></div>"),
}


def document(body, url="https://amt.example/suche?q=Zuschuss"):
    return read_document(Page("amt.example", url, f"<meta charset=utf-8>{body}".encode(), datetime.now(UTC)))


def results(body, words="Zuschuss", **options):
    found = read_results(document(AROUND.format(body)), words, load_knowledge().grammars, **options)
    return [(each.title, each.url.removeprefix("https://amt.example"), each.snippet) for each in found]


def laid_out(layout, found=FOUND):
    outer, item = LAYOUTS[layout]
    return outer.format("".join(item.format(title=title, url=url, text=text) for title, url, text in found))


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_results_are_read_from_any_layout(layout, count):
    assert results(laid_out(layout, FOUND[:count]) + PAGER) == FOUND[:count]


def test_titles_alone_are_results():
    bare = [(f"Zuschuss {word}", f"/b/{word}", "") for word in ("eins", "zwei")]
    assert results(laid_out("list", bare)) == bare


def test_results_need_not_show_the_words_where_a_count_announces_them():
    assert results("<p>3 Treffer</p>" + laid_out("list"), "Förderung") == FOUND


def test_results_may_have_the_address_of_the_search_with_other_parameters():
    found = [(title, f"/suche?id={number}", text) for number, (title, _, text) in enumerate(FOUND)]
    assert results(laid_out("list", found) + PAGER) == found


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<p>Da war nichts.</p>",
        "<p>Ihre Suche nach „Zuschuss“ ergab keine Treffer.</p><p><a href=/hilfe>Hilfe: Zuschuss suchen</a></p>",
        "<p>0 results</p><div class=results><h2><a href=/p/1>Beliebt</a></h2><h2><a href=/p/2>Oft</a></h2></div>",
        "<p>Meinten Sie <a href='/suche?q=Zuschussamt'>Zuschussamt</a>?</p>",
    ],
)
def test_an_empty_page_of_results_gives_none(body):
    assert results(body) == []


def test_ten_results_are_not_none():
    assert results("<p>10 results</p>" + laid_out("list", FOUND[:1])) == FOUND[:1]


def test_teasers_that_every_page_has_are_no_results():
    teasers = "<div>" + laid_out("list") + "</div>"
    assert results(teasers, usual=document(AROUND.format(teasers), "https://amt.example/")) == []
