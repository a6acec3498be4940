import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

import getess

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
HOTEL = EXAMPLES / "www.hotel-nebelkraehe.example"
HOSTILE = """</script></style></title>"'><img src=x onerror=alert(1)><script>alert(1)</script><!--"""


@pytest.fixture
def report(command):
    def run(source, *options):
        done = command("explain", source, "--as-of", "2024-05-01", "--output", "why.html", *options)
        assert (done.status, done.out, done.err) == (0, "", ["Wrote why.html."])
        return LexborHTMLParser(Path("why.html").read_text("utf-8"))

    return run


def words(tree, selector):
    return [node.text() for node in tree.css(f".words > {selector}")]


def test_the_text_is_that_of_the_pages_however_the_marks_overlap(report):
    store = getess.Store()
    store.extract(HOTEL)
    shown = {"\n".join(line.text() for line in page.css(".words")) for page in report(HOTEL).css("article")}
    pages = store.site(store.site_names()[0]).pages
    assert {text.replace(" | ", "\n") for text in shown} == {page.text.replace(" | ", "\n") for page in pages}


def test_units_concepts_values_and_claims_are_marked_and_in_the_legend(report):
    tree = report(HOTEL)
    assert "Sauna" in words(tree, ".unit.concept.won")
    assert "Haustiere" in words(tree, ".concept.lost")
    assert "Whirlpool" in words(tree, ".concept.passed")
    assert "Telefax" in words(tree, ".label.won")
    assert "030 23125-109" in map(str.strip, words(tree, ".value.won"))
    assert "Erika Mustermann" in words(tree, ".won.lost")
    assert all(tree.css(f".legend .{kind}") for kind in ("unit", "concept", "value", "won", "lost", "record"))


def test_a_fact_and_its_words_link_to_each_other(report):
    tree = report(HOTEL)
    mark = next(node for node in tree.css(".words > a.won") if node.text() == "Sauna")
    fact = tree.css_first(mark.attributes["href"])
    assert "schema:amenityFeature" in fact.css_first("summary").text()
    assert fact.css_first("a.quote").attributes["href"] == f"#{mark.id}"
    assert mark.attributes["tabindex"] == "0"


@pytest.mark.parametrize(
    "arguments",
    [
        *([site] for site in sorted(EXAMPLES.glob("*.example"))),
        [HOTEL, "--all"],
        [HOTEL, "--page", "kontakt"],
        [HOTEL, "--page", "zimmer", "--text", "Krähenstieg"],
        [HOTEL, "--property", "amount"],
    ],
    ids=lambda arguments: " ".join([arguments[0].name, *arguments[1:]]),
)
def test_every_link_leads_to_one_place_in_the_file(report, arguments):
    tree = report(*arguments)
    ids = [node.id for node in tree.css("[id]")]
    assert len(ids) == len(set(ids))
    assert {node.attributes["href"] for node in tree.css("[href]")} <= {f"#{name}" for name in ids}
    assert {name for node in tree.css("[data-about]") for name in node.attributes["data-about"].split()} <= set(ids)


def test_the_policy_allows_only_the_files_own_style_and_script(report):
    tree = report(HOTEL)
    (style,), (script,) = tree.css("style"), tree.css("script")
    hashes = [b64encode(sha256(node.text().encode()).digest()).decode() for node in (style, script)]
    assert tree.css_first("meta[http-equiv=Content-Security-Policy]").attributes["content"] == (
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'"
    ).format(*hashes)
    assert not tree.css("[src], [style], link")
    assert not re.search(r"url\(|@import|https?:", style.text() + script.text())


@pytest.mark.parametrize("options", [[], ["--all"], ["--text", HOSTILE], ["--text", HOSTILE + "x"]])
def test_hostile_text_stays_text(report, options):
    text = escape(HOSTILE)
    Path("site").mkdir()
    Path("site", '"><img src=x>.html').write_text(
        f'<meta charset=utf-8><html lang="{text}"><title>Hotel {text}</title><h1>Hotel {text}</h1>'
        f"<p>Sauna {text} \x1b\x00</p><p>Tel. 030 23125-400 {text}</p><p>Rabatt: {text}</p>"
        f"<h2>Programm</h2><p>Fr 05.07.2024, 20 Uhr: Konzert {text}</p><p>Sa 06.07.2024, 20 Uhr: Party {text}</p>",
        "utf-8",
    )
    tree = report("site", *options)
    assert HOSTILE in tree.css_first(".words").text()
    assert (len(tree.css("script")), len(tree.css("style")), tree.css("img, [onerror]")) == (1, 1, [])
    assert "alert" not in tree.css_first("script").text()
    assert "\x1b" not in tree.html


def test_html_goes_to_standard_output_too(command):
    assert command("explain", HOTEL, "--format", "html").out.startswith("<!doctype html>")
