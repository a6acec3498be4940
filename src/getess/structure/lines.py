"""Give each line its zone and its place in the outline of headings."""

from itertools import accumulate

from getess.structure.document import EMPHASISED_LINE, LABEL_LINE, Block, Line, Zone
from getess.structure.walk import RawLine, Walk

MAX_HEADING_LENGTH = 80
MAX_MENU_ITEM_LENGTH = 30
MIN_MENU_ITEMS = 4
MAX_ZONE_SHARE = 0.8
"""An element with more of the page's text is a wrapper, whatever its class names say."""
LOCAL_LEVEL = 3
"""A heading of this level or a lesser one heads only the box that it stands in."""

_QUOTATION_MARKS = ('"', "„", "“", "»", "«")
_MIN_QUOTATION_LENGTH = 60
_MAIN, _NAVIGATION, _FOOTER = Zone.MAIN, Zone.NAVIGATION, Zone.FOOTER
_MENU = [_NAVIGATION] * MIN_MENU_ITEMS


def finish_lines(title: str, walk: Walk) -> tuple[Line, ...]:
    zones = _zones(walk)
    lines = [Line(0, 0, len(title), title, 0, Zone.TITLE, 0, None, None, False, True)]
    sections: list[tuple[Line, int]] = []
    for index, (raw, zone) in enumerate(zip(walk.lines, zones, strict=True), start=1):
        level = 0 if zone is _NAVIGATION else _level(raw) if raw.emphasised or raw.text[-1:] == ":" else raw.level
        while sections and _ends(sections[-1], raw, index, level, zone):
            sections.pop()
        heading = sections[-1][0].index if sections else None
        end = raw.start + len(raw.text)
        lines.append(
            Line(index, raw.start, end, raw.text, raw.block, zone, level, heading, raw.cell, raw.linked, raw.opens)
        )
        if level:
            sections.append((lines[-1], _section_end(lines[-1], walk.blocks)))
    return tuple(lines)


def _level(raw: RawLine) -> int:
    """For a line that is emphasised or ends in a colon."""
    if raw.level or len(raw.text) > MAX_HEADING_LENGTH or not any(map(str.isalpha, raw.text)):
        return raw.level
    return EMPHASISED_LINE if raw.emphasised else LABEL_LINE


def _ends(section: tuple[Line, int], raw: RawLine, index: int, level: int, zone: Zone) -> bool:
    heading, end = section
    if index >= end or (zone is _FOOTER) != (heading.zone is _FOOTER):
        return True
    second_line_of_heading = raw.level and raw.block == heading.block and heading.index == index - 1
    return 0 < level <= heading.level and not second_line_of_heading


def _section_end(heading: Line, blocks: list[Block]) -> int:
    block = blocks[heading.block]
    own_end = block.lines.stop if heading.level < EMPHASISED_LINE else heading.index + 1
    while block.parent is not None and (heading.level < LOCAL_LEVEL or block.lines.stop <= own_end):
        block = blocks[block.parent]
    return block.lines.stop


def _zones(walk: Walk) -> list[Zone]:
    zones = [_MAIN] * len(walk.lines)
    lengths = [0, *accumulate([len(line.text) for line in walk.lines])]
    for index, own in walk.zones.items():  # Outer blocks come first.
        block = walk.blocks[index]
        first, last = block.lines.start - 1, block.lines.stop - 1
        wrapper = block.tag not in ("nav", "footer") and lengths[last] - lengths[first] > MAX_ZONE_SHARE * lengths[-1]
        if not wrapper and zones[first] is not Zone.BANNER:
            zones[first:last] = [own] * (last - first)
    items, contacts = 0, {link.start for link in walk.links if link.href.startswith(("tel:", "mailto:"))}
    for index, line in enumerate(walk.lines):
        if len(line.text) > _MIN_QUOTATION_LENGTH and zones[index] is _MAIN and _is_quoted(line.text):
            zones[index] = Zone.QUOTATION
        is_an_item = line.linked and not line.level and len(line.text) <= MAX_MENU_ITEM_LENGTH
        items = items + 1 if is_an_item and line.start not in contacts else 0
        if items >= MIN_MENU_ITEMS:
            zones[index + 1 - MIN_MENU_ITEMS : index + 1] = _MENU
    return zones


def _is_quoted(text: str) -> bool:
    return text.startswith(_QUOTATION_MARKS) and not any(mark in text[1:-3] for mark in (*_QUOTATION_MARKS, "”"))
