"""Readers from other packages, for the properties that name one."""

from collections.abc import Iterator
from itertools import groupby

from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.gather.attention import turn_to
from getess.knowledge.ontology import Property
from getess.knowledge.plugins import READERS, Excerpt, Link, blamed_on, checked_value, load_plugin
from getess.language.analysis import Span
from getess.language.values.value import Parsed, Scalar, Value


def read_with_plugins(subject: Subject) -> Iterator[Claim]:
    for prop in (prop for prop in subject.properties if prop.readers):
        for region in subject.regions:
            for _, run in groupby(enumerate(region.lines), key=lambda pair: pair[1].index - pair[0]):
                lines = [line for _, line in run]
                for value, evidence in proposals(prop, region.reading, Span(lines[0].start, lines[-1].end)):
                    found = Value(0, 0, "", Parsed(value, {"name": value}, key=str(value)), evidence.weight)
                    yield from value_claims(subject.node, prop, found, evidence, subject.ontology)


def proposals(prop: Property, reading: Reading, span: Span) -> list[tuple[Scalar, Evidence]]:
    document, start = reading.document, span.start
    turn_to(document.url)
    inside = (link for link in document.links if start <= link.start and link.end <= span.end)
    links = tuple(Link(start=link.start - start, end=link.end - start, url=link.url) for link in inside)
    text = document.text[start : span.end]
    excerpt = Excerpt(url=document.url, text=text, language=reading.analysis.language, links=links)
    found = []
    for name in prop.readers:
        reader = load_plugin(READERS, name)
        with blamed_on(name):
            for one in reader(excerpt) or ():
                if not (0 <= one.start <= one.end <= len(excerpt.text) and -1 <= one.weight <= 1):
                    raise ValueError(f"{one} must lie within its excerpt, and weigh between -1 and 1")
                evidence = reading.evidence(start + one.start, start + one.end, name, one.weight)
                found.append((checked_value(one.value), evidence))
    return found
