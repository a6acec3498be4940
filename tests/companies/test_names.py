import pytest

ADDRESS = "Uferweg 3<br>10115 Berlin"


@pytest.mark.parametrize(
    ("lines", "name", "form"),
    [
        ("Flunker &amp; Söhne GmbH &amp; Co. KG", "Flunker & Söhne GmbH & Co. KG", "GmbH & Co. KG"),
        ("flunkerwerk UG (haftungsbeschränkt)", "flunkerwerk UG (haftungsbeschränkt)", "UG"),
        ("Chorfreunde 1899 Fabelau e. V.", "Chorfreunde 1899 Fabelau e. V.", "e.V."),
        ("Angaben gemäß § 5 DDG:<br>Flunkerwerk AG", "Flunkerwerk AG", "AG"),
        ("Diese Seite ist ein Angebot der Flunkerwerk GmbH", "Flunkerwerk GmbH", "GmbH"),
        (
            "Flunker &amp; Fabel<br>Steuerberatungsgesellschaft mbH",
            "Flunker & Fabel Steuerberatungsgesellschaft mbH",
            "GmbH",
        ),
        ("Flunkerwerk Treppenbau<br>GmbH &amp; Co. KG", "Flunkerwerk Treppenbau GmbH & Co. KG", "GmbH & Co. KG"),
        ("Tischlerei Flunker", "Tischlerei Flunker", None),
        ("Tischlerei Flunker<br>Inhaberin: Anna Flunker", "Tischlerei Flunker", None),
        ("Anna Flunker", "Anna Flunker", None),
    ],
)
def test_the_legal_name_is_apart_from_the_brand(notice, lines, name, form):
    home = "<title>Stufenglück</title><h1>Stufenglück</h1><p>Wir bauen Treppen.</p><footer>© 2024 Stufenglück</footer>"
    site = notice(seat=f"<p>{lines}<br>{ADDRESS}</p>", pages={"index.html": home})
    assert site.one("companies", "name", "legal_form", "brand") == {
        "name": name,
        "legal_form": form,
        "brand": "Stufenglück",
    }


def test_a_general_partner_is_not_the_operator(notice):
    site = notice(
        "<p>Persönlich haftende Gesellschafterin: Flunker Verwaltungs GmbH</p>",
        seat=f"<p>Flunkerwerk GmbH &amp; Co. KG<br>{ADDRESS}</p>",
    )
    assert site.one("companies", "name") == {"name": "Flunkerwerk GmbH & Co. KG"}


@pytest.mark.parametrize(
    ("html", "name"),
    [
        ("<footer>© 2019–2024 Flunkerwerk GmbH. Alle Rechte vorbehalten.</footer>", "Flunkerwerk GmbH"),
        ("<title>Startseite | Tischlerei Flunker</title>", "Tischlerei Flunker"),
        ("<title>Treppen aus Holz – Flunkerwerk – seit 1950</title>", "Flunkerwerk"),
    ],
)
def test_without_a_legal_notice_copyright_title_and_host_give_the_name(read, html, name):
    site = read(f"{html}<p>{ADDRESS}<br>Tel. 030 23125100</p>", host="flunkerwerk.example")
    assert site.one("companies", "name") == {"name": name}


@pytest.mark.parametrize(
    "credit",
    [
        "Schriftart: Fabel Sans, Copyright © 2011 Letterwerk Ltd.",
        "Font Fabel Sans © 2011 Letterwerk Ltd., SIL Open Font License",
        "Foto: © Linse Bildagentur GmbH",
        "Titelbild © 2020 Linse Bildagentur GmbH",
    ],
)
def test_the_copyright_of_a_font_or_picture_is_not_the_name(notice, credit):
    site = notice(f"<p>{credit}</p>", seat=f"<p>Tischlerei Flunker<br>{ADDRESS}</p>")
    row = site.one("companies", "name", "legal_form", "brand")
    assert row.pop("brand") in (None, "Tischlerei Flunker")
    assert row == {"name": "Tischlerei Flunker", "legal_form": None}
