import json
import re
import shlex
from pathlib import Path

import pytest

from getess import Store
from getess.store.views import find_views
from getess.workbench.evaluate.pairing import pair_rows
from tests.conftest import Run

ROOT = Path(__file__).resolve().parents[2]
MENU = """@prefix menu: <https://example.org/menu#> .
@prefix gx: <https://getess.example/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
menu:Dish a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor menu:price ; owl:hasKey (schema:name) ;
    gx:threshold 1 ; gx:cue [ gx:under menu:Menu ] .
menu:Menu a gx:Context ; gx:headingWords "Speisekarte"@de .
menu:price rdfs:domain menu:Dish ; gx:grammar "money" .
menu:diet rdfs:domain menu:Dish ; gx:option [ gx:value "vegan" ; gx:words "vegan"@de ] .
"""
DISHES = """#+ key: site dish
SELECT ?site ?dish ?name ?price ?diet {
  ?dish a menu:Dish ; gx:site ?site ; schema:name ?name ; menu:price ?price OPTIONAL { ?dish menu:diet ?diet } }"""
PAGE = """<meta charset=utf-8><h1>Speisekarte</h1>
<h3>Linsensuppe</h3><p>mit Brot (vegan)</p><p>6,50 €</p>
<h3>Forelle</h3><p>mit Kartoffeln</p><p>17 €</p>
<h3>Ofengemüse</h3><p>mit Reis (pflanzlich)</p><p>12 €</p>"""
LABELS = """site,name,price,diet
krug.example,Linsensuppe,6.50 EUR,vegan
krug.example,Forelle,17 EUR,
krug.example,Ofengemüse,12 EUR,vegan
"""


class Scored(Run):
    @property
    def said(self):
        return "\n".join(self.err)

    @property
    def view(self):
        assert self.out, self.err
        (view,) = json.loads(self.out)["views"].values()
        return view

    @property
    def errors(self):
        return brief(self.view["errors"])


def brief(errors):
    return [(e["outcome"], e["row"], e["column"], e["expected"], e["found"]) for e in errors]


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture
def getess(command):
    """Runs the command in a folder that holds the domain menu, with labels and the pages of two sites."""
    write("menu/menu.ttl", MENU)
    write("menu/views/dishes.rq", DISHES)
    write("menu/labels/dishes.csv", LABELS)
    write("menu/pages/krug.example/index.html", PAGE)
    write("menu/pages/linde.example/index.html", PAGE)

    return lambda *arguments: Scored(**vars(command(*arguments)))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("evaluate") / "kb"
    Store(path, create=True).extract(ROOT / "examples", base_iri="https://data.example.org/")
    return path


@pytest.fixture
def against(getess, store):
    """Evaluates labels against the examples."""

    def run(name, content, *options):
        write(name, content)
        return getess("evaluate", name, "--store", store, "--format", "json", *options)

    return run


@pytest.fixture
def dishes(getess):
    def run(content, *options):
        write("menu/labels/dishes.csv", content)
        return getess("evaluate", "menu", "--format", "json", *options)

    return run


@pytest.mark.parametrize("format", ["csv", "csv-exact", "jsonl"])
def test_unchanged_output_is_all_right_in_every_built_in_view(getess, store, format):
    for view in find_views():
        exported = getess("export", "--store", store, "--view", view, "--format", format).out
        if len(exported.splitlines()) > (format != "jsonl"):
            write(f"all/{view}.{format.removesuffix('-exact')}", exported)
    views = json.loads(getess("evaluate", "all", "--store", store, "--format", "json").out)["views"]
    assert {"companies", "events", "lodgings", "pages", "performers", "rates", "schedules"} <= set(views)
    sites = views.pop("sites")  # Only a crawl fills its columns.
    assert (sites["overall"]["f1"], sites["rows"]["f1"]) == (None, 1)
    assert {(view["overall"]["f1"], view["rows"]["f1"]) for view in views.values()} == {(1, 1)}
    assert views["events"]["unscored"] == ["id", "source_url", "fetched_at"]
    assert views["rates"]["unscored"] == ["lodging"]
    assert "url" in views["pages"]["columns"]


def test_the_manuals_example_prints_what_it_shows(getess):
    manual = (ROOT / "docs/evaluate.md").read_text("utf-8")
    write("lodgings.csv", re.search(r"```csv\n(.*?)```", manual, re.S)[1])
    command = shlex.split(re.search(r"^getess evaluate lodgings.csv.*", manual, re.M)[0])
    run = getess(*(ROOT / word if word == "examples" else word for word in command[1:]))
    assert run.out == re.search(r"```text\n(.*?)```", manual, re.S)[1]


@pytest.mark.parametrize("labels", ["menu", "menu/labels", "menu/labels/dishes.csv"])
def test_a_domains_folder_brings_its_ontology_and_pages_and_only_labelled_sites_count(getess, labels):
    run = getess("evaluate", labels, "--format", "json")
    assert (run.status, run.view["sites"]) == (0, ["krug.example"])
    assert run.errors == [("missing", "Ofengemüse", "diet", "vegan", None)]


def test_a_label_may_accept_several_spellings_or_none(dishes):
    run = dishes(
        "site,name,price,diet\nkrug.example,Suppe ~ Linsensuppe,6 € ~ 7 €,vegan ~ -\n"
        "krug.example,Ofengemüse ~ Forelle,17 EUR,\nkrug.example,Ofengemüse,11 € ~ 12 €,vegan ~ -\n"
    )
    assert run.errors == [("wrong", "Suppe ~ Linsensuppe", "price", "6 € ~ 7 €", "6.50 EUR")]
    assert run.view["columns"]["diet"]["right"] == 1


def test_a_wrong_value_counts_against_both_figures_and_a_row_stands_for_its_values(dishes):
    run = dishes(
        "site,name,price,diet\nkrug.example,Linsensuppe,7 EUR,vegan\nkrug.example,Forelle,17 EUR,\n"
        "krug.example,Gulasch,14 EUR,\nkrug.example,Eis,3 EUR,\n"
    )
    assert run.errors == [
        ("wrong", "Linsensuppe", "price", "7 EUR", "6.50 EUR"),
        ("missing", "Gulasch", None, None, None),
        ("missing", "Eis", None, None, None),
        ("spurious", "Ofengemüse", None, None, None),
    ]
    counts = {"right": 1, "wrong": 1, "missing": 2, "spurious": 1}
    assert run.view["columns"]["price"] == {"precision": 1 / 3, "recall": 1 / 4, "f1": 2 / 7, **counts}
    assert (run.view["rows"]["f1"], run.view["overall"]["precision"]) == (4 / 7, 4 / 7)


@pytest.mark.parametrize(
    ("name", "content", "errors"),
    [
        ("companies.jsonl", '{"site": "flunkerwerk.example", "city": null, "phone": []}', ["city", "phone"]),
        ("companies.jsonl", '{"site": "flunkerwerk.example", "fax": []}', []),
        ("companies.csv", "site,city,phone\nflunkerwerk.example,,?", ["city"]),
        ("companies.csv", "site,vat_id\nflunkerwerk.example,", []),
        ("companies.csv", "site,city\nflunkerwerk.example,(no rows)", [None]),
        ("companies.jsonl", '{"site": "flunkerwerk.example"}', [None]),
        ("lodgings.csv", "site,name\nflunkerwerk.example,", []),
    ],
)
def test_empty_means_no_value_and_absent_means_not_labelled(against, name, content, errors):
    assert [(error[0], error[2]) for error in against(name, content).errors] == [("spurious", e) for e in errors]


def test_labels_without_sites_are_about_all_of_them(dishes):
    run = dishes("name\nLinsensuppe\nLinsensuppe\nForelle\nForelle\nOfengemüse")
    assert (run.view["sites"], run.errors) == (
        ["krug.example", "linde.example"],
        [("spurious", "Ofengemüse", None, None, None)],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_a_file_is_read_as_a_spreadsheet_saves_it(against, encoding, delimiter):
    text = (
        "Unsere Liste;;;\r\n\r\nSITE;Name; Postal Code ;# note\r\n;;;\r\n"
        "https://www.Fewo-Wattwurm.example/;FERIENWOHNUNG  Wattwürmchen;23456;geprüft\r\n"
    )
    overall = against("Lodgings.CSV", text.replace(";", delimiter).encode(encoding)).view["overall"]
    assert (overall["right"], overall["f1"]) == (2, 1)


@pytest.mark.parametrize(
    ("view", "column", "typed"),
    [
        ("events", "date", ["5.7.24", "05.07.2024 00:00", "5. Juli 2024", "July 5, 2024", "05-Jul-24", "2024/7/5"]),
        ("events", "time", ["20:00:00", "8:00 PM", "20.00 Uhr", "20 Uhr"]),
        (
            "events",
            "start",
            ["05.07.2024 20:00", "2024-07-05 20:00:00+02:00", "2024-07-05T18:00Z", "2024-07-05T23:30+05:30"],
        ),
        ("events", "price", ["14,00", "14.0", "14,- €", "EUR 14"]),
        ("events", "cancelled", ["FALSCH", "FALSE", "no", "0", ""]),
        ("events", "genres", ["ska|punk", "Punk, Ska", '["Punk", "Ska"]', "Punk\nSka"]),
        ("companies", "phone", ["'+493023125400", "030 / 23125-400", "+49 (0)30 23125400", "493023125400"]),
    ],
)
def test_a_value_is_read_as_it_is_typed(against, view, column, typed):
    name = "title\tNachtfalter + Die Blechdosen" if view == "events" else "name\tFlunkerwerk gGmbH"
    for text in typed:
        cell = '"' + text.replace('"', '""') + '"'
        rows = zip(("site", "flunkerwerk.example"), name.split("\t"), (column, cell), strict=True)
        run = against(f"{view}.csv", "\n".join(map(";".join, rows)))
        assert [error for error in run.errors if error[0] != "spurious" or error[2]] == [], text


def test_money_may_be_typed_with_a_symbol_but_not_with_another(dishes):
    run = dishes(
        "site;name;price\nkrug.example;Linsensuppe;6,5\nkrug.example;Forelle;17,00 €\nkrug.example;Ofengemüse;£12"
    )
    assert run.errors == [("wrong", "Ofengemüse", "price", "£12", "12 EUR")]


def test_a_lost_leading_zero_is_no_error(getess):
    write("a.html", "<title>Impressum</title><p>Quirl GmbH<br>Elbweg 1<br>01067 Dresden<br>Tel. 030 23125-400")
    write("companies.csv", "postal_code\n1067")
    assert getess("evaluate", "companies.csv", "a.html", "--format", "json").view["overall"]["right"] == 1


def test_a_plain_date_settles_the_order_of_the_others(against):
    run = against("events.csv", "site,date\nflunkerwerk.example,7/5/2024\nflunkerwerk.example,12/24/2024")
    assert [error[1] for error in run.errors if error[0] == "missing"] == ["12/24/2024"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("evnts.csv", "title\nx", 'there is no view "evnts". Did you mean "events"?'),
        ("events.csv", "site,titel\nx,y", 'events.csv:1: the view has no column "titel". Did you mean "title"?'),
        ("events.csv", "title,Title\nx,y", '"title" is there twice'),
        (
            "events.csv",
            "site,title\nflunkerwek.example,y",
            ':2: there are no pages of the site "flunkerwek.example". Did',
        ),
        ("events.csv", "site,title\nflunkerwerk.example,x\n,y", ":3: the row names no site"),
        ("events.csv", "title\nx\n(no rows)", "disagree on whether the site has rows"),
        (
            "events.csv",
            "date\n\n05/07/2024",
            ':3: in the column date, "05/07/2024" may be two days. Write 2024-07-05 or',
        ),
        ("events.csv", "date\n5. Juli", '"5. Juli" is not a date'),
        ("events.csv", "time\n25:00", '"25:00" is not a time of day'),
        ("events.csv", "title;price\nx;1.250", '"1.250" may be 1250 or a fraction'),
        ("events.csv", "title,price\nx,12,50", ':2: "50" stands under no column'),
        ("events.csv", 'title,price\n"x,1\ny,2', ":2: a double quote is not closed"),
        ("companies.csv", "name;phone\nx;4,93023E+11", "was rounded by a spreadsheet"),
        ("events.csv", "site,title\n", "has no rows"),
        ("events.csv", b"PK\3\4\0\0", "is not a text file"),
        ("events.jsonl", '{"title": "x"}\n\n{"title": x}', "events.jsonl:3: this is not JSON"),
        ("events.jsonl", '{"title": {"de": "x"}}', '"title" must hold a value'),
    ],
)
def test_labels_that_cannot_be_used_get_a_message(against, name, content, message):
    run = against(name, content)
    assert (run.status, run.out) == (1, "")
    assert message in run.said


def test_any_file_can_label_a_view_that_is_named(against):
    assert against("mine.txt", "site,city\nflunkerwerk.example,Fabelhausen", "--view", "companies").errors == []


@pytest.mark.parametrize(
    "arguments", [["menu", "menu/pages", "--store", "kb"], ["menu", "--require", "90"], ["menu/views/dishes.rq"]]
)
def test_a_wrong_command_line_reads_nothing(getess, arguments):
    run = getess("evaluate", *arguments)
    assert (run.status, run.out) == (2, "")


def test_the_list_of_errors_is_limited(getess):
    write("menu/labels/dishes.csv", "site,name\nkrug.example,(no rows)")
    assert getess("evaluate", "menu", "--limit", 1).out.endswith("spurious row\n  … and 2 more; --limit 0 shows all.\n")
    assert getess("evaluate", "menu", "--limit", 0).out.count("spurious row") == 3


@pytest.mark.parametrize(("required", "status"), [("0.9", 0), ("1", 3), ("price=1", 0), ("diet=0,9", 3), ("dit=1", 1)])
def test_a_figure_below_the_required_one_has_its_own_status(getess, required, status):
    assert getess("evaluate", "menu", "--require", required).status == status


def test_a_saved_run_shows_what_an_edit_made_right_and_wrong(getess):
    loop = ("evaluate", "menu", "--save", "run.json", "--since", "run.json")
    assert "held no run of dishes" in getess(*loop).said
    write("menu/menu.ttl", MENU.replace('"vegan"@de', '"vegan, pflanzlich, Kartoffeln"@de'))
    out = getess(*loop).out
    assert re.search(r"diet +0.667 \(-0.333\) +1.000 \(\+0.500\) +0.800 \(\+0.133\)", out)
    assert out.endswith(
        'Newly right (1)\n  krug.example: Ofengemüse\n    was missing diet: "vegan"\n\n'
        'Newly wrong (1)\n  krug.example: Forelle (line 3)\n    spurious diet: "vegan"\n'
    )
    assert "Nothing became right or wrong" in getess(*loop).out
    assert sorted(path.name for path in Path().iterdir()) == ["menu", "run.json"]


def test_changed_labels_are_not_taken_for_changed_facts(dishes):
    dishes(LABELS, "--save", "run.json")
    since = dishes("site,name\nlinde.example,Gulasch", "--since", "run.json").view["since"]
    assert (since["newly_right"], since["newly_wrong"], since["labels_differ"]) == ([], [], True)


def test_saving_never_replaces_another_file(getess):
    run = getess("evaluate", "menu", "--save", "menu/labels/dishes.csv")
    assert (run.status, Path("menu/labels/dishes.csv").read_text("utf-8")) == (1, LABELS)
    assert "is not a saved run" in run.said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "is not a saved run"),
        ('{"format": "getess-evaluation", "version": 2}', "has the format version 2"),
        ('{"format": "getess-evaluation", "version": 1, "views": [{}]}', "is damaged"),
    ],
)
def test_a_run_that_cannot_be_compared_is_refused(getess, content, message):
    write("run.json", content)
    assert message in getess("evaluate", "menu", "--since", "run.json").said


def test_rows_that_share_only_what_all_have_are_not_paired():
    def row(title):
        return {"title": [title], **{column: ["same"] for column in "abcdefgh"}}

    assert pair_rows([row("Tango"), row("Polka")], [row("Walzer"), row("Tango")]) == {0: 1}


def test_thousands_of_rows_are_paired_though_each_has_an_error():
    def row(number, currency):
        return {"room": [f"r{number % 50}"], "season": [f"s{number // 50}"], "currency": [currency]}

    numbers = range(4000)
    pairs = pair_rows([row(number, "eur") for number in numbers], [row(number, "chf") for number in numbers[::-1]])
    assert pairs == {number: 3999 - number for number in numbers}
