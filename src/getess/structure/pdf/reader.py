"""The characters and links of a PDF, as PDFium finds them, joined into words and runs."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from getess.errors import PageError
from getess.structure.pdf.convert import MAX_PDF_PAGES
from getess.structure.pdf.model import Pdf, Run, Sheet, Word

# Distances, as multiples of the font size.
MAX_SPACE = 1.4
"""Between words with a space character, which justified text stretches."""
MAX_GAP = 0.8
"""Between words that are only placed apart."""
MAX_RAISE, MAX_OVERLAP, MIN_SPACE = 0.5, 0.5, 0.15
MIN_BOLD_WEIGHT = 600
MAX_UNMAPPED_SHARE = 0.5

_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|[-_]bd|cmbx", re.I)
_LINE_END_HYPHENS = (0x02, 0xAD, 0xFFFE)  # PDFium's marks for a hyphen before a line break, and the soft hyphen.
_LIGATURES = range(0xFB00, 0xFB07)
_BULLET = re.compile("[•◦▪■●‣·\ue000-\uf8ff]")
_FONT_NAME_BYTES = 256


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    bold: bool
    angle: int
    unmapped: bool
    """Its font does not say which characters its shapes are."""


@dataclass(frozen=True, slots=True)
class _Link:
    url: str
    left: float
    right: float
    bottom: float
    top: float


def read_pdf(body: bytes) -> Pdf:
    """Raises PageError. Scripts, forms and attachments are never opened."""
    try:
        with pdfium.PdfDocument(body) as document:
            if len(document) > MAX_PDF_PAGES:
                raise PageError(f"oversized: a PDF of more than {MAX_PDF_PAGES} pages")
            readers = [_PageReader(document, page) for page in document]
            title = document.get_metadata_value("Title")
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PageError("an encrypted PDF. Save a copy without the password") from None
        raise PageError("a damaged PDF") from None
    except UnicodeError:
        title = ""
    characters = sum(reader.characters for reader in readers)
    if not characters:
        raise PageError("a PDF without text, such as a scan. Run text recognition (OCR) on it first")
    if sum(reader.unmapped for reader in readers) > MAX_UNMAPPED_SHARE * characters:
        raise PageError("a PDF whose fonts do not name their characters. Run text recognition (OCR) on it first")
    return Pdf(title, tuple(reader.sheet for reader in readers))


class _PageReader:
    def __init__(self, document: Any, page: Any) -> None:
        self.characters = self.unmapped = 0
        self._links = list(_links(document, page))
        text = page.get_textpage()  # It must outlive its raw handle.
        self._text = text.raw
        self._styles: dict[bytes, _Style] = {}
        by_angle: defaultdict[int, list[list[Word]]] = defaultdict(list)
        for angle, letters in groupby(self._letters(), key=lambda placed: placed[0]):
            by_angle[angle] += _lines(letters)
        page.close()
        layers = [tuple(Run(_words(line), order) for order, line in enumerate(lines)) for lines in by_angle.values()]
        used = {word.link for layer in layers for run in layer for word in run.words}
        self.sheet = Sheet(
            layers=tuple(sorted(layers, key=len, reverse=True)),
            links=tuple(dict.fromkeys(link.url for link in self._links if link.url not in used)),
        )

    def _letters(self) -> Iterator[tuple[int, Word]]:
        """Each character that shows, with the direction of its text."""
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        spaced = False
        for index in range(raw.FPDFText_CountChars(self._text)):
            character = _character(raw.FPDFText_GetUnicode(self._text, index))
            if character.isspace():
                spaced |= not raw.FPDFText_IsGenerated(self._text, index)
                continue
            style = self._style(index)
            if not style.size:
                continue
            self.characters += 1
            self.unmapped += style.unmapped
            raw.FPDFText_GetCharOrigin(self._text, index, x, y)
            raw.FPDFText_GetLooseCharBox(self._text, index, box)
            middle = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            link = self._link(*middle) if self._links else None
            cos, sin = math.cos(math.radians(style.angle)), math.sin(math.radians(style.angle))
            left, baseline = x.value * cos + y.value * sin, x.value * sin - y.value * cos
            right = 2 * (middle[0] * cos + middle[1] * sin) - left
            yield (
                style.angle,
                Word(character, left, right, baseline, style.size, style.bold, link, spaced),
            )
            spaced = False

    def _link(self, x: float, y: float) -> str | None:
        return next((a.url for a in self._links if a.bottom <= y <= a.top and a.left <= x <= a.right), None)

    def _style(self, index: int) -> _Style:
        owner = bytes(raw.FPDFText_GetTextObject(self._text, index))
        if owner not in self._styles:
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(_FONT_NAME_BYTES)
            raw.FPDFText_GetMatrix(self._text, index, matrix)
            raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
            self._styles[owner] = _Style(
                size=round(abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d), 1),
                bold=bool(_BOLD_NAME.search(name.value))
                or raw.FPDFText_GetFontWeight(self._text, index) >= MIN_BOLD_WEIGHT,
                angle=round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360,
                unmapped=raw.FPDFText_HasUnicodeMapError(self._text, index) == 1,
            )
        return self._styles[owner]


def _character(code: int) -> str:
    if code in _LINE_END_HYPHENS:
        return "-"
    if code in _LIGATURES:
        return unicodedata.normalize("NFKC", chr(code))
    return chr(code) if ord(" ") <= code <= 0x10FFFF else " "


def _lines(letters: Iterator[tuple[int, Word]]) -> list[list[Word]]:
    """Cut wherever the next letter does not follow closely. A bullet stays with its item."""
    lines: list[list[Word]] = []
    for _, letter in letters:
        if lines:
            last = lines[-1][-1]
            size = max(last.size, letter.size)
            gap = (letter.left - last.right) / size
            near = gap <= (MAX_SPACE if letter.spaced else MAX_GAP) or (
                len(lines[-1]) == 1 and _BULLET.match(last.text)
            )
            onward = letter.left >= last.left - MAX_OVERLAP * size
            if near and onward and abs(letter.baseline - last.baseline) <= MAX_RAISE * size:
                letter.spaced |= gap > MIN_SPACE
                lines[-1].append(letter)
                continue
        lines.append([letter])
    return lines


def _words(letters: list[Word]) -> tuple[Word, ...]:
    groups = [[letters[0]]]
    for letter in letters[1:]:
        last = groups[-1][-1]
        if letter.spaced or (letter.size, letter.bold, letter.link) != (last.size, last.bold, last.link):
            groups.append([])
        groups[-1].append(letter)
    return tuple(replace(group[0], text=_joined(group), right=group[-1].right) for group in groups)


def _joined(letters: list[Word]) -> str:
    """PDFium gives the two halves of a surrogate pair as two characters."""
    return "".join(letter.text for letter in letters).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _links(document: Any, page: Any) -> Iterator[_Link]:
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI and raw.FPDFLink_GetAnnotRect(link, box):
            url = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(document, action, None, 0))
            raw.FPDFAction_GetURIPath(document, action, url, len(url))
            (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
            yield _Link(url.value.decode(errors="replace"), left, right, bottom, top)
