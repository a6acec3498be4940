from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from getess.abstracts.pipeline import extract_site
from getess.gather.sources import index_sources
from getess.knowledge.load import load_knowledge
from tests.properties import invented
from tests.properties.promises import check_quotes
from tests.properties.rewrites import REWRITES, facts

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CLASSES = {invented.company: "Organization", invented.venue: "Event", invented.lodging: "LodgingBusiness"}

each_rewrite = pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite.__name__)


def read(pages):
    site = extract_site(pages[0].site, pages, load_knowledge())
    check_quotes(site)
    return site


@cache
def examples():
    with TemporaryDirectory() as scratch:
        captures = index_sources([str(EXAMPLES)], Path(scratch)).sites.values()
        sites = [[replace(one.load(), fetched_at=invented.FETCHED) for one in site] for site in captures]
    return [(pages, facts(read(pages))) for pages in sites]


@cache
def generated(make, seed):
    pages = make(Random(seed))
    site = read(pages)
    assert any(f"https://schema.org/{CLASSES[make]}" in thing.classes for thing in site.things)
    return pages, facts(site)


@each_rewrite
def test_a_rewrite_changes_no_fact_of_the_examples(rewrite, seeds):
    assert len(examples()) > 10
    for seed in seeds(1):
        for pages, expected in examples():
            assert facts(read(rewrite(Random(seed)).pages(pages))) == expected, (seed, pages[0].site)


@each_rewrite
@pytest.mark.parametrize("make", CLASSES, ids=lambda make: make.__name__)
def test_a_rewrite_changes_no_fact_of_a_generated_site(rewrite, make, seeds):
    for seed in seeds(4):
        pages, expected = generated(make, seed)
        assert facts(read(rewrite(Random(seed)).pages(pages))) == expected, seed


@pytest.mark.parametrize("make", CLASSES, ids=lambda make: make.__name__)
def test_several_rewrites_at_once_change_no_fact(make, seeds):
    for seed in seeds(4):
        random = Random(seed)
        pages, expected = generated(make, seed)
        for rewrite in random.sample(REWRITES, 5):
            pages = rewrite(random).pages(pages)
        assert facts(read(pages)) == expected, seed
