"""Values whose form says what they are, in the text and behind links."""

from collections.abc import Collection, Iterator

from getess.abstracts import trace
from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.parties import is_third_partys
from getess.abstracts.readers.label_finder import Labels
from getess.abstracts.readers.pairing import MAX_LABEL_LINE_LENGTH
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Cause
from getess.knowledge.ontology import Property
from getess.language.analysis import Span
from getess.language.values.value import Value

MIN_WEIGHT = 0.65
"""A value of less weight is one only beside its label."""


def read_bare_values(
    region: Region, subject: Subject, taken: Collection[tuple[int, str]], labels: Labels
) -> Iterator[Claim]:
    """`taken` holds the start and the grammar of each value that has a label."""
    reading = region.reading
    if trace.is_on():
        _note_the_unlabelled(region, subject, taken)
    for prop in subject.valued_properties:
        for grammar in prop.own_grammars if prop.unlabelled else ():
            values = reading.scanner.starting_in(grammar, *region.bounds)
            for value in values:
                line = reading.document.line_at(value.start)
                free = value.weight >= MIN_WEIGHT and (value.start, grammar) not in taken
                if free and region.holds(line) and not _is_excluded(prop, value, reading):
                    belief = subject.seat.belief(reading, line, value if prop.contact else None)
                    evidence = reading.evidence(
                        value.start, value.end, "bare_value", prop.unlabelled * value.weight * belief
                    )
                    if belief:
                        yield from value_claims(subject.node, prop, value, evidence, subject.ontology)
                    else:
                        subject.seat.note_disbelief(reading, line, prop.iri, value)
            if prop.contact:
                shown = {reading.document.line_at(value.start).index for value in values}
                yield from _behind_links(prop, grammar, shown, labels, region, subject)


def _note_the_unlabelled(region: Region, subject: Subject, taken: Collection[tuple[int, str]]) -> None:
    """The values that only a label could have claimed. Without a trace they are never looked for."""
    document = region.reading.document
    for prop in subject.valued_properties:
        for grammar in prop.own_grammars:
            for value in region.reading.scanner.starting_in(grammar, *region.bounds):
                free = (value.start, grammar) not in taken and region.holds(document.line_at(value.start))
                if free and bool(prop.unlabelled) == (value.weight < MIN_WEIGHT):
                    cause = Cause.DOUBTFUL_FORM if prop.unlabelled else Cause.UNLABELLED
                    trace.passed(cause, prop.iri, document.url, value)


def _is_excluded(prop: Property, value: Value, reading: Reading) -> bool:
    if objection := _objection(prop, value, reading):
        trace.passed(objection[0], prop.iri, reading.document.url, value, objection[1])
    return objection is not None


def _objection(prop: Property, value: Value, reading: Reading) -> tuple[Cause, frozenset[str]] | None:
    """With the contexts that raise it."""
    excluded, line = prop.conditions.excluded_by, reading.document.line_at(value.start)
    has_no_check = not prop.contact and reading.analysis.knowledge.grammars[value.grammar].type == "text"
    if has_no_check and len(line.text) > MAX_LABEL_LINE_LENGTH and not reading.is_about_itself(line):
        return Cause.IN_A_STORY, frozenset()
    if excluded and (excluding := excluded & reading.contexts.at(Span(value.start, value.end))):
        return Cause.IN_CONTEXT, excluding
    if value.parsed.value is not True and is_third_partys(
        reading.analysis, reading.site_name, value.start, value.start
    ):
        return Cause.THIRD_PARTY, frozenset()
    return None


def _behind_links(
    prop: Property, grammar: str, shown: set[int], labels: Labels, region: Region, subject: Subject
) -> Iterator[Claim]:
    """Where a line shows a value itself, that is what its author keeps up to date."""
    reading = region.reading
    for note in reading.document.addresses:
        line = reading.document.line_at(note.position)
        if line.index not in shown and region.holds(line):
            for value in reading.scanner.in_text(grammar, note.text):
                if weight := prop.unlabelled * subject.seat.belief(reading, line, value):
                    evidence = reading.hidden_evidence(note.text, "link_target", "attribute", weight)
                    before = [
                        label for label in labels.get(line.index, ()) if label.start <= note.position <= label.until
                    ]
                    named = [label.property for label in before if grammar in label.property.grammars]
                    for meant in filter(subject.valued_properties.__contains__, named or [prop]):
                        yield from value_claims(subject.node, meant, value, evidence, subject.ontology)
