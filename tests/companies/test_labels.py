"""The attribute-value method, in each of its forms."""

import pytest

PHONE, FAX = "030 23125100", "030 23125199"
FORMS = {
    "same line": "<p>{a}: {x}<br>{b}: {y}</p>",
    "all in one line": "<p>{a} {x} · {b} {y}</p>",
    "next line": "<p>{a}:<br>{x}<br>{b}:<br>{y}</p>",
    "under headings": "<h3>{a}</h3><p>{x}</p><h3>{b}</h3><p>{y}</p>",
    "next cell": "<table><tr><td>{a}<td>{x}<tr><td>{b}<td>{y}</table>",
    "past an empty cell": "<table><tr><td>{a}<td>&nbsp;<td>{x}<tr><td>{b}<td>&nbsp;<td>{y}</table>",
    "header row": "<table><tr><th>{a}<th>{b}<tr><td>{x}<td>{y}</table>",
    "definition list": "<dl><dt>{a}<dd>{x}<dt>{b}<dd>{y}</dl>",
    "stacked in cells": "<table><tr><td>{a}:<br>{b}:<td>{x}<br>{y}</table>",
    "stacked in columns": "<div><div>{a}:<br>{b}:</div><div>{x}<br>{y}</div></div>",
    "label in brackets after": "<p>{x} ({a})<br>{y} ({b})</p>",
    "label after in one line": "<p>{x} ({a}), {y} ({b})</p>",
    "split by inline tags": "<p><b>{a}</b><span>: </span><i>{x}</i><br><b>{b}:</b>&nbsp;<i>{y}</i></p>",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_label_claims_its_own_number(facts, form):
    html = FORMS[form].format(a="Fax", x=FAX, b="Telefon", y=PHONE)
    assert facts(html) == {"phone": ["+493023125100"], "fax": ["+493023125199"]}


@pytest.mark.parametrize("form", FORMS)
def test_each_label_claims_its_own_person(facts, form):
    html = FORMS[form].format(a="Geschäftsführerin", x="Anna Flunker", b="Ansprechpartner", y="Jonas Fabel")
    assert facts(html) == {"managing_director": ["Anna Flunker"], "contact_person": ["Jonas Fabel"]}


@pytest.mark.parametrize(
    ("phone", "fax"),
    [
        ("T", "F"),
        ("T:", "F:"),
        ("t.", "f."),
        ("☎", "📠"),
        ('<i class="fa fa-phone"></i>', '<i class="fa fa-fax"></i>'),
        ('<img src="a.png" alt="Telefon">', '<img src="b.png" alt="Fax">'),
        ("Telfon:", "Telefx:"),
        ("Telefoon:", "Teelfax:"),
    ],
)
def test_a_label_may_be_a_letter_an_icon_or_misspelt(facts, phone, fax):
    assert facts(f"<p>{phone} {PHONE}<br>{fax} {FAX}</p>") == {"phone": ["+493023125100"], "fax": ["+493023125199"]}


@pytest.mark.parametrize("label", ["Geschäftsfürer", "Geschäftführer", "Geschaeftsfuehrer", "GESCHÄFTSFÜHRER"])
def test_a_role_may_be_misspelt(facts, label):
    assert facts(f"<p>{label}: Jonas Fabel</p>") == {"managing_director": ["Jonas Fabel"]}


def test_a_label_without_a_value_does_not_take_the_next_labels(facts):
    assert facts(f"<p>Fax:<br>Telefon: {PHONE}</p>") == {"phone": ["+493023125100"]}
