import json
import shutil

import pytest

import getess
from tests.pdfs import pdf, stacked
from tests.subjects import page, save, text, tree


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    getess.Store(folder / "kb", create=True).topics.train(
        tree(folder / "hobby", "draussen/garten", "draussen/segeln", "backen")
    )
    return folder / "kb"


@pytest.fixture
def topics(command, trained, tmp_path):
    shutil.copytree(trained, tmp_path / "kb")
    return lambda *arguments: command("topics", *arguments, "--store", "kb")


def test_training_makes_the_store_and_says_what_it_left_out(command, tmp_path):
    tree(tree(tmp_path / "hobby", "garten", "segeln"), "backen", examples=2)
    run = command("topics", "train", "hobby", "--store", "neu")
    assert (run.status, run.out, run.err[-1]) == (0, "", 'Learned 2 topics of "hobby" from 22 examples.')
    assert '"backen" is left out' in run.err[0]


def test_classify_gives_a_row_for_each_text_page_and_pdf_of_a_folder(topics, tmp_path):
    folder = save(tmp_path / "neu", {"a.html": page("garten", 1), "tief/fern.txt": text("schach", 2), "leer.txt": ""})
    (folder / "b.txt").write_text(text("backen", 3).replace("\n", "\r\n"), "utf-16")
    (folder / "c.pdf").write_bytes(pdf(stacked(50, 50, *text("segeln", 4).split("\n"))))
    run = topics("classify", "neu", "--format", "jsonl")
    assert {row["url"].split("/", 3)[3]: row["topic"] for row in run.rows()} == {
        "a.html": "draussen/garten",
        "b.txt": "backen",
        "c.pdf": "draussen/segeln",
        "tief/fern.txt": "OTHERS",
    }
    assert all(0.5 <= row["confidence"] <= 1 for row in run.rows())
    assert (run.status, run.err) == (0, ["neu/leer.txt: empty"])
    [row] = topics("classify", "neu/tief/fern.txt", "--no-others", "--format", "jsonl").rows()
    assert row["topic"] != "OTHERS"
    assert row["confidence"] < 0.5


def test_a_url_is_classified_alone_and_a_missing_source_fails_the_run(topics, serve):
    site = serve({"/": page("backen", 1, "/mehr")})
    run = topics("classify", site.url, "fehlt.txt", "--delay", "0", "--format", "jsonl")
    assert [(row["url"], row["topic"]) for row in run.rows()] == [(site.url, "backen")]
    assert (run.status, site.paths) == (1, ["/robots.txt", "/"])


def test_a_crawl_reports_what_it_did_and_list_counts_its_pages(topics, serve):
    site = serve({"/": page("garten", 0, "/1", "/2", "/x.png"), "/1": page("backen", 1)})
    run = topics("crawl", site.url, "--delay", "0", "--max-requests", "3", "--domain", "companies", "--report", "-")
    assert (run.status, json.loads(run.out)["waiting"]) == (0, 1)
    assert run.err[-4:] == [
        "Made 3 requests, classified 2 pages, found 2 on topic, stored 2.",
        "On topic: 1 hobby/backen, 1 hobby/draussen/garten.",
        "Dropped: 1 no page.",
        "Still to fetch: 1 link. Run the command again to go on.",
    ]
    assert topics("report", site.url, "segeln").err == [
        'Error: The tree "hobby" has no topic "segeln". Did you mean "draussen/segeln"?'
    ]
    assert topics("report", site.url, "hobby/backen").status == topics("retrain").status == 0
    assert {row["topic"]: row["pages"] for row in topics("list", "--format", "jsonl").rows() if row["pages"]} == {
        "backen": 2
    }


def test_files_of_one_name_are_shown_by_their_paths(topics, tmp_path):
    save(tmp_path, {"a/1.txt": text("backen", 1), "b/1.txt": text("segeln", 1)})
    shown = {tuple(line.split()[:2]) for line in topics("classify", "a/1.txt", "b/1.txt").out.splitlines() if line}
    assert shown >= {("a/1.txt", "backen"), ("b/1.txt", "draussen/segeln")}


def test_with_two_trees_the_topic_or_the_page_tells_which_is_meant(topics, serve, tmp_path):
    topics("train", str(tree(tmp_path / "denken", "schach", "sterne")))
    site = serve({"/": page("garten", 0, "/1")})
    run = topics("crawl", site.url, "--topic", "Draussen", "--restart", "--delay", "0", "--max-requests", "2")
    assert run.err[-1] == "Still to fetch: 1 link. Run the command again without --restart to go on."
    assert 'Did you mean "draussen/segeln"' in topics("report", site.url, "Segeln").err[0]
    assert 'no topic "hobby"' in topics("report", site.url, "hobby").err[0]
    for said, expected in (
        ([], {"hobby": None}),
        (["OTHERS"], {"hobby": "OTHERS"}),
        (["Hobby/Backen", "--tree", "hobby"], {"hobby": "backen"}),
        (["denken/OTHERS"], {"hobby": "backen", "denken": "OTHERS"}),
    ):
        assert topics("report", site.url, *said).status == 0
        assert {one.tree: one.right for one in getess.Store(tmp_path / "kb")._store.feedback.reports()} == expected


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["train", "fehlt"], 1, "cannot be read"),
        (["classify", "x.txt", "--tree", "anders"], 1, "Choose one of: hobby"),
        (["crawl", "kein ziel"], 1, "None of the starting points"),
        (["crawl", "--topic", "bakken"], 1, 'Did you mean "backen"'),
        (["crawl", "--tunnel", "-1"], 2, "0 or more"),
        (["dismiss", "1"], 1, "no proposal 1"),
        (["remove", "anders"], 1, "Choose one of: hobby"),
        (["propose"], 0, "Nothing is proposed"),
    ],
)
def test_a_message_names_the_cause(topics, arguments, status, cause):
    run = topics(*arguments)
    assert (run.status, run.out) == (status, "")
    assert cause in run.err[-1]
