import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from pyoxigraph import NamedNode

import getess
from getess.abstracts.model import Ref
from getess.knowledge.domains import find_domains
from getess.store import policy as policy_module
from getess.store import vocabulary as v
from getess.store.embedded import EmbeddedStore
from getess.store.policy import Policy
from getess.store.to_rdf import evidence_quads, fact_quads
from tests.store.holdings import BYSTANDER, FIRM, change, everything_in, said, save, two_sites
from tests.store.samples import hotel, node, stored, term, update

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NAME = re.compile("quappenm")
HOTEL = "moewe.example"


@pytest.fixture
def sites(tmp_path):
    return two_sites(tmp_path / "sites")


@pytest.fixture(scope="module")
def examples():
    return getess.extract(*EXAMPLES.glob("*.example"), as_of="2024-06-01").sites


def excluding(*names):
    return Policy().changed(exclude=names)


def rdf(site):
    return "\n".join(map(str, fact_quads(site) + evidence_quads(site))).lower()


def values(site, name):
    return {fact.value for thing in site.things for fact in thing.facts if fact.property == term(name)}


def later(monkeypatch, **span):
    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(**span)

    monkeypatch.setattr(policy_module, "datetime", Later)


def fresh(site):
    return replace(site, pages=tuple(replace(page, fetched_at=datetime.now(UTC)) for page in site.pages))


@pytest.mark.parametrize("name", ["Person", "schema:Person", "managingdirector", term("company:managingDirector")])
def test_an_excluded_person_is_in_no_fact_quote_text_or_iri(sites, name):
    [whole], [less] = (getess.extract(sites / FIRM, exclude=names).sites for names in ((), name))
    assert NAME.search(rdf(whole))
    assert not NAME.search(rdf(less))
    assert [len(page.text) for page in less.pages] == [len(page.text) for page in whole.pages]
    assert values(less, "schema:name") == {"Rohrspatz Haustechnik GmbH"}
    assert values(less, "schema:telephone") == values(whole, "schema:telephone")


def test_a_sub_property_leaves_no_copy_and_no_other_spelling(sites):
    [site] = getess.extract(sites / FIRM, exclude=["mobile", "email"]).sites
    assert values(site, "schema:telephone") == {"+493023125400"}
    assert not re.search(r"392 ?00|post(@|\(at)", rdf(site))
    assert "Telefon: 030 23125400" in site.pages[0].text


def test_a_property_covers_its_sub_properties(sites):
    [site] = getess.extract(sites / FIRM, exclude="telephone").sites
    assert values(site, "gx:mobile") == set()


def test_a_firm_that_bears_its_owners_name_has_it_masked(tmp_path):
    page = "<title>Impressum</title><p>Eva Quappe Bau GmbH<br>Moorweg 2<br>12345 Fabelhausen<p>Inhaberin: Eva Quappe"
    [site] = getess.extract(save(tmp_path, "bau.example", {"impressum.html": page}), exclude="Person").sites
    assert values(site, "schema:name") == {"██████████ Bau GmbH"}


@pytest.mark.parametrize(
    "name", ["Person", "address", "streetAddress", "name", "performer", "price", "startDate", "Event", "amenityFeature"]
)
def test_what_is_left_is_whole_and_its_offsets_hold(examples, name):
    policy = excluding(name)
    assert [policy.apply(site) for site in examples] != list(examples)
    for site in map(policy.apply, examples):
        texts, iris = {page.url: page.text for page in site.pages}, {thing.iri for thing in site.things}
        facts = [fact for thing in site.things for fact in (*thing.facts, *thing.rejected)]
        targets = {f.value.iri for f in facts if isinstance(f.value, Ref) and "/id/" in f.value.iri}
        assert len(iris) == len(site.things)
        assert targets | set(site.abstracts) == iris
        assert not {fact.property for fact in facts} & policy.cover.properties
        quoted = [seen for fact in facts for seen in fact.evidence if seen.start is not None]
        assert [seen.quote for seen in quoted] == [texts[seen.url][seen.start : seen.end] for seen in quoted]
        assert policy.apply(site) == site


@pytest.mark.parametrize("name", ["address", "streetAddress"])
def test_no_iri_spells_an_excluded_street(examples, name):
    assert not re.search("schwindelweg|muffenstr|boojum", "".join(rdf(excluding(name).apply(s)) for s in examples))


def test_a_later_domains_equivalent_is_covered(sites, domain, tmp_path):
    own = domain(f"<https://own.example/chef> owl:equivalentProperty <{term('company:managingDirector')}> .")
    store = getess.Store(tmp_path / "kb", create=True)
    store.hold(exclude="managingDirector")
    store.extract(sites / FIRM, domains=["companies", own])
    assert not re.search("chef|quappenm", rdf(store.site(FIRM)))
    assert not NAME.search(rdf(*getess.extract(sites / FIRM, domains=["companies", own], exclude="chef").sites))


@pytest.mark.parametrize("on_disk", [True, False])
def test_a_new_exclusion_applies_to_what_is_stored_as_it_would_have_before(sites, tmp_path, on_disk):
    before, after = (getess.Store(tmp_path / name if on_disk else None, create=True) for name in "ab")
    before.extract(sites, exclude="Person")
    after.extract(sites)
    after.hold(exclude="Person")
    assert after.site(FIRM) == before.site(FIRM)
    assert not NAME.search(everything_in(tmp_path / "b", archives=False))


def test_the_store_remembers_an_exclusion_until_it_is_lifted(command, sites, tmp_path):
    def directors(*options):
        run = command("extract", sites / FIRM, "--store", "kb", "--view", "companies", "--format", "jsonl", *options)
        return run.rows()[0]["managing_director"], [line for line in run.err if "archived pages still hold" in line]

    found, warnings = directors("--exclude", "Person")
    assert (found, len(warnings)) == ([], 1)
    assert directors() == ([], [])
    assert (
        command("hold", "--store", "kb").out == "exclude: schema:Person\nkeep-pages: forever\nkeep-history: forever\n"
    )
    assert "while schema:Person is excluded" in command("hold", "--store", "kb", "--include", "owner").err[-1]
    assert json.loads((tmp_path / "kb/getess-store.json").read_text())["format"] == 2
    assert directors("--include", "Person") == (["Jörg Quappenmüller"], [])
    assert json.loads((tmp_path / "kb/getess-store.json").read_text())["format"] == 1


def test_without_a_store_the_output_has_less_and_there_is_no_warning(command, sites):
    run = command("extract", sites / FIRM, "--exclude", "Person", "--format", "nquads")
    assert "Rohrspatz" in run.out
    assert not NAME.search(run.out.lower())
    assert len(run.err) == 1


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [("--exclude", "managingDirecter", 'Did you mean "managingDirector"?'), ("--keep-pages", "30", "such as 30d")],
)
def test_a_mistake_is_explained_and_makes_no_store(command, sites, tmp_path, option, value, advice):
    run = command("extract", sites, "--store", "kb", option, value)
    assert (run.status, advice in run.err[-1], (tmp_path / "kb").exists()) == (2, True, False)


def test_without_people_and_pages_no_file_has_the_name(command, sites, tmp_path):
    command("extract", sites, "--store", "kb")
    assert command("hold", "--store", "kb", "--exclude", "Person", "--keep-pages", "no").err == []
    files = everything_in(tmp_path / "kb")
    assert "rohrspatz haustechnik" in files
    assert not re.search("quappenm|seit vielen jahren|warc", files)


def test_a_single_page_does_not_cost_a_site_without_pages_its_other_facts(command, sites):
    command("extract", sites, "--store", "kb", "--keep-pages", "no")
    team = (sites / FIRM / "team/joerg-quappenmueller.html", "--base-url", f"https://{FIRM}/team/", "--store", "kb")
    run = command("extract", *team)
    assert (run.status, "--replace" in run.err[0]) == (1, True)
    assert len(getess.Store("kb").site(FIRM).pages) == 2
    assert command("extract", sites, "--store", "kb").status == 0
    assert command("extract", *team, "--replace").status == 0
    assert len(getess.Store("kb").site(FIRM).pages) == 1


@pytest.mark.parametrize("on_disk", [True, False])
def test_pages_and_history_go_at_the_first_write_after_their_time(tmp_path, monkeypatch, on_disk):
    store = EmbeddedStore(tmp_path if on_disk else None, create=True)
    store.hold(keep_pages="30d", keep_history="60d")
    old_name = change(HOTEL, term("schema:name"), "Gasthof zur Quappe")
    store.write([update(site := fresh(hotel()))], (), entries=[old_name])
    assert (store.site(HOTEL), len(store.pages(HOTEL))) == (site, 1)

    later(monkeypatch, days=31)
    store.write([], ())
    assert (store.site(HOTEL).things, store.site(HOTEL).pages[0].text, store.pages(HOTEL)) == (site.things, "", [])
    assert said(store, old_name)["oldValue"] == "Gasthof zur Quappe"
    assert not re.search("doppelzimmer mit|hallo", everything_in(tmp_path))

    later(monkeypatch, days=61)
    store.write([], ())
    assert said(store, old_name) == {}
    assert "quappe" not in everything_in(tmp_path)


def test_a_writer_that_was_already_running_keeps_to_a_new_policy(tmp_path):
    running = stored(hotel("other.example"), path=tmp_path)
    EmbeddedStore(tmp_path).hold(exclude="mobile", keep_pages="no", keep_history="no")
    running.write([update(hotel())], (), entries=[entry := change(HOTEL, term("schema:name"), "Alt")])
    assert (values(running.site(HOTEL), "gx:mobile"), running.pages(HOTEL), said(running, entry)) == (set(), [], {})
    assert running.site(HOTEL) == running.policy().apply(hotel())


@pytest.mark.parametrize("written_first", [True, False])
def test_the_history_has_no_excluded_value(tmp_path, written_first):
    store = stored(hotel(), path=tmp_path)
    gone = [
        change(HOTEL, term("company:owner"), "Jörg Quappenmüller"),
        change(HOTEL, term("schema:name"), "Pension Jörg Quappenmüller"),
        change(HOTEL, term("gx:mobile"), "+491713920012"),
        change(HOTEL, term("schema:telephone"), "+491713920012"),
    ]
    kept = change(HOTEL, term("schema:telephone"), "+493023125400")
    steps = [
        lambda: store.write([], find_domains(), entries=[*gone, kept]),
        lambda: store.hold(exclude=["Person", "mobile"]),
    ]
    for step in steps if written_first else reversed(steps):
        step()
    assert [bool(said(store, entry)) for entry in (*gone, kept)] == [False] * 4 + [True]
    assert not re.search("quappenm|3920012", everything_in(tmp_path))


def test_an_old_change_does_not_keep_an_excluded_part_of_its_value_or_its_iri(tmp_path):
    store = stored(hotel(), path=tmp_path)
    moved, renamed = (
        change(HOTEL, term("schema:address"), "01067, Quappenweg 3"),
        change(HOTEL, term("schema:name"), "Alt"),
    )
    of_a_former = (v.CHANGED_THING, NamedNode(node(HOTEL, "lodging/01067-quappenweg3").iri))
    store.write([], (), entries=[moved, replace(renamed, statements=(*renamed.statements, of_a_former))])
    store.hold(exclude="streetAddress")
    assert (said(store, moved), said(store, renamed)["oldValue"]) == ({}, "Alt")
    assert "quappenweg" not in everything_in(tmp_path)


def test_no_option_and_no_limit_writes_nothing(sites, tmp_path):
    store = getess.Store(tmp_path / "kb", create=True)
    store.extract(sites / BYSTANDER, exclude="Person")
    manifest = (tmp_path / "kb/getess-store.json").read_bytes()
    store.hold(exclude="Person")
    assert (tmp_path / "kb/getess-store.json").read_bytes() == manifest


def test_names_that_are_not_held_are_not_learned(tmp_path):
    store, site = getess.Store(), EXAMPLES / "www.flunkerwerk.example"

    def learned(name, **options):
        return store.extract(site, as_of="2024-06-01", names=tmp_path / name, add_names=True, **options).added_names

    assert learned("all.txt")
    assert not learned("less.txt", exclude="performer")
