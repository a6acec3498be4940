"""Give each line its zone and its place in the outline of headings."""

from getess.structure.document import EMPHASISED_LINE, Block, Line, Zone
from getess.structure.walk import Walk

MAX_MENU_ITEM_LENGTH = 30
MIN_MENU_ITEMS = 4
MAX_ZONE_SHARE = 0.8
"""An element with more of the page's text is a wrapper, whatever its class names say."""
LOCAL_LEVEL = 3
"""A heading of this level or a lesser one heads only the box that it stands in."""

_QUOTATION_MARKS = ('"', "„", "“", "»", "«")
_MIN_QUOTATION_LENGTH = 60
_MAIN, _NAVIGATION, _FOOTER = Zone.MAIN, Zone.NAVIGATION, Zone.FOOTER


def finish_lines(title: str, walk: Walk) -> tuple[Line, ...]:
    _give_zones(walk)
    sections: list[tuple[Line, int]] = []
    for line in walk.lines:
        if line.zone is _NAVIGATION:
            line.level = 0
        while sections:
            heading, end = sections[-1]
            goes_on = line.index < end and (line.zone is _FOOTER) == (heading.zone is _FOOTER)
            if goes_on and (not 0 < line.level <= heading.level or _continues(heading, line)):
                line.heading = heading.index
                break
            sections.pop()
        if line.level:
            sections.append((line, _section_end(line, walk.blocks)))
    return Line(0, 0, len(title), title, 0, Zone.TITLE, 0, None, None, False, True), *walk.lines


def _continues(heading: Line, line: Line) -> bool:
    return line.is_heading and line.block == heading.block and heading.index == line.index - 1


def _section_end(heading: Line, blocks: list[Block]) -> int:
    block = blocks[heading.block]
    own_end = block.lines.stop if heading.level < EMPHASISED_LINE else heading.index + 1
    while block.parent is not None and (heading.level < LOCAL_LEVEL or block.lines.stop <= own_end):
        block = blocks[block.parent]
    return block.lines.stop


def _give_zones(walk: Walk) -> None:
    lines = walk.lines
    zones = [_MAIN] * len(lines)
    for index, own in walk.zones.items():  # Outer blocks come first.
        block = walk.blocks[index]
        first, last = block.lines.start - 1, block.lines.stop - 1
        is_large = _length(lines, first, last) > MAX_ZONE_SHARE * _length(lines, 0, len(lines))
        if (block.tag in ("nav", "footer") or not is_large) and zones[first] is not Zone.BANNER:
            zones[first:last] = [own] * (last - first)
    items, contacts = 0, {link.start for link in walk.links if link.href.startswith(("tel:", "mailto:"))}
    for line, zone in zip(lines, zones, strict=True):
        is_a_quotation = zone is _MAIN and line.text[:1] in _QUOTATION_MARKS and _is_quoted(line.text)
        line.zone = Zone.QUOTATION if is_a_quotation else zone
        is_an_item = line.linked and len(line.text) <= MAX_MENU_ITEM_LENGTH and not 0 < line.level < EMPHASISED_LINE
        items = items + 1 if is_an_item and line.start not in contacts else 0
        if items > MIN_MENU_ITEMS:
            line.zone = _NAVIGATION
        elif items == MIN_MENU_ITEMS:
            for item in lines[line.index - items : line.index]:
                item.zone = _NAVIGATION


def _length(lines: list[Line], first: int, last: int) -> int:
    """Of their texts, without the line feeds."""
    return lines[last - 1].end - lines[first].start - (last - first - 1)


def _is_quoted(text: str) -> bool:
    return len(text) > _MIN_QUOTATION_LENGTH and not any(mark in text[1:-3] for mark in (*_QUOTATION_MARKS, "”"))
