import pytest

ADDRESS = ("street", "po_box", "postal_code", "city")
PHONE, FAX = "+493023125100", "+493023125199"


@pytest.mark.parametrize(
    ("lines", "address"),
    [
        ("Wendenstr. 414-424 20537 Hamburg", ("Wendenstr. 414-424", None, "20537", "Hamburg")),
        ("Uferweg 3 a<br>D-01067 Dresden", ("Uferweg 3 a", None, "01067", "Dresden")),
        ("Postfach 12 34 56<br>60311 Frankfurt am Main", (None, "123456", "60311", "Frankfurt am Main")),
        ("Uferweg 3<br>Postfach 1234<br>10115 Berlin", ("Uferweg 3", "1234", "10115", "Berlin")),
        ("Fabelgasse 6/2<br>A-1090 Wien", ("Fabelgasse 6/2", None, "1090", "Wien")),
        ("Fabelstrasse 7<br>CH-8001 Zürich", ("Fabelstrasse 7", None, "8001", "Zürich")),
        ("12 Snark Lane<br>Malton<br>YO17 7AB", ("12 Snark Lane", None, "YO17 7AB", "Malton")),
    ],
)
def test_an_address_is_split_into_its_parts(notice, lines, address):
    assert tuple(notice(seat=f"<p>Flunkerwerk GmbH<br>{lines}</p>").one("companies", *ADDRESS).values()) == address


def test_a_po_box_with_a_postal_code_of_its_own_leaves_the_streets(notice):
    site = notice(seat="<p>Flunkerwerk GmbH<br>Postfach 1234, 10001 Berlin<br>Uferweg 3, 10115 Berlin</p>")
    assert site.one("companies", "street", "postal_code") == {"street": "Uferweg 3", "postal_code": "10115"}


@pytest.mark.parametrize("gap", [" | ", " · ", " • ", ", ", " - ", " "])
def test_a_footer_of_one_line_is_enough(read, gap):
    line = gap.join(["Flunkerwerk GmbH", "Uferweg 3", "10115 Berlin", "Tel. 030 23125100", "Fax 030 23125199"])
    row = read(f"<p>Wir bauen Treppen.</p><footer>{line}</footer>").one("companies", "name", *ADDRESS, "phone", "fax")
    assert tuple(row.values()) == ("Flunkerwerk GmbH", "Uferweg 3", None, "10115", "Berlin", [PHONE], [FAX])


@pytest.mark.parametrize("branch_first", [False, True])
@pytest.mark.parametrize("label", ["Niederlassung Nord", "Filiale", "Zweigstelle"])
def test_a_branch_is_not_the_seat(facts, label, branch_first):
    seat = "<p>Hauptsitz:<br>Uferweg 3<br>10115 Berlin<br>Tel. 030 23125100</p>"
    branch = f"<p>{label}:<br>Deichstraße 8<br>20095 Hamburg<br>Tel. 040 66969100</p>"
    assert facts(branch + seat if branch_first else seat + branch, seat="<p>Flunkerwerk GmbH</p>") == {"phone": [PHONE]}


@pytest.mark.parametrize(("phone", "city"), [("030 23125100", "Berlin"), ("040 66969100", "Hamburg")])
def test_the_area_code_decides_between_two_towns(notice, phone, city):
    site = notice(
        seat=f"<p>Flunkerwerk GmbH<br>Tel. {phone}</p><p>Uferweg 3, 10115 Berlin</p><p>Am Hang 1, 20095 Hamburg</p>"
    )
    assert site.one("companies", "city") == {"city": city}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Tel. 0175/234234", {"mobile": ["+49175234234"]}),
        ("Mobil: 030 23125100", {"phone": [PHONE]}),
        ("Telefon +49 (0) 30 / 12 34-0", {"phone": ["+493012340"]}),
        ("Tel./Fax: 030 23125100", {"phone": [PHONE], "fax": [PHONE]}),
        ("Telefon und Fax 030 23125100", {"phone": [PHONE], "fax": [PHONE]}),
        ("Tel. 030 23125-100, Fax -199", {"phone": [PHONE], "fax": [FAX]}),
        ("Tel. 030 23125-0<br>Fax: -199", {"phone": ["+4930231250"], "fax": [FAX]}),
        ("Tel. 030 23125-100, Fax DW 199", {"phone": [PHONE], "fax": [FAX]}),
        ("Telefon / Telefax: 030 23125100 / 030 23125199", {"phone": [PHONE], "fax": [FAX]}),
        ("Telefon / Telefax<br>030 23125100<br>030 23125199", {"phone": [PHONE], "fax": [FAX]}),
        ("Tel. 030 23125100 oder 23125199", {"phone": [PHONE, FAX]}),
        ('<a href="tel:+493023125100">Rufen Sie an</a>', {"phone": [PHONE]}),
    ],
)
def test_phone_fax_and_mobile_are_told_apart(facts, text, numbers):
    assert facts(f"<p>{text}</p>") == numbers


@pytest.mark.parametrize(
    "text",
    [
        "Gegründet am 05.10.1986",
        "Stand: 03/05/2021",
        "Telefon: ab 01.06.2024 wieder besetzt",
        "Betriebsferien 03.08. - 09.08.2024",
        "Konto 0302312510, BLZ 100 500 00",
        "Kto.-Nr.: 030 231 2510",
        "Bankverbindung: Fabelbank, 0302312510",
    ],
)
def test_a_date_or_bank_number_is_never_a_phone(facts, text):
    assert facts(f"<p>{text}</p>") == {}


def cloudflare(address, key=0x5A):
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


@pytest.mark.parametrize(
    "html",
    [
        "post(at)beispiel.example",
        "post [at] beispiel [dot] example",
        "&#112;ost&#64;beispiel&#x2e;example",
        '<a href="mailto:post@beispiel.example?subject=Hallo">Schreiben Sie uns</a>',
        f'<span class="__cf_email__" data-cfemail="{cloudflare("post@beispiel.example")}">[email protected]</span>',
        "<script>document.write('post' + '@' + 'beispiel.example');</script>",
    ],
)
def test_a_masked_email_address_is_read(facts, html):
    assert facts(f"<p>E-Mail: {html}</p>") == {"email": ["post@beispiel.example"]}
