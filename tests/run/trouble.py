"""A domain of books whose plug-in does to its worker what a page tells it to."""

import os
import subprocess
import sys
import time
from pathlib import Path

PLUGIN = """
import ctypes, os, re, signal, sys, time
from pathlib import Path
from getess import Proposal


def number(match):
    return match.text


def obey(excerpt):
    order = re.search(r"Befehl (\\w+)", excerpt.text)
    order, notes = order and order[1], Path(os.environ["NOTES"])
    if order in ("spin", "wait") and not (notes / "go").exists():
        (notes / f"{os.getpid()}-{os.getppid()}.here").touch()
    if order == "spin":
        sum(range(10**15))  # In C, and deaf to signals and threads.
    while order == "wait" and not (notes / "go").exists():
        time.sleep(0.02)
    if order == "crash":
        ctypes.string_at(0)
    if order == "exit":
        with (notes / "exits").open("a") as file:
            file.write("x")
        sys.exit(3)
    hoard = []
    while order == "hoard" and len(hoard) < 100:
        hoard.append(b"x" * 10_000_000)
        time.sleep(0.005)
    print("noise from a plug-in")
    return [Proposal("gelesen", 0, 1)]
"""
ONTOLOGY = """\
@prefix : <#> . @prefix gx: <https://getess.example/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<> owl:imports <../shelf/shelf.rdf> .
:Book gx:occurs gx:AsRecords ; gx:anchor :isbn .
:isbn rdfs:domain :Book ; gx:grammar "isbn" .
"""
IMPORTED = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#"
         xmlns:gx="https://getess.example/core#">
  <rdf:Description rdf:about="#state">
    <rdfs:domain rdf:resource="../books/books.ttl#Book"/><gx:reader>trouble.obey</gx:reader>
  </rdf:Description>
</rdf:RDF>
"""
GRAMMAR = """\
[grammars.isbn]
type = "trouble.number"
rules.thirteen_digits = '\\b 97[89] (?: -? \\d ){10} \\b'
"""
POINTS = "[getess.value_types]\ntrouble.number = trouble:number\n[getess.readers]\ntrouble.obey = trouble:obey\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def install(folder):
    """The domain is then `folder / "books"`, and its package lies in `folder / "packages"`."""
    files = {
        "books/books.ttl": ONTOLOGY,
        "books/grammars/books.toml": GRAMMAR,
        "shelf/shelf.rdf": IMPORTED,
        "packages/trouble/__init__.py": "from trouble.inner import number, obey",
        "packages/trouble/inner.py": PLUGIN,
        "packages/trouble-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: trouble\nVersion: 1.0\n",
        "packages/trouble-1.0.dist-info/entry_points.txt": POINTS,
    }
    write(folder, files)
    (folder / "notes").mkdir()


def books(shelf, order="keiner"):
    rows = (
        f"<div><h3>Band {title} {shelf}</h3><p>978-3-16-1484{shelf}{n}-0</p><p>Befehl {order}</p></div>"
        for n, title in enumerate(("Tatzelwurm", "Nachtfalter", "Wolpertinger"))
    )
    return f'<meta charset="utf-8"><h1>Bücher</h1>{"".join(rows)}'


def start(folder, *arguments):
    """The command, in a process that has the plug-in."""
    path = os.pathsep.join(filter(None, [str(folder / "packages"), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-m", "getess", *map(str, arguments), "--domain", "books"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": path, "NOTES": str(folder / "notes")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def caught(folder):
    """Waits for a worker to begin to spin or wait. Gives its process and that of its parent."""
    note = until(lambda: next((folder / "notes").glob("*.here"), None))
    note.unlink()
    return tuple(map(int, note.stem.split("-")))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
