from itertools import count

import pytest

PREFIXES = """\
@prefix : <https://beispiel.example/ns#> . @prefix gx: <https://getess.example/core#> . \
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
@prefix schema: <https://schema.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> . \
"""


@pytest.fixture
def domain(tmp_path):
    """Writes a domain and gives its path. The prefixes stand in line 1, so line numbers are those of `turtle`."""
    folders = (tmp_path / f"domain-{number}" for number in count())

    def write(turtle="", toml=None, *, encoding="utf-8", newline="\n"):
        folder = next(folders)
        (folder / "grammars").mkdir(parents=True)
        (folder / "own.ttl").write_text(PREFIXES + turtle, encoding, newline=newline)
        if toml is not None:
            (folder / "grammars" / "own.toml").write_text(toml, encoding, newline=newline)
        return str(folder)

    return write
