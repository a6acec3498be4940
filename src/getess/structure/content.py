"""What a page is about, without the menus, footers and banners that are alike on all pages of its site."""

from getess.structure.document import Document, Line, Zone

MIN_CONTENT = 100
"""Characters. A page with less besides its links is a list of links, and those say what it is about."""

_CONTENT = (Zone.MAIN, Zone.QUOTATION)


def content_lines(document: Document) -> list[Line]:
    """The title and the content, in order."""
    title, *body = document.lines
    content = [line for line in body if line.zone in _CONTENT]
    prose = [line for line in content if not line.linked or line.is_heading]
    lines = next((some for some in (prose, content) if sum(len(line.text) for line in some) >= MIN_CONTENT), None)
    if lines is None:  # A class name such as "has-nav" on a wrapper can make all of a page a menu.
        lines = [line for line in body if line.zone in _CONTENT or (line.zone is Zone.NAVIGATION and not line.linked)]
    return [title, *(lines or body)]


def content_spans(document: Document) -> tuple[tuple[int, int], ...]:
    """Where those lines stand in the text. Lines that follow each other share a span."""
    spans: list[tuple[int, int]] = []
    for line in content_lines(document):
        start = spans.pop()[0] if spans and spans[-1][1] + 1 == line.start else line.start
        spans.append((start, line.end))
    return tuple(spans)
