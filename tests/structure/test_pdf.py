from datetime import UTC, datetime

import pytest

from getess.errors import PageError
from getess.gather.page import Page
from getess.structure.build import read_document
from getess.structure.parse import parse_html
from getess.structure.pdf.convert import MAX_PDF_PAGES
from tests.pdfs import Text, pdf, rows, stacked

LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"


def page_of(body, content_type=None):
    return Page("a.example", "https://a.example/d/a.pdf", body, datetime(2024, 5, 1, tzinfo=UTC), content_type)


def lines_of(*pages):
    return [line.text for line in read_document(page_of(pdf(*pages))).lines[1:]]


def cells_of(*pages):
    tree = parse_html(page_of(pdf(*pages)))
    return [[cell.text(separator="|") for cell in row.iter()] for row in tree.css("tr")]


def test_size_makes_headings_and_weight_emphasis():
    texts = [
        *(Text(50, 50, "Haus am See", 20), Text(50, 80, "Lage", 14), Text(50, 100, "Anfahrt", bold=True)),
        Text(50, 112, "Vom Bahnhof sind es <b>zehn</b> Minuten."),
    ]
    document = read_document(page_of(pdf(texts, title="Microsoft Word - haus.doc"), "text/html"))
    assert [(line.text, line.level) for line in document.lines] == [
        *(("Haus am See", 0), ("Haus am See", 1), ("Lage", 2), ("Anfahrt", 7)),
        ("Vom Bahnhof sind es <b>zehn</b> Minuten.", 0),
    ]


def test_prose_is_joined_and_an_address_keeps_its_lines():
    prose = stacked(
        50, 50, "Das Haus hat einen großen Wellness-", "bereich und vermietet auch Einzel-", "und Dachzimmer."
    )
    address = ["Flunker Maschinenbau GmbH & Co. KG", "Lindenweg 12", "79098 Freiburg"]
    assert lines_of(prose + stacked(50, 110, *address)) == [
        "Das Haus hat einen großen Wellnessbereich und vermietet auch Einzel- und Dachzimmer.",
        *address,
    ]


def test_columns_are_read_one_after_the_other():
    left, right = ["Flunker GmbH", "Lindenweg 12", "79098 Freiburg"], ["Pixel AG", "Seestraße 3", "10115 Berlin"]
    assert lines_of(stacked(50, 50, *left) + stacked(300, 50, *right)) == left + right


def test_rows_make_a_table_with_its_empty_cells_and_subheadings():
    table = [["Zimmer", "Winter", "Sommer"], ["Einzel", "", "65 €"], ["Nebenhaus", "", ""], ["Suite", "99 €", "120 €"]]
    texts = [*rows(50, (50, 200, 300), *table, step=20), Text(50, 135, "Mit Frühstück")]
    assert cells_of(texts) == [*table[:2], ["Nebenhaus"], table[3]]


def test_a_table_that_is_drawn_by_column_keeps_its_rows():
    texts = stacked(50, 50, "Einzelzimmer", "Suite") + stacked(200, 50, "55 €", "120 €")
    assert cells_of(texts) == [["Einzelzimmer", "55 €"], ["Suite", "120 €"]]


def test_cards_in_a_grid_keep_their_lines_together():
    cards = [(x, y) for y in (50, 100) for x in (50, 300)]
    texts = [t for n, (x, y) in enumerate(cards) for t in (Text(x, y, f"Titel {n}", 13), Text(x, y + 20, f"Text {n}"))]
    assert lines_of(texts) == [f"{word} {n}" for n in range(4) for word in ("Titel", "Text")]


def test_running_heads_count_once_and_page_numbers_not_at_all():
    pages = [
        [Text(50, 30, "Programm"), Text(50, 99, text), Text(50, 800, f"Seite {number} von 2 · Flunkerwerk")]
        for number, text in ((1, "Eins"), (2, "Zwei"))
    ]
    assert lines_of(*pages) == ["Programm", "Eins", "Zwei", "Flunkerwerk"]


def test_turned_text_is_read_in_its_own_direction():
    texts = [Text(50, 700, "Erste Zeile", turned=True), Text(62, 700, "Zweite Zeile", turned=True)]
    assert lines_of(texts) == ["Erste Zeile", "Zweite Zeile"]


def test_link_annotations_are_links():
    texts = [Text(50, 50, "Impressum", link="../impressum"), Text(50, 300, "", link="https://b.example/")]
    links = read_document(page_of(pdf(texts))).links
    assert [(a.url, a.text) for a in links] == [
        ("https://a.example/impressum", "Impressum"),
        ("https://b.example/", ""),
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (pdf([Text(50, 50, "Geheim")], trailer=LOCK), "encrypted"),
        (pdf([]), "without text, such as a scan"),
        (pdf([Text(50, 50, "Halb")])[:400], "truncated"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (pdf(*[[]] * (MAX_PDF_PAGES + 1)), "more than 200 pages"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_document_is_refused_with_its_cause(body, cause):
    with pytest.raises(PageError, match=cause):
        parse_html(page_of(body, "application/pdf"))


def test_a_document_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("getess.structure.pdf.convert.MAX_PDF_SECONDS", 0)
    with pytest.raises(PageError, match="too complex"):
        lines_of([Text(50, 50, "Langsam")])
