"""Marks and legends in records that take place."""

import pytest

COURSES = """
:Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :day .
:day rdfs:domain :Item ; gx:grammar "date" .
:note rdfs:domain :Item ;
    gx:option [ gx:value "novice" ; gx:words "Anfänger"@de ], [ gx:value "full" ; gx:words "ausgebucht"@de ] .
"""
LIST = "<h1>Kurse</h1><ul><li><b>Segeln</b> 12.07.2024 {}<li><b>Rudern</b> 13.07.2024 {}</ul>{}"


@pytest.mark.parametrize(("mark", "legend"), [("(A)", "A = Anfänger"), ("*", "* Anfänger"), ("(A)", "(A) Anfänger")])
def test_a_legend_explains_a_mark(things, mark, legend):
    html = LIST.format(mark, "", f"<p>{legend}</p>")
    assert things(COURSES, html, "note") == [("Rudern", None), ("Segeln", "novice")]


@pytest.mark.parametrize(
    ("notice", "other"),
    [("VVK ausgebucht", "VVK 12 €"), ("*** ausgebucht ***", "*** Zusatztermin ***"), ("⚠ ausgebucht", "⚠ Neuer Steg")],
)
def test_a_notice_is_no_legend(things, notice, other):
    html = LIST.format(f"<p>{notice}</p>", f"<p>{other}</p>", "")
    assert things(COURSES, html, "note") == [("Rudern", None), ("Segeln", "full")]
