import io
import json
import shutil
from dataclasses import replace

import pytest
from rdflib import SKOS, Graph

import getess
from getess.errors import GetessError
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.from_rdf import read_page, read_pages
from getess.store.topics.links import pages_at, predecessors, successors
from tests.store.holdings import NOTICE, TEAM, everything_in
from tests.subjects import filings, page, save, text, tree

BEET, JOLLE = "https://beet.example/index.html", "https://jolle.example/index.html"
WEB = {
    "beet.example/index.html": page("garten", 1, "kompost.html", "http://www.jolle.example/"),
    "beet.example/kompost.html": page("garten", 2, "https://nirgends.example/geheimweg"),
    "jolle.example/index.html": page("segeln", 3),
    "matt.example/index.html": page("schach", 4, "https://jolle.example/"),
}
FILED = {
    "beet.example/index.html": "draussen/garten",
    "beet.example/kompost.html": "draussen/garten",
    "jolle.example/index.html": "draussen/segeln",
    "matt.example/index.html": "OTHERS",
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    store = getess.Store(folder / "kb", create=True)
    store.extract(save(folder / "web", WEB), domains=["companies"])
    store.topics.train(tree(folder / "hobby", "draussen/garten", "draussen/segeln", "backen"))
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


@pytest.fixture
def store(folder):
    return getess.Store(folder / "kb")


@pytest.fixture
def inner(folder):
    return EmbeddedStore(folder / "kb")


def authorities(store):
    return {row["site"]: row["authority"] for row in store.view("topics") if row["url"].endswith("index.html")}


def test_training_files_the_pages_that_are_there_and_sparql_finds_them_under_the_topics_above(store, folder):
    rows = store.query('SELECT DISTINCT ?site { ?page gx:topic/skos:notation "draussen" ; gx:site ?site }')
    assert filings(store) == FILED
    assert sorted(row["site"] for row in rows) == ["beet.example", "jolle.example"]
    assert [(row["topic"], row["examples"], row["pages"]) for row in store.topics.list()] == [
        ("backen", 10, 0),
        ("draussen", 20, 3),
        ("draussen/garten", 10, 2),
        ("draussen/segeln", 10, 1),
        ("OTHERS", 0, 1),
    ]
    assert json.loads((folder / "kb" / "getess-store.json").read_text())["format"] == 2


def test_a_page_that_is_extracted_later_or_again_gets_its_topic_and_moves_the_ranks(store, tmp_path):
    assert authorities(store) == {"beet.example": 0, "jolle.example": 1, "matt.example": 0}
    changed = {"matt.example/index.html": page("backen", 5, BEET), "neu.example/index.html": page("segeln", 6, BEET)}
    store.extract(save(tmp_path / "more", changed), domains=["companies"])
    assert filings(store) == FILED | {"matt.example/index.html": "backen", "neu.example/index.html": "draussen/segeln"}
    assert authorities(store)["beet.example"] == 1 > authorities(store)["jolle.example"] > 0
    assert store.query("SELECT (COUNT(*) AS ?n) { ?x gx:topicPath ?path }") == [{"n": 5}]


def test_reading_the_pages_again_changes_no_triple(store):
    before = set(store.graph())
    store.refresh(offline=True, domains=["companies"])
    assert set(store.graph()) == before


def test_trees_stand_side_by_side_and_go_without_a_trace_in_the_triples(store, folder):
    before = set(store.graph())
    store.topics.train(tree(folder / "denken", "schach", "sterne"))
    assert filings(store, "hobby") == FILED
    assert filings(store, "denken") == dict.fromkeys(FILED, "OTHERS") | {"matt.example/index.html": "schach"}
    store.topics.remove("denken")
    assert set(store.graph()) == before
    store.topics.remove("hobby")
    assert not store.query("ASK { ?x gx:topic|gx:topicPath|gx:authority|gx:hub|skos:notation ?y }")
    assert json.loads((folder / "kb" / "getess-store.json").read_text())["format"] == 1
    assert list(folder.glob("kb/pages/*/*.json")) == []


def test_an_export_has_the_tree_and_all_that_the_default_graph_says_of_topics(store):
    store.export(out := io.BytesIO(), "turtle")
    exported = Graph().parse(data=out.getvalue(), format="turtle")
    assert len(exported) == store.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")[0]["n"]
    assert len(list(exported.subjects(SKOS.broader))) == 2
    assert store.view("topics", min_confidence=0.5) == store.view("topics")


def test_neighbours_are_found_within_and_across_hosts_under_any_spelling(inner):
    database = inner.snapshot().database
    [beet], [jolle] = pages_at(database, "http://www.beet.example"), pages_at(database, JOLLE)
    assert {read_page(database, node).url for node in successors(database, beet)} == {
        JOLLE,
        "https://beet.example/kompost.html",
    }
    assert {read_page(database, node).url for node in predecessors(database, jolle)} == {
        BEET,
        "https://matt.example/index.html",
    }
    assert read_pages(database, "beet.example") == inner.site("beet.example").pages
    assert "geheimweg" not in everything_in(inner.path, archives=False)


def test_a_training_that_fails_leaves_the_tree_as_it_was(store, folder):
    with pytest.raises(GetessError, match="too few examples"):
        store.topics.train(tree(folder / "few", "garten", "segeln", examples=1), name="hobby")
    assert filings(store) == FILED


def test_a_damaged_model_is_named_and_training_again_mends_it(store, folder):
    for path in folder.glob("kb/pages/*/*.json"):
        path.write_text("{")
    with pytest.raises(GetessError, match=r'"hobby" are damaged'):
        store.topics.classify(folder / "web")
    store.topics.train(folder / "hobby")
    assert filings(store) == FILED


# Feedback


def test_ratings_and_visits_add_up_without_a_new_snapshot(inner):
    snapshot, versions = inner.snapshot(), {inner.feedback.version()}
    for note in (lambda: inner.feedback.rate(BEET, 5), lambda: inner.feedback.rate("http://beet.example/", 2)):
        note()
        versions.add(inner.feedback.version())
    assert [inner.feedback.visit(JOLLE) for _ in range(2)] == [1, 2]
    again = EmbeddedStore(inner.path).feedback
    assert {url: (one.mean, one.count) for url, one in again.ratings().items()} == {BEET: (3.5, 2)}
    assert again.visits() == {JOLLE: 2}
    assert inner.snapshot() is snapshot
    assert len(versions) == 3


@pytest.mark.parametrize(
    ("give", "cause"),
    [
        (lambda topics: topics.rate(BEET, 6), "from 1 to 5"),
        (lambda topics: topics.rate("https://anders.example/", 3), "has no page"),
        (lambda topics: topics.rate("http://[", 3), "has no page"),
        (lambda topics: topics.report(BEET, "bakken"), 'Did you mean "backen"'),
        (lambda topics: topics.report("https://matt.example/"), "has no topic"),
        (lambda topics: topics.propose_page("javascript://x"), "not a web address"),
        (lambda topics: topics.propose_topic("backen"), "already"),
        (lambda topics: topics.propose_topic("x" * 101), "more than 100"),
        (lambda topics: topics.propose_topic("neu", tree="andere"), "Choose one of: hobby"),
        (lambda topics: topics.accept(7), "no proposal 7"),
    ],
)
def test_bad_feedback_is_refused_with_its_cause(original, give, cause):
    with pytest.raises(GetessError, match=cause):
        give(getess.Store(original / "kb").topics)


def test_a_report_moves_its_page_at_the_next_training_and_teaches_its_like(store, folder, tmp_path):
    store.extract(save(tmp_path / "more", {f"turm.example/{n}.html": page("schach", n) for n in range(10, 16)}))
    for number in range(10, 15):
        store.topics.report(f"https://turm.example/{number}.html", "backen")
    store.topics.report(JOLLE)
    assert filings(store)["turm.example/10.html"] == "OTHERS"
    [training] = store.topics.train(folder / "hobby")
    assert training.reports == 6
    assert [filings(store)[f"turm.example/{number}.html"] for number in (10, 15)] == ["backen", "backen"]
    assert filings(store)["jolle.example/index.html"] != "draussen/segeln"


def test_a_page_that_the_first_release_stored_is_filed_as_reported(store, inner):
    site = inner.site("beet.example")
    pages = tuple(replace(one, link_key="", outlinks=()) for one in site.pages)
    inner.write([SiteUpdate(replace(site, pages=pages), inner.pages(site.name))], [])
    store.topics.report(BEET, "backen")
    store.topics.retrain()
    assert filings(store)["beet.example/index.html"] == "backen"


def test_a_subject_that_the_tree_lacks_is_proposed_and_once_accepted_outlasts_a_new_training(store, folder, tmp_path):
    more = {f"{name}{n % 3}.example/{n}.html": page(name, n) for name in ("sterne", "schach") for n in range(12)}
    store.extract(save(tmp_path / "more", more), domains=["companies"])
    [proposal] = [one for one in store.topics.propose() if "sterne" in one.url]
    assert all("sterne" in url for url in proposal.members)
    assert (
        proposal.terms[0].lower() in text("sterne", 0).lower() + text("sterne", 1).lower() + text("sterne", 2).lower()
    )
    assert "Himmel" in store.topics.accept(proposal.id, label="Himmel").topics
    store.topics.train(folder / "hobby")
    assert {url for url, topic in filings(store).items() if topic == "Himmel"} == {u for u in more if "sterne" in u}


def test_a_users_topic_is_accepted_only_with_examples(store):
    proposal = store.topics.propose_topic("Schach")
    with pytest.raises(GetessError, match="too few examples"):
        store.topics.accept(proposal.id, pages=["https://matt.example/"])
    assert store.topics.propose() == [proposal]
    assert filings(store) == FILED


# Privacy


def test_a_forgotten_site_leaves_no_topic_rank_or_feedback(store, folder):
    store.topics.rate(JOLLE, 5)
    store.topics.rate(BEET, 4)
    store.topics.report(JOLLE, "backen")
    store.topics.propose_page("https://www.jolle.example/neu")
    store.topics.propose_topic("Boote", note="Wie auf jolle.example.")
    store.forget("jolle.example")
    assert "jolle.example" not in everything_in(folder / "kb", archives=False)
    assert filings(store) == {url: topic for url, topic in FILED.items() if "jolle" not in url}
    assert store.topics.rate(BEET, 4).count == 2
    with pytest.raises(GetessError, match="told to forget"):
        store.topics.propose_page("https://jolle.example/")


@pytest.fixture
def naming(store, folder):
    """One of the examples names a person."""
    (folder / "hobby" / "backen" / "impressum.html").write_text(f'<meta charset="utf-8">{NOTICE}', "utf-8")
    store.topics.train(folder / "hobby")
    assert "quappenm" in everything_in(folder / "kb")


def examples_of(store):
    return next(row["examples"] for row in store.topics.list() if row["topic"] == "backen")


@pytest.mark.parametrize("keep_pages", ["forever", "no"])
def test_an_example_that_names_a_forgotten_person_goes_and_the_model_is_as_without_it(
    store, folder, original, naming, keep_pages
):
    store.hold(keep_pages=keep_pages)
    [held] = store.forget(people=["Dr. Jörg Quappenmüller"], dry_run=True).held
    assert ({find.place for find in held.finds}, examples_of(store)) == ({"examples"}, 11)
    store.forget(people=["Dr. Jörg Quappenmüller"])
    assert "quappenm" not in everything_in(folder / "kb")
    models = (EmbeddedStore(one / "kb").topics.tree("hobby").model.to_bytes() for one in (folder, original))
    assert len(set(models)) == 1
    assert "told to forget" in store.topics.train(folder / "hobby")[0].warnings[0]
    assert examples_of(store) == 10


def test_excluded_values_are_masked_in_stored_examples_and_in_new_ones(store, folder, naming):
    store.hold(exclude=["Person"])
    assert "quappenm" not in everything_in(folder / "kb")
    store.topics.train(folder / "hobby")
    assert "quappenm" not in everything_in(folder / "kb")
    assert (examples_of(store), filings(store)) == (11, FILED)


def test_a_page_whose_url_is_masked_is_filed_as_reported(store, tmp_path):
    pages = {"rohr.example/impressum.html": NOTICE, "rohr.example/team/joerg-quappenmueller.html": page("garten", 8)}
    store.extract(
        save(tmp_path / "more", {name: f"<meta charset=utf-8>{html}" for name, html in pages.items()}),
        domains=["companies"],
    )
    store.hold(exclude=["Person"])
    [masked] = [url for url in filings(store) if "/team/" in url]
    store.topics.report(f"https://{masked}", "backen")
    store.topics.retrain()
    [row] = [row for row in store.view("topics") if row["url"].endswith(masked)]
    assert ("quappen" in masked, row["topic"], row["confidence"]) == (False, "backen", 1)


@pytest.mark.parametrize("keep_pages", ["forever", "100y"])
def test_an_exclusion_masks_the_names_of_examples_too(store, folder, tmp_path, keep_pages):
    pages = {"impressum.html": NOTICE, "team/joerg-quappenmueller.html": TEAM, "spiel.html": page("schach", 9)}
    pages = {f"rohr.example/{name}": f"<meta charset=utf-8>{html}" for name, html in pages.items()}
    store.extract(save(tmp_path / "more", pages), domains=["companies"])
    (folder / "hobby" / "backen" / "von-quappenmueller.txt").write_text(text("backen", 99), "utf-8")
    store.topics.train(folder / "hobby")
    store.topics.accept(store.topics.propose_topic("Firma").id, pages=[f"https://{name}" for name in pages])
    store.hold(keep_pages=keep_pages)
    store.hold(exclude=["Person"])
    assert "quappenm" not in everything_in(folder / "kb", archives=False)


def test_without_pages_no_word_of_an_example_stays_and_topics_still_work(store, folder, tmp_path):
    store.hold(keep_pages="no")
    store.extract(save(tmp_path / "more", {"ofen.example/index.html": page("backen", 7)}), domains=["companies"])
    store.topics.train(folder / "hobby")
    assert [word for word in ("sauerteig", "regatta", "spaten") if word in everything_in(folder / "kb")] == []
    assert filings(store) == FILED | {"ofen.example/index.html": "backen"}


def test_forgetting_works_though_it_leaves_too_few_examples(store, folder):
    for path in folder.glob("hobby/**/*.txt"):
        path.write_text(f"{path.read_text('utf-8')} Von Erika Mustermann.", "utf-8")
    store.topics.train(folder / "hobby")
    store.forget(people=["Erika Mustermann"])
    assert "mustermann" not in everything_in(folder / "kb")
    assert filings(store) == {}
    with pytest.raises(GetessError, match="Train it again"):
        store.topics.classify(folder / "web")
