"""A folder as a tree: its subfolders are the topics, and their files the examples."""

import plistlib
import re
from pathlib import Path
from xml.parsers.expat import ExpatError

from getess.errors import GetessError
from getess.gather.capture import cause_of
from getess.gather.files import COMPANION, head_of
from getess.gather.kinds import is_page_file
from getess.gather.text_files import decode
from getess.knowledge.plural import counted
from getess.topics.outline import Branch, check_depth, source_of
from getess.topics.text import is_text_file

MAX_SHOWN = 3
MAX_LIST_BYTES = 1 << 20

_SHORTCUT = re.compile(r"^URL(?:\[\$e\])?=(.+)", re.MULTILINE)
_URL_LINE = re.compile(r"https?://\S+", re.IGNORECASE)
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def read_folder(folder: Path, warnings: list[str]) -> Branch:
    skipped: list[Path] = []
    root = _branch(folder.resolve(), (), skipped, warnings)
    if skipped:
        names = [str(path.relative_to(folder.resolve())) for path in skipped[:MAX_SHOWN]]
        shown = ", ".join(names + ["…"] * (len(skipped) > MAX_SHOWN))
        warnings.append(f"{folder}: {counted(len(skipped), 'file')} left out, as neither HTML, PDF nor text: {shown}")
    return root


def _branch(folder: Path, above: tuple[Path, ...], skipped: list[Path], warnings: list[str]) -> Branch:
    check_depth(len(above), folder)
    branch, above = Branch(folder.name), (*above, folder.resolve())
    children = sorted(path for path in folder.iterdir() if path.name[0] != "." and path.name.lower() not in _LITTER)
    pages = {name for path in children if path.is_file() for name in (path.name, path.stem)}
    for path in children:
        try:
            if not path.is_dir():
                found = _sources(path)
                branch.sources += found
                skipped += [] if found else [path]
            elif path.resolve() in above:
                warnings.append(f"{path}: left out: it links to a folder above itself.")
            elif not ((companion := COMPANION.fullmatch(path.name)) and companion[1] in pages):
                branch.branches.append(_branch(path, above, skipped, warnings))
        except OSError as error:
            warnings.append(f"{path}: left out: {cause_of(error)}.")
    return branch


def _sources(file: Path) -> list[str]:
    if not file.is_file():
        file.stat()  # Raises for a broken link. A pipe or device would never end.
        return []
    if addresses := _addresses(file):
        return list(filter(None, map(source_of, addresses)))
    return [str(file)] if is_text_file(file) or is_page_file(file, head_of(file)) or _is_prose(file) else []


def _addresses(file: Path) -> list[str]:
    """Those in a shortcut that was dragged from a browser, or in a text file of nothing but URLs."""
    suffix = file.suffix.lower()
    if not (suffix in (".url", ".desktop", ".webloc") or is_text_file(file)) or file.stat().st_size > MAX_LIST_BYTES:
        return []
    try:
        if suffix == ".webloc":
            return [str(plistlib.loads(file.read_bytes())["URL"])]
        text = decode(file.read_bytes(), file)[0]
    except (GetessError, ValueError, LookupError, TypeError, ExpatError):
        return []
    if not is_text_file(file):
        return _SHORTCUT.findall(text)
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    return lines if all(map(_URL_LINE.fullmatch, lines)) else []


def _is_prose(file: Path) -> bool:
    """Collections of texts often only number their files."""
    return not file.suffix.strip(".0123456789") and b"\0" not in head_of(file)
