"""A browser's bookmarks as a tree: the HTML that all of them export, and the JSON of Chrome and Firefox."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from getess.errors import GetessError
from getess.topics.outline import Branch, check_depth, source_of

EXPORT_AGAIN = "Export the bookmarks again, as HTML."

_SIGN = re.compile(r"<!doctype\s+netscape-bookmark|<dt>\s*<(?:h3|a)\b", re.IGNORECASE)
_WRAPPERS = frozenset(("personal_toolbar_folder", "unfiled_bookmarks_folder"))
_READING_LIST = "com.apple.ReadingList"


def is_bookmark_html(text: str) -> bool:
    return bool(_SIGN.search(text))


def read_bookmark_html(text: str, path: Path, warnings: list[str]) -> Branch:
    parser = _Netscape(path)
    parser.feed(text)
    parser.close()
    if parser.open:
        warnings.append(f"{path}: it ends inside a folder, so it may be cut off. {EXPORT_AGAIN}")
    return parser.root


def read_bookmark_json(text: str, path: Path) -> Branch:
    root = Branch(path.stem)
    try:
        data = json.loads(text)
        # Chrome keeps its toolbar and its other places under "roots"; Firefox marks each of them with "root".
        places = [node for node in data["roots"].values() if isinstance(node, dict)] if "roots" in data else [data]
        for place in places:
            _add_json(place["children"], root, 1, path)
    except json.JSONDecodeError as error:
        cause = re.sub("( starting)? at$", "", error.msg)
        raise GetessError(f"{path}:{error.lineno}: this is not valid JSON: {cause}. {EXPORT_AGAIN}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise GetessError(
            f"{path}: this JSON holds no bookmarks of Chrome or Firefox. {EXPORT_AGAIN} SKOS must be Turtle or RDF/XML."
        ) from None
    return root


def _add_json(nodes: list[dict[str, Any]], branch: Branch, depth: int, path: Path) -> None:
    for node in nodes:
        if address := node.get("url") or node.get("uri"):
            branch.sources += filter(None, [source_of(address)])
        elif "root" in node:
            if node["root"] != "tagsFolder":
                check_depth(depth, path)
                _add_json(node.get("children", []), branch, depth + 1, path)
        elif node.get("type") in ("folder", "text/x-moz-place-container"):
            check_depth(depth, path)
            branch.branches.append(Branch(str(node.get("name") or node.get("title") or "")))
            _add_json(node.get("children", []), branch.branches[-1], depth + 1, path)


class _Netscape(HTMLParser):
    """A folder is a heading and the list after it. The format closes few of its tags, so only the lists are counted."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.root = Branch(path.stem)
        self.open: list[Branch] = []
        self._path = path
        self._headed: Branch | None = None
        """Where the next list goes."""
        self._naming: Branch | None = None
        self._has_folders = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, here = dict(attrs), self.open[-1] if self.open else self.root
        if tag == "h3":
            self._headed = self._naming = Branch("")
            if attributes.get("id") == _READING_LIST:
                return
            # Safari marks nothing, but its folders stand outside any list, and the toolbar is the first.
            is_first, self._has_folders = not self._has_folders, True
            if _WRAPPERS & attributes.keys() or (is_first and not self.open and "folded" in attributes):
                self._headed = here
            else:
                here.branches.append(self._headed)
        elif tag == "dl":
            self.open.append(self._headed or here)
            self._headed = self._naming = None
            check_depth(len(self.open) - 1, self._path)
        elif tag == "a":
            self._headed = self._naming = None
            here.sources += filter(None, [source_of(attributes.get("href") or "")])

    def handle_endtag(self, tag: str) -> None:
        self._naming = None if tag == "h3" else self._naming
        if tag == "dl" and self.open:
            self.open.pop()
            self._headed = None

    def handle_data(self, data: str) -> None:
        if self._naming:
            self._naming.label += data
