"""What the user named, indexed by site."""

import errno
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, TypeAlias

from getess.gather.capture import Capture, Problem, cause_of
from getess.gather.files import Also, FileCapture, Root, head_of, index_file, index_folder
from getess.gather.kinds import HEAD_BYTES, is_archive
from getess.gather.page import MAX_PAGE_BYTES
from getess.gather.urls import host_root, local_mark, page_key, site_of, typed_url
from getess.gather.warc import index_archive

StoredUrl: TypeAlias = Callable[[str], str | None]
Fetch: TypeAlias = Callable[[Sequence[str]], Mapping[str, list[Capture | Problem]]]

STDIN = "-"
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.I)


@dataclass(frozen=True, slots=True)
class Index:
    sites: dict[str, tuple[Capture, ...]]
    """The newest capture of each page. Sites are sorted by name, and their pages by URL."""
    offered: dict[str, set[tuple[str, str]]]
    """For each source, the site and `page_key` of its pages, also of those that a newer capture replaced."""
    problems: tuple[Problem, ...]


def index_sources(
    sources: Sequence[str | os.PathLike[str]],
    scratch: Path,
    *,
    base_url: str | None = None,
    as_of: datetime | None = None,
    stored_url: StoredUrl = lambda site: None,
    fetch: Fetch | None = None,
    also: Also = lambda file: False,
) -> Index:
    """No page is loaded yet. Pipes are copied to `scratch`, which must outlive the index.

    `stored_url` gives a URL of the site that already has a name, if one does: a local source never takes over the
    name of another. `also` picks more files of a folder than its pages.
    """
    names = list(dict.fromkeys(os.fspath(source) for source in sources))
    base_url = typed_url(base_url) if base_url else None
    found: list[tuple[str, Capture]] = []
    problems: list[Problem] = []
    fetched = fetch(urls) if fetch and (urls := list(filter(_URL.match, names))) else {}
    for name in names:
        try:
            local = (
                () if name in fetched else _index_source(name, scratch, base_url, as_of, also, alone=len(names) == 1)
            )
            entries = [*fetched.get(name, local)]
        except OSError as error:
            hint = f"; to fetch the site, write https://{name}" if host_root(name) else ""
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                hint = f" for its copy in {scratch.parent}; make room there, or name another folder in TMPDIR"
            entries = [Problem(name, cause_of(error) + hint)]
        found += [(name, entry) for entry in entries if isinstance(entry, Capture)]
        problems += [entry for entry in entries if isinstance(entry, Problem)]
        if not entries:
            problems.append(Problem(name, "holds no pages"))

    renamed = _tell_apart([capture for _, capture in found], stored_url)
    problems += [
        Problem(old, f'another source has this name, so this site is "{new}"') for (old, _), new in renamed.items()
    ]
    offered: dict[str, set[tuple[str, str]]] = {name: set() for name in names}
    pages: defaultdict[str, dict[str, Capture]] = defaultdict(dict)
    for name, capture in sorted(found, key=lambda pair: (pair[1].fetched_at, pair[1].url, pair[1].path)):
        site, key = renamed.get((capture.site, local_mark(capture.url)), capture.site), page_key(capture.url)
        if (older := pages[site].get(key)) and _are_two_files(older, capture):
            problems.append(Problem(older.label, f"skipped: {capture.label} is also {capture.url}, and no older"))
        pages[site][key] = capture if site == capture.site else replace(capture, site=site)
        offered[name].add((site, key))
    sites = {site: tuple(sorted(pages[site].values(), key=lambda capture: capture.url)) for site in sorted(pages)}
    return Index(sites, offered, tuple(problems))


def _index_source(
    name: str, scratch: Path, base_url: str | None, as_of: datetime | None, also: Also, *, alone: bool
) -> Iterable[Capture | Problem]:
    path = Path(name)
    if name == STDIN:
        if sys.stdin is None:
            return [Problem(name, "standard input is closed")]
        return _index_stream(sys.stdin.buffer, "stdin", scratch, base_url, as_of)
    if _URL.match(name):
        return [Problem(name, "only saved pages are read here, no URLs")]
    if not name or "\0" in name:
        return [Problem(f'"{name}"', "not the name of a file")]
    if path.is_dir():
        return index_folder(path, base_url, as_of, scratch, also)
    if not path.is_file():
        with path.open("rb") as pipe:
            return _index_stream(pipe, name, scratch, base_url, as_of)
    if is_archive(path, head_of(path)):
        return index_archive(path, name, scratch)
    return index_file(path, base_url, as_of, alone=alone)


def _index_stream(
    stream: BinaryIO, label: str, scratch: Path, base_url: str | None, as_of: datetime | None
) -> Iterable[Capture | Problem]:
    start = stream.read(MAX_PAGE_BYTES + 1)
    archive = is_archive(Path(), start[:HEAD_BYTES])
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
        copy.write(start)
        if archive:
            shutil.copyfileobj(stream, copy)
    if archive:
        return index_archive(Path(copy.name), label, scratch)
    root = Root(site_of(base_url), base_url) if base_url else Root.local("stdin", start)
    return [FileCapture(root.site, root.url, as_of or datetime.now(UTC).replace(microsecond=0), label, Path(copy.name))]


def _tell_apart(captures: Iterable[Capture], stored_url: StoredUrl) -> dict[tuple[str, str | None], str]:
    """New names for local sources that share theirs, by name and mark. They do not depend on the order of sources."""
    marks: defaultdict[str, set[str | None]] = defaultdict(set)
    for capture in captures:
        marks[capture.site].add(local_mark(capture.url))
    renamed: dict[tuple[str, str | None], str] = {}
    for site, rivals in sorted(marks.items()):
        for mark in sorted(filter(None, rivals)):
            marked, holder = f"{site}-{mark}", stored_url(site)
            taken = local_mark(holder) != mark if holder else len(rivals) > 1
            if taken or stored_url(marked):
                renamed[site, mark] = marked
    return renamed


def _are_two_files(one: Capture, other: Capture) -> bool:
    return (
        isinstance(one, FileCapture) and isinstance(other, FileCapture) and one.path.resolve() != other.path.resolve()
    )
