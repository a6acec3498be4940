"""Grammar files that load, and still do not do what they say."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from getess.knowledge.compile import Compiled
from getess.knowledge.domains import is_shipped
from getess.knowledge.findings import Finding, Position, guess
from getess.knowledge.grammar import REFERENCE, Grammar, Grammars, Rule
from getess.knowledge.grammar_files import locate, read_grammar_file

MIN_HINTED_SHARE = 0.7
"""A hint that matches this much of a word list is one for that list."""

_NEEDED: Mapping[str, list[tuple[str, ...]]] = {
    "decimal": [("whole", "fraction")],
    "email": [("user",), ("host",)],
    "money": [("amount", "low", "high", "free")],
    "person": [("name",)],
    "time": [("hour",)],
    "vat_id": [("number",)],
}
"""The types that give nothing without one field of each group."""
_TABLE = re.compile(rb"^\[(?:grammars|words|patterns)\b", re.MULTILINE)

_Contents = Mapping[Path, Mapping[str, Any]]


def idle_grammars(compiled: Compiled) -> Iterator[Finding]:
    contents = {path: read_grammar_file(path) for domain in compiled.domains for path in domain.grammars}
    yield from _unloaded_files(compiled)
    yield from _unknown_extensions(contents)
    yield from _hidden_words(contents, compiled.grammars)
    refused = {finding.position for finding in compiled.mistakes}
    for name, parts in compiled.grammars.definitions.items():
        grammar = compiled.grammars[name]
        files = [path for path, table in parts for _ in table.get("rules", {})]
        for path, rule in zip(files, grammar.rules, strict=True):
            if not is_shipped(path) and (fault := _lacking_field(rule, grammar)):
                position = locate(path, "grammars", *rule.name.split("."))
                yield from [Finding("pattern", position, *fault, "warning")] * (position not in refused)


def _unloaded_files(compiled: Compiled) -> Iterator[Finding]:
    for folder in {path.parent for domain in compiled.domains for path in domain.ontologies[:1]}:
        for path in (path for path in folder.glob("[!.]*.toml") if path.is_file()):
            if _TABLE.search(path.read_bytes()):
                remedy = "Move it into the folder grammars/, and name the domain's folder."
                yield Finding("ignored", Position(path), "This grammar file is not loaded.", remedy, "warning")


def _unknown_extensions(contents: _Contents) -> Iterator[Finding]:
    shipped = (content for path, content in contents.items() if is_shipped(path))
    names = {name for one in shipped for part in ("words", "patterns", "grammars") for name in one.get(part, ())}
    for path, content in contents.items():
        for name in (name for name in content.get("extends", ()) if name not in names):
            message = f'extends names "{name}", which none of the loaded domains ships.'
            remedy = guess(name, names, "Import the built-in domain that has it, or take it out.")
            yield Finding("unknown", locate(path, "extends", name), message, remedy, "warning")


def _hidden_words(contents: _Contents, grammars: Grammars) -> Iterator[Finding]:
    """Words that are added to a shipped list, and that a grammar skips because its hint spells that list out."""
    patterns = {name: text for content in contents.values() for name, text in content.get("patterns", {}).items()}
    shipped = Grammars((path, {"words": one.get("words", {})}) for path, one in contents.items() if is_shipped(path))
    for path in (path for path in contents if not is_shipped(path)):
        own = Grammars([(path, {"words": contents[path].get("words", {})})])
        for listed in contents[path].get("words", ()):
            known, added = shipped.meanings(listed), own.meanings(listed).keys() & grammars.meanings(listed).keys()
            for grammar in grammars.by_name.values() if known else ():
                hidden = sorted(word for word in added if not _is_hinted(word, grammar))
                is_for_them = sum(_is_hinted(word, grammar) for word in known) >= MIN_HINTED_SHARE * len(known)
                if hidden and is_for_them and listed in _references(grammar.name, grammars, patterns):
                    message = f'The grammar {grammar.name} never sees "{hidden[0]}", which its hint does not match.'
                    remedy = f"Add [grammars.{grammar.name}] with a hint for your words, and name it in extends."
                    yield Finding("pattern", locate(path, "words", listed), message, remedy, "warning")


def _is_hinted(word: str, grammar: Grammar) -> bool:
    return not grammar.hints or any(hint.pattern.search(word) for hint in grammar.hints)


def _references(name: str, grammars: Grammars, patterns: Mapping[str, str]) -> list[str]:
    """The patterns and word lists that a grammar's rules use, at any depth."""
    rules = str([table.get("rules") for _, table in grammars.definitions[name]])
    found = [target for _, target in REFERENCE.findall(rules)]
    for one in found:
        found += {target for _, target in REFERENCE.findall(patterns.get(one, ""))}.difference(found)
    return found


def _lacking_field(rule: Rule, grammar: Grammar) -> tuple[str, str] | None:
    fields = {*(group.rpartition("_")[0] for group in rule.pattern.groupindex), *rule.constants}
    name = grammar.name.rstrip("_") + rule.name.removeprefix(grammar.name)
    lacking = (group for group in _NEEDED.get(grammar.type, ()) if fields.isdisjoint(group))
    if rule.weight and (needed := next(lacking, None)):
        message = f'The rule {name} gives no value: the type "{grammar.type}" reads the field "{needed[0]}".'
        return message, f"Capture it as (?P<{needed[0]}> ... )."
    given = fields | {"number"} if grammar.type == "code" else fields
    for field in re.findall(r"\{(\w+)\}", str(rule.constants.get("format", ""))):
        if field not in given:
            message = f'The format of the rule {name} has the field "{field}", which the rule does not capture.'
            return message, f"Capture it as (?P<{field}> ... ), or take it out."
    return None
