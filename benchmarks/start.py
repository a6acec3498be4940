"""Wall time of getess in a new process, beside that of importing spaCy.

python benchmarks/start.py PAGE...
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

GETESS = (sys.executable, "-m", "getess")
SPACY = (sys.executable, "-c", "import spacy")


def seconds(command: tuple[str, ...], **environment: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="+", metavar="PAGE", help="HTML files, each read by a process of its own")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        store = str(Path(scratch, "store"))
        seconds((*GETESS, "extract", *options.pages, "--store", store))  # This fills the caches of a new installation.
        commands = {
            "import spacy": SPACY,
            "getess --help": (*GETESS, "--help"),
            "getess query": (*GETESS, "query", "ASK { ?s ?p ?o }", "--store", store),
            **{page: (*GETESS, "extract", page) for page in options.pages},
        }
        rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(options.rounds)]
        times = {name: median(one[name] for one in rounds) for name in commands}
        slowest = max(options.pages, key=times.__getitem__)
        times["the median page"] = median(times[page] for page in options.pages)
        times["the slowest page"] = times[slowest]
        times["that page, with an empty cache folder"] = seconds(commands[slowest], XDG_CACHE_HOME=scratch)

    print(f"{'seconds':>8}{'x spaCy':>9}")
    for name, spent in times.items():
        print(f"{spent:8.2f}{spent / times['import spacy']:9.2f}  {name}")


if __name__ == "__main__":
    main()
