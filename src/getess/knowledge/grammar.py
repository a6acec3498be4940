"""Grammar files: word lists, patterns composed by name, and rules that find values."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from ahocorasick_rs import BytesAhoCorasick

from getess.frozen import frozen
from getess.knowledge.domains import GRAMMAR_FOLDER
from getess.knowledge.findings import Finding, guess
from getess.knowledge.grammar_files import locate
from getess.knowledge.spelling import searchable

MAX_REMEMBERED, MAX_REMEMBERED_LENGTH = 1000, 300
"""Short lines repeat, on a page and over the pages of a site."""
MIN_QUICK_BRANCHES = 5
"""Among fewer branches, `_in_any_case` saves less than it costs to compile."""

_OTHER_CASES = {"i": "İı", "s": "ſ"}
REFERENCE = re.compile(r"\{(?:([a-z_]+):)?([a-z_]+)\}")
_GROUP = re.compile(r"\(\?P<(\w+)>")
_LANGUAGE_FOLDER = re.compile(r"[a-z]{2}")


@frozen
class Found:
    start: int
    end: int
    text: str
    rule: str
    weight: float
    fields: Mapping[str, str]


@dataclass(slots=True, eq=False)
class Rule:
    name: str
    source: str
    weight: float
    constants: Mapping[str, str]
    meanings: Mapping[str, Mapping[str, str]]
    """For a group that captures a table of words: what each spelling stands for."""
    hints: tuple[Rule, ...] = ()
    """Cheap patterns, of which every line with a match has one."""
    search: Callable[[str, int], re.Match[str] | None] = field(init=False, repr=False)
    """That of its pattern, which is compiled at the first call: most pages need few of the rules."""
    _groups: list[tuple[int, str, Mapping[str, str] | None]] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.search = self._first_search

    @property
    def pattern(self) -> re.Pattern[str]:
        return _compiled(self.source)

    def _first_search(self, text: str, start: int) -> re.Match[str] | None:
        groups = self.pattern.groupindex.items()
        self._groups = [(number, group.rpartition("_")[0], self.meanings.get(group)) for group, number in groups]
        self.search = self.pattern.search
        return self.search(text, start)

    def all_from(self, match: re.Match[str] | None) -> list[Found]:
        """For what `search` gave, and for the matches after it."""
        found = []
        while match:
            fields, (start, end), text = {**self.constants}, match.span(), match.string
            for group, name, meanings in self._groups:
                if (captured := match[group]) is not None:
                    fields[name] = (
                        (meanings.get(captured.lower()) or _meaning(captured, meanings)) if meanings else captured
                    )
                    if name == "value":
                        start, end = match.span(group)
            found.append(Found(start, end, text[start:end], self.name, self.weight, fields))
            end = match.end()
            match = self.search(text, end) if end < len(text) else None
            if match and match.end() == end:  # An empty match must not be found for ever.
                match = next((later for later in match.re.finditer(text, end) if later.end() > end), None)
        return found


def _meaning(word: str, meanings: Mapping[str, str]) -> str:
    """`re` takes more letters for one than `lower` does, such as "i", "ı" and "İ"."""
    alike = (one for one in meanings if len(one) == len(word) and re.fullmatch(re.escape(one), word, re.IGNORECASE))
    return meanings.get(next(alike, word), word)


@dataclass(frozen=True, slots=True, eq=False)
class Grammar:
    name: str
    type: str
    hints: tuple[Rule, ...]
    """Cheap patterns, of which every line with a value has one. Joined into one, `re` could not skip ahead in them."""
    keywords: BytesAhoCorasick | None
    digits: int
    """Without a label, a value is sought only in lines with one of the keywords or with so many digits."""
    rules: tuple[Rule, ...]
    matches: Mapping[str, str]
    rejects: tuple[str, ...]
    _remembered: dict[object, Sequence[Found]] = field(default_factory=dict, init=False, repr=False)

    def find(self, text: str, least: float = 0) -> Sequence[Found]:
        """In order of position. Where two overlap, the earlier rule wins.

        A rule of weight 0, or of less than `least`, only blocks.
        """
        key = (text, least) if least else text
        if (found := self._remembered.get(key)) is not None:
            return found
        for hint in self.hints:
            if hint.search(text, 0):
                break
        else:
            if self.hints:
                return ()
        found = self._find(text, least)
        if len(text) <= MAX_REMEMBERED_LENGTH:
            if len(self._remembered) >= MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = found
        return found

    def _find(self, text: str, least: float) -> Sequence[Found]:
        by_rule: list[list[Found]] = []
        for rule in reversed(self.rules):  # A rule that only blocks need not run until a later one has a match.
            if by_rule or 0 != rule.weight >= least:
                for hint in rule.hints:
                    if hint.search(text, 0):
                        break
                else:
                    if rule.hints:
                        continue
                if first := rule.search(text, 0):
                    by_rule.append(rule.all_from(first))
        if not by_rule:
            return ()
        if len(by_rule) == 1 and len(by_rule[0]) == 1:
            return by_rule[0]
        taken, found = bytearray(len(text)), []
        for matches in reversed(by_rule):
            for match in matches:
                if taken.find(1, match.start, match.end) < 0:
                    taken[match.start : match.end] = b"\1" * (match.end - match.start)
                    if 0 != match.weight >= least:
                        found.append(match)
        return sorted(found, key=_start)


_start = attrgetter("start")


class Grammars:
    """The grammar files of all domains. Word lists and grammars of one name add up."""

    def __init__(self, files: Iterable[tuple[Path, Mapping[str, Any]]]) -> None:
        self._words: dict[str, dict[str | None, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        self._tables: set[str] = set()
        self._patterns: dict[str, str] = {}
        self._sets: dict[tuple[str, str | None], frozenset[str]] = {}
        self._meanings: dict[tuple[str, str | None], dict[str, str]] = {}
        self.mistakes: list[Finding] = []
        """A rule with a mistake matches nothing."""
        definitions: dict[str, list[tuple[Path, dict[str, Any]]]] = defaultdict(list)
        for path, content in files:
            self._add_words(content.get("words", {}), path)
            self._patterns |= content.get("patterns", {})
            for name, definition in content.get("grammars", {}).items():
                definitions[name].append((path, definition))
        self.definitions: Mapping[str, list[tuple[Path, dict[str, Any]]]] = definitions
        """For each grammar, its tables in the files that have one."""
        self.by_name = {name: self._grammar(name, parts) for name, parts in definitions.items()}

    def __getitem__(self, name: str) -> Grammar:
        return self.by_name[name]

    def meanings(self, name: str, language: str | None = None) -> Mapping[str, str]:
        """A word list's spellings, each with what it stands for; of all languages where none is given."""
        if (name, language) not in self._meanings:
            lists = (words for key, words in self._words.get(name, {}).items() if language in (None, key))
            self._meanings[name, language] = {word: meaning for words in lists for word, meaning in words.items()}
        return self._meanings[name, language]

    def words(self, name: str, language: str | None = None) -> frozenset[str]:
        """A word list in lower case."""
        if (name, language) not in self._sets:
            self._sets[name, language] = frozenset(word.lower() for word in self.meanings(name, language))
        return self._sets[name, language]

    def languages(self, name: str) -> list[str]:
        return sorted(language for language in self._words.get(name, {}) if language)

    def _add_words(self, lists: Mapping[str, Any], path: Path) -> None:
        language = path.parent.name if _LANGUAGE_FOLDER.fullmatch(path.parent.name) else None
        for name, content in lists.items():
            if isinstance(content, dict):
                self._tables.add(name)
            for meaning, listed in content.items() if isinstance(content, dict) else [(None, content)]:
                for word in listed.split(",") if isinstance(listed, str) else listed:
                    if word := " ".join(word.split()):
                        self._words[name][language][word] = meaning or word

    def _grammar(self, name: str, parts: list[tuple[Path, dict[str, Any]]]) -> Grammar:
        keywords = [form for _, part in parts for word in part.get("keywords", ()) for form in _keyword_forms(word)]
        return Grammar(
            name=name,
            type=next((part["type"] for _, part in parts if "type" in part), "text"),
            hints=tuple(hint for path, part in parts for hint in self._hints(name, part, path)),
            keywords=BytesAhoCorasick([form.encode() for form in keywords]) if keywords else None,
            digits=min((part["digits"] for _, part in parts if "digits" in part), default=0),
            rules=tuple(
                self._rule(f"{name}.{rule}", definition, path)
                for path, part in parts
                for rule, definition in part.get("rules", {}).items()
            ),
            matches={text: value for _, part in parts for text, value in part.get("matches", {}).items()},
            rejects=tuple(text for _, part in parts for text in part.get("rejects", ())),
        )

    def _hints(self, name: str, settings: Mapping[str, Any], path: Path) -> tuple[Rule, ...]:
        given = settings.get("hint", [])
        return tuple(self._rule(f"{name}.hint", hint, path) for hint in ([given] if isinstance(given, str) else given))

    def _rule(self, name: str, definition: str | dict[str, Any], path: Path) -> Rule:
        settings: dict[str, Any] = {"pattern": definition} if isinstance(definition, str) else definition
        meanings: dict[str, Mapping[str, str]] = {}
        groups = count()

        def refuse(message: str, remedy: str) -> str:
            self.mistakes.append(Finding("pattern", locate(path, "grammars", *name.split(".")), message, remedy))
            return "(?!)"

        def expand(pattern: str, within: tuple[str, ...]) -> str:
            def replace(reference: re.Match[str]) -> str:
                field, target = reference.groups()
                group = f"{field}_{next(groups)}"
                if target in within:
                    return refuse(f'the pattern "{target}" refers to itself.', "Repeat a part with + or {1,9} instead.")
                if target in self._patterns:
                    body = expand(self._patterns[target], (*within, target))
                elif target in self._words:
                    body = f"(?i:{_any_of(self.words(target))})"
                    if field and target in self._tables:
                        meanings[group] = {word.lower(): meaning for word, meaning in self.meanings(target).items()}
                else:
                    remedy = guess(target, [*self._patterns, *self._words], "Define it under [words] or [patterns].")
                    return refuse(f'{name} uses "{target}", which does not exist.', remedy)
                return f"(?P<{group}>{body})" if field else f"(?:{body})"

            # A field may be captured in several places, but the names of groups must differ.
            return REFERENCE.sub(replace, _GROUP.sub(lambda name: f"(?P<{name[1]}_{next(groups)}>", pattern))

        source = expand(settings.get("pattern", ""), ())
        hints = self._hints(name, settings, path)
        if not path.is_relative_to(GRAMMAR_FOLDER):  # Built-in rules are tested, and compiled only when needed.
            try:
                _compiled(source)
            except (re.error, OverflowError) as error:
                cause = error.msg if isinstance(error, re.error) else error
                remedy = r"Write a space as \s, and put a backslash before a # or bracket that is meant as such."
                source = refuse(f'the rule "{name}" is no valid pattern: {cause}.', remedy)
        return Rule(name, source, settings.get("weight", 1.0), settings.get("set", {}), meanings, hints)


def _keyword_forms(word: str) -> list[str]:
    """A space at its end stands for anything that ends a word."""
    folded = searchable(word)
    return [folded[:-1] + end for end in ' \n.,;:)|"“'] if folded.endswith(" ") else [folded]


@lru_cache(maxsize=2048)
def _compiled(source: str) -> re.Pattern[str]:
    """Most rules are the same when the domains are loaded again, as after each new label."""
    return re.compile(source, re.VERBOSE)


@lru_cache(maxsize=1024)
def _any_of(words: frozenset[str]) -> str:
    return _alternation(sorted(words))


def _alternation(words: list[str]) -> str:
    """A pattern for sorted words that shares their beginnings, and prefers the longest."""
    groups = {first: [word[1:] for word in group] for first, group in groupby(filter(None, words), key=lambda w: w[0])}
    branches = []
    for first, rests in groups.items():
        head = _in_any_case(first) if len(groups) >= MIN_QUICK_BRANCHES else re.escape(first)
        branches.append(head + (re.escape(rests[0]) if len(rests) == 1 else f"(?:{_alternation(rests)})"))
    return "|".join(branches + [""] * ("" in words)) if words else "(?!)"


def _in_any_case(letter: str) -> str:
    """`re` passes over a branch by its first character only where it need not fold that character's case."""
    cases = {letter, letter.upper(), *_OTHER_CASES.get(letter, "")}
    return f"(?-i:[{re.escape(''.join(sorted(cases)))}])" if len(letter.upper()) == 1 else re.escape(letter)
