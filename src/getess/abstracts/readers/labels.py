"""Values that a label claims: beside it, below it, in a table, or in the section that it heads."""

from collections.abc import Iterator, Mapping, Sequence

from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.parties import is_third_partys
from getess.abstracts.readers.bare_values import read_bare_values
from getess.abstracts.readers.label_finder import Label, find_labels
from getess.abstracts.readers.pairing import MAX_LABEL_LINE_LENGTH, Pair, Pairing
from getess.abstracts.readers.sections import section_pairs
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.language.analysis import Span

WEIGHTS = {
    "label_then_value": 0.95,
    "value_then_label": 0.85,
    "label_above_value": 0.9,
    "label_below_value": 0.85,
    "stacked_labels": 0.9,
    "header_row": 0.9,
    "under_heading": 0.85,
}
MIN_VALUE_WEIGHT = 0.75
"""A label vouches for a value that would be doubtful without it."""


def read_labelled_values(region: Region, subject: Subject) -> Iterator[Claim]:
    """And then the values that no label has taken."""
    reading, taken = region.reading, set[tuple[int, str]]()
    for pair in _pairs(find_labels(region, subject.ontology), reading, subject):
        label, value, prop = pair.label, pair.value, pair.label.property
        taken.add((value.start, value.grammar))
        if prop in subject.valued_properties and not _is_excluded(pair, reading):
            line = reading.document.line_at(value.start) if prop.contact else label.line
            belief = subject.seat.belief(reading, line, value if prop.contact else None)
            weight = WEIGHTS[pair.rule] * label.weight * max(value.weight, MIN_VALUE_WEIGHT) * belief
            if weight > 0:
                evidence = reading.evidence(*_quoted(pair), pair.rule, weight)
                yield from value_claims(subject.node, prop, value, evidence, subject.ontology)
    yield from read_bare_values(region, subject, taken)


def _pairs(labels: Mapping[int, Sequence[Label]], reading: Reading, subject: Subject) -> list[Pair]:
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
    label, excluded = pair.label, pair.label.property.conditions.excluded_by
    if is_third_partys(reading.analysis, reading.site_name, label.start, max(label.end, pair.value.start)):
        return True
    return bool(excluded and excluded & reading.contexts.at(Span(label.start, label.end)))
