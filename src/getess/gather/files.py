"""Saved pages: single files, and folders as browsers and mirroring tools leave them."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

from getess.errors import PageError
from getess.gather.capture import Capture, Problem, cause_of
from getess.gather.frames import frames_of
from getess.gather.kinds import HEAD_BYTES, is_archive, is_mhtml, is_named_as_html, is_page_file, type_by_name
from getess.gather.page import MAX_PAGE_BYTES
from getess.gather.urls import file_url, host_root, local_name, local_root, site_of
from getess.gather.warc import index_archive

Also: TypeAlias = Callable[[Path], bool]

# What browsers call the folder beside a saved page, in the commoner languages of their interface.
COMPANION = re.compile(r"(.+)(?:_files|-Dateien|_fichiers|_archivos|_arquivos|_bestanden|_file|_pliki|-filer)", re.S)


@dataclass(frozen=True, slots=True)
class FileCapture(Capture):
    def _read(self) -> tuple[bytes, str | None]:
        with self.path.open("rb") as file:
            body = file.read(MAX_PAGE_BYTES + 1)
        if is_mhtml(body[:HEAD_BYTES]):
            raise PageError('it is an MHTML archive. Save the page as "HTML only" or as a complete web page')
        return body, type_by_name(self.path)


@dataclass(frozen=True, slots=True)
class Root:
    """Where the files of a folder are taken to have come from."""

    site: str
    url: str

    @classmethod
    def on_the_web(cls, url: str) -> "Root":
        return cls(site_of(url), url.partition("?")[0].removesuffix("/") + "/")

    @classmethod
    def local(cls, file_name: str, identity: bytes) -> "Root":
        name = local_name(file_name)
        return cls(name, local_root(name, identity))


def index_file(path: Path, base_url: str | None, as_of: datetime | None, *, alone: bool) -> Iterator[Capture]:
    """A page, and its frames if it is a frameset."""
    page = _absolute(path)
    own_url = base_url if base_url and alone and not base_url.endswith("/") else None
    if own_url:
        root = Root.on_the_web(own_url.partition("?")[0].rpartition("/")[0])
    else:
        root = Root.on_the_web(base_url) if base_url else Root.local(page.name, os.fsencode(page.resolve()))
    for file in [page, *frames_of(page, page.parent)]:
        relative = file.relative_to(page.parent)
        url = own_url if own_url and file == page else file_url(root.url, relative)
        yield _capture(path.parent / relative, root.site, url, as_of)


def index_folder(
    path: Path, base_url: str | None, as_of: datetime | None, scratch: Path, also: Also
) -> Iterator[Capture | Problem]:
    """Subfolders that are named for hosts are sites of their own; the other pages are one site."""
    folder = _absolute(path)
    if url := base_url or host_root(folder.name):
        root = Root.on_the_web(url)
    else:
        root = Root.local(folder.name, os.fsencode(folder.resolve()))
    children = sorted(folder.iterdir())
    # In a site's own folder, beside its home page, `partner.example/` is a path and no second site.
    is_one_site = url and any(child.is_file() and is_named_as_html(child) for child in children)
    subfolders = [] if is_one_site else [child.name for child in children if child.is_dir()]
    hosts = {name: host for name in subfolders if (host := host_root(name))}
    yield from _index_tree(path, root, as_of, scratch, also, skip=set(hosts))
    for name, host in hosts.items():
        yield from _index_tree(path / name, Root.on_the_web(host), as_of, scratch, also, skip=set())


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def _index_tree(
    path: Path, root: Root, as_of: datetime | None, scratch: Path, also: Also, skip: set[str]
) -> Iterator[Capture | Problem]:
    folder = _absolute(path)
    pages: set[Path] = set()
    for file in _walk(folder, folder, skip):
        if isinstance(file, Problem):
            yield file
            continue
        shown = path / file.relative_to(folder)
        try:
            head = head_of(file)
            if is_archive(file, head):
                yield from index_archive(shown, str(shown), scratch)
            elif (is_page_file(file, head) or also(file)) and file not in pages:
                pages.add(file)
                yield _capture(shown, root.site, file_url(root.url, file.relative_to(folder)), as_of)
        except OSError as error:
            yield Problem(str(shown), cause_of(error))


def _walk(folder: Path, root: Path, skip: set[str]) -> Iterator[Path | Problem]:
    """Every file but the hidden ones. A browser's companion folder holds adverts and widgets: only frames count."""
    try:
        children = sorted(child for child in folder.iterdir() if child.name[0] != "." and child.name not in skip)
        files = [child for child in children if child.is_file()]
        subfolders = [child for child in children if child.is_dir() and not child.is_symlink()]
    except OSError as error:
        yield Problem(str(folder), cause_of(error))
        return
    yield from files
    for subfolder in subfolders:
        companion = COMPANION.fullmatch(subfolder.name)
        if owners := [file for file in files if companion[1] in (file.stem, file.name)] if companion else []:
            yield from (frame for owner in owners for frame in frames_of(owner, root))
        else:
            yield from _walk(subfolder, root, set())


def _capture(path: Path, site: str, url: str, as_of: datetime | None) -> FileCapture:
    fetched_at = as_of or datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
    return FileCapture(site, url, fetched_at, str(path), path.absolute())


def _absolute(path: Path) -> Path:
    """Without `..`, but under the name that the user gave, which a symbolic link's target may not have."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
