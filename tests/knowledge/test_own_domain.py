import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from getess.knowledge import turtle
from getess.knowledge.load import load_knowledge
from getess.knowledge.ontology import Measure, Occurs, Place, Reach
from getess.language.values.scan import COMPOSED_KINDS, KINDS, find_values
from getess.language.values.value import Scope

DOCS = Path(__file__).resolve().parents[2] / "docs"
ONTOLOGY, RECORDS, GRAMMARS = (
    (DOCS / name).read_text("utf-8") for name in ("ontology.md", "records.md", "grammars.md")
)

CLUB = """
:Club rdfs:subClassOf schema:Organization ; skos:prefLabel "Segelclub"@de ; gx:occurs gx:OncePerSite ;
    gx:threshold 1 ; gx:cue [ gx:labelsOf :Club ; gx:where gx:InTitle ] .
"""
TITLE = "<title>Segelclub Flaute</title>"


def block(manual, language):
    return re.search(rf"```{language}\n(.*?)```", manual, re.S)[1]


def test_the_manuals_domain_runs_as_written(tmp_path):
    (tmp_path / "boats").mkdir()
    (tmp_path / "boats" / "boats.ttl").write_text(block(ONTOLOGY, "turtle"), "utf-8")
    (tmp_path / "page.html").write_text(block(ONTOLOGY, "html"), "utf-8")
    printed = ""
    for command in re.split(r"\n(?=getess )", block(ONTOLOGY, "sh")):
        run = subprocess.run(
            [sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert run.returncode == 0, run.stderr
        printed += run.stdout
    assert printed == block(ONTOLOGY, "json")


def test_the_manuals_grammar_keeps_its_examples(domain):
    grammars = load_knowledge([domain(toml=block(GRAMMARS, "toml"))]).grammars
    grammar = grammars["boat_length"]
    expected = {text: [value] for text, value in grammar.matches.items()} | {text: [] for text in grammar.rejects}
    found = {text: [v.parsed.value for v in find_values(grammar, text, Scope(grammars, "DE"))] for text in expected}
    assert found == expected


def test_the_manuals_name_every_annotation_choice_and_type():
    read = set(re.findall(r"(?<![\w.])GX\.(\w+)", Path(turtle.__file__).read_text("utf-8")))
    choices = {choice.value for kind in (Measure, Occurs, Place, Reach) for choice in kind}
    assert (read | choices) - set(re.findall(r"gx:(\w+)", ONTOLOGY + RECORDS)) == set()
    assert {*KINDS, *COMPOSED_KINDS} - set(re.findall(r"^\| `(\w+)`", GRAMMARS, re.M)) == set()


@pytest.fixture
def answer(read, domain):
    def ask(statements, html, pattern, toml=None):
        site = read(html, domains=[domain(CLUB + statements, toml)])
        return site.column(f"PREFIX : <https://beispiel.example/ns#> SELECT ?it {{ {pattern} }}")

    return ask


@pytest.mark.parametrize(("title", "names"), [(TITLE, ["Segelclub Flaute"]), ("<title>Bäckerei Korn</title>", [])])
def test_a_subject_exists_only_where_its_cues_reach_the_threshold(answer, title, names):
    assert answer("", f"{title}<p>Hinter dem Segelclub</p>", "[] a :Club ; schema:name ?it") == names


def test_a_domains_own_grammar_fills_its_property(answer):
    statements = ':callSign rdfs:domain :Club ; gx:indicator "Rufzeichen"@de ; gx:grammar "call_sign" .'
    html = f"{TITLE}<p>Steg DA1000</p><table><tr><td>Rufzeichen<td>DB2000</table>"
    assert answer(statements, html, "[] :callSign ?it", r"grammars.call_sign.rules.any = 'D[A-Z]\d{4}'") == ["DB2000"]


@pytest.mark.parametrize(("axiom", "count"), [("", 2), (":fee a owl:FunctionalProperty .", 1)])
def test_a_functional_property_has_one_winner(answer, axiom, count):
    statements = f':fee rdfs:domain :Club ; gx:indicator "Beitrag"@de ; gx:grammar "money" . {axiom}'
    html = f"{TITLE}<p>Beitrag: 90 €</p><p>Beitrag: 80 €</p><p>Beitrag: 80,00 Euro</p>"
    assert answer(statements, html, "[] :fee ?it") == ["80 EUR", "90 EUR"][:count]


def test_a_thing_on_the_shortest_path_is_implied(answer):
    statements = """:house rdfs:domain :Club ; rdfs:range :Clubhouse .
        :stove rdfs:domain :Clubhouse ; rdfs:range :Stove . :Stove skos:prefLabel "Kamin"@de ."""
    html = f"{TITLE}<p>Abends brennt der Kamin.</p>"
    assert answer(statements, html, "[] a :Club ; :house/:stove/schema:name ?it") == ["Kamin"]


def test_a_domains_own_context_excludes_mentions(answer):
    statements = """:owns rdfs:domain :Club ; rdfs:range :Boat . :Boat gx:excludedBy :Wanted .
        :Dinghy rdfs:subClassOf :Boat ; skos:prefLabel "Jolle"@de .
        :Cutter rdfs:subClassOf :Boat ; skos:prefLabel "Kutter"@de .
        :Wanted a gx:Context ; gx:words "suchen"@de ."""
    html = f"{TITLE}<p>Wir segeln eine Jolle. Wir suchen einen Kutter.</p>"
    assert answer(statements, html, "[] :owns/schema:name ?it") == ["Jolle"]


def test_an_unlabelled_value_goes_to_the_part_beside_it(answer):
    statements = """:owns rdfs:domain :Club ; rdfs:range :Boat . :Boat skos:prefLabel "Jolle"@de .
        :seats rdfs:domain :Boat ; gx:grammar "head_count" ; gx:unlabelled 0.7 ."""
    html = f"{TITLE}<p>Die Jolle trägt 4 Personen.</p><p>Zum Fest kamen 90 Personen.</p>"
    assert answer(statements, html, "[] :owns/:seats ?it") == [4]


def test_a_subject_that_is_no_organisation_has_a_name_too(answer):
    statements = ':Regatta skos:prefLabel "Regatta"@de ; a owl:Class ; gx:occurs gx:OncePerSite .'
    assert answer(statements, "<title>Regatta Nordwind</title><p>Ahoi</p>", "[] a :Regatta ; schema:name ?it") == [
        "Regatta Nordwind"
    ]


FOUNDED = (
    """:opened a owl:DatatypeProperty ; rdfs:domain gx:Operator ; gx:indicator "Gegründet" ; gx:grammar "date" ."""
)


def test_a_domains_names_stay_its_own_when_a_release_ships_them_too(read, domain):
    toml = "words.month_name = '19, 20'\ngrammars.date.rules.year = '{month_name} \\d\\d'"
    notice = "<h1>Impressum</h1><p>Muster GmbH<br>Seestraße 1<br>24103 Kiel<br>Gegründet: 1987</p>"
    programme = "<h1>Programm</h1><p>Sa 4. Mai 2030, Einlass 19 Uhr: <b>Nachtfalter</b></p>"
    site = read(
        {"impressum.html": notice, "programm.html": programme}, domains=["companies", "events", domain(FOUNDED, toml)]
    )
    assert site.column("SELECT ?year { [] <https://beispiel.example/ns#opened> ?year }") == ["1987"]
    assert [str(row["date"]) for row in site.rows("events", "date")] == ["2030-05-04"]


@pytest.mark.parametrize(("top", "is_added"), [("extends = ['event_kind']", True), ("", False)])
def test_a_domain_adds_to_a_shipped_list_where_it_says_so(domain, top, is_added):
    knowledge = load_knowledge(["events", domain(toml=f"{top}\nwords.event_kind = 'regatta'")])
    assert ("regatta" in knowledge.grammars.words("event_kind")) == is_added
