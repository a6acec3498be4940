"""From a source and a question to the explanation."""

from collections.abc import Callable
from dataclasses import dataclass

from getess.gather.capture import Problem
from getess.knowledge.load import load_knowledge
from getess.run.settings import Settings
from getess.workbench.explain.assemble import explain_site
from getess.workbench.explain.by_term import about_terms, find_topics
from getess.workbench.explain.by_text import about_words
from getess.workbench.explain.model import Explanation
from getess.workbench.explain.narrow import on_page
from getess.workbench.explain.recording import record
from getess.workbench.explain.wording import Vocabulary


@dataclass(frozen=True, slots=True)
class Question:
    site: str | None = None
    page: str | None = None
    term: str | None = None
    words: str | None = None


def ask(
    source: str, question: Question, settings: Settings, report: Callable[[Problem], None]
) -> tuple[Explanation, Vocabulary]:
    """Raises GetessError. A misspelt term shows before any page is read."""
    topics = find_topics(question.term, load_knowledge(settings.domains)) if question.term else []
    recording = record(source, settings, report, site=question.site, page=question.page)
    explanation = explain_site(recording)
    if question.words:
        explanation = about_words(explanation, question.words, recording)
    elif recording.page:
        explanation = on_page(explanation, recording.page)
    if topics:
        explanation = about_terms(explanation, topics, recording.knowledge, recording.vocabulary)
    return explanation, recording.vocabulary
