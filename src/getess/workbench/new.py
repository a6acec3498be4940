"""Write a small working domain to start from."""

import re
from pathlib import Path

from getess.errors import GetessError
from getess.knowledge.domains import CORE, built_in_domains
from getess.store.catalogue import built_in

_STARTER = Path(__file__).with_name("starter")
_PLACEHOLDER = "NAME"


def write_domain(folder: Path) -> list[Path]:
    """The folder's name becomes that of the domain, its prefix and its view."""
    name = folder.resolve().name
    if not re.fullmatch(r"[^\W\d_][\w-]*", name):
        raise GetessError(f'"{name}" cannot name a domain. Begin with a letter, and use letters, digits, "-" and "_".')
    if name in (CORE, *built_in_domains(), *built_in().views, *built_in().prefixes):
        raise GetessError(f'"{name}" is the name of a built-in domain, view or prefix. Choose another.')
    if folder.exists() and not (folder.is_dir() and all(path.name[0] == "." for path in folder.iterdir())):
        raise GetessError(f"{folder} exists already, and was left as it is. Choose another name.")
    written = []
    for source in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        target = folder / str(source.relative_to(_STARTER)).replace(_PLACEHOLDER, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(source.read_text("utf-8").replace(_PLACEHOLDER, name), "utf-8")
        written.append(target)
    return written
