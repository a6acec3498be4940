"""Titles that look like buttons, sizes or footnote marks."""

import pytest

GOODS = (
    ':Item a owl:Class ; gx:occurs gx:AsRecords ; gx:anchor :price . :price rdfs:domain :Item ; gx:grammar "money" .'
)
TITLED = (
    ':Item a owl:Class ; gx:occurs gx:AsRecords . :price rdfs:domain :Item ; gx:grammar "money" ; gx:unlabelled 0.7 .'
)
LAYOUTS = [
    ("{}", "<h3>{0}</h3><p>Machart {1}</p><p>{1} €</p>"),
    ("{}", "<h3>{0}</h3><p>{1} €</p>"),
    ("{}", "<div><h3><a href='/{1}.html'>{0}</a></h3><p>{1} €</p><p><a href='/{1}.html'>Mehr erfahren</a></p></div>"),
    ("<ul>{}</ul>", "<li>{0} {1} €"),
    ("<table>{}</table>", "<tr><td>{0}<td>{1} €"),
]
NAMES = ["Karaffe", "Tasse", "Teller", "Filter", "Single", "Vase", "A1"]


def page(outer, item, names):
    return "<h1>Angebot</h1>" + outer.format("".join(item.format(name, 10 + n) for n, name in enumerate(names)))


@pytest.mark.parametrize(("outer", "item"), LAYOUTS)
@pytest.mark.parametrize("names", [NAMES, ["Small", "Medium", "Large"]])
def test_a_line_that_is_set_as_a_title_is_one(things, outer, item, names):
    assert things(GOODS, page(outer, item, names)) == sorted(names)


@pytest.mark.parametrize(("outer", "item"), LAYOUTS[:3])
def test_so_it_is_without_an_anchor(things, outer, item):
    assert things(TITLED, page(outer, item, NAMES)) == sorted(NAMES)


@pytest.mark.parametrize(
    "filler", ["<a href='/{1}.html'><b>Details</b></a>", "<button>Jetzt kaufen</button>", "<b>Neu</b>"]
)
def test_buttons_and_badges_are_no_titles(things, filler):
    html = page("{}", f"<div><div>{filler}</div><p>{{0}}</p><p>{{1}} €</p></div>", ["Teller", "Vase"])
    assert things(GOODS, html) == ["Teller", "Vase"]
