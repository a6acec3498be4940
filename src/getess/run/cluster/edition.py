"""What must be the same on every machine for the same pages to give the same triples."""

from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from getess.knowledge.domains import GRAMMAR_FOLDER, ONTOLOGY_FOLDER


@cache
def edition() -> str:
    """Two checkouts can have one version, so it comes with a digest of the code and the built-in knowledge."""
    package = Path(__file__).resolve().parents[2]
    kinds = {package: ("py", "json"), ONTOLOGY_FOLDER: ("ttl",), GRAMMAR_FOLDER: ("toml", "json")}
    digest = blake2b(digest_size=4)
    for folder, suffixes in kinds.items():
        for path in sorted(path for suffix in suffixes for path in folder.rglob(f"[!.]*.{suffix}")):
            if not (folder == package and path.is_relative_to(package / "data")):  # A wheel has the others in there.
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('getess')} ({digest.hexdigest()})"
