import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from getess.abstracts import trace
from getess.gather.sources import index_sources
from getess.run.job import Job, run_job
from getess.run.settings import make_settings
from getess.workbench.explain.causes import WORDINGS

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
HOTEL, CLUB = EXAMPLES / "www.hotel-nebelkraehe.example", EXAMPLES / "www.flunkerwerk.example"
PREFIXES = """@prefix : <https://example.org/boats#> . @prefix gx: <https://getess.example/core#> . \
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix schema: <https://schema.org/> . \
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
BOATS = """:Hire rdfs:subClassOf schema:LocalBusiness ; gx:words "Bootsverleih"@de ; gx:occurs gx:OncePerSite ;
    gx:threshold 1 ;
    gx:cue [ gx:labelsOf :Hire ; gx:where gx:InTitle ] .
:rents rdfs:domain :Hire ; rdfs:range :Boat .
:Boat gx:deniedBy gx:Absent ; gx:excludedBy gx:NotNow .
:Canoe rdfs:subClassOf :Boat ; gx:words "Kanu"@de .
:Pedalo rdfs:subClassOf :Boat ; gx:words "Tretboot"@de .
:Motorboat rdfs:subClassOf :Boat ; gx:words "Motorboot"@de .
:deposit a owl:FunctionalProperty ; rdfs:domain :Hire ; gx:indicator "Kaution"@de ; gx:grammar "money" .
"""
MENU = """:Dish gx:occurs gx:AsRecords ; gx:anchor :price ; gx:threshold 1 ;
    gx:cue [ gx:under :Menu ] .
:Menu a gx:Context ; gx:headingWords "Speisekarte"@de .
:price rdfs:domain :Dish ; gx:grammar "money" .
"""
DISHES = "<h3>Linsensuppe</h3><p>6,50 €</p><h3>Forelle</h3><p>17 €</p>"


@pytest.fixture
def explain(command):
    """Explains one page with a domain of boats, whose lines count from 2."""

    def run(body, *options, turtle=BOATS, title="Bootsverleih Plitsch"):
        Path("boats.ttl").write_text(PREFIXES + turtle, "utf-8")
        Path("page.html").write_text(f"<meta charset=utf-8><html lang=de><title>{title}</title>{body}", "utf-8")
        done = command("explain", "page.html", "--domain", "boats.ttl", *options)
        assert (done.status, done.err) == (0, [])
        return done.out

    return run


def test_a_fact_has_its_rule_weight_quote_and_offsets(explain):
    out = explain("<p>Kaution: 50 €</p>")
    assert '+ :deposit  50 EUR  0.95  ← label_then_value 0.95 "Kaution: 50 €" @21-34' in out
    assert "= :Hire: score 1, threshold 1" in out


def test_a_loser_names_the_winner_and_the_limit(explain):
    out = explain("<p>Kaution: 50 €</p><p>Kaution: 80 €</p><p>Kaution 50 Euro</p>", "--property", "deposit")
    assert re.search(r'- :deposit  80 EUR\n.*"Kaution: 80 €".*\n +beaten by "50 EUR": support 0.95 against 0.9', out)
    assert ":deposit (boats.ttl:10) takes only one value." in out


def test_a_denied_concept_names_the_context(explain):
    out = explain("<p>Wir haben Kanus, aber keine Motorboote.</p>", "--property", "rents")
    assert "+ :rents  Canoe" in out
    assert re.search(r"- :rents  Motorboote.*\n.*\n +denied .* in the context gx:Absent", out)


def test_an_excluded_concept_points_at_the_superclass_that_excludes_it(explain):
    out = explain("<p>Ein Tretboot ist geplant.</p>")
    assert "it stands in the context gx:NotNow" in out
    assert "gx:excludedBy of :Boat (boats.ttl:6)" in out


def test_a_value_with_no_label_and_its_unknown_label_are_both_told(explain):
    out = explain("<p>Pfand: 50 €</p>", "--property", ":deposit")
    assert "It gave no fact here." in out
    assert '· "50 €" for :deposit  @28-32\n      a value with no label\n' in out
    assert "gx:indicator of :deposit (boats.ttl:10)" in out
    assert '? "Pfand"  @21-26\n      an unknown label before a value of the grammar "money"' in out


def test_a_label_with_no_value_names_the_grammar(explain):
    assert 'a label with no value: nothing beside or below it fits the grammar "money"' in explain(
        "<p>Kaution: nach Absprache</p>"
    )


def test_an_unknown_item_in_a_list_of_concepts_is_told(explain):
    out = explain("<ul><li>Kanu<li>Tretboot<li>Floß</ul>")
    assert re.search(r'\? "Floß" .* unknown words in a list of :Boat', out)


def test_a_third_partys_number_is_passed_over(explain):
    out = explain("<p>Tel. 030 23125-400</p><h2>Webdesign</h2><p>Pixelfee<br>Tel. 040 66969-100</p>")
    assert re.search(r'· "040 66969-100" for schema:telephone.*\n +it belongs to a third party', out)


def test_a_class_that_scores_too_low_has_each_cue_and_what_it_would_have_had(explain):
    turtle = BOATS.replace("gx:threshold 1", "gx:threshold 2 ; gx:cue [ gx:fact :rents ]")
    out = explain("<p>Kaution: 50 €</p>", "--property", "deposit", turtle=turtle)
    assert "- :Hire: score 1, short of the threshold 2" in out
    assert '+1  a word for :Hire in the title (weight 1): "Bootsverleih"  boats.ttl:4' in out
    assert " 0  a fact of :rents (weight 1)  boats.ttl:3" in out
    assert "claimed, but no :Hire was found that it could belong to" in out


def test_records_are_explained_by_their_cues(explain):
    assert "= :Dish: 2 records, score 1, threshold 1" in explain(f"<h1>Speisekarte</h1>{DISHES}", turtle=MENU)
    out = explain(f"<h1>Mittagstisch</h1>{DISHES}", "--text", "forelle", turtle=MENU)
    assert "it stands in a record that gave no thing" in out
    assert re.search(r"- :Dish: 2 records, score 0, .*short of the threshold 1", out)
    assert "0  under a heading or on a page of :Menu (weight 1)  boats.ttl:3" in out


def test_records_without_an_anchor_are_told(explain):
    assert "- :Dish: no usable value of its anchor, :price" in explain("<h1>Speisekarte</h1>", turtle=MENU)


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("KANUS", "+ :rents  Canoe"),
        ("kaution:  50", "+ :deposit  50 EUR"),
        ("Flöße", "the ontology does not know these words"),
        ("Segel (.*)", "is not in the text that getess reads"),
    ],
)
def test_words_are_looked_up(explain, words, answer):
    out = explain("<p>Wir haben Kanus und Flöße.</p><p>Kaution: 50 €</p>", "--text", words)
    assert answer in out
    assert out.count("\n  + ") == answer.startswith("+")


def test_a_concept_that_no_property_leads_to_says_so(explain):
    turtle = BOATS + ':Jetty a owl:Class ; gx:words "Bootssteg"@de .'
    out = explain("<p>Wir haben einen Bootssteg.</p>", "--text", "Bootssteg", turtle=turtle)
    assert "no property leads from a subject to :Jetty (boats.ttl:11)" in out


def test_a_word_of_a_context_shows_what_it_ruled_out(command):
    out = command("explain", HOTEL, "--text", "Kurtaxe").out
    assert out.count('· "1,50 €" for lodging:rate') == 1
    assert 'ruled out by "Kurtaxe"' in out


def test_words_of_the_template_are_explained_where_they_are_read(command):
    out = command("explain", HOTEL, "--page", "zimmer/", "--text", "23125-100").out
    assert "/zimmer/index.html repeats the line" in out
    assert "+ schema:telephone  +493023125100" in out


@pytest.mark.parametrize(
    ("site", "name", "shown", "hidden"),
    [
        (HOTEL, "companies.fax", "+ schema:faxNumber", "schema:Hotel"),
        (HOTEL, "postal_code", "schema:postalCode 12345", "schema:email"),
        (HOTEL, "owner", "+ company:owner", "schema:email"),
        (HOTEL, "amount", "schema:price 98", "Dusche"),
        (HOTEL, "amenities", "Haustiere", "schema:email"),
        (HOTEL, "lodgings.type", "= schema:Hotel: score", "gx:Operator"),
        (HOTEL, "lodging:Sauna", "+ schema:amenityFeature  Sauna", "Dusche"),
        (HOTEL, "https://schema.org/faxNumber", "+ schema:faxNumber", "schema:email"),
        (CLUB, "doors", "+ schema:doorTime", "schema:genre"),
        (CLUB, "events.price", "+ schema:offers", "schema:genre"),
        (CLUB, "cancelled", "schema:eventStatus", "schema:genre"),
    ],
)
def test_a_term_or_a_column_selects_its_decisions(command, site, name, shown, hidden):
    out = command("explain", site, "--as-of", "2024-05-01", "--property", name).out
    assert shown in out
    assert hidden not in out


def test_a_column_of_ones_own_view_is_found(command):
    command("ontology", "new", "courses")
    Path("courses/views/fees.rq").write_text("SELECT ?cost { ?it a courses:Course ; courses:fee ?cost }")
    assert "+ courses:fee" in command("explain", "courses/pages", "--domain", "courses", "--property", "cost").out


@pytest.mark.parametrize("page", ["kontakt", "/kontakt.html", "https://www.hotel-nebelkraehe.example/kontakt.html"])
def test_one_page_shows_only_what_it_took_part_in(command, page):
    out = command("explain", HOTEL, "--page", page).out
    assert out.startswith("hotel-nebelkraehe.example: /kontakt.html\n")
    assert "schema:faxNumber" in out
    assert "amenityFeature" not in out


def test_one_of_several_sites_is_chosen_by_name_or_by_a_page(command):
    assert command("explain", EXAMPLES, "--site", "www.flunkerwerk.example").out.startswith("flunkerwerk.example: ")
    assert command("explain", EXAMPLES, "--page", HOTEL / "kontakt.html").out.startswith("hotel-nebelkraehe.example: ")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([EXAMPLES], 1, "Choose one with --site: "),
        ([EXAMPLES, "--site", "nirgends.example"], 1, 'There is no site "nirgends.example"'),
        ([EXAMPLES, "--page", "impressum.html"], 1, "fits several pages"),
        ([HOTEL, "--page", "kontak"], 1, 'Did you mean "/kontakt.html"?'),
        ([HOTEL, "--page", "http://["], 1, "There is no page"),
        ([HOTEL, "--property", "faxNumbr"], 1, 'Did you mean "faxNumber"?'),
        ([HOTEL, "--text", " "], 2, "--text is empty"),
        ([HOTEL, "--domain", "boats"], 2, 'There is no domain "boats"'),
        ([HOTEL, "--output", "missing/why.html"], 1, "missing/why.html cannot be written: no such file"),
        (["missing.html"], 1, "No page could be read."),
    ],
)
def test_a_mistake_gives_a_message(command, arguments, status, message):
    done = command("explain", *arguments)
    assert (done.status, done.out) == (status, "")
    assert message in "\n".join(done.err)


def test_the_source_is_never_overwritten(command):
    Path("page.html").write_text("<p>Hallo")
    assert command("explain", "page.html", "--output", "./page.html").status == 2
    assert Path("page.html").read_text() == "<p>Hallo"


def test_the_overview_of_a_long_list_is_short(explain):
    page = "<h1>Speisekarte</h1>" + "".join(f"<h3>Suppe Nummer {n}</h3><p>{n},50 €</p>" for n in range(1, 101))
    assert len(explain(page, turtle=MENU).splitlines()) < 30
    assert explain(page, "--all", turtle=MENU).count("+ :price") == 100


def test_the_terminal_gets_no_control_characters_and_markup_stays_text(explain):
    title = "Bootsverleih [bold red]Plitsch[/] \x1b]0;x\x07 \x9b2J \u202e"
    out = explain("<p>Kaution: 50 €</p>", "--text", "Plitsch", "--all", title=title)
    assert "[bold red]Plitsch[/]" in out
    assert out.replace("\n", "").isprintable()


def test_an_edit_shows_at_once_even_with_the_same_size_and_time(explain, command):
    assert "+ :deposit" not in explain("<p>Einlage: 50 €</p>")
    file, before = Path("boats.ttl"), Path("boats.ttl").stat()
    file.write_text(PREFIXES + BOATS.replace("Kaution", "Einlage"), "utf-8")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "+ :deposit  50 EUR" in command("explain", "page.html", "--domain", "boats.ttl").out


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("rdfs:range :Boat .", "rdfs:range :Boat ]", "boats.ttl:5: this is not valid Turtle"),
        ('"money"', '"mony"', "boats.ttl:10: "),
    ],
)
def test_a_broken_file_gives_its_line_and_never_the_last_good_answer(explain, command, good, bad, message):
    before = explain("<p>Kaution: 50 €</p>")
    Path("boats.ttl").write_text(PREFIXES + BOATS.replace(good, bad), "utf-8")
    done = command("explain", "page.html", "--domain", "boats.ttl")
    assert (done.status, done.out, len(done.err)) == (1, "", 1)
    assert message in done.err[0]
    assert explain("<p>Kaution: 50 €</p>") == before


def test_tracing_changes_no_result(tmp_path):
    settings = make_settings(as_of="2024-05-01")
    for site, captures in index_sources([EXAMPLES], tmp_path, as_of=settings.as_of).sites.items():
        job = Job(site, captures, (), settings)
        with trace.recording():
            traced = run_job(job)
        assert traced.site
        assert traced == run_job(job)


def test_every_cause_has_words():
    assert set(trace.Cause) - set(WORDINGS) == {trace.Cause.NO_ANCHOR}


def test_the_manuals_examples_are_what_the_command_prints(command):
    Path("examples").symlink_to(EXAMPLES)
    manual = (ROOT / "docs" / "explain.md").read_text("utf-8")
    sessions = re.findall(r"```console\n\$ getess (.*?)\n(.*?)```", manual, re.DOTALL)
    assert sessions
    for arguments, shown in sessions:
        printed = re.sub(r"\.ttl:\d+", ".ttl", command(*arguments.split()).out)
        assert [part for part in re.sub(r"\.ttl:\d+", ".ttl", shown).split("[…]\n") if part not in printed] == []


def test_the_benchmark_runs():
    done = subprocess.run([sys.executable, ROOT / "benchmarks" / "workbench.py", "--runs", "1"], capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"explain --format html" in done.stdout


def test_a_property_that_no_page_could_fill_says_so(explain):
    turtle = f'{BOATS}:water rdfs:domain :Hire ; gx:option [ gx:value "lake" ; gx:words "See"@de ] .'
    out = explain("<p>Wir liegen am See.</p>", "--property", "water", turtle=turtle)
    assert "Nothing can fill :water: options and qualifiers are read only in records" in out
    assert "No reader met" not in out


def test_words_beside_the_records_are_said_to_be_in_none(explain):
    page, outside = f"<h1>Speisekarte</h1>{DISHES}<h2>Tagesfang</h2><p>auf Anfrage</p>", "outside the page's records"
    assert f"{outside} of :Dish, each of which needs a value of :price" in explain(
        page, "--text", "Anfrage", turtle=MENU
    )
    assert outside not in explain(page.replace("</h3>", "</h3><p>mit Brot</p>"), "--text", "Brot", turtle=MENU)


def test_a_concept_in_a_record_is_sent_to_options(explain):
    turtle = f'{MENU}:side rdfs:domain :Dish ; rdfs:range :Side . :Side gx:words "Brot"@de .'
    out = explain(f"<h1>Speisekarte</h1>{DISHES}<p>Dazu gibt es Brot.</p>", "--text", "Brot", turtle=turtle)
    assert "list the values with gx:option" in out
