from datetime import UTC, datetime

import pytest

from getess.abstracts.partition import partition
from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.language.analysis import Analysis
from getess.structure.build import read_document

DENSE = "Alle Zimmer haben Balkon, Dusche, Radio, Minibar, Safe, Fernseher und WLAN."


def units(html):
    body = f'<html lang="de"><meta charset="utf-8">{html}</html>'.encode()
    document = read_document(Page("beispiel.example", "https://beispiel.example/", body, datetime.now(UTC)))
    found = partition(Analysis(document, load_knowledge(["lodging"])))
    return [[document.text[span.start : span.end].strip() for span in unit.sentences] for unit in found]


def test_sentences_with_few_concepts_stay_together():
    assert units("<p>Die Suite ist hell. Sie hat einen Balkon.</p>") == [
        ["Die Suite ist hell.", "Sie hat einen Balkon."]
    ]


def test_a_dense_paragraph_is_split_between_its_sentences():
    assert units(f"<p>{DENSE} Im Keller ist eine Sauna.</p>") == [[DENSE], ["Im Keller ist eine Sauna."]]


@pytest.mark.parametrize(
    "html",
    [
        DENSE,
        DENSE.replace("Radio", "<b>Radio</b>").replace("Safe", '<a href="safe.html">Safe</a>'),
        DENSE.replace("Minibar,", "<font>Mini</font><font>bar</font>,\n"),
    ],
)
def test_a_sentence_is_never_split_however_dense(html):
    assert units(f"<p>{html}</p>") == [[DENSE]]


def test_an_abbreviation_ends_no_sentence():
    sentence = "Alle Zimmer haben Balkon, Dusche, Radio, Minibar und z. B. Safe bzw. Fernseher inkl. WLAN."
    assert units(f"<p>{sentence}</p>") == [[sentence]]


def test_a_heading_begins_a_new_unit():
    html = "<h2>Suite</h2><p>Mit Balkon.</p><h2>Einzelzimmer</h2><p>Mit Dusche.</p>"
    assert units(html) == [["Suite", "Mit Balkon."], ["Einzelzimmer", "Mit Dusche."]]


def test_text_without_a_concept_is_in_no_unit():
    html = "<p>Schön, dass Sie da sind.</p><p>Es regnet selten. Wir haben eine Sauna.</p><div>Bis bald!</div>"
    assert units(html) == [["Wir haben eine Sauna."]]


def test_a_page_without_concepts_has_no_units():
    assert units("<h1>Guten Tag</h1><p>Heute regnet es.</p>") == []
