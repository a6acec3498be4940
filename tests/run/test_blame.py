"""The search for the pages that keep a site from being read. The mishaps are made up; the reading is real."""

from datetime import UTC, datetime

import pytest

from getess.abstracts import pipeline
from getess.gather.capture import HeldCapture
from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.run import blame
from getess.run.blame import persevere
from getess.run.gauge import Gauge, Stage
from getess.run.job import Job, Mishap, run_job, try_job
from getess.run.settings import make_settings

ROOT = "https://a.example/"


def page(name, text="gut"):
    return Page("a.example", f"{ROOT}{name}", f"<p>{text}</p>".encode(), datetime(2024, 5, 1, tzinfo=UTC))


def job_of(pages, stored=()):
    return Job("a.example", tuple(map(HeldCapture.of, pages)), tuple(stored), make_settings())


def read(job, trouble):
    """`trouble` sees the text of each page that is read, by name, and may give a mishap."""

    def attempt(job):
        outcome = try_job(job, load_knowledge(), Gauge())
        texts = {one.url.removeprefix(ROOT): one.text.strip() for one in outcome.site.pages} if outcome.site else {}
        return trouble(texts) or outcome

    return persevere(job, attempt)


def names(pages):
    return "".join(one.url.removeprefix(ROOT) for one in pages)


def hanging(stage=Stage.PAGE, suspect=None):
    def trouble(texts):
        bad = [name for name, text in texts.items() if text == "böse"]
        return bad and Mishap("it hung", stage, suspect(bad) if suspect else ROOT + bad[0])

    return trouble


@pytest.mark.parametrize("bad", ["a", "e", "bd", "cde"])
@pytest.mark.parametrize(
    "trouble",
    [hanging(), hanging(Stage.SITE), hanging(Stage.SITE, lambda _: None), hanging(Stage.SITE, lambda _: ROOT + "c")],
    ids=["alone", "in the site", "with no suspect", "with a false suspect"],
)
def test_the_site_is_read_as_though_the_bad_pages_were_not_there(bad, trouble):
    outcome = read(job_of(page(name, "böse" if name in bad else "gut") for name in "abcde"), trouble)
    expected = run_job(job_of(page(name) for name in "abcde" if name not in bad))
    assert (outcome.site.pages, outcome.pages) == (expected.site.pages, expected.pages)
    assert list(map(str, outcome.problems)) == [f"{ROOT}{name}: given up: it hung" for name in bad]
    assert names(outcome.site.refused) == bad


def test_of_two_pages_that_hang_only_together_one_is_given_up():
    outcome = read(job_of(map(page, "abcd")), lambda texts: {"a", "c"} <= {*texts} and Mishap("hung", Stage.SITE, None))
    assert names(outcome.site.pages) == "abd"


def test_the_stored_version_stands_in_for_a_page_that_hangs():
    outcome = read(job_of([page("a"), page("b", "böse")], [page("b", "alt")]), hanging())
    assert [one.text.strip() for one in outcome.site.pages] == ["gut", "alt"]
    assert str(outcome.problems[0]) == f"{ROOT}b: given up: it hung; the stored version is kept"


@pytest.mark.parametrize("again", [[], [page("b", "böse")]])
def test_a_stored_page_that_hangs_gives_no_facts_and_stays_stored(again):
    outcome = read(job_of([page("a"), *again], [page("b", "böse")]), hanging())
    assert (names(outcome.site.pages), names(outcome.pages)) == ("a", "ab")
    assert list(map(str, outcome.problems)) == [f"{ROOT}b: given up: it hung"]


def test_deaths_that_do_not_recur_in_one_place_cost_nothing():
    deaths = (Mishap("killed", Stage.PAGE, ROOT + name, proof=3) for name in "aabb")
    assert read(job := job_of(map(page, "ab")), lambda _: next(deaths, None)) == run_job(job)


def test_a_site_whose_every_page_hangs_is_not_tried_without_end(monkeypatch):
    monkeypatch.setattr(blame, "MOST_PAGES_GIVEN_UP", 2)
    outcome = read(job_of(page(name, "böse") for name in "abcde"), hanging())
    assert (outcome.site, [one.subject for one in outcome.problems]) == (None, [ROOT + "a", ROOT + "b", "a.example"])


def test_an_internal_error_in_one_page_costs_that_page(monkeypatch):
    read_document = pipeline.read_document
    monkeypatch.setattr(
        pipeline, "read_document", lambda one, *a, **k: 1 / 0 if one == page("b") else read_document(one, *a, **k)
    )
    outcome = run_job(job_of(map(page, "abc")))
    assert (names(outcome.site.pages), names(outcome.site.refused)) == ("ac", "b")
    assert "ZeroDivisionError" in outcome.problems[0].cause
