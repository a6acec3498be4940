import pytest

from getess.structure.document import Item

JSON = '{"@type": "Hotel", "name": "Abendrot"}'
HOTEL = Item(("Hotel",), {"name": ("Abendrot",)})


def script(block):
    return f'<script type="application/ld+json">{block}</script>'


@pytest.mark.parametrize(
    "block",
    [
        JSON,
        f"{JSON};",
        f"[{JSON}]",
        f"<![CDATA[{JSON}]]>",
        f"\n//<![CDATA[\n{JSON}\n//]]>\n",
        f"/* <![CDATA[ */ [{JSON}]; /* ]]> */",
        f"<!-- {JSON} -->",
        f'{{"@context": "https://schema.org", "@graph": [{JSON}]}}',
        '{"@type": "http://schema.org/Hotel", "schema:name": {"@value": "Abendrot", "@language": "de"}}',
        '{"@type": ["Hotel"], "name": "\n Abend&#114;ot"}',
    ],
)
def test_json_ld_is_read_in_its_usual_disguises(document, block):
    assert document(script(block)).items == (HOTEL,)


@pytest.mark.parametrize(
    "broken", ["", "null", '"Hotel"', '{"name": "x",,}', '{"name": ', "{{ page.schema }}", "[" * 5000]
)
def test_a_broken_block_costs_only_itself(document, broken):
    page = document(f"{script(broken)}{script(JSON)}<p>Haus</p>")
    assert (page.items, page.text) == ((HOTEL,), "\nHaus")


def test_objects_nest_and_numbers_keep_their_spelling(document):
    page = document(script('{"@type": "Offer", "price": 49.50, "seller": [' + JSON + ", null]}"))
    assert page.items == (Item(("Offer",), {"price": ("49.50",), "seller": (HOTEL,)}),)


def test_microdata_takes_text_content_and_links_and_keeps_nested_objects_apart(document):
    page = document("""<div itemscope itemtype="https://schema.org/Hotel">
        <h1><span itemprop="name legalName">Abend<b>rot</b></span></h1>
        <meta itemprop="telephone" content="+49 30 23125100"><link itemprop="url" href="https://beispiel.example/">
        <p itemprop="founder" itemscope itemtype="https://schema.org/Person"><b itemprop="name">Erika Muster</b></p>
        </div>""")
    values = {
        "name": ("Abendrot",),
        "legalName": ("Abendrot",),
        "telephone": ("+49 30 23125100",),
        "url": ("https://beispiel.example/",),
        "founder": (Item(("Person",), {"name": ("Erika Muster",)}),),
    }
    assert page.items == (Item(("Hotel",), values),)


def test_markup_alone_gives_a_lodging(read):
    site = read(
        script("""{"@type": "Hotel", "name": "Hotel Abendrot", "telephone": "+49 30 23125100",
            "address": {"streetAddress": "Seeweg 1", "postalCode": 12345, "addressLocality": "Musterau"},
            "amenityFeature": [{"name": "Sauna", "value": true}, {"name": "WLAN", "value": false}]};""")
    )
    assert site.one("lodgings") == {
        "name": "Hotel Abendrot",
        "type": "hotel",
        "street": "Seeweg 1",
        "postal_code": "12345",
        "city": "Musterau",
        "phone": ["+493023125100"],
        "amenities": ["sauna"],
    }
