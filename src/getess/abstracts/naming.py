"""The name around a class's label: 'Strand Hotel Nord' in 'Das Strand Hotel Nord in Kiel'."""

import re
from functools import lru_cache

from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.grammar import Grammars
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain_words
from getess.language.analysis import Analysis, Span
from getess.language.mentions import Mention
from getess.language.values.scan import Scanner

MAX_WORDS_BEFORE, MAX_WORDS_AFTER = 3, 5
MAX_NAME_LENGTH = 90
MAX_WORDS = 9
MAX_POST_NOMINALS = 5
ALL_OF_THE_HOST = 0.9
MIN_REST = 3

_QUOTES = "\"'„“”‚‘’»«"
_ENDS_A_SENTENCE = re.compile(r"[:!?>]$|\s[a-zäöüß]{3,}\.$")
_TWO_LETTERS = re.compile(r"[^\W\d]{2}")
_WORD = re.compile(r"\S+")
_INFLECTION = re.compile(r"e[mnrs]?$")


@frozen
class Name:
    span: Span
    proper: frozenset[str]
    """Its plain words that are neither concepts nor joiners. Without any, it is no name."""


def name_around(mention: Mention, analysis: Analysis) -> Name:
    text, grammars = analysis.document.text, analysis.knowledge.grammars
    line = analysis.document.line_at(mention.start)
    first, last = max(line.start, mention.start - MAX_NAME_LENGTH), min(line.end, mention.end + MAX_NAME_LENGTH)
    words = list(_WORD.finditer(text, first, last))
    start = next(index for index, word in enumerate(words) if word.end() > mention.start)
    end = next(index for index, word in enumerate(words) if word.end() >= mention.end)
    for index in range(start - 1, max(-1, start - 1 - MAX_WORDS_BEFORE), -1):
        word = words[index][0]
        if _is_name_word(word, grammars) and word[0].isalpha() and word[-1].isalnum():
            start = index
        elif word != "&":
            break
    for index in range(end + 1, min(len(words), end + 1 + MAX_WORDS_AFTER)):
        word, before = words[index][0], words[index - 1][0]
        if not before.rstrip(_QUOTES)[-1:].isalnum() and before not in ("&", "+", "St.", "Dr."):
            break
        if _is_name_word(word, grammars):
            end = index
        elif word.lower() not in grammars.words("name_joiner"):
            break
    written = text[words[start].start() : words[end].end()].rstrip(".,:;!?*)")
    opening = len(written) - len(written.lstrip("(*"))
    span = Span(words[start].start() + opening, words[start].start() + len(written))
    return Name(span, proper_words(span, analysis))


def proper_words(span: Span, analysis: Analysis) -> frozenset[str]:
    grammars = analysis.knowledge.grammars
    common = {word for mention in analysis.mentions(Use.CONCEPT, span) for word in plain_words(analysis.quote(mention))}
    words = plain_words(analysis.quote(span))
    return frozenset(
        w for w in words if w not in common and w not in grammars.words("name_joiner") and not is_filler(w, grammars)
    )


def could_be_a_name(text: str, span: Span | None, analysis: Analysis) -> bool:
    """It is short, is no sentence, and does not begin with a label."""
    grammars, words = analysis.knowledge.grammars, text.split()
    if not words or len(words) > MAX_WORDS or _ENDS_A_SENTENCE.search(text) or not _TWO_LETTERS.search(text):
        return False
    if all(is_filler(word, grammars) for word in words) or words[0].lower() in grammars.words("opens_no_name"):
        return False
    if words[0].islower() and grammars.words("function_word").intersection(words[:MAX_WORDS_BEFORE]):
        return False
    if span is None:
        return True
    labels = analysis.mentions(Use.INDICATOR, span) + analysis.mentions(Use.HEADING, span)
    labels += [cue for cue in analysis.mentions(Use.CUE, span) if cue.term == terms.OWN_PARTY]
    opening = [label for label in labels if label.start == span.start and label.end - label.start > 2]
    topical = all(label.use is Use.HEADING and _is_topical(label, span) for label in opening)
    return topical and bool(proper_words(span, analysis))


def _is_topical(label: Mention, span: Span) -> bool:
    """A word that heads sections about a topic may begin a name too: 'Training Nord', 'Team Bau'."""
    return label.term not in (terms.OWN_PARTY, terms.LEGAL_NOTICE) and span.end - label.end > MIN_REST


def is_person(text: str, scanner: Scanner) -> bool:
    """One or several, with titles and no more; or a family."""
    people = [person for person in scanner.in_text("person", text) if person.weight >= 1]
    rest = text
    for person in reversed(people):
        rest = rest[: person.start] + rest[person.end :]
    return (bool(people) and sum(map(str.isalpha, rest)) <= MAX_POST_NOMINALS) or bool(
        scanner.in_text("not_a_firm", text)
    )


def is_generic(text: str, reading: Reading) -> bool:
    """It names a trade and maybe a legal form, but no one in it: 'Zahnarztpraxis', 'Bau und Service GmbH'."""
    return bool(reading.scanner.in_text("trade_only", text)) and reading.site_name.host_share(text) < ALL_OF_THE_HOST


def has_a_trade(text: str, grammars: Grammars) -> bool:
    words = (word for word in text.split() if word.lower() not in grammars.words("trade_filler"))
    return any(map(grammars["trade_only"].find, words))


def without_fillers(text: str, grammars: Grammars) -> tuple[int, int]:
    """The span of the name in 'Homepage der Feuerwehr Nord' or 'Feuerwehr Nord Startseite'."""
    found = grammars["wrapped_name"].find(text)
    return (found[0].start, found[0].end) if found else (0, len(text))


@lru_cache(maxsize=4096)
def is_filler(word: str, grammars: Grammars) -> bool:
    lower = word.lower().strip(".,:;!?")
    praise = grammars.words("praise")
    return lower in grammars.words("not_in_name") or lower in praise or _INFLECTION.sub("", lower) in praise


def _is_name_word(word: str, grammars: Grammars) -> bool:
    bare = word.strip(_QUOTES + ".,:;!?*")
    if word[0] in _QUOTES:
        return bool(bare)
    return (bare[:1].isupper() or (bare.isdecimal() and len(bare) > 2)) and not is_filler(bare, grammars)
