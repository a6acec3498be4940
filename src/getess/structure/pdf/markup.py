"""The parts of a PDF as HTML: headings by size, paragraphs, bold words, links and tables."""

import re
from collections import Counter
from dataclasses import replace
from html import escape
from itertools import groupby, pairwise

from getess.structure.pdf.layout import LARGER, Column, Flow, Part, Table, arrange, follows
from getess.structure.pdf.margins import without_running_heads
from getess.structure.pdf.model import Pdf, Run, Sheet, Word

MAX_HEADING_LENGTH = 120
MIN_PROSE_LENGTH = 70
"""A line of this length that fills its column goes on in the next."""

# What programs write as the title when the author gave none.
_NO_TITLE = re.compile(r"^Microsoft \w+ - |\.\w{2,4}$|^\W*(?:untitled|unbenannt|about:blank|layout \d)|^\W*$", re.I)
_LABEL = re.compile(r"[^:]{1,30}:(?:\s|$)|[•◦▪■●–-]|https?:|www\.|\S+@")
_OPEN_ENDED = re.compile(r"(?:,|[^\W\d]-|\s[a-zäöüß]+)$")
_CONJUNCTIONS = ("und", "oder", "bzw.", "and", "or")


def as_html(pdf: Pdf) -> str:
    sheets = list(without_running_heads(pdf.sheets))
    writer = _Writer([run for sheet in sheets for layer in sheet.layers for run in layer])
    body = "".join(writer.sheet(sheet) for sheet in sheets)
    title = writer.first_heading if _NO_TITLE.search(pdf.title) else pdf.title
    return f"<!doctype html><html><head><title>{escape(title)}</title></head><body>{body}</body></html>"


class _Writer:
    def __init__(self, runs: list[Run]) -> None:
        lengths: Counter[float] = Counter()
        for run in runs:
            lengths[run.size] += len(run.text)
        self._plain_size = max(lengths, key=lengths.__getitem__, default=0.0)
        self._large_sizes = sorted((size for size in lengths if size >= LARGER * self._plain_size), reverse=True)
        self.first_heading = ""

    def sheet(self, sheet: Sheet) -> str:
        text = "".join(self._part(part) for layer in sheet.layers for part in arrange(layer))
        return text + "".join(f'<a href="{escape(url)}"></a>' for url in sheet.links)

    def _part(self, part: Part) -> str:
        match part:
            case Column(parts):
                return f"<div>{''.join(map(self._part, parts))}</div>"
            case Flow(lines):
                edge = max(run.right for run in lines)
                return "".join(self._paragraph(paragraph, edge) for paragraph in _paragraphs(lines))
            case Table(rows):
                edges = [max(run.right for cell in column for run in cell) for column in zip(*rows, strict=True)]
                return f"<table>{''.join(self._row(row, edges, first=row is rows[0]) for row in rows)}</table>"

    def _paragraph(self, lines: list[Run], edge: float) -> str:
        text, size = " ".join(run.text for run in lines), lines[0].size
        if size not in self._large_sizes or len(text) > MAX_HEADING_LENGTH:
            return f"<p>{self._lines(lines, edge)}</p>"
        self.first_heading = self.first_heading or text
        level = min(self._large_sizes.index(size) + 1, 6)
        return f"<h{level}>{self._lines(lines, edge)}</h{level}>"

    def _row(self, cells: list[list[Run]], edges: list[float], *, first: bool) -> str:
        if not any(cells[1:]):
            return f'<tr><td colspan="{len(cells)}">{self._lines(cells[0], edges[-1])}</td></tr>'
        tag = "th" if first and all(run.bold for cell in cells for run in cell) else "td"
        written = (f"<{tag}>{self._lines(cell, edge)}</{tag}>" for cell, edge in zip(cells, edges, strict=True))
        return f"<tr>{''.join(written)}</tr>"

    def _lines(self, runs: list[Run], edge: float) -> str:
        lines = [list(run.words) for run in runs[:1]]
        for before, run in pairwise(runs):
            if not _wraps(before, run, edge):
                lines.append(list(run.words))
                continue
            last, first = lines[-1][-1], run.words[0]
            is_split = last.text.endswith("-") and len(last.text) > 1 and first.text not in _CONJUNCTIONS
            if is_split and first.text[:1].islower() and not last.link and "@" not in last.text + first.text:
                lines[-1][-1] = replace(last, text=last.text[:-1])
            lines[-1] += [replace(first, spaced=not is_split), *run.words[1:]]
        return "<br>".join(map(self._words, lines))

    def _words(self, words: list[Word]) -> str:
        html = ""
        for link, linked in groupby(words, key=lambda word: word.link):
            inner = ""
            for stands_out, group in groupby(linked, key=lambda word: word.bold or word.size in self._large_sizes):
                text = escape("".join(" " * word.spaced + word.text for word in group))
                inner += f"<b>{text}</b>" if stands_out else text
            html += f'<a href="{escape(link)}">{inner}</a>' if link else inner
        return html


def _paragraphs(lines: list[Run]) -> list[list[Run]]:
    paragraphs = [[lines[0]]]
    for before, run in pairwise(lines):
        if not follows(before, run):
            paragraphs.append([])
        paragraphs[-1].append(run)
    return paragraphs


def _wraps(line: Run, following: Run, edge: float) -> bool:
    """The longest line of an address fills its column too, so the words must also read as going on."""
    word = following.words[0]
    is_full = line.right + line.size + word.right - word.left > edge
    if not (is_full and follows(line, following)) or line.words[-1].bold != word.bold or _LABEL.match(following.text):
        return False
    return word.text[:1].islower() or len(line.text) >= MIN_PROSE_LENGTH or bool(_OPEN_ENDED.search(line.text))
