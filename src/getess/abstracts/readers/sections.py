"""A heading that is a label speaks for its whole section: everyone listed under 'Vorstand' is on the board."""

from collections.abc import Iterator, Sequence

from getess.abstracts.naming import is_filler
from getess.abstracts.readers.label_finder import Label
from getess.abstracts.readers.pairing import DOUBTFUL, Pair, Pairing
from getess.abstracts.reading import Reading
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.structure.document import EMPHASISED_LINE, Line, Zone

MAX_SECTION_LINES = 120
MAX_OTHER_WORDS = 2
MAX_ITEM_LENGTH = 90
MAX_SUBHEADING_WORDS = 3


def section_pairs(label: Label, pairs: Sequence[Pair], pairing: Pairing, reading: Reading) -> Iterator[Pair]:
    """`pairs` are those that nearer labels made. A value that one gave to no property of a class stays out."""
    if not label.property.from_heading or not _is_a_heading(label, reading):
        return
    strangers = {pair.value.start for pair in pairs if not pair.label.property.domains}
    for line in _section(label, reading):
        for value in pairing.values(label, line.start, line.end) if len(line.text) <= MAX_ITEM_LENGTH else ():
            if value.start not in strangers and (
                value.weight >= 1 or _is_an_item(value.weight, line, value.end - value.start)
            ):
                yield Pair(label, value, "under_heading")


def _is_an_item(weight: float, line: Line, length: int) -> bool:
    return weight > DOUBTFUL and length == len(line.text)


def _is_a_heading(label: Label, reading: Reading) -> bool:
    line, text = label.line, reading.document.text
    words = f"{text[line.start : label.start]} {text[label.end : line.end]}".split()
    others = [word for word in words if word[0].isalpha() and not is_filler(word, reading.analysis.knowledge.grammars)]
    numbered = text[label.start].isdigit()
    return 0 < line.level <= EMPHASISED_LINE and len(others) <= MAX_OTHER_WORDS and not numbered


def _section(label: Label, reading: Reading) -> Iterator[Line]:
    """Bold lines have no ranks, so under a bold heading short ones are read as its subheadings."""
    heading, analysis = label.line, reading.analysis
    ontology = analysis.knowledge.ontology
    for line in reading.document.lines[heading.index + 1 : heading.index + MAX_SECTION_LINES]:
        if line.zone is not heading.zone or (line.index in reading.template) != (heading.index in reading.template):
            if line.zone is Zone.QUOTATION:
                continue
            return
        if line.level:
            labelled = [ontology.properties[m.term] for m in analysis.mentions(Use.INDICATOR, line)]
            other_topic = analysis.mentions(Use.HEADING, line) and not labelled and line.level <= heading.level
            other_body = any(not prop.domains and prop.grammars == label.property.grammars for prop in labelled)
            short_and_bold = line.level == EMPHASISED_LINE and len(line.text.split()) <= MAX_SUBHEADING_WORDS
            on_a_role_page = not reading.page_contexts & {terms.LEGAL_NOTICE}
            if other_topic or other_body or (line.level <= heading.level and not (short_and_bold and on_a_role_page)):
                return
        yield line
