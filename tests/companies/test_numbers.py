"""Taxes, registers, banks, hours and the objection to advertising."""

import pytest


@pytest.mark.parametrize(
    ("text", "vat_id", "valid"),
    [
        ("Umsatzsteuer-Identifikationsnummer gemäß § 27 a Umsatzsteuergesetz:<br>DE 123 456 788", "DE123456788", True),
        ("USt-IdNr.: DE123456789", "DE123456789", False),
        ("USt-IdNr.: 123456788", "DE123456788", True),
        ("Steuernummer: DE123456788", "DE123456788", True),
        ("UID: ATU 13585627", "ATU13585627", True),
        ("MWST-Nr.: CHE-123.456.788 MWST", "CHE123456788", True),
        ("VAT No. GB 980 7806 84", "GB980780684", True),
    ],
)
def test_a_vat_id_is_kept_and_its_checksum_flagged(facts, text, vat_id, valid):
    assert facts(f"<p>{text}</p>") == {"vat_id": vat_id, "vat_id_valid": valid}


@pytest.mark.parametrize("label", ["Steuernummer", "St.-Nr.", "USt-IdNr.", "Umsatzsteuer-Identifikationsnummer"])
def test_a_tax_number_is_one_under_any_label(facts, label):
    assert facts(f"<p>{label}: 21/815/08150</p>") == {"tax_number": "21/815/08150"}


@pytest.mark.parametrize(
    "text",
    [
        "Finanzamt Köln-Süd, Steuernummer 21/815/08150",
        "Steuernummer: 21/815/08150 (Finanzamt Köln-Süd)",
        "Zuständiges Finanzamt:<br>Köln-Süd<br>St.-Nr. 21/815/08150",
    ],
)
def test_the_tax_office_is_apart_from_the_number(facts, text):
    assert facts(f"<p>{text}</p>") == {"tax_office": "Köln-Süd", "tax_number": "21/815/08150"}


@pytest.mark.parametrize(
    ("text", "kind", "number", "court"),
    [
        ("Registergericht: Amtsgericht Köln<br>Registernummer: HRB 12345", "HRB", "HRB 12345", "Köln"),
        ("HRA 1234 (AG Bad Homburg)", "HRA", "HRA 1234", "Bad Homburg"),
        ("Amtsgericht Charlottenburg HRB 123456 B", "HRB", "HRB 123456 B", "Charlottenburg"),
        ("Eingetragen im Vereinsregister des Amtsgerichts Bonn unter der Nummer 4711", "VR", "VR 4711", "Bonn"),
        ("Firmenbuchnummer: FN 123456 a<br>Firmenbuchgericht: Landesgericht Linz", "FN", "FN 123456a", "Linz"),
        ("Gerichtsstand ist das Amtsgericht Bonn.<br>Amtsgericht Köln, HRB 12345", "HRB", "HRB 12345", "Köln"),
    ],
)
def test_a_register_entry_has_a_type_a_number_and_a_court(facts, text, kind, number, court):
    assert facts(f"<p>{text}</p>") == {"register_type": kind, "register_number": number, "register_court": court}


def test_a_british_company_number_has_no_court(facts):
    assert facts("<p>Registered in England and Wales, company no. 01234567</p>") == {"register_number": "01234567"}


@pytest.mark.parametrize("gap", ["<br>", ", ", " "])
def test_iban_and_bic_are_read_without_spaces(facts, gap):
    html = f"<p>IBAN: DE89 3704 0044 0532 0130 00{gap}BIC: FABE DE FF XXX</p>"
    assert facts(html) == {"iban": ["DE89370400440532013000"], "bic": ["FABEDEFFXXX"]}


def test_an_iban_with_a_failing_checksum_is_dropped(facts):
    assert facts("<p>IBAN: DE89 3704 0044 0532 0130 01</p>") == {}


@pytest.mark.parametrize(
    "html",
    [
        "<p>Öffnungszeiten: Mo.–Fr. 9–17.30 Uhr, Sa. 9–12 Uhr</p>",
        "<p>Wir sind montags bis freitags von 9 bis 17:30 Uhr und samstags von 9 bis 12 Uhr für Sie da.</p>",
        "<h2>Bürozeiten</h2><table><tr><td>Mo - Fr<td>09:00 - 17:30<tr><td>Sa<td>09:00 - 12:00"
        "<tr><td>So<td>geschlossen</table>",
        "<h2>Öffnungszeiten</h2><table><tr><td>Mo - Fr<br>Sa<td>09:00 - 17:30<br>09:00 - 12:00</table>",
        "<p>Opening hours: Monday to Friday 9am - 5.30pm, Saturday 9am - 12pm</p>",
    ],
)
def test_opening_hours_are_given_in_one_syntax(facts, html):
    assert facts(html) == {"opening_hours": "Mo-Fr 09:00-17:30; Sa 09:00-12:00"}


def test_the_times_of_a_course_are_no_opening_hours(facts):
    assert facts("<h2>Kurse</h2><p>Dienstag 18-20 Uhr</p>") == {}


@pytest.mark.parametrize(
    "text",
    [
        "Der Nutzung der im Impressum veröffentlichten Kontaktdaten zur Übersendung von nicht ausdrücklich "
        "angeforderter Werbung wird hiermit widersprochen.",
        "Wir widersprechen der Verwendung unserer Kontaktdaten für Werbezwecke.",
        "We hereby object to the use of our contact details for unsolicited advertising.",
    ],
)
def test_an_objection_to_advertising_becomes_a_flag(facts, text):
    assert facts(f"<p>{text}</p>") == {"objects_to_advertising": True}


def test_a_visitors_right_to_object_is_no_objection(facts):
    assert facts("<p>Sie können der Nutzung Ihrer Daten für Direktwerbung jederzeit widersprechen.</p>") == {}
