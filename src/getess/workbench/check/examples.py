"""Run the examples that stand beside each grammar."""

from collections.abc import Collection, Iterator

from getess.knowledge.findings import Finding
from getess.knowledge.grammar import Grammar, Grammars
from getess.knowledge.grammar_files import locate
from getess.knowledge.plugins import PluginError
from getess.language.values.scan import find_values
from getess.language.values.value import Scope

REGION = "DE"


def failing_examples(grammars: Grammars, skipped: Collection[str]) -> Iterator[Finding]:
    for name, parts in grammars.definitions.items():
        for path, table in parts if name not in skipped else ():
            examples = [(text, [_spelled(value)]) for text, value in table.get("matches", {}).items()]
            for text, expected in (*examples, *((str(text), list[str]()) for text in table.get("rejects", ()))):
                if fault := _fault(grammars[name], text, expected, grammars):
                    yield Finding("example", locate(path, "grammars", name, text), *fault)


def _fault(grammar: Grammar, text: str, expected: list[str], grammars: Grammars) -> tuple[str, str] | None:
    name = grammar.name.rstrip("_")
    try:
        found = [_spelled(value.parsed.value) for value in find_values(grammar, text, Scope(grammars, REGION))]
    except PluginError as error:
        return f'The grammar {name} fails on "{text}".', str(error)
    except KeyError as error:
        return (
            f'A rule of {name} lacks the field {error} for "{text}".',
            f'The type "{grammar.type}" reads it: capture it.',
        )
    if found == expected:
        return None
    if not expected:
        return f'The grammar {name} must reject "{text}", but gives {_listed(found)}.', "Narrow the rule that matches."
    unhinted = not found and any(rule.pattern.search(text) for rule in grammar.rules if rule.weight)
    remedy = (
        "A rule matches: look at the hint, and at what the type accepts."
        if unhinted
        else "Correct the rule or the example."
    )
    return f'The grammar {name} must give "{expected[0]}" for "{text}", but gives {_listed(found)}.', remedy


def _spelled(value: object) -> str:
    """A flag may be written as TOML's true or as text."""
    return str(value).lower() if str(value) in ("True", "False") else str(value)


def _listed(values: list[str]) -> str:
    return " and ".join(f'"{value}"' for value in values) or "nothing"
