"""The text by which a page or a file is classified."""

from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from w3lib.encoding import html_to_unicode

from getess.errors import PageError
from getess.gather.capture import cause_of
from getess.gather.files import FileCapture
from getess.gather.kinds import HEAD_BYTES, Format, format_of, looks_like_html
from getess.gather.page import Page
from getess.gather.text_files import plain_text
from getess.structure.build import read_document
from getess.structure.content import content_lines
from getess.structure.document import Document
from getess.structure.text import visible

_TEXT_SUFFIXES = (".txt", ".text", ".md")
_TEXT_TYPES = ("text/plain", "text/markdown")


def is_text_file(path: PurePath) -> bool:
    return path.suffix.lower() in _TEXT_SUFFIXES


def text_of_file(path: Path) -> str:
    """Raises PageError."""
    try:
        url = path.absolute().as_uri()
        if path.exists() and not path.is_file():
            raise PageError("it is not a file")
    except (OSError, ValueError) as error:
        raise PageError(cause_of(error) if isinstance(error, OSError) else "not the name of a file") from None
    return text_of(FileCapture("", url, datetime.now(UTC), str(path), path).load())


def text_of(page: Page) -> str:
    """Raises PageError."""
    if not _is_plain(page):
        return main_text(read_document(page))
    text = html_to_unicode(page.content_type, page.body)[1]
    if "\0" in text:
        raise PageError("binary data, not text")
    if not text.strip():
        raise PageError("empty")
    return visible(plain_text(text))


def main_text(document: Document) -> str:
    return "\n".join(line.text for line in content_lines(document)).strip()


def _is_plain(page: Page) -> bool:
    said = (page.content_type or "").lower()
    is_called_text = said.startswith(_TEXT_TYPES) or (not said and is_text_file(PurePath(urlsplit(page.url).path)))
    is_markup = looks_like_html(page.body[:HEAD_BYTES]) or format_of(page.body, None) is Format.PDF
    return is_called_text and not is_markup
