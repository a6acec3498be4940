"""CPU time on a long line, beside that on a line of a tenth of its length. Linear growth is a ratio of 10.

python benchmarks/patterns.py [grammars] [source] [pages]

grammars  every rule and hint of the shipped grammars, on lines derived from its own repeats and its examples
source    every regular expression in src/ likewise, called as the code calls it
pages     from bytes to abstracts, for pages with one long line of dates, prices, labels and so on
"""

import argparse
import ast
import importlib
import platform
import re
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import count, product
from pathlib import Path

import getess
from getess.abstracts.pipeline import extract_site
from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.workbench.check.pumps import pumps
from getess.workbench.check.speed import probes
from getess.workbench.check.timing import Probe, finalists, seconds

GROWTH, MAX_RATIO = 10, 25
PATTERN_LINE = 20_000
PATTERN_PATIENCE, PAGE_PATIENCE = 5, 60
NOTICEABLE = 0.002
"""Seconds. A ratio of shorter times is noise."""
SHOWN = 5
SOURCE = Path(getess.__file__).parent
CALLS = ("match", "fullmatch", "search", "findall", "finditer", "split", "sub", "subn")
WORDS = ["".join(letters).title() for letters in product(("ba", "do", "fi", "gu", "ka", "lo", "mi", "ru"), repeat=5)]

# {n} counts up, {w} is a new word each time, and {d} a new day.
LINES = {
    "digits": "1",
    "numbers": "{n} ",
    "letters": "a",
    "capitalised words": "{w} ",
    "commas": ",",
    "spaces": "&nbsp; ",
    "dots": ". ",
    "dashes": "-",
    "punctuation": "() / ",
    "short words": "ab ",
    "brackets": "({w} ",
    "quotes": '"{w}" ',
    "accents": "\u0308\u0323",
    "list of names": "{w} {w}, ",
    "sentences": "Wir haben eine Sauna in {w}. ",
    "concepts": "Sauna, Balkon und ",
    "negations": "kein WLAN ",
    "phrases": "Zimmer mit Balkon ",
    "labels": "Telefon: Fax: ",
    "labels and values": "Tel. 030 2312{n} ",
    "phone numbers": "030 2312{n}, ",
    "extensions": "030 23125-{n} / -{n} ",
    "e-mail addresses": "{w}@seeblick.example ",
    "people": "Geschäftsführer: Dr. Anna {w}, ",
    "list of people": "Anna {w} und ",
    "legal names": "{w} GmbH ",
    "register numbers": "Amtsgericht {w} HRB {n} ",
    "third parties": "Webdesign: {w} ",
    "streets": "{w}straße 12 ",
    "towns": "12345 {w} ",
    "addresses": "Hotel {w}, {w}weg 12, 12345 {w} | ",
    "dates": "{d} ",
    "days": "1., 2., ",
    "weekdays": "Mo, ",
    "times": "20:00 Uhr ",
    "opening hours": "Mo-Fr 9-17 Uhr, ",
    "events": "{d} 20 Uhr Konzert {w}, 12 € | ",
    "acts": "{w} + ",
    "states": "abgesagt ",
    "prices": "{n} € ",
    "rates": "Doppelzimmer {n} € pro Nacht, ",
    "links": '<a href="/{n}">{w}</a> ',
    "mail links": '<a href="mailto:{w}@seeblick.example">Post</a> ',
    "boxes": '<span class="a">{w}</span><b>{n}</b><i class="fa fa-phone"></i>',
}
PAGE = """<title>Hotel Seeblick</title><h1>Hotel Seeblick</h1><p>Uferweg 3<br>10115 Berlin</p>
<h2>Impressum, Preise und Programm</h2><p>Doppelzimmer 80 €</p><p>Fr 06.03.2026 Konzert {}</p>"""


@dataclass(frozen=True)
class Timing:
    name: str
    short: float
    long: float

    @property
    def ratio(self) -> float:
        return self.long / max(self.short, NOTICEABLE / GROWTH)


def steady(name: str, measure: Callable[[int], float], length: int) -> Timing:
    """What looks too slow is measured again, for the first time may have loaded or compiled something."""
    timing = Timing(name, measure(length // GROWTH), measure(length))
    if timing.ratio > MAX_RATIO and timing.long < 1:
        return Timing(name, min(timing.short, measure(length // GROWTH)), min(timing.long, measure(length)))
    return timing


def worst(name: str, search: Callable[[str], object], candidates: Sequence[Probe]) -> Iterator[Timing]:
    timings = [Timing(name, 0, 0)]
    try:
        with patience(PATTERN_PATIENCE):
            for probe in reversed(finalists(search, candidates)):
                timings.append(steady(f"{name} on {probe}", partial(seconds, search, probe), PATTERN_LINE))
                if timings[-1].ratio > MAX_RATIO:
                    break
    except TimeoutError:
        timings.append(Timing(f"{name}: given up", 0, PATTERN_PATIENCE))
    yield max(timings, key=lambda timing: timing.ratio)


@contextmanager
def patience(cpu_seconds: float) -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def grammars(_: argparse.Namespace) -> Iterator[Timing]:
    for grammar in load_knowledge().grammars.by_name.values():
        for rule in (*grammar.rules, *grammar.hints, *(hint for one in grammar.rules for hint in one.hints)):
            yield from worst(rule.name, rule.pattern.findall, probes(grammar, rule))


def source(_: argparse.Namespace) -> Iterator[Timing]:
    for (pattern, call), name in expressions().items():
        is_text = isinstance(pattern.pattern, str)
        method = getattr(pattern, call if call in ("match", "fullmatch", "search") else "findall")
        search = method if is_text else lambda line, method=method: method(line.encode("latin-1"))
        text = pattern.pattern if is_text else pattern.pattern.decode("latin-1")
        yield from worst(f"{name}.{call}", search, pumps(text, pattern.flags))


def expressions() -> dict[tuple[re.Pattern, str], str]:
    """Those that a module holds, and those that stand in a call of `re` and need no local variable."""
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        text, place = path.read_text("utf-8"), path.relative_to(SOURCE)
        if "import re\n" not in text:
            continue
        names = vars(importlib.import_module(".".join(("getess", *place.with_suffix("").parts))))
        used = defaultdict(set)
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.attr in CALLS:
                used[node.value.id].add(node.attr)
            elif call := _call_of_re(node, names):
                found[call] = f"{place}:{node.lineno} re"
        for name, value in names.items():
            members = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            for pattern in (member for member in members if isinstance(member, re.Pattern)):
                found |= {(pattern, call): f"{place} {name}" for call in used[name] or used["pattern"] or ["search"]}
    return found


def _call_of_re(node: ast.AST, names: dict[str, object]) -> tuple[re.Pattern, str] | None:
    match node:
        case ast.Call(ast.Attribute(ast.Name("re"), call), [pattern, *_]) if call in CALLS:
            with suppress(NameError):
                return re.compile(eval(ast.unparse(pattern), names)), call
    return None


def pages(options: argparse.Namespace) -> Iterator[Timing]:
    knowledge = load_knowledge()

    def measure(unit: str, length: int) -> float:
        body = PAGE.format(line_of(unit, length)).encode()
        page = Page("seeblick.example", "https://seeblick.example/", body, datetime(2026, 3, 2, tzinfo=UTC))
        start = time.thread_time()  # The process's clock is coarse while a timer runs.
        site = extract_site(page.site, [page], knowledge)
        assert site.pages, site.refused
        return time.thread_time() - start

    for name, unit in LINES.items():
        measure(unit, 500)
        try:
            with patience(PAGE_PATIENCE):
                timing = steady(name, partial(measure, unit), options.length)
        except TimeoutError:
            timing = Timing(f"{name}: given up", 0, PAGE_PATIENCE)
        yield timing


def line_of(unit: str, length: int) -> str:
    parts, size = [], 0
    for number in count(1):
        day = date(2026, 3, 2) + timedelta(number % 700)
        parts.append(unit.format(n=number % 9000 + 10, w=WORDS[number % len(WORDS)], d=f"{day:%d.%m.%Y}"))
        if (size := size + len(parts[-1])) >= length:
            break
    return "".join(parts)


def main() -> None:
    parts = {part.__name__: part for part in (grammars, source, pages)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="all if none is named")
    parser.add_argument("--length", type=int, default=200_000, help="of a page's long line")
    parser.add_argument("--max-ratio", type=float, default=MAX_RATIO, help="exit with 1 above it")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(parts)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    too_slow = 0
    for name in options.parts or parts:
        timings = sorted(parts[name](options), key=lambda timing: -timing.ratio)
        above = sum(timing.ratio > options.max_ratio for timing in timings)
        too_slow += above
        print(f"\n{name}: {len(timings)} timed, {above} above {options.max_ratio}\n{'ratio':>7}{'ms, long':>10}")
        for timing in timings[: max(SHOWN, above)]:
            print(f"{timing.ratio:7.1f}{timing.long * 1000:10.1f}  {timing.name}")
    sys.exit(bool(too_slow))


if __name__ == "__main__":
    main()
