from pathlib import Path

import pytest

import getess

HIRE = """<html lang="de"><title>Bootsverleih Plitsch</title>
<p>Wir vermieten Kanus und Tretboote.</p><p>Pfand: 50,- €</p>"""
BOATS = """:BoatHire a owl:Class ; gx:occurs gx:OncePerSite .
    :rents rdfs:domain :BoatHire ; rdfs:range :Boat .
    :Canoe rdfs:subClassOf :Boat ; rdfs:label "Kanu"@de . :Pedalo rdfs:subClassOf :Boat ; rdfs:label "Tretboot"@de .
    :minDeposit a owl:FunctionalProperty ; rdfs:domain :BoatHire ; gx:indicator "Pfand"@de ; gx:grammar "money" ."""


def test_a_class_without_a_view_has_a_row_per_thing_and_a_column_per_property(read, domain):
    assert read(HIRE, domains=[domain(BOATS)]).one("boat_hire") == {
        "name": "Bootsverleih Plitsch",
        "min_deposit": "50 EUR",
        "rents": ["Kanu", "Tretboot"],
    }


def test_a_store_remembers_a_default_view(domain, tmp_path):
    (tmp_path / "page.html").write_text(HIRE, "utf-8")
    getess.Store(tmp_path / "kb", create=True).extract(tmp_path / "page.html", domains=[domain(BOATS)])
    assert [row["min_deposit"] for row in getess.Store(tmp_path / "kb").view("boat_hire")] == ["50 EUR"]


def test_a_view_of_the_class_takes_the_place_of_the_default(command, domain, tmp_path):
    folder = Path(domain(BOATS))
    (folder / "views").mkdir()
    (folder / "views" / "hires.rq").write_text("SELECT ?name { [] a :BoatHire ; schema:name ?name }")
    (tmp_path / "page.html").write_text(HIRE, "utf-8")
    run = command("extract", "page.html", "--domain", folder, "--view", "boat_hire")
    assert run.status != 0
    assert "hires" in run.err[-1]


def with_view(folder, name, query):
    Path(folder, "views").mkdir()
    Path(folder, "views", f"{name}.rq").write_text(query)
    return folder


@pytest.mark.parametrize("runs", [[(0, 1)], [(1, 0)], [(0,), (1,)], [(1,), (0,)]])
def test_a_written_view_of_any_domain_wins_the_name_and_covers_its_class(domain, tmp_path, runs):
    query = 'SELECT ("written" AS ?by) { OPTIONAL { [] a :Kiosk } }'
    domains = [domain(f"{BOATS} :Kiosk gx:occurs gx:OncePerSite ."), with_view(domain(), "boat_hire", query)]
    (tmp_path / "page.html").write_text(HIRE, "utf-8")
    for run in runs:
        getess.Store(tmp_path / "kb", create=True).extract(tmp_path / "page.html", domains=[domains[n] for n in run])
    store = getess.Store(tmp_path / "kb")
    assert store.view("boat_hire") == [{"by": "written"}]
    with pytest.raises(getess.GetessError, match=r'no view "kiosk".*domain-0\.boat_hire'):
        store.view("kiosk")


def test_an_address_has_its_fields_in_order_and_a_box_no_street(read, domain):
    page = "<h1>Impressum</h1><p>Flunker GmbH<br>Am Steg 1<br>12345 Fabelhausen</p>"
    row = read(page, domains=[domain(":Firm owl:equivalentClass gx:Operator .")]).view("firm")[0]
    fields = ["street", "box", "postal_code", "city", "country"]
    assert [name.removeprefix("address_") for name in row if name.startswith("address_")] == fields
    assert [name.removeprefix("box_address_") for name in row if name.startswith("box_address_")] == fields[1:]


def test_a_numbered_term_goes_by_its_label(read, domain):
    own = domain(""":lib_0000012 gx:occurs gx:OncePerSite ; rdfs:label "Bootsverleih"@de, "boat hire"@en .
        :P31 rdfs:domain :lib_0000012 ; rdfs:label "Pfand"@de ; gx:grammar "money" .""")
    assert read(HIRE, domains=[own]).one("boat_hire", "pfand") == {"pfand": ["50 EUR"]}
