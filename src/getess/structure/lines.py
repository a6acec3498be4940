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


def finish_lines(title: str, walk: Walk) -> tuple[Line, ...]:
    zones = _zones(walk)
    lines = [Line(0, 0, len(title), title, 0, Zone.TITLE, 0, None, None, False, True)]
    sections: list[tuple[Line, int]] = []
    for index, (raw, zone) in enumerate(zip(walk.lines, zones, strict=True), start=1):
        level = 0 if zone is Zone.NAVIGATION else _level(raw)
        while sections and _ends(*sections[-1], raw, index, level, zone):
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
    if raw.level or len(raw.text) > MAX_HEADING_LENGTH or not any(map(str.isalpha, raw.text)):
        return raw.level
    if raw.emphasised:
        return EMPHASISED_LINE
    return LABEL_LINE if raw.text.endswith(":") else 0


def _ends(heading: Line, end: int, raw: RawLine, index: int, level: int, zone: Zone) -> bool:
    second_line_of_heading = raw.level and raw.block == heading.block and heading.index == index - 1
    left_or_entered_footer = (zone is Zone.FOOTER) != (heading.zone is Zone.FOOTER)
    return index >= end or left_or_entered_footer or (0 < level <= heading.level and not second_line_of_heading)


def _section_end(heading: Line, blocks: list[Block]) -> int:
    block = blocks[heading.block]
    own_end = block.lines.stop if heading.level < EMPHASISED_LINE else heading.index + 1
    while block.parent is not None and (heading.level < LOCAL_LEVEL or block.lines.stop <= own_end):
        block = blocks[block.parent]
    return block.lines.stop


def _zones(walk: Walk) -> list[Zone]:
    lengths = [0, 0, *accumulate(len(line.text) for line in walk.lines)]
    by_block: list[Zone] = []
    for index, block in enumerate(walk.blocks):
        inherited = Zone.MAIN if block.parent is None else by_block[block.parent]
        if (own := walk.zones.get(index)) is None:
            by_block.append(inherited)
            continue
        size = lengths[block.lines.stop] - lengths[block.lines.start]
        wrapper = block.tag not in ("nav", "footer") and size > MAX_ZONE_SHARE * lengths[-1]
        by_block.append(inherited if wrapper or inherited is Zone.BANNER else own)
    zones = [by_block[line.block] for line in walk.lines]
    menu: list[int] = []
    for index, line in enumerate(walk.lines):
        if zones[index] is Zone.MAIN and len(line.text) > _MIN_QUOTATION_LENGTH and _is_quoted(line.text):
            zones[index] = Zone.QUOTATION
        menu = [*menu[1 - MIN_MENU_ITEMS :], index] if _is_menu_item(line) else []
        if len(menu) == MIN_MENU_ITEMS:
            for member in menu:
                zones[member] = Zone.NAVIGATION
    return zones


def _is_quoted(text: str) -> bool:
    return text.startswith(_QUOTATION_MARKS) and not any(mark in text[1:-3] for mark in (*_QUOTATION_MARKS, "”"))


def _is_menu_item(line: RawLine) -> bool:
    return line.linked and not line.level and len(line.text) <= MAX_MENU_ITEM_LENGTH
