"""How many facts of real sites change when their pages are written in another way that looks the same.

python -m benchmarks.rewrites SOURCE... [--only REWRITE...]
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from getess.abstracts.pipeline import extract_site
from getess.errors import PageError
from getess.gather.sources import index_sources
from getess.knowledge.load import load_knowledge
from getess.structure.parse import MAX_DEPTH
from tests.properties.promises import check_quotes
from tests.properties.rewrites import REWRITES, NamedBoxes, facts


def main() -> None:
    rewrites = {rewrite.__name__: rewrite for rewrite in (*REWRITES, NamedBoxes)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="WARC archives or folders")
    parser.add_argument("--only", nargs="+", choices=rewrites, default=list(rewrites))
    options = parser.parse_args()
    sys.setrecursionlimit(10 * MAX_DEPTH)
    knowledge, total, changed = load_knowledge(), Counter(), defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        for name, captures in index_sources(options.sources, Path(scratch)).sites.items():
            try:
                pages = [capture.load() for capture in captures]
                versions = {rewrite: rewrites[rewrite](Random(name)).pages(pages) for rewrite in options.only}
            except PageError as error:
                print(f"{name} is left out: a page is {error}", file=sys.stderr)
                continue
            site = extract_site(name, pages, knowledge)
            expected = facts(site)
            total.update(sites=1, facts=len(expected), quotes=check_quotes(site))
            for rewrite, version in versions.items():
                if difference := expected ^ facts(extract_site(name, version, knowledge)):
                    changed[rewrite][name] = len(difference)
    print(f"{total['sites']} sites, {total['facts']} facts, {total['quotes']} quotes found at their offsets\n")
    print(f"{'':16}{'sites':>6}{'facts':>7}")
    for rewrite in options.only:
        sites = changed[rewrite]
        print(f"{rewrite:16}{len(sites):6}{sum(sites.values()):7}  {' '.join(sites)}")


if __name__ == "__main__":
    main()
