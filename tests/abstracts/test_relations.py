import pytest

RELATIONS = "schema:containsPlace|schema:amenityFeature|schema:bed"
HOTEL = "Hotel Nebelhorn"


def owners(site, name):
    return site.column(f'SELECT ?owner {{ [] schema:name ?owner ; {RELATIONS} [ schema:name "{name}" ] }}')


def rooms(site):
    """Each room with what it has."""
    found = {}
    for row in site.query("""SELECT ?room ?has { [] schema:containsPlace ?place . ?place schema:name ?room
            OPTIONAL { ?place (schema:amenityFeature|schema:bed)/schema:name ?has } } ORDER BY ?has"""):
        found.setdefault(row["room"], []).extend([row["has"]] if row["has"] else [])
    return found


def relation(site, owner, target):
    named = {f.value: thing for thing in site.site.things for f in thing.facts if f.property.endswith("/name")}
    (hotel,) = (thing for thing in site.site.things if "https://schema.org/Hotel" in thing.classes)
    facts = (hotel if owner == HOTEL else named[owner]).facts
    (fact,) = (fact for fact in facts if getattr(fact.value, "iri", None) == named[target].iri)
    return fact


@pytest.mark.parametrize(
    ("html", "owner", "rules"),
    [
        ("<p>Es gibt auch eine Minibar.</p>", HOTEL, {"title"}),
        ("<h2>Suite</h2><p>Es gibt auch eine Minibar.</p>", "Suite", {"heading"}),
        ("<p>Die Suite hat eine Minibar.</p>", "Suite", {"sentence"}),
        ("<p>Wir bieten eine Suite mit Minibar.</p>", "Suite", {"np_pp", "sentence"}),
        ("<p>Es gibt eine Minibar in jeder Suite.</p>", "Suite", {"np_pp", "sentence"}),
        ("<p>Die Suite ist hell. Es gibt auch eine Minibar.</p>", "Suite", {"unit"}),
    ],
)
def test_each_heuristic_finds_an_owner_and_signs_its_evidence(hotel, html, owner, rules):
    assert {evidence.rule for evidence in relation(hotel(html), owner, "Minibar").evidence} == rules


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Suite</h2><p>Es gibt eine Minibar.</p><h2>Einzelzimmer</h2><p>Es gibt ein Radio.</p>",
        "<p>Die Suite hat eine Minibar. Das Einzelzimmer hat ein Radio.</p>",
        "<p>Wir bieten eine Suite mit Minibar und ein Einzelzimmer mit Radio.</p>",
        "<p>Die Suite hat eine Minibar, das Einzelzimmer ein Radio.</p>",
        "<ul><li>Suite: Minibar</li><li>Einzelzimmer: Radio</li></ul>",
        "<h2>Suite</h2><p>Es gibt eine Minibar. Das Einzelzimmer hat dagegen ein Radio.</p>",
    ],
)
def test_two_rooms_each_keep_their_own_equipment(hotel, html):
    assert rooms(hotel(html)) == {"Suite": ["Minibar"], "Einzelzimmer": ["Radio"]}


def test_coordinated_rooms_share_coordinated_equipment(hotel):
    site = hotel("<p>Die Suiten und Einzelzimmer sind mit Minibar und Radio ausgestattet.</p>")
    assert rooms(site) == {"Suite": ["Minibar", "Radio"], "Einzelzimmer": ["Minibar", "Radio"]}


@pytest.mark.parametrize("text", ["Wir bieten Suiten und Sauna.", "Wir bieten Sauna, Suiten oder beides."])
def test_coordinated_concepts_are_not_related(hotel, text):
    site = hotel(f"<p>{text}</p>")
    assert (rooms(site), owners(site, "Sauna")) == ({"Suite": []}, [HOTEL])


def test_two_mentions_of_one_thing_are_not_related(hotel):
    site = hotel("<p>Unser Hotel ist ein modernes Messehotel mit Sauna.</p>")
    assert site.rows("lodgings", "name", "amenities") == [{"name": HOTEL, "amenities": ["sauna"]}]
    assert site.query("ASK { ?one a schema:Hotel ; ?relation [ a schema:Hotel ] }") is False


def test_a_word_for_both_the_lodging_and_its_unit_makes_one_lodging(read):
    site = read("""<title>Ferienwohnung Kiebitz</title><h1>Ferienwohnung Kiebitz</h1>
        <p>Unsere Ferienwohnung ist eine ruhige Fewo. Sie kostet 60 € pro Nacht.</p><p>Uferweg 3, 10115 Berlin</p>""")
    assert site.rows("lodgings", "name", "type") == [{"name": "Ferienwohnung Kiebitz", "type": "holiday_home"}]


def test_the_shortest_path_implies_no_room_for_an_amenity(hotel):
    site = hotel("<p>Das Hotel hat eine Sauna.</p>")
    assert (rooms(site), owners(site, "Sauna")) == ({}, [HOTEL])


def test_a_path_of_two_steps_implies_the_room_between_hotel_and_bed(hotel):
    assert rooms(hotel("<p>Das Hotel hat Etagenbetten.</p>")) == {"Wohneinheit": ["Etagenbett"]}


def test_a_rooms_amenity_counts_for_the_hotel(hotel):
    assert owners(hotel("<p>Die Suite hat eine Minibar.</p>"), "Minibar") == [HOTEL, "Suite"]


def test_agreeing_rules_raise_confidence_more_than_one_rule_repeated(hotel):
    once, repeated, agreed = (
        relation(hotel(f"<p>{text}</p>"), "Suite", "Minibar").confidence
        for text in (
            "Die Suite hat eine Minibar.",
            "Die Suite hat eine Minibar. Ja, die Suite hat eine Minibar.",
            "Wir bieten eine Suite mit Minibar.",
        )
    )
    assert once < repeated < agreed < 1


@pytest.mark.parametrize(
    "html",
    [
        "<p>Wir haben keine Sauna.</p>",
        "<p>Sauna: nein</p>",
        "<p>Eine Sauna ist leider nicht vorhanden.</p>",
        "<p>Eine Sauna finden Sie im Nachbarort.</p>",
        "<p>Sauna 3 km</p>",
        "<h2>Umgebung</h2><p>Die Sauna ist sehr beliebt.</p>",
        "<p>Wir liegen bei Bad Doberan.</p>",
    ],
)
def test_what_is_denied_or_elsewhere_is_no_amenity(hotel, html):
    assert hotel(f"<p>Es gibt WLAN.</p>{html}").one("lodgings", "amenities") == {"amenities": ["wifi"]}
