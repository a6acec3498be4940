import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from rdflib import RDFS, SKOS, Graph, Namespace

from getess.cli import main
from getess.knowledge.terms import GX, local_name
from getess.workbench.suggest import collect, tally
from getess.workbench.suggest.sighting import Quote, Sighting

ROOT = Path(__file__).resolve().parents[2]
BOATS = """@prefix boats: <https://example.org/boats#> .
@prefix gx: <https://getess.example/core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
boats:BoatHire rdfs:subClassOf schema:LocalBusiness ; skos:prefLabel "Bootsverleih"@de ;
    gx:occurs gx:OncePerSite ; gx:threshold 1 ; gx:cue [ gx:labelsOf boats:BoatHire ; gx:where gx:InTitle ] .
boats:rents rdfs:domain boats:BoatHire ; rdfs:range boats:Boat .
boats:Canoe rdfs:subClassOf boats:Boat ; skos:prefLabel "Kanu"@de, "canoe"@en .
boats:Pedalo rdfs:subClassOf boats:Boat ; skos:prefLabel "Tretboot"@de, "pedalo"@en .
boats:deposit rdfs:domain boats:BoatHire ; gx:indicator "Kaution"@de ; gx:grammar "money" .
boats:fee rdfs:domain boats:BoatHire ; gx:indicator "Leihgebühr"@de ; gx:grammar "money" .
boats:berths rdfs:domain boats:BoatHire ; gx:indicator "Liegeplätze"@de ; rdfs:range xsd:integer .
boats:jetty rdfs:domain boats:BoatHire ; gx:indicator "Anleger"@de ; rdfs:range xsd:string .
"""
HOTEL = """<title>Hotel Nebelkrähe</title><h1>Hotel Nebelkrähe</h1>
<p>Unser Hotel hat eine Sauna, ein Solebecken und einen Aufzug. Doppelzimmer ab 90 € pro Nacht.</p>
<p>Am Steg 1<br>12345 Fabelhausen<br>Telefon: 030 23125-400<br>Faxanschluss: 030 23125-401</p>"""


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def graph(self):
        return Graph().parse(data=self.out, format="turtle")

    @property
    def labels(self):
        return {str(text): local_name(prop) for prop, text in self.graph.subject_objects(Namespace(GX).indicator)}

    @property
    def words(self):
        graph = self.graph
        pairs = graph.subject_objects(SKOS.prefLabel)
        return {str(text): local_name(graph.value(concept, RDFS.subClassOf)) for concept, text in pairs}

    @property
    def order(self):
        return re.findall(r'(?:indicator|prefLabel) "(.*?)"', self.out)


@pytest.fixture
def getess(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("boats.ttl").write_text(BOATS, "utf-8")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["getess", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def suggest(getess):
    """Takes one page, or {host/path: page}."""

    def run(pages, *options, lang="de"):
        for path, html in ({"a.example/index.html": pages} if isinstance(pages, str) else pages).items():
            Path("pages", path).parent.mkdir(parents=True, exist_ok=True)
            Path("pages", path).write_text(f'<html lang="{lang}"><meta charset="utf-8">{html}', "utf-8")
        return getess("ontology", "suggest", "pages", *options)

    return run


@pytest.fixture
def boats(suggest):
    return lambda pages, *options, **page: suggest(pages, "--domain", "boats.ttl", *options, **page)


def test_the_saved_output_makes_the_engine_find_the_new_facts(suggest, read):
    before = read(HOTEL)
    assert before.one("companies", "fax") == {"fax": []}
    assert "solebecken" not in before.one("lodgings")["amenities"]
    run = suggest(HOTEL)
    assert (run.labels, run.words) == ({"Faxanschluss": "faxNumber"}, {"Solebecken": "Amenity"})
    Path("more.ttl").write_text(run.out, "utf-8")
    after = read(HOTEL, domains=["more.ttl"])
    assert after.one("companies", "fax") == {"fax": ["+493023125401"]}
    assert sorted(after.one("lodgings")["amenities"]) == ["elevator", "sauna", "solebecken"]
    again = suggest(HOTEL, "--domain", "more.ttl")
    assert (again.labels, again.words) == ({}, {})


def test_the_loop_works_for_a_users_own_domain(boats, read):
    page = "<title>Bootsverleih Plitsch</title><p>Wir vermieten Kanus, Flöße und Tretboote.<p>Bootskaution: 50 €"
    run = boats(page)
    assert 'boats:Floss rdfs:subClassOf boats:Boat ; skos:prefLabel "Floß"@de .' in run.out
    Path("more.ttl").write_text(run.out, "utf-8")
    site = read(page, domains=["boats.ttl", "more.ttl"])
    assert site.column("SELECT ?x { [] boats:rents/schema:name ?x }") == ["Floß", "Kanu", "Tretboot"]
    assert site.column("SELECT ?x { [] boats:deposit ?x }") == ["50 EUR"]


@pytest.mark.parametrize(
    "html",
    [
        "<p>Pfand: 50 €",
        "<p>Pfand 50 €",
        "<p>Pfand:<br>50 €",
        "<p>Kaution: 20 € | Pfand: 50 €",
        "<p>Kaution: 20 € Pfand: 50 €",
        "<p><a href=x>Pfand: 50 €</a>",
        "<dl><dt>Pfand<dd>50 €</dl>",
        "<h3>Pfand</h3><p>50 €",
        "<table><tr><td>Pfand<td>50 €<tr><td>Kaution<td>20 €</table>",
        "<table><tr><th>Pfand<th>Kaution<tr><td>50 €<td>20 €<tr><td>60 €<td>30 €</table>",
    ],
)
def test_a_label_is_found_in_each_layout(boats, html):
    assert list(boats(html).labels) == ["Pfand"]


@pytest.mark.parametrize(
    "html",
    [
        "<p>Kaution: 50 €",
        "<p>Kaution für Gruppen: 50 €",
        "<p>Leihgebür: 50 €",
        "<p>Tretboote: 12 €",
        "<p>Montag: 12 €",
        "<p>Mo-Fr: 12 €",
        "<p>nur: 12 €",
        "<p>Anna Muster: 030 23125-400",
        "<p>Webdesign: 030 23125-400",
        "<p>Hinweis: Bitte pünktlich sein.",
        "<p>Hafenstraße 4<br>12345 Fabelhausen",
        "<p>Seekarte CHF 12",
        "<nav>Pfand: 50 €</nav>",
    ],
)
def test_known_words_names_stop_words_and_prose_are_no_labels(boats, html):
    assert boats(html).labels == {}


def test_the_kind_of_value_and_then_the_spelling_choose_the_property(boats):
    run = boats("<p>Boxen: 40<p>Gebühr: 9 €<p>Bootskaution: 50 €<p>Fähranleger: Nordufer<p>Notfall: 0171 3920012")
    assert run.labels == {
        "Boxen": "berths",
        "Gebühr": "fee",
        "Bootskaution": "deposit",
        "Fähranleger": "jetty",
        "Notfall": "mobile",
    }


def test_known_labels_in_the_same_company_choose_among_properties_of_one_kind(boats):
    def site(first, second):
        return f"<p>Anleger: Nord<p>{first}: 9 €<p>a<p>b<p>c<p>d<p>Liegeplätze: 40<p>{second}: 50 €"

    pages = {f"{host}.example/index.html": site("Leihgebühr", "Kaution") for host in "abc"}
    assert boats(pages | {"d.example/index.html": site("Miete", "Pfand")}).labels == {
        "Miete": "fee",
        "Pfand": "deposit",
    }


def test_a_close_rival_is_named(boats):
    assert re.search(r"# 1 site, 1 place; or boats:(fee|deposit)\n", boats("<p>Pfand: 50 €").out)


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("<p>Wir haben Kanus und schnelle Jollen im Hafen.", ["Jolle"]),
        ("<p>Am Ufer liegen Gondeln, Jollen oder ein Kanu.", ["Gondel", "Jolle"]),
        ("<ul><li>Kanu<li>Jolle mit Segel<li>2 Tretboote</ul>", ["Jolle"]),
        ("<p>Kanus und Kindertretboote, Tretbooten und mehr", []),
        ("<p>Kanus und Anna, Kanus und Xaverl, Kanus und Gasthof Linde", []),
        ("<p>Kanus und Fabelhausen<p>Am Steg 1, 12345 Fabelhausen", []),
        ("<p>Wir haben Kanus. Jollen und Gondeln haben wir nicht.", []),
        ("<p>Kanus mit Paddeln und Westen", []),
        ("<ul><li><a href=a>Kanu</a><li><a href=b>Preise</a><li><a href=c>Tretboot</a></ul>", []),
    ],
)
def test_only_unknown_common_nouns_beside_concepts_are_words(boats, html, words):
    assert boats(html).words == dict.fromkeys(words, "Boat")


def test_english_words_may_be_phrases_and_have_no_capitals(boats):
    run = boats("<p>We have canoes, rubber dinghies and pedalos for you. Ask for canoes or Bristol.", lang="en")
    assert run.words == {"rubber dinghy": "Boat"}
    assert '"rubber dinghy"@en' in run.out


def test_a_bare_list_has_the_language_of_its_known_words(boats):
    assert '"Jolle"@de' in boats("<ul><li>Kanu<li>Jollen<li>Tretboot</ul>", lang="").out


def test_sites_count_before_places_and_a_template_counts_once(boats):
    footer = "<footer>Pfand: 50 €</footer>"
    pages = {f"a.example/{n}.html": f"<p>Miete: {n}0 €{footer}" for n in range(1, 5)}
    run = boats(pages | {f"{host}.example/index.html": "<p>SICHERHEIT: 5 €<p>Sicherheit: 5 €" for host in "bc"})
    assert [text.title() for text in run.order] == ["Sicherheit", "Miete", "Pfand"]
    assert re.findall(r"# (\d) sites?, (\d) place", run.out) == [("2", "4"), ("1", "4"), ("1", "1")]
    short = boats({}, "--limit", "1")
    assert len(short.order) == 1
    assert "--limit 0" in short.err


def test_page_text_stays_in_its_comment(boats):
    tail = '"" . \\ &#13;&#10;\x1b[2J\x85\u2028\u202e &lt;x:s> &lt;x:p> &lt;x:o> .'
    run = boats({'a.example/a\n"b.html': f"<pre>Pfand: 50 € {tail}\nWirt's Miete: 9 €</pre>"}, lang="'\\")
    assert set(run.labels) == {"Pfand", "Wirt's Miete"}
    assert len(run.graph) == 2
    assert all(line.isprintable() for line in run.out.split("\n"))


def test_a_new_class_never_takes_the_name_of_a_term(boats):
    Path("boats.ttl").write_text(BOATS + 'boats:Jolle rdfs:subClassOf boats:Boat ; skos:prefLabel "Optimist"@de .')
    assert "boats:Jolle2 rdfs:subClassOf" in boats("<p>Kanus und Jollen").out


def test_ignored_parts_suggest_nothing(boats):
    assert list(boats("<p class=ad>Pfand: 50 €<p>Miete: 9 €", "--ignore", ".ad").labels) == ["Miete"]


def test_a_missing_source_fails_the_run_but_not_the_others(boats, getess):
    run = boats("<p>Pfand: 50 €", "nowhere.html")
    assert (run.status, list(run.labels)) == (1, ["Pfand"])
    assert "nowhere.html" in run.err
    alone = getess("ontology", "suggest", "nowhere.html")
    assert (alone.status, alone.out) == (1, "")


def test_a_site_that_fails_is_named_and_the_others_are_read(boats, monkeypatch):
    survey = collect.survey
    monkeypatch.setattr(collect, "survey", lambda name, *rest: 1 / 0 if name == "a.example" else survey(name, *rest))
    run = boats({"a.example/index.html": "<p>Miete: 9 €", "b.example/index.html": "<p>Pfand: 50 €"})
    assert list(run.labels) == ["Pfand"]
    assert "a.example: the site was skipped" in run.err


def test_rare_candidates_are_forgotten_and_frequent_ones_kept(monkeypatch):
    monkeypatch.setattr(tally, "MAX_CANDIDATES", 10)
    counts = tally.Tally()
    for site in range(100):
        counts.add_site(Sighting(text, "de", 1, {}, Quote(text, "")) for text in ("often", f"once{site}"))
    assert len(counts.ranked()) <= 10
    assert (counts.ranked()[0].spelling, counts.ranked()[0].sites) == (("often", "de"), 100)


def test_the_manuals_example_prints_what_it_shows(getess):
    manual = (ROOT / "docs/suggest.md").read_text("utf-8")
    page, commands, shown = (re.search(rf"```{kind}\n(.*?)```", manual, re.S)[1] for kind in ("html", "sh", "turtle"))
    Path("page.html").write_text(page, "utf-8")
    first, second = commands.splitlines()
    assert getess(*shlex.split(first.partition(">")[0])[1:]).out == shown
    Path("more.ttl").write_text(shown, "utf-8")
    assert "solebecken" in getess(*shlex.split(second)[1:]).out


def test_the_benchmark_runs_on_the_examples():
    command = [sys.executable, "benchmarks/suggest.py", "examples", "--folds", "1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["hidden", "labels", "concepts"]


def test_the_row_header_of_a_cell_under_a_known_label_is_no_label(suggest):
    page = """<title>Bootsverleih Plitsch</title><table><tr><th>Boot</th><th>Kaution</th></tr>
        <tr><th>Möwe</th><td>50 €</td></tr><tr><th>Schwalbe</th><td>80 €</td></tr></table><p>Pfand: 20 €</p>"""
    assert list(suggest(page, "--domain", "boats.ttl").labels) == ["Pfand"]
