from collections import Counter

from getess.topics import retrain as retraining
from getess.topics.bags import bag_of
from getess.topics.retrain import retrain
from getess.topics.syllabus import Lesson
from getess.topics.train import train
from getess.topics.tree import Candidate, Example
from tests.topics.invented import candidates, lessons, text


def subjects(result):
    return Counter((one.source.partition("-")[0], one.topic) for one in result.archetypes)


def test_archetypes_teach_words_that_no_example_has():
    tree, examples = lessons("dach", "brot")
    result = retrain(tree, examples, candidates("dach") + candidates("brot+torte"))
    before, after = (model.classify(text("torte"), others=False) for model in (train(tree, examples), result.model))
    assert (result.refusal, after.topic) == (None, "brot")
    assert after.confidence > before.confidence + 0.3


def test_a_flood_of_one_topic_or_of_foreign_pages_moves_nothing():
    tree, examples = lessons("dach", "backen/brot", "backen/torte")
    result = retrain(tree, examples, candidates("dach", 150) + candidates("brot", 10) + candidates("segeln", 60))
    assert set(subjects(result)) == {("dach", "dach"), ("brot", "backen/brot")}
    assert subjects(result)["dach", "dach"] == retraining.QUOTAS[-1]
    assert sum(one.weight for one in result.archetypes if one.topic == "dach") <= 10.001
    assert [result.model.classify(text(one, 7000)).name for one in ("segeln", "torte")] == ["OTHERS", "backen/torte"]


def test_with_a_link_graph_an_archetype_is_an_authority_as_well():
    pool = candidates("dach", 30, lambda number: number % 2) + candidates("segeln", 5, lambda number: 1.0)
    result = retrain(*lessons("dach"), pool)
    assert set(subjects(result)) == {("dach", "dach")}
    assert {int(one.source.partition("-")[2]) % 2 for one in result.archetypes} == {1}


def test_examples_their_copies_and_reported_pages_are_no_archetypes():
    tree, examples = lessons("dach", "brot")
    report = Example("gemeldet", "dach", text("dach", 500), belongs=False)
    pool = [Candidate(report.source, report.text), Candidate("kopie", examples[0].text)]
    result = retrain(tree, [*examples, report], pool)
    assert (result.archetypes, result.refusal) == ((), "no page besides the examples is surely of one topic")
    assert retrain(tree, examples, []).model.to_bytes() == train(tree, examples).to_bytes()


def test_a_model_that_does_worse_on_the_examples_is_refused(monkeypatch):
    swapped = [
        Lesson(page.source, topic, bag_of(page.text), weight=2, is_archetype=True)
        for subject, topic in (("dach", "brot"), ("brot", "dach"))
        for page in candidates(subject)
    ]
    monkeypatch.setattr(retraining.Pool, "archetypes", lambda *_: swapped)
    tree, examples = lessons("dach", "brot")
    result = retrain(tree, examples, candidates("dach"))
    assert result.refusal.startswith("archetypes lower the accuracy on the examples from 1.00 to 0.")
    assert (result.archetypes, result.model.to_bytes()) == ((), train(tree, examples).to_bytes())


def test_the_order_of_the_pages_does_not_matter():
    pool = candidates("dach") + candidates("brot")
    first, second = (retrain(*lessons("dach", "brot"), pages).model.to_bytes() for pages in (pool, pool[::-1]))
    assert first == second
