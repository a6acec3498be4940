"""Read a grammar file, and make sure that it has the shape of one."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from getess.knowledge.findings import Finding, Mistakes, Position
from getess.knowledge.plugins import VALUE_TYPES as PLUGIN_TYPES
from getess.knowledge.plugins import PluginError, is_a_plugins, load_plugin

VALUE_TYPES = frozenset(
    "address code date decimal email flag iban integer money opening_hours person phone text time vat_id".split()
)

_FILE = {"extends": list, "words": dict, "patterns": dict, "grammars": dict}
_GRAMMAR: dict[str, type | tuple[type, ...]] = {
    "type": str,
    "hint": (str, list),
    "keywords": list,
    "digits": int,
    "rules": dict,
    "matches": dict,
    "rejects": list,
}
_RULE: dict[str, type | tuple[type, ...]] = {"pattern": str, "weight": (int, float), "set": dict, "hint": (str, list)}
_KINDS: dict[object, str] = {
    str: "a string",
    dict: "a table",
    list: "an array",
    int: "a whole number",
    (int, float): "a number",
    (str, list): "a pattern or an array of patterns",
}


_Fault: TypeAlias = tuple[tuple[str, ...], str, str]
"""The keys that lead to it, what is wrong, and the remedy."""


def read_grammar_file(path: Path) -> dict[str, Any]:
    """Raises Mistakes."""
    try:
        content = tomllib.loads(_text(path))
    except (OSError, UnicodeDecodeError) as error:
        message = f"this cannot be read as UTF-8: {error}."
        raise Mistakes(Finding("syntax", Position(path), message, "Save the file in that encoding.")) from error
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        position = Position(path, int(line[1]) if line else None)
        remedy = _remedy(_text(path).split("\n")[position.line - 1] if position.line else "")
        raise Mistakes(Finding("syntax", position, f"this is not valid TOML: {error}.", remedy)) from error
    except (RecursionError, ValueError) as error:
        message = "this has brackets that are nested too deeply, or a number that is too long."
        raise Mistakes(Finding("syntax", Position(path), message, "Simplify it.")) from error
    if faults := [Finding("syntax", locate(path, *keys), what, remedy) for keys, what, remedy in _faults(content)]:
        raise Mistakes(*faults)
    for grammar in content.get("grammars", {}).values():
        _spell_out_numbers(grammar)
    return content


def _text(path: Path) -> str:
    """With accents composed, as they are in a page's text."""
    return normalize("NFC", path.read_text("utf-8-sig"))


def _remedy(line: str) -> str:
    if line.startswith("```"):
        return "Delete the lines with ```, which belong to the page that this was copied from."
    if "\xa0" in line:
        return "The line has a no-break space: type a plain one in its place."
    return "Text needs quotation marks, and a pattern single ones."


def _spell_out_numbers(grammar: dict[str, Any]) -> None:
    """The types read their fields as captured text, so `scale = 3` has to be `scale = "3"`."""
    for rule in grammar.get("rules", {}).values():
        for field, value in rule.get("set", {}).items() if isinstance(rule, dict) else ():
            if field in ("format", "value") or grammar.get("type", "text") in VALUE_TYPES - {"text"}:
                rule["set"][field] = str(value)


def locate(path: Path, *keys: str) -> Position:
    """The line on which the last of some nested keys stands, or else the last that is found. TOML keeps no places."""
    text, start = re.sub(r"(?m)^[ \t]*#.*", "", _text(path)), None
    for key in keys:
        # A name may have been made unique by underscores at its end.
        if found := re.compile(rf"""(?<![\w{{:]){re.escape(key.rstrip("_"))}_*(?=["']|\s*[=.\]])""").search(
            text, start or 0
        ):
            start = found.start()
    return Position(path, None if start is None else text.count("\n", 0, start) + 1)


def _faults(content: dict[str, Any]) -> Iterator[_Fault]:
    if faults := list(_keys((), content, _FILE)):
        yield from faults
        return
    if not _is_list(content.get("extends", [])):
        yield ("extends",), "extends must be an array of names.", 'Write it like ["venue"].'
    for name, words in content.get("words", {}).items():
        if not all(map(_is_list, words.values() if isinstance(words, dict) else [words])):
            remedy = "Write words with commas between them, an array of words, or a table of such lists."
            yield ("words", name), f"words.{name} is no word list.", remedy
    for name, pattern in content.get("patterns", {}).items():
        if not isinstance(pattern, str):
            yield ("patterns", name), f"patterns.{name} must be a string.", "Put it in single quotation marks."
    for name, grammar in content.get("grammars", {}).items():
        yield from list(_keys(("grammars", name), grammar, _GRAMMAR)) or _of_grammar(("grammars", name), grammar)


def _of_grammar(keys: tuple[str, ...], grammar: dict[str, Any]) -> Iterator[_Fault]:
    where, kind = ".".join(keys), grammar.get("type", "text")
    if is_a_plugins(kind):
        try:
            load_plugin(PLUGIN_TYPES, kind)
        except PluginError as error:
            yield (*keys, "type"), f"{where} has a type that cannot be used.", str(error)
    elif kind not in VALUE_TYPES:
        yield (*keys, "type"), f'{where} has the type "{kind}".', f"The types are: {', '.join(sorted(VALUE_TYPES))}."
    if not _is_list(keywords := grammar.get("keywords", [])) or "" in keywords:
        yield (*keys, "keywords"), f"{where}.keywords must be an array of words.", 'Write it like ["euro", "€"].'
    for rule, definition in grammar.get("rules", {}).items():
        settings: Any = {"pattern": definition} if isinstance(definition, str) else definition
        if faults := list(_keys((*keys, "rules", rule), settings, _RULE)):
            yield from faults
        elif not settings.get("pattern"):
            yield (*keys, "rules", rule), f"the rule {keys[-1]}.{rule} has no pattern.", "Give it one, or delete it."
        elif not 0 <= settings.get("weight", 1) <= 1:
            what = f"the rule {keys[-1]}.{rule} has the weight {settings['weight']}."
            yield (*keys, "rules", rule, "weight"), what, "It must be from 0 to 1."
        elif any(isinstance(value, list | dict) for value in settings.get("set", {}).values()):
            what = f"the rule {keys[-1]}.{rule} sets a field to an array or a table."
            yield (*keys, "rules", rule, "set"), what, 'Give each field one value, as in set = { unit = "m" }.'


def _keys(keys: tuple[str, ...], table: object, valid: Mapping[str, type | tuple[type, ...]]) -> Iterator[_Fault]:
    where, choices = ".".join(keys) or "the file", f"The keys are: {', '.join(valid)}."
    if not isinstance(table, dict):
        yield keys, f"{where} must be a table.", choices
        return
    for key, value in table.items():
        if key not in valid:
            yield (*keys, key), f'{where} has the key "{key}".', choices
        elif not isinstance(value, valid[key]) or (key == "hint" and not _is_list(value)):
            yield (*keys, key), f'"{key}" in {where} has a wrong value.', f"It must be {_KINDS[valid[key]]}."


def _is_list(words: object) -> bool:
    return isinstance(words, str) or (isinstance(words, list) and all(isinstance(word, str) for word in words))
