"""The worked example of the GETESS paper."""

import pytest

import getess


@pytest.fixture
def store(shared):
    store = getess.Store()
    store.extract(shared / "papers" / "1127.htm", workers=1)
    return store


def rows(store, sparql):
    return {tuple(row.values()) for row in store.query(sparql)}


def test_it_is_one_hotel_with_its_address_phone_and_own_fax(store):
    (hotel,) = store.view("lodgings")
    assert hotel["city"].startswith("Rostock")
    assert {key: hotel[key] for key in ("name", "type", "street", "postal_code", "phone", "fax")} == {
        "name": "Atrium Hotel Krüger",
        "type": "hotel",
        "street": "Ostsee-Park-Str. 2",
        "postal_code": "18069",
        "phone": ["+493818002343"],
        "fax": ["+493818002342"],
    }


def test_each_room_has_its_rate(store):
    assert sorted((row["amount"], row["currency"], row["room"]) for row in store.view("rates")) == [
        (95, "DEM", "Einzelzimmer"),
        (125, "DEM", "Einzelzimmer"),
        (135, "DEM", "Appartement"),
        (150, "DEM", "Doppelzimmer"),
        (185, "DEM", "Dreibettzimmer"),
        (190, "DEM", "Appartement"),
    ]


def test_every_rate_includes_breakfast(store):
    meals = store.query("SELECT ?meal { ?rate a lodging:Rate OPTIONAL { ?rate lodging:includes/schema:name ?meal } }")
    assert meals == [{"meal": "Frühstück"}] * 4


@pytest.mark.parametrize("amenity", ["TV", "Radio", "Minibar", "Hairdryer"])
def test_the_equipment_is_on_the_rooms(store, amenity):
    query = (
        f"SELECT ?room {{ [] schema:containsPlace [ schema:name ?room ; schema:amenityFeature/a lodging:{amenity} ] }}"
    )
    assert rows(store, query) == {("Komfortzimmer",), ("Appartement",)}


def test_amenities_are_not_related_to_each_other(store):
    assert store.query("ASK { ?one a lodging:Amenity ; ?relation [ a lodging:Amenity ] }") is False


def test_it_accepts_four_cards(store):
    cards = rows(store, "SELECT ?card { [] a schema:Hotel ; schema:acceptedPaymentMethod/schema:name ?card }")
    assert cards == {("American Express",), ("Diners Club",), ("Mastercard",), ("Visa",)}


def test_it_holds_conferences_for_forty(store):
    query = """SELECT ?seats { [] a schema:Hotel ;
        schema:amenityFeature [ a lodging:ConferenceRoom ; schema:maximumAttendeeCapacity ?seats ] }"""
    assert rows(store, query) == {(40,)}


def test_neither_the_hotel_nor_the_operator_is_in_schwerin(store):
    site = store.site(*store.site_names())
    values = [str(fact.value) for thing in site.things for fact in thing.facts]
    assert [value for value in values if "Schwerin" in value or "MANET" in value or value.startswith("+49385")] == []
    assert [row["postal_code"] for row in store.view("companies")] == ["18069"]
