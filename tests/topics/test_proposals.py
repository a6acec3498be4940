import random
from string import ascii_lowercase

from getess.topics.proposals import propose
from getess.topics.tree import Candidate
from tests.topics.invented import SUBJECTS, candidates, examples

KNOWN = [example.text for example in examples("dach") + examples("brot")]


def noise(count):
    chance = random.Random(0)
    words = ["".join(chance.choices(ascii_lowercase, k=7)) for _ in range(3000)]
    return [Candidate(f"rauschen-{number}", " ".join(chance.sample(words, 40))) for number in range(count)]


def subjects(proposal):
    return {source.partition("-")[0] for source in proposal.members}


def test_each_subject_among_the_others_is_proposed_with_its_words():
    pages = candidates("segeln", 25) + candidates("geige", 15) + candidates("bienen", 8) + noise(30)
    proposals = propose(pages, known=KNOWN)
    assert list(map(subjects, proposals)) == [{"segeln"}, {"geige"}, {"bienen"}]
    for proposal, subject in zip(proposals, ("segeln", "geige", "bienen"), strict=True):
        assert set(proposal.terms[:6]) < set(SUBJECTS[subject].split())
        assert proposal.representative == proposal.members[0]
    assert propose(pages[::-1], known=KNOWN, limit=2) == proposals[:2]


def test_pages_of_one_subject_are_one_proposal():
    (proposal,) = propose(candidates("segeln", 40), known=KNOWN)
    assert len(proposal.members) == 40


def test_the_representative_is_the_authority():
    central = propose(candidates("geige"), known=KNOWN)[0].members[5]
    pages = candidates("geige", authority=lambda number: 0.9 if f"geige-{number}" == central else 0.1)
    assert propose(pages, known=KNOWN)[0].representative == central


def test_unrelated_pages_copies_and_too_few_give_none():
    copies = [Candidate(str(number), candidates("geige")[0].text) for number in range(20)]
    for pages in (noise(60), copies, candidates("geige", 4), [Candidate("leer", "")] * 9, []):
        assert propose(pages, known=KNOWN) == []
