import pytest

from getess import GetessError
from getess.review import queue
from tests.review.sites import CLUB, HOTEL, ID, Base, club

DOUBTFUL = {
    "index.html": """<html lang="de"><title>Wattwurm</title><h1>Willkommen</h1>
        <p>Wattwurm Bau GmbH<br>Deichweg 1<br>12345 Fabelhausen</p><a href="a.html">Neues</a>
        <a href="impressum.html">Impressum</a>""",
    "impressum.html": """<html lang="de"><title>Impressum</title><h1>Impressum</h1>
        <p>Wattwurm Bau GmbH<br>Deichweg 1<br>12345 Fabelhausen</p>
        <p>Steuernummer: 12/345/67890</p><p>Steuernummer: 98/765/43210</p>""",
    "a.html": '<html lang="de"><title>Neues</title><p>Schreiben Sie an post@anderswo.example und gewinnen Sie.</p>',
}
SITE = "wattwurm.example"


@pytest.fixture
def doubtful(base):
    base.read(SITE, DOUBTFUL)
    return base


def test_it_shows_each_kind_with_its_evidence_the_most_useful_first(doubtful):
    kinds = [doubt.kind for doubt in doubtful.store.review()]
    assert list(dict.fromkeys(kinds)) == ["doubtful", "conflict", "suggested"]
    [conflict] = doubtful.store.review(kind="conflict", sites=[f"https://www.{SITE}/"])
    assert (conflict.value.text, [rival.text for rival in conflict.rivals]) == ("12/345/67890", ["98/765/43210"])
    [weak] = doubtful.store.review(kind="doubtful", sites=[SITE])
    evidence = weak.value.evidence[0]
    assert evidence.before.endswith("Schreiben Sie an ")
    assert (evidence.quote, evidence.after) == ("post@anderswo.example", " und gewinnen Sie.")
    with pytest.raises(GetessError, match="Choose from: changed"):
        doubtful.store.review(kind="odd")


@pytest.mark.parametrize("action", ["confirm", "reject"])
def test_what_is_decided_leaves_it_and_comes_back_with_undo(doubtful, action):
    before = doubtful.store.review()
    for doubt in before:
        doubtful.correct(doubt.thing, action, doubt.property, doubt.property and doubt.value.value)
    assert doubtful.store.review() == []
    doubtful.store.undo(*(one.id for one in doubtful.store.corrections()))
    assert doubtful.store.review() == before


def test_confirming_a_rival_makes_it_the_value(doubtful):
    [conflict] = doubtful.store.review(kind="conflict", sites=[SITE])
    doubtful.correct(conflict.thing, "confirm", conflict.property, conflict.rivals[0].value)
    assert doubtful.values(conflict.thing, "taxID") == ["98/765/43210"]
    assert doubtful.values(conflict.thing, "taxID", rejected=True) == ["12/345/67890"]


def test_a_confirmed_suggestion_is_a_performer_for_good(base):
    doubt = base.store.review(kind="suggested")[0]
    base.correct(doubt.thing, "confirm", doubt.property, doubt.value.value)
    base.read(CLUB, club())
    assert base.values(doubt.thing, "performer") == [doubt.value.text]
    assert base.values(doubt.thing, "suggestedPerformer") == []
    base.correct(doubt.thing, "reject", "performer", doubt.value.text)
    assert base.values(doubt.thing, "performer") + base.values(doubt.thing, "suggestedPerformer") == []


def test_only_the_sites_that_were_written_are_searched_again(on_disk: Base, monkeypatch):
    doubt = on_disk.store.review(sites=[CLUB])[0]
    searched, search = [], queue.doubts_in
    monkeypatch.setattr(queue, "doubts_in", lambda *given: searched.append(given[1]) or search(*given))
    on_disk.correct(doubt.thing, "reject")
    assert doubt not in on_disk.store.review()
    on_disk.store.refresh(HOTEL, offline=True)
    on_disk.store.review()
    assert searched == [CLUB, HOTEL]


def test_what_was_excluded_for_a_while_has_left_it(on_disk: Base):
    assert on_disk.store.review(kind="suggested")
    on_disk.store.hold(exclude=["suggestedPerformer"])
    on_disk.store.hold(include=["suggestedPerformer"])
    assert on_disk.store.review(kind="suggested") == []


def test_a_weak_formal_name_is_listed_only_if_nothing_else_calls_the_thing_so(base):
    for host, name in (("wattwurm.example", "Wattwurm Bau"), ("schlick.example", "Werkstatt am Priel")):
        notice = f"<h1>Impressum</h1><p>{name}<br>Deichweg 1<br>12345 Fabelhausen</p>"
        home = '<html lang="de"><title>Wattwurm Bau</title><h1>Wattwurm Bau</h1><a href="impressum.html">Impressum</a>'
        base.read(host, {"index.html": home, "impressum.html": f'<html lang="de"><title>Impressum</title>{notice}'})
        assert base.values(f"{ID}{host}/operator/main", "legalName") == [name]
    listed = [doubt.value.text for doubt in base.store.review() if (doubt.property or "").endswith("legalName")]
    assert listed == ["Werkstatt am Priel"]
