"""A property of a subject whose value may be any text."""

import pytest

SHOP = """
:Item a owl:Class ; gx:occurs gx:OncePerSite ; gx:threshold 1 ; gx:cue [ gx:words "Bootsverleih"@de ] .
:berth rdfs:domain :Item ; rdfs:range xsd:string ; rdfs:label "Liegeplatz"@de .
"""


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Liegeplatz: Nordsteg</p>", "Nordsteg"),
        ("<h3>Liegeplatz</h3><p>Nordsteg</p>", "Nordsteg"),
        ("<p>Unser Liegeplatz im Sommer:</p><p>Nordsteg</p>", "Nordsteg"),
        ("<table><tr><td>Liegeplatz (Sommer)<td>Nordsteg</table>", "Nordsteg"),
        ("<p>Wir haben einen schönen Liegeplatz</p><p>Bis bald</p>", None),
        ("<p>Der Liegeplatz ist neu.</p><p>Bis bald</p>", None),
    ],
)
def test_its_label_needs_a_colon_or_a_line_of_its_own(things, html, expected):
    ((_, berth),) = things(SHOP, f"<title>Bootsverleih Plitsch</title>{html}", "berth")
    assert berth == expected
