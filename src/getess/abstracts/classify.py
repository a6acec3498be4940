"""A page's classes in the ontology, and its role in the site."""

from collections.abc import Collection

from getess.abstracts.model import PageSummary, Role
from getess.abstracts.reading import Reading
from getess.abstracts.survey import Survey
from getess.knowledge.ontology import Ontology, Use
from getess.structure.content import content_spans
from getess.structure.document import Zone
from getess.structure.links import link_key, outlinks


def summarise(
    reading: Reading, survey: Survey, overviews: Collection[int], main_pages: Collection[int], listings: Collection[int]
) -> PageSummary:
    document, ontology = reading.document, reading.analysis.knowledge.ontology
    keywords = sorted(_concepts(reading))
    role: Role = "overview" if reading.number in overviews else "main" if reading.number in main_pages else "sub"
    return PageSummary(
        url=document.url,
        fetched_at=document.fetched_at,
        title=document.title,
        language=reading.analysis.language,
        text=document.text,
        classes=tuple(
            concept for concept in keywords if not any(_is_above(other, concept, ontology) for other in keywords)
        ),
        keywords=tuple(keywords),
        role=role,
        programme=reading.number in listings,
        links=tuple(
            sorted(survey.readings[number].document.url for number in survey.links.graph.successors(reading.number))
        ),
        modified_at=document.modified_at,
        content_spans=content_spans(document),
        link_key=link_key(document.url),
        outlinks=outlinks(document),
    )


def _concepts(reading: Reading) -> set[str]:
    """Those of the page's own content: not of the template, the navigation, or a title that all pages share."""
    found = set()
    for mention in reading.analysis.mentions(Use.CONCEPT):
        line = reading.document.line_at(mention.start)
        shared_title = line.zone is Zone.TITLE and reading.site_name.shared and reading.number
        if line.zone in (Zone.MAIN, Zone.TITLE) and line.index not in reading.template and not shared_title:
            found.add(mention.term)
    return found


def _is_above(upper: str, lower: str, ontology: Ontology) -> bool:
    """By is-a, or by a path that leads only downwards."""
    return upper != lower and (
        ontology.is_a(lower, upper) or bool(ontology.path(upper, lower) and not ontology.path(lower, upper))
    )
