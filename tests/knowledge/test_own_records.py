"""Record mining serves a user's domain as it serves events."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "records.md").read_text("utf-8")

BOATS = """
:Boat a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :price ; owl:hasKey (schema:name) ;
    gx:threshold 1 ; gx:cue [ gx:under :ForSale ] .
:ForSale a gx:Context ; gx:headingWords "Gebrauchtboote"@de .
:price a owl:FunctionalProperty ; rdfs:domain :Boat ; gx:grammar "money" ; gx:excludedBy :Before .
:Before a gx:Context ; gx:reach gx:Label ; gx:words "statt"@de .
:berth a owl:FunctionalProperty ; rdfs:domain :Boat ; gx:indicator "Liegeplatz"@de ;
    gx:elementName "berth" ; gx:inherited true .
:sold rdfs:domain :Boat ; gx:option [ gx:value true ; gx:words "verkauft"@de ] .
:page rdfs:domain :Boat ; gx:detailLink true .
"""
HEAD = "<h1>Gebrauchtboote</h1>"
LAYOUTS = {
    "table": ("<table><tr><th>Boot<th>Liegeplatz<th>Preis{}</table>", "<tr><td>{}<td>{}<td>{} €"),
    "cards": ("{}", "<div><h3>{}</h3><p class=boat-berth>{}</p><p>{} €</p></div>"),
    "siblings": ("{}", "<h3>{}</h3><p>Liegeplatz: {}</p><p>{} €</p>"),
    "line breaks": ("<p>{}</p>", "<b>{}</b>, Liegeplatz: {}, {} €<br>"),
}


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def boats(read, domain):
    def rows(pages, *columns):
        optional = " ".join(f"OPTIONAL {{ ?boat b:{column} ?{column} }}" for column in columns)
        query = f"""PREFIX b: <https://beispiel.example/ns#> SELECT ?name {" ".join(f"?{c}" for c in columns)}
            {{ ?boat a b:Boat ; schema:name ?name {optional} }} ORDER BY ?name"""
        return [tuple(row.values()) for row in read(pages, domains=[domain(BOATS)]).query(query)]

    return rows


def test_the_manuals_menu_runs_as_written(tmp_path):
    (tmp_path / "menu").mkdir()
    (tmp_path / "menu" / "menu.ttl").write_text(block("turtle"), "utf-8")
    (tmp_path / "menu.html").write_text(block("html"), "utf-8")
    printed = ""
    for command in re.split(r"\n(?=getess )", block("sh")):
        run = subprocess.run(
            [sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert run.returncode == 0, run.stderr
        printed += run.stdout
    assert printed == block("json")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_records_are_found_in_any_layout(boats, layout):
    frame, record = LAYOUTS[layout]
    html = frame.format(record.format("Flaute", "Nordsteg", "4.500") + record.format("Möwe", "Werft", "900"))
    assert boats(HEAD + html, "berth", "price") == [("Flaute", "Nordsteg", "4500 EUR"), ("Möwe", "Werft", "900 EUR")]


def test_a_list_under_another_heading_is_not_read(boats):
    assert boats("<h1>Zubehör</h1><ul><li>Anker 40 €<li>Leine 12 €</ul>") == []


def test_an_option_is_no_part_of_the_title_and_an_excluded_value_no_anchor(boats):
    html = "<ul><li><b>VERKAUFT: Flaute</b> 4.500 €<li><b>Möwe</b> 900 € statt 1.200 €</ul>"
    assert boats(HEAD + html, "sold", "price") == [("Flaute", True, "4500 EUR"), ("Möwe", None, "900 EUR")]


def test_a_list_and_a_things_own_page_merge(boats):
    pages = {
        "index.html": f"{HEAD}<ul><li><a href=flaute.html>Flaute</a> 4.500 €<li><b>Möwe</b> 900 €</ul>",
        "flaute.html": "<title>Flaute</title><h1>Flaute</h1><p>4.500 €</p><p>Liegeplatz: Nordsteg</p>",
    }
    assert boats(pages, "berth", "page") == [
        ("Flaute", "Nordsteg", "https://beispiel.example/flaute.html"),
        ("Möwe", None, None),
    ]
