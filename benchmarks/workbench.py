"""How long `explain` takes on one page right after an edit to a Turtle file, beside a normal `extract` of that page.

python benchmarks/workbench.py [PAGE] [--runs N]
"""

import argparse
import platform
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from getess.knowledge.domains import built_in_domains

PAGE = Path(__file__).resolve().parents[1] / "examples" / "www.hotel-nebelkraehe.example" / "impressum.html"
TURTLE = """@prefix gx: <https://getess.example/core#> .
<https://schema.org/faxNumber> gx:indicator "Fernkopie {}"@de .
"""


def timed(*arguments: object) -> tuple[float, float]:
    """Wall and CPU seconds of a new process."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall, before = time.perf_counter(), cpu()
    done = subprocess.run([sys.executable, "-m", "getess", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - wall, cpu() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("page", nargs="?", default=PAGE)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "own.ttl")
        edited = [part for name in (*built_in_domains(), own) for part in ("--domain", name)]
        commands = {
            "extract": ["extract", options.page],
            "explain": ["explain", options.page, *edited],
            "explain --property fax": ["explain", options.page, *edited, "--property", "fax"],
            "explain --format html": ["explain", options.page, *edited, "--format", "html"],
        }
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
        timed(*commands["extract"])  # Fills the system's file cache.
        for run in range(options.runs):  # In turns, so that other work on the machine slows all alike.
            for number, (name, arguments) in enumerate(commands.items()):
                own.write_text(TURTLE.format(f"{run}-{number}"), "utf-8")
                times[name].append(timed(*arguments))

    print(f"Python {platform.python_version()} on {platform.machine()}, medians of {options.runs} runs")
    print(f"{'':24}{'wall s':>8}{'ratio':>8}{'CPU s':>8}{'ratio':>8}")
    medians = {name: [median(column) for column in zip(*runs, strict=True)] for name, runs in times.items()}
    for name, own_medians in medians.items():
        pairs = zip(own_medians, medians["extract"], strict=True)
        print(f"{name:24}" + "".join(f"{seconds:8.2f}{seconds / normal:8.2f}" for seconds, normal in pairs))


if __name__ == "__main__":
    main()
