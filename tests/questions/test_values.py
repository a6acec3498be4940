import shutil

import pytest

import getess
from getess.questions import values
from getess.store.batch import SiteUpdate
from getess.store.embedded import EmbeddedStore

HOTEL = "https://getess.example/id/moewe.example/lodging-business/main"


@pytest.fixture
def folder(tmp_path, coast_store):
    return shutil.copytree(coast_store, tmp_path / "kb", ignore=shutil.ignore_patterns("readers"))


def names(kept, store, vocabulary):
    stored = kept.of(store.snapshot()) if kept else values.StoredValues(store.snapshot().database)
    return [texts.values for shape in vocabulary.shapes for texts in (*stored.all_of(shape), stored.sites())]


def test_after_a_write_only_its_sites_are_read_again(folder, coast, monkeypatch):
    store, kept, copied, facts = EmbeddedStore(folder), values.KeptValues(), [], values.stored_facts
    monkeypatch.setattr(values, "stored_facts", lambda database, site: copied.append(site) or facts(database, site))
    club = SiteUpdate(store.site("hallraum.example"), store.pages("hallraum.example"))
    states = [names(kept, store, coast.vocabulary)]
    for write in (
        lambda: store.write((), (), removed=["hallraum.example"]),
        lambda: store.write([club], ()),
        lambda: getess.Store(folder).correct(HOTEL, "correct", "name", new="Hotel Silberreiher"),
    ):
        write()
        states.append(names(kept, store, coast.vocabulary))
        assert states[-2] != states[-1] == names(None, store, coast.vocabulary)
    assert copied == ["hallraum.example", "moewe.example"]


def test_no_excluded_name_is_kept(folder):
    store = getess.Store(folder)
    assert store.ask("Ohnesrog").unknown[0].suggestion == "Ohnesorg"
    store.hold(exclude=["Person"])
    store.hold(include=["Person"])
    assert store.ask("Ohnesrog").unknown[0].suggestion is None
