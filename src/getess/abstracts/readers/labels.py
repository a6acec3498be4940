"""Values that a label claims: beside it, below it, in a table, or in the section that it heads."""

from collections.abc import Iterator

from getess.abstracts import trace
from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.parties import is_third_partys
from getess.abstracts.readers.bare_values import read_bare_values
from getess.abstracts.readers.label_finder import Label, Labels, find_labels
from getess.abstracts.readers.pairing import MAX_LABEL_LINE_LENGTH, Pair, Pairing
from getess.abstracts.readers.sections import section_pairs
from getess.abstracts.readers.timetables import timetable_pairs
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Cause
from getess.knowledge import terms
from getess.language.analysis import Span

WEIGHTS = {
    "label_then_value": 0.95,
    "value_then_label": 0.85,
    "label_above_value": 0.9,
    "label_below_value": 0.85,
    "stacked_labels": 0.9,
    "header_row": 0.9,
    "entity_table": 0.9,
    "table_record": 0.9,
    "matrix_cell": 0.9,
    "timetable": 0.9,
    "under_heading": 0.85,
}
DOUBT_KEPT = 0.5
"""A label takes away some of the doubt about a value."""
MAX_OPENING = 12
"""With no more characters around them, a label and its value are all that a line says."""


def read_labelled_values(region: Region, subject: Subject) -> Iterator[Claim]:
    """And then the values that no label has taken."""
    reading, taken = region.reading, set[tuple[int, str]]()
    labels = find_labels(region, subject.ontology)
    pairs = _pairs(labels, reading, subject)
    for timetable, misread in list(timetable_pairs(subject.valued_properties, labels, pairs, region)):
        taken.update((value.start, value.grammar) for value in misread)
        pairs = [*(pair for pair in pairs if pair.value not in misread), timetable]
    for pair in pairs:
        label, value, prop = pair.label, pair.value, pair.label.property
        taken.add((value.start, value.grammar))
        ours = region.holds(reading.document.line_at(value.start))
        if ours and prop in subject.valued_properties and not _is_excluded(pair, reading):
            line = reading.document.line_at(value.start) if prop.contact else label.line
            belief = subject.seat.belief(reading, line, value if prop.contact else None)
            weight = WEIGHTS[pair.rule] * label.weight * (1 - DOUBT_KEPT * (1 - value.weight)) * belief
            if weight > 0:
                evidence = reading.evidence(*_quoted(pair), pair.rule, weight)
                yield from value_claims(subject.node, prop, value, evidence, subject.ontology)
            else:
                subject.seat.note_disbelief(reading, line, prop.iri, value)
    if trace.is_on():
        _note_the_idle(labels, pairs, region, subject)
    yield from read_bare_values(region, subject, taken, labels)


def _note_the_idle(labels: Labels, pairs: list[Pair], region: Region, subject: Subject) -> None:
    """The labels that found no value, and the values that a label keeps from the subject."""
    url, own = region.reading.document.url, subject.valued_properties
    paired = {(pair.label.line, pair.label.property) for pair in pairs}
    for label in (label for on_line in labels.values() for label in on_line):
        if label.property in own and (label.line, label.property) not in paired and label.end > label.start:
            trace.passed(Cause.NO_VALUE, label.property.iri, url, label)
    for pair in (pair for pair in pairs if pair.label.property not in own):
        for prop in (prop for prop in own if pair.value.grammar in prop.grammars):
            trace.passed(Cause.OTHER_LABEL, prop.iri, url, pair.value, [pair.label.property.iri], pair.label)


def _pairs(labels: Labels, reading: Reading, subject: Subject) -> list[Pair]:
    """Labels of other properties take part where their kind of value is the same: they keep it from the subject."""
    pairing = Pairing(reading, labels)
    grammars = {name for prop in subject.valued_properties for name in prop.grammars}
    wanted = [label for on_line in labels.values() for label in on_line if grammars & set(label.property.grammars)]
    pairs = [pair for label in wanted for pair in pairing.pairs(label)]
    return pairs + [pair for label in wanted for pair in section_pairs(label, pairs, pairing, reading)]


def _quoted(pair: Pair) -> tuple[int, int]:
    label, value = pair.label, pair.value
    start, end = min(label.start, value.start), max(label.end, value.end)
    return (
        (start, end) if end - start <= MAX_LABEL_LINE_LENGTH and label.end > label.start else (value.start, value.end)
    )


def _is_excluded(pair: Pair, reading: Reading) -> bool:
    if objection := _objection(pair, reading):
        trace.passed(objection[0], pair.label.property.iri, reading.document.url, pair.value, objection[1])
    return objection is not None


def _objection(pair: Pair, reading: Reading) -> tuple[Cause, frozenset[str]] | None:
    """With the contexts that raise it."""
    label, conditions = pair.label, pair.label.property.conditions
    if is_third_partys(reading.analysis, reading.site_name, label.start, max(label.end, pair.value.start)):
        return Cause.THIRD_PARTY, frozenset()
    if label.property.range and pair.value.start < label.start and _names_another_body(label, reading):
        return Cause.THIRD_PARTY, frozenset()
    if label.property.range and _is_in_a_story(pair, reading):
        return Cause.IN_A_STORY, frozenset()
    if not conditions.excluded_by and not conditions.requires:
        return None
    contexts = reading.contexts.at(Span(label.start, label.end))
    if conditions.requires:
        contexts |= reading.contexts.at(Span(label.end - 1, label.end))
    if excluding := conditions.excluded_by & contexts:
        return Cause.IN_CONTEXT, excluding
    return (Cause.OUT_OF_CONTEXT, lacking) if (lacking := conditions.requires - contexts) else None


def _is_in_a_story(pair: Pair, reading: Reading) -> bool:
    """News and reports name the presidents and owners of anything. A site's own pages about itself do not."""
    label, value = pair.label, pair.value
    if not label.line.start <= value.start < label.line.end or reading.is_about_itself(label.line):
        return False
    if value.start < label.start:
        return len(label.line.text) > MAX_LABEL_LINE_LENGTH
    set_apart = ":" in reading.document.text[label.end : value.start]
    return not set_apart and (label.start - label.line.start > MAX_OPENING or label.line.end - value.end > MAX_OPENING)


def _names_another_body(label: Label, reading: Reading) -> bool:
    """'Anna Muster, Geschäftsführerin der Nord GmbH', under a customer's praise."""
    if label.bracketed or terms.LEGAL_NOTICE in reading.kinds_at(label.line):
        return False
    rest = reading.document.text[label.end : min(label.until, label.end + MAX_LABEL_LINE_LENGTH)]
    bodies = reading.analysis.knowledge.grammars["another_body"].find(rest)
    return bool(bodies) and not reading.site_name.host_share(rest) and not reading.site_name.in_titles(bodies[0].text)
