import pytest

from getess.errors import GetessError
from getess.store.topics.naming import places_named

PATHS = {"Land": ["", "Natur", "Natur/Wa\u0308lder", "IT", "it"], "Stadt": ["", "Natur", "Straßen"]}


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("Natur", [("Land", "Natur"), ("Stadt", "Natur")]),
        ("stadt/natur/", [("Stadt", "Natur")]),
        ("Natur / Wälder", [("Land", "Natur/Wa\u0308lder")]),
        ("STRASSEN", [("Stadt", "Straßen")]),
        ("it", [("Land", "it")]),
        ("land", [("Land", "")]),
    ],
)
def test_a_topic_is_found_as_people_type_it(name, places):
    assert places_named(name, PATHS) == places


@pytest.mark.parametrize(("name", "advice"), [("waelder", 'mean "Natur/Wa'), ("Stad", 'mean "Stadt"'), ("xyz", "list")])
def test_an_unknown_topic_gets_advice(name, advice):
    with pytest.raises(GetessError, match=advice):
        places_named(name, PATHS)
