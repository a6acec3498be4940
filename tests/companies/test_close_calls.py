import pytest

SEAT = "<p>Quirl GmbH<br>Uferweg 1<br>10115 Berlin</p>"


@pytest.fixture
def operator(read):
    def of(html, *columns):
        return read({"impressum.html": f"<h1>Impressum</h1>{html}"}, "quirl.example").one("companies", *columns)

    return of


def test_a_po_box_with_its_own_code_is_kept_beside_the_seat_and_takes_no_phone_away(operator):
    html = f"{SEAT}<p>Postanschrift: Postfach 123, 10001 Berlin</p><p>Telefon: 030 23125100</p>"
    assert operator(html, "postal_code", "po_box", "phone") == {
        "postal_code": "10115",
        "po_box": "123",
        "phone": ["+493023125100"],
    }


@pytest.mark.parametrize("lines", ["Uferweg 1<br>Postfach 123", "Postfach 123<br>Uferweg 1"])
def test_an_address_may_have_both_a_street_and_a_po_box(operator, lines):
    found = operator(f"<p>Quirl GmbH<br>{lines}<br>10115 Berlin</p>", "street", "po_box")
    assert found == {"street": "Uferweg 1", "po_box": "123"}


def test_below_a_branch_the_area_code_tells_the_main_line(operator):
    html = f"{SEAT}<p>Niederlassung:<br>Domplatz 1, 50667 Köln, Tel. 0221 4710100</p><p>Telefon: 030 23125100</p>"
    assert operator(html, "phone") == {"phone": ["+493023125100"]}


@pytest.mark.parametrize(
    ("town", "phone", "expected"),
    [("24106 Kiel-Wik", "0431 999990", "Kiel"), ("76530 Baden-Baden", "07221 999990", "Baden-Baden")],
)
def test_a_district_is_cut_off_only_where_the_area_code_says_so(operator, town, phone, expected):
    assert operator(f"<p>Quirl GmbH<br>Uferweg 1<br>{town}<br>Tel. {phone}</p>", "city") == {"city": expected}


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ("Mary O'Sample", ["Mary O'Sample"]),
        ("Eva von der Heide und Hans Muster", ["Eva von der Heide", "Hans Muster"]),
        ("Hans-Peter Muster, Hans-Jürgen Muster", ["Hans-Jürgen Muster", "Hans-Peter Muster"]),
        ("Hans Muster (Vorsitzender), Eva Beispiel", ["Eva Beispiel", "Hans Muster"]),
        ("Dipl.-Kfm. Hans Muster, StB; Eva Beispiel, StBin", ["Eva Beispiel", "Hans Muster"]),
    ],
)
def test_every_managing_director_of_a_list_is_found_and_none_chairs_a_board(operator, written, people):
    found = operator(f"{SEAT}<p>Geschäftsführer: {written}</p>", "managing_director", "board")
    assert found == {"managing_director": people, "board": []}


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("Mobil: 0175/234234", {"phone": [], "mobile": ["+49175234234"], "fax": []}),
        ("Kto. 0301234567 BLZ 10050000", {"phone": [], "mobile": [], "fax": []}),
        ('Fax: <a href="tel:+493023125499">senden</a>', {"phone": [], "mobile": [], "fax": ["+493023125499"]}),
    ],
)
def test_a_number_goes_where_its_label_and_range_say(operator, html, expected):
    assert operator(f"{SEAT}<p>{html}</p>", "phone", "mobile", "fax") == expected


def test_a_mobile_number_is_a_telephone_in_rdf(read):
    site = read({"impressum.html": f"{SEAT}<p>Mobil: 0171 3920012</p>"})
    assert site.column("SELECT ?number { [] schema:telephone ?number }") == ["+491713920012"]


def test_all_of_a_designers_one_line_credit_is_the_designers(operator):
    html = f"{SEAT}<p>Konzept und Umsetzung: Pixel GmbH, Geschäftsführer: Olaf Klein, USt-ID DE123456788</p>"
    assert operator(html, "vat_id", "managing_director") == {"vat_id": None, "managing_director": []}


@pytest.mark.parametrize("trade", ["Fotografin", "Webdesign und Programmierung"])
def test_the_operators_own_trade_announces_no_third_party(operator, trade):
    assert operator(f"<p>Eva Beispiel<br>{trade}<br>Uferweg 1<br>10115 Berlin</p>", "city") == {"city": "Berlin"}


def test_a_review_above_the_contact_section_announces_no_third_party(read):
    site = read("<p>Max M. auf Google</p><h2>Kontakt</h2><p>Werkstatt Nord<br>Uferweg 1<br>10115 Berlin</p>")
    assert site.one("companies", "city") == {"city": "Berlin"}


def test_a_court_in_a_lawyers_prose_keeps_no_register(read):
    prose = "Seit vielen Jahren berate ich Mandanten in allen Fragen des Familienrechts und des Erbrechts und vertrete sie vor dem Amtsgericht Kiel."  # noqa: E501
    site = read({"index.html": f"<p>{prose}</p>", "impressum.html": SEAT})
    assert site.one("companies", "register_court") == {"register_court": None}


@pytest.mark.parametrize(
    ("written", "hours"),
    [
        ("Mon-Fri 2-6pm", "Mo-Fr 14:00-18:00"),
        ("Mon-Fri 6pm - 12am", "Mo-Fr 18:00-24:00"),
        ("Mo-Fr 9-18 Uhr, Fr 9-12 Uhr", "Mo-Th 09:00-18:00; Fr 09:00-12:00"),
        ("Mo-Fr 8-12 und 14-18 Uhr, Fr nachmittags geschlossen", "Mo-Th 08:00-12:00,14:00-18:00; Fr 08:00-12:00"),
        ("Mo-Fr 8-12 und 14-18 Uhr, Freitagnachmittag geschlossen", "Mo-Th 08:00-12:00,14:00-18:00; Fr 08:00-12:00"),
    ],
)
def test_halves_of_the_day_and_exceptions_in_opening_hours(operator, written, hours):
    assert operator(f"{SEAT}<p>Öffnungszeiten: {written}</p>", "opening_hours") == {"opening_hours": hours}


@pytest.mark.parametrize(
    "html",
    [
        "<p>Atelier:<br>Domplatz 1<br>50667 Köln</p><h2>Kontakt</h2><p>E-Mail: post@anderswo.example</p>",
        "<p>Verwaltung:<br>Am Hang 9<br>10115 Berlin<br>E-Mail: post@anderswo.example</p>",
    ],
)
def test_a_second_address_does_not_swallow_the_only_contact_data(operator, html):
    assert operator(SEAT + html, "street", "email") == {"street": "Uferweg 1", "email": ["post@anderswo.example"]}


def test_a_name_that_ends_like_a_trade_does_not_take_the_line_above(read):
    site = read(
        {"impressum.html": "<p>Schöner Wohnen<br>Quirlbau GmbH<br>Uferweg 1<br>10115 Berlin</p>"}, "quirlbau.example"
    )
    assert site.one("companies", "name") == {"name": "Quirlbau GmbH"}
