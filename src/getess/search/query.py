"""What a user typed, as words, phrases and exclusions. Any text is a query."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from getess.errors import GetessError
from getess.knowledge.domains import GRAMMAR_FOLDER
from getess.knowledge.grammar import Grammars
from getess.knowledge.grammar_files import read_grammar_file
from getess.search.words import query_stems
from getess.structure.text import one_line

MAX_LENGTH = 1000

_QUOTES = '"„“”«»'
_PART = re.compile(
    rf"(?P<minus>(?<!\S)-)?(?:[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]?|(?P<word>[^\s{_QUOTES}]+))"
)
# A hyphen, dot or slash holds a word together, as in "E-Mail" and "3.5". These do not.
_BETWEEN_WORDS = re.compile("[,;!?()]")

Ways = tuple[tuple[str, ...], ...]
"""A word or phrase: the runs of stems, of which a page must have one."""


@dataclass(frozen=True, slots=True)
class Typed:
    wanted: tuple[Ways, ...] = ()
    unwanted: tuple[Ways, ...] = ()
    loose: frozenset[Ways] = frozenset()
    """The wanted words without quotes, which are found within compounds too."""
    is_blank: bool = True
    """Nothing was typed. Signs alone are not blank: they find no page, and not all."""


@lru_cache(maxsize=256)
def read_query(text: str) -> Typed:
    if len(text) > MAX_LENGTH:
        raise GetessError(f"A search may have {MAX_LENGTH:,} characters, and this one has {len(text):,}.")
    wanted: list[Ways] = []
    unwanted: list[Ways] = []
    fillers: list[Ways] = []
    loose: set[Ways] = set()
    for part in _PART.finditer(one_line(text)):
        for words in [part["phrase"]] if part["word"] is None else _BETWEEN_WORDS.split(part["word"]):
            is_filler = part["word"] and words.lower() in function_words()
            if ways := query_stems(words):
                (unwanted if part["minus"] else fillers if is_filler else wanted).append(ways)
                if part["word"] and not part["minus"] and all(len(stems) == 1 for stems in ways):
                    loose.add(ways)
    sought, shunned = (tuple(dict.fromkeys(some)) for some in (wanted or fillers, unwanted))
    return Typed(sought, shunned, frozenset(loose), not text.strip())


@cache
def function_words() -> frozenset[str]:
    """From the core's files alone: compiling all knowledge takes far longer than a search."""
    grammars = Grammars((path, read_grammar_file(path)) for path in GRAMMAR_FOLDER.glob("*/language.toml"))
    return grammars.words("function_word")
