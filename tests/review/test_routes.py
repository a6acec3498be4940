from pathlib import Path

import pytest

from getess import GetessError, Store
from getess.knowledge.domains import ONTOLOGY_FOLDER
from getess.knowledge.load import load_knowledge
from getess.review import labels
from getess.review.rereading import reread
from getess.run.crawling.visits import read_visits
from tests.review.sites import CLUB, HOTEL, LODGING, OPERATOR, hotel
from tests.served import serving

BUILT_IN = ("companies", "events", "lodging")


def test_a_reviewer_decides_undoes_exports_and_imports(on_disk):
    with serving(on_disk.path) as served:
        get, post = (lambda path, **asked: served.client.get(path, params=asked).json()), served.writer.post
        queue = get("/api/review", kind="suggested", site=CLUB, limit=1)
        [item] = queue["items"]
        assert (item["class"], item["property_label"]) == ("https://schema.org/Event", "suggested performer")
        assert queue["sites"] == [{"site": CLUB, "count": queue["total"]}]
        decision = {
            "thing": item["thing"],
            "action": "confirm",
            "property": item["property"],
            "value": item["value"]["value"],
        }
        assert served.client.post("/api/corrections", json=decision).status_code == 401
        made = post("/api/corrections", json=decision).json()
        assert get("/api/review")["counts"]["suggested"] == queue["total"] - 1
        assert get("/api/corrections", thing=item["thing"]) == {"total": 1, "items": [made]}

        text = served.client.get("/api/corrections/export").content
        assert served.writer.delete(f"/api/corrections/{made['id']}").json() == {"undone": [made["id"]]}
        assert served.writer.delete(f"/api/corrections/{made['id']}").status_code == 404
        assert get("/api/review", kind="suggested", site=CLUB, limit=1) == queue
        assert post("/api/corrections/import", content=text + b"odd").json()["error"].startswith("line ")
        assert post("/api/corrections/import", content=text).json()["added"] == 1

        refused = post("/api/corrections", json={"thing": OPERATOR, "action": "add", "property": "email", "new": 7})
        assert (refused.status_code, '"7" cannot be read' in refused.json()["error"]) == (400, True)
        assert get("/api/review/properties", thing=LODGING.split("/lodging")[0]) == {"properties": []}
        fields = {field["label"]: field for field in get("/api/review/properties", thing=LODGING)["properties"]}
        assert {"value": "lodging:Sauna", "label": "sauna"} in fields["amenity feature"]["choices"]
        assert (fields["address"]["single"], fields["telephone"]["single"]) == (True, False)
        assert "schema:Hotel" in [choice["value"] for choice in fields["class"]["choices"]]
        assert get("/api/review/labels") == {"files": []}
        assert "--label-file" in post("/api/review/labels", json={"term": "Sauna", "word": "Kota"}).json()["error"]


def test_a_missed_label_takes_effect_when_the_site_is_read_anew(base, tmp_path):
    base.read(HOTEL, hotel(more="Unser Hotel hat einen Plätscherteich."), base_iri="https://daten.example/kb#")
    labels.make_label_file(file := tmp_path / "labels.ttl", BUILT_IN)
    with serving(base.store._store, label_file=file) as served:
        (fax, *_) = served.client.get("/api/review/terms", params={"q": "faxNumber"}).json()["terms"]
        assert fax["words"][0].isalpha()  # Not one of its symbols.
        term = served.client.get("/api/review/terms", params={"q": "Schwimmb"}).json()["terms"][0]
        label = {"term": term["term"], "word": "Plätscherteich", "language": "de"}
        assert served.writer.post("/api/review/labels", json=label | {"file": "../other.ttl"}).status_code == 400
        added = served.writer.post("/api/review/labels", json=label).json()
        assert added == {"file": "labels.ttl", "statement": f'{term["name"]} gx:words "Plätscherteich"@de .'}
        assert "already a label" in served.writer.post("/api/review/labels", json=label).json()["error"]
        changes = served.writer.post("/api/review/reread", json={"site": HOTEL}).json()["changes"]
    assert {(change["property_label"], change["old"]) for change in changes} == {("amenity feature", None)}
    assert "Plätscherteich" in [word.text for word in load_knowledge([str(file)]).ontology.words]


def test_a_crawled_site_keeps_its_domains_and_gains_the_label_file(serve, tmp_path):
    store = Store()
    page = hotel()["impressum.html"] + "<p>Fernkopie: 030 23125109</p>"
    store.crawl(serve({"/": page}).url, domains=["companies"], delay=0, workers=1)
    labels.make_label_file(file := tmp_path / "labels.ttl", ["companies"])
    domains = (*BUILT_IN, str(file))
    labels.add_label(domains, {"labels.ttl": file}, "faxNumber", "Fernkopie")
    [name] = store.site_names()
    changes = reread(store._store, name, domains, [file]).changes
    assert ("https://schema.org/faxNumber", "+493023125109") in [(change.property, change.new) for change in changes]
    [visit] = read_visits(store._store.snapshot().database).values()
    assert visit.recipe.domains == ("companies", str(file))


def test_a_label_is_appended_as_the_file_is_written_or_not_at_all(domain):
    turtle = ':size a owl:DatatypeProperty ; rdfs:domain gx:Operator ; gx:grammar "whole_number" .\n'
    turtle += ":Quiet a owl:Class ; gx:unsearched true . # ohne Zeilenende"
    file = Path(own := domain(turtle, encoding="utf-8-sig", newline="\r\n")) / "own.ttl"
    before, files = file.read_bytes(), labels.label_files([own])
    labels.add_label([own], files, "size", 'Größe "netto"', "de")
    after = before + '\r\n:size gx:indicator "Größe \\"netto\\""@de .\r\n'.encode()
    assert file.read_bytes() == after
    for term, word, message in (("size", "a, b", "without a comma"), ("sise", "a", "no class or property")):
        with pytest.raises(GetessError, match=message):
            labels.add_label([own], files, term, word)
    assert file.read_bytes() == after


def test_a_label_that_does_not_load_is_taken_back(domain, monkeypatch):
    file = Path(own := domain(":Hut a owl:Class .")) / "own.ttl"
    before = file.read_bytes()
    monkeypatch.setattr(labels, "_lines", lambda *_: [":Hut gx:words ."])
    with pytest.raises(GetessError, match=r"own\.ttl is as it was"):
        labels.add_label([own], labels.label_files([own]), "Hut", "Kate")
    assert (file.read_bytes(), sorted(path.name for path in file.parent.iterdir())) == (before, ["grammars", "own.ttl"])


def test_a_built_in_file_never_takes_a_label():
    assert labels.label_files(BUILT_IN) == {}
    with pytest.raises(GetessError, match="Name a file of your own"):
        labels.make_label_file(ONTOLOGY_FOLDER / "core" / "core.ttl", BUILT_IN)
