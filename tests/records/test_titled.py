"""Classes without an anchor, whose records are found by their titles."""

import pytest

from getess.errors import KnowledgeError

COURSES = """
:Item a owl:Class ; gx:occurs gx:AsRecords ; owl:hasKey (schema:name :place) ; gx:markupType schema:Course ;
    gx:threshold 1 ; gx:cue [ gx:under :Courses ], [ gx:grammar "level" ], [ gx:fact :start ],
        [ gx:grammar "no_course" ; gx:weight -1 ] .
:Courses a gx:Context ; gx:headingWords "Kurse"@de .
:place a owl:FunctionalProperty ; rdfs:domain :Item ; rdfs:label "Ort"@de ; gx:elementName "marker" ;
    gx:grammar "place_name", "held_in" ; gx:unlabelled 0.7 .
:start rdfs:domain :Item ; rdfs:range xsd:date ; rdfs:label "Beginn"@de .
:topic rdfs:domain :Item ; gx:fromHeading true .
:needs rdfs:domain :Item ; rdfs:label "Mitbringen"@de .
:code rdfs:domain :Item ; gx:indicator "Kurs-Nr."@de .
:mail rdfs:domain :Item ; gx:grammar "email" ; gx:unlabelled 0.7 ; gx:inherited true .
:mode rdfs:domain :Item ; gx:markupKey "courseMode" ; gx:option [ gx:value "part_time" ; gx:words "Teilzeit"@de ] .
:fee a owl:FunctionalProperty ; rdfs:domain :Item ; rdfs:range schema:Offer ; gx:grammar "money" ; gx:unlabelled 0.6 .
:per rdfs:domain schema:Offer ; gx:markupKey "unitText" ;
    gx:option [ gx:value "month" ; gx:words "Monat"@de, "month"@en ] .
"""
GRAMMAR = r"""
[grammars.level.rules]
any = '\b [ABC][12] \b'
[grammars.no_course.rules]
any = 'Gutschein'
[grammars.held_in.rules]
any = { pattern = 'findet \s in \s (?P<value> {town_name} )', set = { in_sentence = "yes" } }
"""
HEAD = "<h1>Kurse</h1>"
LAYOUTS = {
    "cards": ("{}", "<div><h3>{}</h3><p><i class='fa fa-marker'></i> {}</p><p>Beginn: {}</p></div>"),
    "table": ("<table><tr><th>Kurs<th>Ort<th>Beginn{}</table>", "<tr><td>{}<td>{}<td>{}"),
    "sections": ("{}", "<h2>{}</h2><h3>Auf einen Blick</h3><dl><dt>Ort<dd>{}<dt>Beginn<dd>{}</dl>"),
    "line breaks": ("<p>{}</p>", "<b>{}</b><br>Ort: {} | Beginn: {}<br><br>"),
    "accordion": ("{}", "<details><summary>{}</summary><p><b>Ort</b> {}</p><p>Beginn {}</p></details>"),
}
SECTIONS = "<h2>Inhalt</h2><p>Ton und Glasur.</p><h2>Ablauf</h2><p>Acht Abende.</p>"


@pytest.fixture
def courses(things):
    return lambda pages, *properties: things(COURSES, pages, *properties, grammar=GRAMMAR)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_titles_above_like_facts_are_records_in_any_layout(courses, layout):
    frame, record = LAYOUTS[layout]
    html = frame.format(record.format("Töpfern", "Aula", "03.06.2024") + record.format("Yoga", "Halle", "04.06.2024"))
    assert courses(HEAD + html, "place", "start") == [
        ("Töpfern", "Aula", "2024-06-03"),
        ("Yoga", "Halle", "2024-06-04"),
    ]


def test_a_title_that_names_a_thing_needs_no_facts_and_its_peers_are_not_taken_along(courses):
    html = "<h2>Warum lernen</h2><p>Darum.</p><h2>Spanisch A1</h2><p>Hola.</p><h2>Gutschein A1</h2><h2>Anreise</h2>"
    assert courses(html) == ["Spanisch A1"]


def test_the_items_of_a_list_stand_together(courses):
    assert courses(HEAD + "<ul><li>Dänisch A1<li>Dänisch B1<li>Plattdeutsch</ul>") == [
        "Dänisch A1",
        "Dänisch B1",
        "Plattdeutsch",
    ]


def test_headings_right_under_the_lists_own_need_nothing_else(courses):
    assert courses(HEAD + "<h3>Töpfern</h3><p>Mit Ton.</p><h3>Yoga</h3><p>Mit Ruhe.</p>") == ["Töpfern", "Yoga"]


def test_headings_above_several_records_are_their_sections(courses):
    card = "<h3>{}</h3><p>Beginn: 03.06.2024</p>".format
    html = f"<h2>Hand</h2>{card('Töpfern')}{card('Nähen')}<h2>Fuß</h2>{card('Tango')}"
    assert courses(HEAD + html, "topic") == [("Nähen", "Hand"), ("Tango", "Fuß"), ("Töpfern", "Hand")]


def test_a_page_is_one_record_and_its_sections_are_none(courses):
    html = f"<h1>Töpfern</h1><p>Beginn: 03.06.2024</p>{SECTIONS}<p>Der Kurs findet in Oberau statt. Kurs-Nr. T-7</p>"
    assert courses(html + "<p>Kurs-Nr. T-1</p>", "place", "code") == [("Töpfern", "Oberau", "T-1")]


def test_a_page_without_facts_is_no_record(courses):
    assert courses("<title>Kurse</title><h1>Lernen macht Freude</h1>" + SECTIONS) == []


def test_a_heading_in_two_lines_is_one_title(courses):
    assert courses("<h1>Spanisch für die<br>Reise A1</h1>" + SECTIONS) == ["Spanisch für die Reise A1"]


def test_a_list_entry_and_its_page_are_one_thing(courses):
    pages = {
        "liste.html": HEAD + "<ul><li><a href=t.html>Töpfern</a><li><a href=y.html>Yoga</a></ul>",
        "t.html": f"<h3>Töpfern</h3><p>Ort: Aula</p>{SECTIONS.replace('h2', 'h4')}",
    }
    assert courses(pages, "place") == [("Töpfern", "Aula"), ("Yoga", None)]


def test_the_key_keeps_things_of_one_title_apart(courses):
    html = "<h3>Dänisch A1</h3><p>Kiel</p><h3>Dänisch A1</h3><p>Flensburg</p><h3>Dänisch A1 intensiv</h3><p>Kiel</p>"
    assert courses(html, "place") == [
        ("Dänisch A1 intensiv", "Kiel"),
        ("Dänisch A1", "Flensburg"),
        ("Dänisch A1", "Kiel"),
    ]


@pytest.mark.parametrize("record", ["<div><h3>{}</h3><p>Neu.</p></div>", "<h3>{}</h3><p>Neu.</p>"])
def test_an_address_after_the_list_holds_for_all(courses, record):
    html = record.format("Dänisch A1") + record.format("Dänisch B1") + "<p>Schreiben Sie an kurs@beispiel.example</p>"
    assert [mail for _, mail in courses(html, "mail")] == ["kurs@beispiel.example"] * 2


def test_an_option_in_a_sentence_gives_way_to_one_that_is_set_apart(things):
    offers = """:Item a owl:Class ; gx:occurs gx:AsRecords . :code rdfs:domain :Item ; rdfs:label "Nummer"@de .
        :level rdfs:domain :Item ; gx:option [ gx:words "Anfänger"@de ], [ gx:words "Profis"@de ] ."""
    html = "<h1>Tango</h1><p>Nummer: T1</p><p>Anfänger</p><p>Bei uns lernen Sie von echten Profis.</p>"
    assert things(offers, html, "level") == [("Tango", "Anfänger")]


def test_a_known_value_is_cut_from_the_words_after_it(courses):
    assert courses("<h1>Dänisch A1</h1><p>Kiel, nach Vereinbarung</p>", "place") == [("Dänisch A1", "Kiel")]


def test_a_link_gives_an_address(courses):
    html = "<h1>Dänisch A1</h1><a href='mailto:kurs@beispiel.example'>Anmelden</a>"
    assert courses(html, "mail") == [("Dänisch A1", "kurs@beispiel.example")]


@pytest.mark.parametrize("items", ["<ul><li>1,5 kg Ton<li>Schürze</ul>", "<p>1,5 kg Ton<br>Schürze</p>"])
def test_a_label_takes_each_item_of_the_list_below_it(courses, items):
    html = f"<h1>Dänisch A1</h1><h2>Mitbringen</h2>{items}<p>Bis bald</p>"
    assert courses(html, "needs") == [("Dänisch A1", "1,5 kg Ton, Schürze")]


def test_a_range_has_its_unit_after_a_slash(courses):
    found = courses("<h1>Dänisch A1</h1><p>40 – 60 € brutto/Monat</p>", "fee/minPrice", "fee/maxPrice", "fee/per")
    assert found == [("Dänisch A1", "40", "60", "month")]


def test_markup_gives_a_range_and_an_option_to_the_pages_own_thing(courses):
    html = """<h1>Dänisch A1</h1><script type="application/ld+json">{"@type": "Course", "name": "Dänisch A1 am Abend",
        "courseMode": "PART_TIME",
        "fee": {"currency": "EUR", "value": {"minValue": 40, "maxValue": 60, "unitText": "MONTH"}}}</script>"""
    assert courses(html, "mode", "fee/maxPrice", "fee/per") == [("Dänisch A1", "part_time", "60", "month")]


def test_a_typed_grammar_finds_the_titles_and_a_spare_field_fills_a_property(things):
    people = """:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :who .
        :who rdfs:subPropertyOf schema:name ; rdfs:domain :Item ; gx:grammar "person" .
        :role rdfs:domain :Item ; gx:unlabelled 0.6 ."""
    expected = [("Anna Muster", "Empfang"), ("Peter Probe", "Werkstatt")]
    assert things(people, "<h3>Anna Muster</h3><p>Empfang</p><h3>Peter Probe</h3><p>Werkstatt</p>", "role") == expected
    assert things(people, "<ul><li>Anna Muster, Empfang<li>Peter Probe, Werkstatt</ul>", "role") == expected
    assert things(people, "<p>H.- Quastel</p><h3>Anna Muster</h3>")[0] == "Anna Muster"


def test_an_anchor_without_a_grammar_is_a_mistake(things):
    with pytest.raises(KnowledgeError, match="leave gx:anchor out"):
        things(":Item gx:occurs gx:AsRecords ; gx:anchor :what . :what rdfs:domain :Item .", "<p>Nichts</p>")
