from pathlib import Path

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
