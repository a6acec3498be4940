"""Patterns whose time grows faster than the line: each is tried on long lines that nearly match."""

import multiprocessing
import re
from collections.abc import Iterator
from multiprocessing.pool import Pool
from pathlib import Path

from getess.knowledge.domains import is_shipped
from getess.knowledge.findings import Finding
from getess.knowledge.grammar import Grammar, Grammars, Rule
from getess.knowledge.grammar_files import locate
from getess.workbench.check.pumps import pumps
from getess.workbench.check.timing import LONG, SHORT, Probe, worst_probe

PATIENCE = 10.0
"""Seconds, after which a pattern is taken to hang."""
NOTICEABLE = 0.015
"""Seconds on the long line. The cheapest quadratic pattern takes about 0.04."""
MAX_GROWTH = 2.25 * LONG / SHORT
"""Between that of a linear pattern and that of a quadratic one."""
MAX_LEADS, MAX_OWN_UNITS = 6, 12

_UNITS = ("a", "A", "1", " ", "a ", "1 ", "Aa ", "1.", "1,", "a,", "a-", "a.")
_SYNTAX = re.compile(r"\\[A-Za-z]|\(\?(?:P<\w+>|[a-z-]*:)|\{[\d,]*\}")
_REMEDY = r"Bound its repeats, as in \d{1,9}; begin it with \b; and repeat no group that itself ends in a repeat."


def slow_patterns(grammars: Grammars, *, only_own: bool) -> list[tuple[str, Finding]]:
    """Each with the name of its grammar."""
    found, pool = [], None
    try:
        for grammar, rule, keys, path in _rules(grammars, only_own=only_own):
            pool = pool or _started()
            name = rule.name.replace(grammar.name, grammar.name.rstrip("_"), 1)
            try:
                task = pool.apply_async(worst_probe, (rule.source, probes(grammar, rule)))
                (lead, unit, _), short, long = task.get(PATIENCE)
            except multiprocessing.TimeoutError:
                pool.terminate()
                pool = None
                message = f"The pattern {name} is too slow: it hangs on a long line."
                found.append((grammar.name, Finding("slow", locate(path, *keys), message, _REMEDY)))
                continue
            if long > NOTICEABLE and long > MAX_GROWTH * short:
                message = (
                    f'The pattern {name} is slow: {long:.2f} s for {LONG:,} characters like "{lead}{unit * 3}...", '
                    f"and its time grows faster than the line."
                )
                found.append((grammar.name, Finding("slow", locate(path, *keys), message, _REMEDY, "warning")))
    finally:
        if pool:
            pool.terminate()
    return found


def _started() -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(1)
    pool.apply(worst_probe, ("a", [("", "a", "")]))  # The start of the process is not the first pattern's time.
    return pool


def _rules(grammars: Grammars, *, only_own: bool) -> Iterator[tuple[Grammar, Rule, tuple[str, ...], Path]]:
    for name, parts in grammars.definitions.items():
        grammar = grammars[name]
        given = [(path, key) for path, table in parts for key in table.get("rules", {})]
        for (path, key), rule in zip(given, grammar.rules, strict=True):
            if not (only_own and is_shipped(path)):
                yield from ((grammar, one, ("grammars", name, key), path) for one in (rule, *rule.hints))
        if not (only_own and is_shipped(parts[-1][0])):
            yield from ((grammar, hint, ("grammars", name, "hint"), parts[-1][0]) for hint in grammar.hints)


def probes(grammar: Grammar, rule: Rule) -> list[Probe]:
    """Repeats of common characters and of the pattern's own, also after the words that it or an example begins with."""
    literals = re.findall(r"[^\W_]+", _SYNTAX.sub(" ", rule.source))
    examples = [text for text in grammar.matches if text][:2]
    units = dict.fromkeys((*_UNITS, *literals[:MAX_OWN_UNITS], *(text[:-1] or text for text in examples)))
    beginnings = (text[: gap.end()] for text in examples for gap in re.finditer(r"\W+", text))
    spoken = (word + gap for word in literals[:1] for gap in ("", " ", ": "))
    leads = list(dict.fromkeys((*spoken, *beginnings)))[:MAX_LEADS]
    common = [(lead, unit, "\0") for lead in ("", *leads) for unit in units]
    return list(dict.fromkeys((*common, *pumps(rule.source, re.VERBOSE))))
