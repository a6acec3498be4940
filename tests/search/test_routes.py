import pytest

from getess.store.topics.feedback import Proposal
from tests.search.stores import crafts, page, stored, write
from tests.search.test_hidden_web import ANSWER, ASKED, FORM
from tests.served import serving
from tests.subjects import text, tree

BREAD = "https://brot.example/"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return crafts(tmp_path_factory.mktemp("crafts"))


@pytest.fixture(scope="module")
def served(store):
    with serving(store._store.path) as served:
        yield served


def search(served, **query):
    return served.client.get("/api/search", params=query).json()


def test_a_search_gives_hits_with_offsets_and_counts(served):
    answer = search(served, q="Meister", topic="Bau", within=["Haus", "-Ziegel"], order="authority")
    (hit,) = answer["hits"]
    assert [hit["snippet"][start:end] for start, end in hit["marks"]] == ["Meister", "Haus", "Meister"]
    assert "<img src=x" in hit["snippet"]
    assert (answer["total"], hit["authority"], hit["date"]) == (1, 0.5, "2024-05-03T00:00:00Z")
    assert {"tree": "Handwerk", "topic": "Bau", "pages": 1} in answer["topics"]


@pytest.mark.parametrize("query", [{"order": "size"}, {"limit": -1}, {"topic": "Wald"}, {"q": "a" * 1001}])
def test_a_wrong_request_is_refused(served, query):
    answer = served.client.get("/api/search", params=query)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_new_pages_appear_without_a_restart(served, store):
    assert search(served, q="Amboss")["total"] == 0
    write(store, page("schmied.example/", "Hammer und Amboss"))
    assert search(served, q="Amboss")["total"] == 1


def test_the_trees_come_with_their_counts(served):
    first, _ = served.client.get("/api/topics").json()["trees"]
    assert (first["name"], first["others"]) == ("Handwerk", 1)
    assert [(topic["label"], topic["parent"], topic["pages"]) for topic in first["topics"]] == [
        ("Bau", "", 3),
        ("Dach", "Bau", 2),
        ("Holz", "Bau", 1),
        ("Essen", "", 1),
    ]


def test_feedback_needs_the_token_and_a_stored_page(served, store):
    bodies = {"visits": {}, "ratings": {"stars": 4}, "reports": {"tree": "Handwerk", "topic": "Bau"}}
    for name, body in bodies.items():
        path = f"/api/feedback/{name}"
        assert served.client.post(path, json={"url": BREAD, **body}).status_code == 401
        assert served.writer.post(path, json={"url": "https://fremd.example/", **body}).status_code == 400
        assert served.writer.post(path, json={"url": BREAD, **body}).status_code in (200, 204)
    (hit,) = search(served, q="Brot")["hits"]
    assert (hit["visits"], hit["rating"], hit["ratings"]) == (1, 4, 1)
    assert [(each.wrong, each.right) for each in store._store.feedback.reports()] == [("Essen", "Bau")]


def test_proposals_are_listed_until_they_are_dismissed(served):
    path = "/api/feedback/proposals"
    first = served.writer.post(path, json={"kind": "page", "url": "glas.example"}).json()
    served.writer.post(path, json={"kind": "topic", "label": "Glas", "tree": "Handwerk", "topic": "Bau"})
    assert served.writer.post(path, json={"kind": "page"}).status_code == 400
    assert first["url"] == "https://glas.example/"
    assert served.writer.delete(f"{path}/{first['id']}").status_code == 204
    assert [(one["label"], one["topic"]) for one in served.client.get(path).json()["proposals"]] == [("Glas", "Bau")]


@pytest.mark.parametrize("allowed", [(), ("127.0.0.1/32",)])
def test_a_form_is_sent_with_the_token_and_only_where_the_server_may_go(serve, allowed):
    site = serve({ASKED: ANSWER})
    with serving(stored(page(site.url, "Vögel", html=FORM))._store, allow_networks=allowed) as served:
        (form,) = served.client.get("/api/forms").json()["forms"]
        path, body = f"/api/forms/{form['id']}/query", {"words": "Möwe"}
        assert served.client.post(path, json=body).status_code == 401
        assert served.writer.post("/api/forms/abc/query", json=body).status_code == 404
        answer = served.writer.post(path, json=body).json()
        if allowed:
            assert [result["title"] for result in answer["results"]] == ["Möwen am Hafen", "Die Möwe im Winter"]
        else:
            assert "private address" in answer["error"]
            assert "private address" in served.writer.post(f"/api/forms/{site.site}/query", json=body).json()["error"]
            assert site.paths == []


def test_pages_are_found_under_the_topics_that_a_training_or_an_accepted_cluster_gives_them(tmp_path):
    subjects = ("garten", "sterne")
    store = stored(
        *(page(f"{name}.example/{n}", text(name, f"p{n}")) for name in subjects for n in range(6)), path=tmp_path / "kb"
    )
    with serving(tmp_path / "kb") as served:
        assert search(served)["topics"] == []
        store.topics.train(tree(tmp_path / "hobby", "garten", "segeln"))
        assert {hit["site"] for hit in search(served, topic="garten")["hits"]} == {"garten.example"}
        members = tuple(f"https://sterne.example/{n}" for n in range(6))
        store._store.feedback.replace_clusters(
            "hobby", [Proposal(0, "cluster", "hobby", "", "x", None, members=members)]
        )
        (cluster,) = served.client.get("/api/feedback/proposals").json()["proposals"]
        served.writer.post(f"/api/feedback/proposals/{cluster['id']}/accept", json={"label": "Himmel"})
        assert sorted(hit["url"] for hit in search(served, topic="Himmel")["hits"]) == list(members)
