import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score

from getess.errors import GetessError
from getess.topics import svm
from getess.topics.bags import feature_of
from getess.topics.model import Model
from getess.topics.selection import mutual_information
from getess.topics.train import train
from getess.topics.tree import Example, Tree
from tests.topics.invented import examples, lessons, text


def names(model, subject, **options):
    return {model.classify(text(subject, number), **options).name for number in range(50, 60)}


@pytest.fixture(scope="module")
def model():
    return train(*lessons("dach", "bienen", "backen/brot", "backen/torte"))


def test_a_text_goes_down_the_tree_to_its_topic(model):
    assert [names(model, subject) for subject in ("dach", "torte")] == [{"dach"}, {"backen/torte"}]
    verdict = model.classify(text("brot", 50))
    assert [path for path, _ in verdict.steps] == ["backen", "backen/brot"]
    assert 0.5 < verdict.confidence == verdict.steps[1][1] <= verdict.steps[0][1] <= 1


def test_what_fits_no_topic_goes_to_others_without_any_counter_example(model):
    flat = train(*lessons("dach", "bienen", "brot"))
    assert names(flat, "segeln") == names(flat, "geige") == {"OTHERS"}
    assert names(model, "segeln") <= {"OTHERS", "backen/OTHERS"}
    assert [model.classify(empty).is_accepted for empty in ("", "und die", "你好世界")] == [False] * 3


def test_without_others_the_nearest_topic_takes_it_with_little_confidence(model):
    verdict = model.classify(text("segeln"), others=False)
    assert (verdict.is_accepted, verdict.is_other, verdict.confidence < 0.5) == (True, False, True)


def test_a_mixed_text_has_less_confidence(model):
    assert model.classify(text("dach+segeln+geige")).confidence < model.classify(text("dach", 50)).confidence


def test_a_tree_of_one_topic():
    model = train(*lessons("dach"))
    assert (names(model, "dach"), names(model, "geige")) == ({"dach"}, {"OTHERS"})


def test_a_lower_level_has_its_own_others():
    model = train(*lessons("dach", "backen/brot", examples("backen/OTHERS", "torte"), examples("backen", "torte", 2)))
    assert names(model, "torte") <= {"backen/OTHERS", "OTHERS"}
    verdict = model.classify(text("torte", 1))
    assert (verdict.topic, verdict.is_other, verdict.is_accepted) == ("backen", True, True)


def test_an_inner_topic_with_examples_keeps_what_is_like_them():
    model = train(*lessons("dach", "backen/brot", examples("backen", "torte")))
    assert (names(model, "torte"), names(model, "brot")) == ({"backen"}, {"backen/brot"})


def test_counter_examples_turn_away_what_only_touches_a_topic():
    assert names(train(*lessons("dach", "brot")), "brot+torte") == {"brot"}
    model = train(*lessons("dach", "brot", examples("OTHERS", "brot+torte")))
    assert (names(model, "brot+torte"), names(model, "brot")) == ({"OTHERS"}, {"brot"})
    assert names(model, "brot+torte", others=False) == {"brot"}


def test_a_topic_does_not_win_by_having_more_examples():
    assert names(train(*lessons(examples("dach", count=80), examples("brot", count=4))), "brot") == {"brot"}


@pytest.mark.parametrize("topics", [["brot"], ["brot", "dach", "geige", "bienen"]], ids=len)
def test_a_page_that_was_reported_leaves_its_topic(topics):
    tree, found = lessons(*topics)
    page = text("brot+torte")
    assert train(tree, found).classify(page).name == "brot"
    model = train(tree, [*found, Example("seite", "brot", page, belongs=False)])
    assert (model.classify(page).name, names(model, "brot")) == ("OTHERS", {"brot"})


def test_a_wrong_report_does_not_close_a_topic():
    tree, found = lessons("brot", "dach", "geige")
    model = train(tree, [*found, Example("kopie", "brot", found[0].text, belongs=False)])
    assert names(model, "brot") == {"brot"}


def test_the_later_word_on_a_page_counts():
    tree, found = lessons("dach", "brot")
    page = Example("seite", "dach", text("segeln"))
    assert train(tree, [*found, page, replace(page, topic="brot")]).classify(page.text).name == "brot"
    assert train(tree, [*found, replace(page, belongs=False), page]).classify(page.text).name == "dach"
    assert train(tree, [*found, page, replace(page, belongs=False)]).classify(page.text).name == "OTHERS"


def test_too_few_examples_are_named_and_left_to_the_parent():
    copies = [replace(examples("geige")[0], source=str(number)) for number in range(12)]
    model = train(*lessons("dach", examples("backen/brot", count=5), examples("backen/torte", count=2), copies))
    assert [topic.path for topic in model.topics] == ["backen", "backen/brot", "dach"]
    assert '"backen/torte" is left out: it has too few examples (2;' in model.warnings[0]
    assert '"geige" is left out: it has too few examples (1;' in model.warnings[1]
    assert '"backen/brot" has 5' in model.warnings[2]


def test_a_tree_with_nothing_to_learn_is_refused():
    with pytest.raises(GetessError, match='too few examples: "brot" has 1, "dach" has 2'):
        train(*lessons(examples("dach", count=2), examples("brot", count=1)))
    with pytest.raises(GetessError, match='"leer" is empty'):
        train(Tree("leer", ()), [])


def test_mutual_information_is_that_of_the_textbook():
    present, inside = np.random.default_rng(0).random((20, 5)) < 0.4, np.arange(20) < 7
    found = mutual_information(csr_array(present * 0.3), inside * 1.0, ~inside * 1.0, np.arange(5))
    assert np.abs(found) == pytest.approx([mutual_info_score(column, inside) for column in present.T])
    assert list(found > 0) == list(present[inside].mean(axis=0) > present[~inside].mean(axis=0))


def test_each_topic_selects_its_own_features(monkeypatch):
    monkeypatch.setattr(svm, "MAX_FEATURES", 60)
    judges = {judge.topic: judge.features for judge in train(*lessons("dach", "brot", "geige", "segeln")).judges}
    roof = {feature_of(term) for term in ("ziegel", "schief", "gaub", "trauf", "giebel", "schindel", "lattung")}
    assert (len(judges["dach"]), bool(roof & set(judges["dach"])), roof & set(judges["brot"])) == (60, True, set())


def test_the_model_depends_on_neither_order_nor_names(model):
    tree, found = lessons("dach", "bienen", "backen/brot", "backen/torte")
    renamed = [replace(example, source=str(number)) for number, example in enumerate(reversed(found))]
    assert train(tree, renamed).to_bytes() == model.to_bytes()


def test_a_saved_model_is_plain_data_without_words_and_needs_no_learning_library(model, tmp_path):
    data = model.to_bytes()
    assert json.loads(data)["format"] == "getess topic model"
    assert b"sauerteig" not in data.lower()
    (tmp_path / "model").write_bytes(data)
    script = """import sys; from getess.topics.model import Model
print(Model.from_bytes(open(sys.argv[1], "rb").read()).classify(sys.argv[2]))
print({"sklearn", "scipy", "spacy", "wordfreq"} & set(sys.modules))"""
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "model", text("brot", 50)], capture_output=True)
    assert run.stdout.decode().splitlines() == [str(model.classify(text("brot", 50))), "set()"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.pop("topics"),
        lambda data: data.update(judges=[]),
        lambda data: data.update(weights="AAAA"),
        lambda data: data["judges"][0].update(bias=float("nan")),
        lambda data: data["judges"][0].update(usual_resemblance=0),
        lambda data: data["judges"][0].update(level="dach"),
        lambda data: data["judges"][0].update(features="?"),
    ],
)
def test_a_damaged_model_is_refused(model, damage):
    damage(data := json.loads(model.to_bytes()))
    with pytest.raises(GetessError, match="kb/model is damaged"):
        Model.from_bytes(json.dumps(data).encode(), "kb/model")


def test_a_model_of_another_version_is_refused(model):
    with pytest.raises(GetessError, match="another version"):
        Model.from_bytes(model.to_bytes().replace(b'"version": 1', b'"version": 2'))
