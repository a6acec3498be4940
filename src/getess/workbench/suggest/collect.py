"""From sites to ranked suggestions. Of a site that has been read, only counts and a few quotes remain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from getess.abstracts.reading import whole_page
from getess.abstracts.survey import survey
from getess.knowledge.load import Knowledge
from getess.language.analysis import Analysis
from getess.structure.document import Document
from getess.workbench.suggest.kinds import Kinds
from getess.workbench.suggest.labels import Example, sight_labels
from getess.workbench.suggest.parents import ParentGuesser
from getess.workbench.suggest.properties import PropertyGuesser
from getess.workbench.suggest.sighting import Quote, Sighting
from getess.workbench.suggest.tally import Candidate, Tally
from getess.workbench.suggest.vocabulary import Vocabulary
from getess.workbench.suggest.words import sight_words

MAX_RIVALS = 2


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    language: str | None
    term: str
    """The property of a label, or the parent class of a word."""
    rivals: tuple[str, ...]
    sites: int
    places: int
    quotes: tuple[Quote, ...]


class Collector:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._kinds = knowledge, Kinds(knowledge)
        self._labels, self._words = Tally(), Tally()
        self._properties = PropertyGuesser(knowledge.ontology)
        self._parents = ParentGuesser(knowledge.ontology)

    def add_site(self, name: str, documents: Sequence[Document]) -> None:
        site = survey(name, [Analysis(document, self._knowledge) for document in documents], self._knowledge)
        vocabulary = Vocabulary(site, self._knowledge.grammars)
        regions = [whole_page(reading, with_template=True) for reading in site.readings]
        labels = [found for region in regions for found in sight_labels(region, self._kinds, vocabulary)]
        words = [found for region in regions for found in sight_words(region, vocabulary)]
        self._properties.learn_site(found for found in labels if isinstance(found, Example))
        self._labels.add_site(found for found in labels if isinstance(found, Sighting))
        self._words.add_site(words)

    def labels(self) -> Iterator[Suggestion]:
        """Best first."""
        return (_suggestion(one, terms) for one in self._labels.ranked() if (terms := self._properties.guess(one)))

    def words(self) -> Iterator[Suggestion]:
        return (_suggestion(one, self._parents.guess(one)) for one in self._words.ranked())


def _suggestion(candidate: Candidate, terms: Sequence[str]) -> Suggestion:
    text, language = candidate.spelling
    quotes = tuple(quote for _, quote in candidate.quotes)
    rivals = tuple(terms[1 : 1 + MAX_RIVALS])
    return Suggestion(text, language, terms[0], rivals, candidate.sites, candidate.places, quotes)
