"""A quick part of benchmarks/topics.py."""

from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

benchmark = SimpleNamespace(**run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "topics.py")))


@pytest.fixture
def collection(shared):
    path = shared / "corpus" / "topics" / "documents.jsonl"
    return lambda name: benchmark.split(benchmark.read_collections(path, [name])[name])


def accuracy(model, rest):
    return benchmark.accuracy(benchmark.filed(model, rest), rest)


def test_news_are_filed_better_than_by_plain_tf_idf(collection):
    examples, rest = collection("nachrichten")
    assert accuracy(benchmark.train(*benchmark.lessons(examples)), rest) >= 0.70


def test_articles_are_filed_well_better_after_retraining_and_a_left_out_topic_comes_back(collection):
    examples, rest = collection("wikipedia")
    before = accuracy(benchmark.train(*benchmark.lessons(examples)), rest)
    assert before >= 0.92
    assert accuracy(benchmark.retrained(examples, rest), rest) >= before + 0.02
    assert benchmark.comes_back("oper", examples, rest)
