"""The user's file of known names: one a line, in whatever way their editor saved it."""

import codecs
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from unicodedata import normalize
from uuid import uuid4

from filelock import FileLock

from getess.errors import GetessError
from getess.gather.text_files import decode
from getess.store.folder import durable
from getess.store.nodes import clean

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile(r"\r\n?|\n")
# At the start of a line, or between spaces: "Take #5" and "C# Quartet" are names.
_COMMENT = re.compile(r"^\s*#+|\s#+(?=\s|$)")


@dataclass(frozen=True, slots=True)
class NamesFile:
    path: Path
    growing: bool
    """Whether new names are added to it. Then it need not exist yet."""

    def read(self) -> tuple[str, ...]:
        """Raises GetessError if the file cannot be used, also if only adding to it would fail."""
        if self.growing:
            self._check_writable()
        text, _ = self._load()
        names: dict[str, str] = {}
        for name in filter(None, map(_name, _lines(text))):
            names.setdefault(_key(name), name)
        return tuple(names.values())

    def add(self, names: Iterable[str]) -> tuple[str, ...]:
        """Append those that the file lacks, all or none, and return them."""
        offered = sorted(filter(None, map(_tidy, names)), key=lambda name: (_key(name), name))
        try:
            with _lock(self.path):
                text, encoding = self._load()
                # A name that the user has turned into a comment is not wanted, and must not come back.
                listed = {_key(_name(line.lstrip().lstrip("#"))) for line in _lines(text)}
                new: dict[str, str] = {}
                for name in offered:
                    if _key(name) not in listed:
                        new.setdefault(_key(name), name)
                if new or not self.path.exists():
                    _replace(self.path.resolve(), _encode(_appended(text, new.values()), encoding))
        except OSError as error:
            raise GetessError(f"The names cannot be added to {self.path}: {error.strerror}.") from None
        return tuple(new.values())

    def _load(self) -> tuple[str, str]:
        """The text, with any byte order mark still in it, and its encoding."""
        try:
            data = self.path.read_bytes()
        except OSError as error:
            if not (self.growing and isinstance(error, FileNotFoundError)):
                raise GetessError(f"The names in {self.path} cannot be read: {error.strerror}.") from None
            data = b""
        text, encoding = decode(data, self.path)
        text = "\ufeff" * data.startswith(_MARKS) + text
        # Adding names writes the text back, which must change nothing that is there.
        if text.encode(encoding, "replace") != data:
            raise GetessError(f"{self.path} is not a text file. Save the names as plain text in UTF-8, one a line.")
        return text, encoding

    def _check_writable(self) -> None:
        path = self.path.resolve()
        if not path.parent.is_dir():
            cause = "its folder does not exist"
        elif path.exists() and not path.is_file():
            cause = "it is not a file"
        elif not all(os.access(place, os.W_OK) for place in (path, path.parent) if place.exists()):
            cause = "it or its folder is read-only"
        else:
            return
        raise GetessError(f"Names cannot be added to {self.path}: {cause}.")


def _name(line: str) -> str:
    return _tidy(_COMMENT.split(line)[0].replace(r"\#", "#"))


def _lines(text: str) -> list[str]:
    # Files that were joined have a byte order mark in the middle.
    return _LINE_END.split(text.replace("\ufeff", ""))


def _tidy(name: str) -> str:
    return " ".join(normalize("NFC", clean(name)).split())


def _key(name: str) -> str:
    return name.casefold()


def _appended(text: str, names: Iterable[str]) -> str:
    end = match[0] if (match := _LINE_END.search(text)) else "\n"
    if text.lstrip("\ufeff") and not text.endswith(("\r", "\n")):
        text += end
    return text + "".join(_COMMENT.sub(lambda mark: mark[0].replace("#", r"\#"), name) + end for name in names)


def _encode(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")  # An editor that saves Windows-1252 tells UTF-8 by its mark.


def _lock(path: Path) -> FileLock:
    """Keeps another run from adding at the same time. It lies elsewhere, so as not to litter the user's folder."""
    digest = blake2b(os.fsencode(f"{os.path.expanduser('~')}\n{path.resolve()}"), digest_size=16)  # noqa: PTH111
    return FileLock(Path(tempfile.gettempdir(), f"getess-names-{digest.hexdigest()}.lock"))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".getess-{uuid4().hex}")
    try:
        with durable(draft) as out:
            if path.exists():
                shutil.copymode(path, draft)
            out.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
