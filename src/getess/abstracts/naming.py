"""The name around a class's label: 'Atrium Hotel Nord' in 'Das Atrium Hotel Nord in Rostock'."""

import re
from dataclasses import dataclass

from getess.knowledge.grammar import Grammars
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain_words
from getess.language.analysis import Analysis, Span
from getess.language.mentions import Mention

MAX_WORDS_BEFORE, MAX_WORDS_AFTER = 3, 5
MAX_NAME_LENGTH = 90

_QUOTES = "\"'„“”‚‘’»«"
_WORD = re.compile(r"\S+")
_INFLECTION = re.compile(r"e[mnrs]?$")


@dataclass(frozen=True, slots=True)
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


def is_filler(word: str, grammars: Grammars) -> bool:
    lower = word.lower().strip(".,:;!?")
    praise = grammars.words("praise")
    return lower in grammars.words("not_in_name") or lower in praise or _INFLECTION.sub("", lower) in praise


def _is_name_word(word: str, grammars: Grammars) -> bool:
    bare = word.strip(_QUOTES + ".,:;!?*")
    if word[0] in _QUOTES:
        return bool(bare)
    return (bare[:1].isupper() or (bare.isdecimal() and len(bare) > 2)) and not is_filler(bare, grammars)
