"""How many known labels and concepts `getess ontology suggest` gives back when they are hidden from the ontology.

python benchmarks/suggest.py SOURCE...
"""

import argparse
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from html import escape
from itertools import islice

from getess.abstracts.readers.label_finder import find_labels
from getess.abstracts.reading import whole_page
from getess.abstracts.survey import survey
from getess.gather.page import Page
from getess.knowledge.lexicon import Lexicon
from getess.knowledge.load import Knowledge, load_knowledge
from getess.knowledge.ontology import Use, Word
from getess.knowledge.record_words import split_words
from getess.knowledge.spelling import plain
from getess.knowledge.terms import local_name
from getess.language.analysis import Analysis
from getess.language.mentions import Mention, find_mentions
from getess.run.report import Listener
from getess.run.settings import make_settings
from getess.structure.build import read_document
from getess.structure.document import Document
from getess.workbench.suggest.collect import Collector, Suggestion
from getess.workbench.suggest.sites import read_sites

MIN_SITES = 2
OF_CONCEPTS = (Use.CONCEPT, Use.AMBIGUOUS)


def mentions(text: str, knowledge: Knowledge) -> list[Mention]:
    return [*find_mentions(text, None, knowledge), *find_mentions(text, None, knowledge, in_record=True)]


def in_use(sources: Sequence[str], knowledge: Knowledge) -> tuple[set[str], set[str]]:
    """The labels that stand before a colon, and the classes without subclasses that are named, on several sites."""
    labels, concepts, ontology = Counter[str](), Counter[str](), knowledge.ontology

    def count(site: str, documents: Sequence[Document]) -> None:
        found = [(m, page.text[m.end : m.end + 2]) for page in documents for m in mentions(page.text, knowledge)]
        labels.update(
            {plain(m.label) for m, after in found if m.use is Use.INDICATOR and after.lstrip(". ")[:1] == ":"}
        )
        concepts.update({m.term for m, _ in found if m.use is Use.CONCEPT and not ontology.subclasses(m.term)})

    read_sites(sources, make_settings(), count, Listener())
    return {k for k, n in labels.items() if k and n >= MIN_SITES}, {k for k, n in concepts.items() if n >= MIN_SITES}


def without(knowledge: Knowledge, hidden: set[Word]) -> Knowledge:
    ontology = replace(knowledge.ontology, words=tuple(w for w in knowledge.ontology.words if w not in hidden))
    lexicon, record_lexicon = map(Lexicon, split_words(ontology))
    return replace(knowledge, ontology=ontology, lexicon=lexicon, record_lexicon=record_lexicon)


def is_still_read(label: str, knowledge: Knowledge) -> bool:
    """With 'Mail' known, 'E-Mail' is not missed; nor is a label that passes for a misspelling of another."""
    body = f"<meta charset=utf-8><p>{escape(label)}: 1".encode()
    page = Page("label.example", "https://label.example/", body, datetime.now(UTC))
    (reading,) = survey("label.example", [Analysis(read_document(page), knowledge)], knowledge).readings
    on_pages = find_labels(whole_page(reading, with_template=True), knowledge.ontology)
    return bool(on_pages) or any(mention.use is Use.INDICATOR for mention in mentions(label, knowledge))


def fold_of(key: str, folds: int) -> int:
    return zlib.crc32(key.encode()) % folds


def best_ranks(found: Iterable[Suggestion], knowledge: Knowledge, use: Use) -> dict[str, tuple[int, Suggestion]]:
    """By the label or the class that the whole ontology finds in each suggestion."""
    ranks: dict[str, tuple[int, Suggestion]] = {}
    for rank, suggestion in enumerate(found, start=1):
        for mention in mentions(suggestion.text, knowledge):
            is_most = 2 * (mention.end - mention.start) > len(suggestion.text)
            if is_most and (mention.use is use or {use, mention.use} <= {*OF_CONCEPTS}):
                ranks.setdefault(plain(mention.label) if use is Use.INDICATOR else mention.term, (rank, suggestion))
    return ranks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    parser.add_argument("--domain", action="append", default=[])
    parser.add_argument("--folds", type=int, default=5, help="hide one in so many at a time")
    parser.add_argument("--top", type=int, default=30)
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    knowledge = load_knowledge(options.domain)
    ontology = knowledge.ontology
    labels, concepts = in_use(options.sources, knowledge)
    scores: dict[str, Counter[str]] = {"labels": Counter(), "concepts": Counter()}
    for fold in range(options.folds):
        hidden: dict[str, list[Word]] = defaultdict(list)
        for word in ontology.words:
            key = plain(word.text) if word.use is Use.INDICATOR else word.term if word.use in OF_CONCEPTS else ""
            if (key in labels or key in concepts) and fold_of(key, options.folds) == fold:
                hidden[key].append(word)
        poorer = without(knowledge, {word for words in hidden.values() for word in words})
        collector = Collector(poorer)
        read_sites(options.sources, make_settings(), collector.add_site, Listener())
        ranks = best_ranks(islice(collector.labels(), options.top), knowledge, Use.INDICATOR)
        ranks |= best_ranks(islice(collector.words(), options.top), knowledge, Use.CONCEPT)
        for key, words in sorted(hidden.items()):
            if key in labels and is_still_read(words[0].text.strip("*"), poorer):
                continue
            right = {word.term for word in words} if key in labels else set(ontology.concepts[key].ancestors[1:])
            rank, suggestion = ranks.get(key, (0, None))
            fits = bool(suggestion and suggestion.term in right)
            scores["labels" if key in labels else "concepts"].update(hidden=1, back=bool(rank), right=fits)
            if options.errors and not fits:
                print(f"{local_name(key)}: {f'under {local_name(suggestion.term)}' if suggestion else 'not back'}")
    row = "{:<10}{:>7}{:>12}{:>24}".format
    print(row("", "hidden", f"in top {options.top}", "right property or class"))
    for name, score in scores.items():
        print(row(name, score["hidden"], score["back"], score["right"]))


if __name__ == "__main__":
    main()
