"""A user's own text file, in whatever way an editor or a spreadsheet saved it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from w3lib.encoding import html_to_unicode

from getess.errors import GetessError

_OTHER_FORMATS = {
    (b"PK\x03\x04",): "a workbook such as .xlsx or .ods, or another ZIP archive",
    (b"\xd0\xcf\x11\xe0",): "an Office file such as .xls",
    (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "compressed",
    (b"%PDF-",): "a PDF document",
    (b"{\\rtf",): "rich text (RTF)",
}


def decode(data: bytes, name: object) -> tuple[str, str]:
    """The text without its byte order mark, and its encoding. `name` is for the message."""
    cause = next((f": it is {kind}" for marks, kind in _OTHER_FORMATS.items() if data.startswith(marks)), "")
    # w3lib takes a last "é" in Windows-1252 for a page in UTF-8 that was cut off.
    end = "" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "\n"
    encoding, text = ("", "") if cause else html_to_unicode(None, data + end.encode())
    if cause or "\0" in text:
        raise GetessError(f"{name} is not a text file{cause}. Save it as CSV or plain text in UTF-8.")
    return text.removesuffix(end), encoding


def plain_text(text: str) -> str:
    """With one kind of line end. Files that were joined have a byte order mark in the middle."""
    return re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def header_key(name: str) -> str:
    """What is left of a column's header when case, spaces and punctuation do not count."""
    return re.sub(r"[\W_]", "", name.casefold())
