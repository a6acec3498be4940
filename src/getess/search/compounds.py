"""The words within German compound nouns. After Koehn and Knight, the split with the commonest parts wins."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import prod
from statistics import geometric_mean

from getess.search.words import page_stems

MIN_PART = 3
MIN_SHORT_SHARE = 1e-5
"""Of running text. Rarer words of three letters are mostly names and abbreviations."""
MAX_SHARE = 1e-3
"""A commoner word is an article, a preposition or the like."""
INFLECTED_SHARE = 0.01
MIN_LONE_HEAD = 5
"""Letters. So long a word counts at the end of a rare one, whatever stands before it."""
MAX_MARKED = 8
"""Of a page's compounds with one word."""

_NOUN = re.compile(rf"\b[A-ZÄÖÜ][^\W\d_]{{{2 * MIN_PART - 1},39}}\b")
_JOINTS = ("", "s", "es", "n")
_ENDINGS = ("e", "en", "n", "s")


def compounds_of(text: str) -> str:
    """A line for each: its stem, and the stems of its parts. A space follows each stem."""
    return "".join(map(_line, _NOUN.findall(text)))


def parts_in(compounds: str) -> str:
    return re.sub(r"(?m)^\S+", "", compounds)


def stems_with(part: str, compounds: str) -> Sequence[str]:
    """The stems of the compounds that have this one as a part."""
    lines = compounds.split("\n") if f" {part} " in compounds else ()
    return list(dict.fromkeys(line.partition(" ")[0] for line in lines if f" {part} " in line))[:MAX_MARKED]


@lru_cache(maxsize=1 << 16)
def _line(noun: str) -> str:
    parts = dict.fromkeys(_parts(noun.casefold()))
    return " ".join([*page_stems(" ".join([noun, *parts]), "de"), "\n"]) if parts else ""


def _parts(word: str) -> Iterator[str]:
    """And the parts of these. A word that is commoner than its parts only looks like a compound."""
    shares = _shares()
    split = _split(word)
    if word in shares and split and (len(split) > 2 or len(split[0]) == MIN_PART):
        return  # A known word has such parts mostly by chance, or as a prefix.
    if not (split or word in shares):
        heads = (word[start:] for start in range(MIN_PART, len(word) - MIN_LONE_HEAD + 1))
        split = tuple(filter(shares.__contains__, heads))[:1]
    if split and geometric_mean(map(shares.__getitem__, split)) > shares.get(word, 0):
        for part in split:
            yield from (part, *_parts(part))


@lru_cache(maxsize=1 << 12)
def _split(word: str) -> tuple[str, ...]:
    """Into two or more known words, or none."""
    shares, beginnings = _shares(), _beginnings()
    splits = [
        (first, *others)
        for cut in range(MIN_PART, len(word) - MIN_PART + 1)
        if (first := beginnings.get(word[:cut]))
        and (others := (word[cut:],) if word[cut:] in shares else _split(word[cut:]))
    ]
    return max(splits, key=lambda parts: prod(map(shares.__getitem__, parts)), default=())


@cache
def _beginnings() -> Mapping[str, str]:
    """The commonest word for each way in which a compound begins: with a joint, or without the word's last "e"."""
    words = sorted(_listed(), key=_listed().__getitem__)
    cut_short = {word[:-1]: word for word in words if word[MIN_PART + 1 :].endswith("e")}
    return cut_short | {word + joint: word for word in words for joint in _JOINTS}


@cache
def _shares() -> Mapping[str, float]:
    """The words that can be parts. The list lacks most inflected forms of its rarer words."""
    inflected = {
        word + ending: share * INFLECTED_SHARE
        for word, share in _listed().items()
        for ending in (_ENDINGS if len(word) > MIN_PART else ())
    }
    return {**inflected, **_listed()}


@cache
def _listed() -> Mapping[str, float]:
    from wordfreq import get_frequency_dict  # Only indexing needs it.

    return {
        word: share
        for word, share in get_frequency_dict("de", "small").items()
        if share <= MAX_SHARE and (len(word) > MIN_PART or (len(word) == MIN_PART and share >= MIN_SHORT_SHARE))
    }
