"""The files that a saved frameset shows."""

import html
import os
import re
from pathlib import Path
from urllib.parse import unquote

from w3lib.encoding import html_to_unicode

from getess.gather.page import MAX_PAGE_BYTES

_FRAME = re.compile(r"""<frame\s(?:[^<>]*?\s)?src\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>]+))""", re.I)


def frames_of(page: Path, root: Path) -> list[Path]:
    """The frames of a page, and theirs. A page cannot have files outside the root read."""
    found = [page]
    for frameset in found:
        for target in _targets(frameset):
            path = Path(os.path.normpath(frameset.parent / target))
            if path not in found and _is_file_below(path, root):
                found.append(path)
    return found[1:]


def _targets(page: Path) -> list[str]:
    try:
        with page.open("rb") as file:
            _, text = html_to_unicode(None, file.read(MAX_PAGE_BYTES))
    except OSError:
        return []  # Loading the page will report it.
    sources = [html.unescape("".join(groups)).strip().partition("#")[0] for groups in _FRAME.findall(text)]
    # wget keeps the query in the file's name; a browser does not.
    return [unquote(name).replace("\\", "/") for source in sources for name in (source, source.partition("?")[0])]


def _is_file_below(path: Path, root: Path) -> bool:
    try:
        return path.is_relative_to(root) and path.is_file() and path.resolve().is_relative_to(root.resolve())
    except (OSError, ValueError):
        return False
