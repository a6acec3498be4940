"""One walk over the HTML tree, which collects lines and all that has a position in them."""

from __future__ import annotations

import re
import zlib
from dataclasses import dataclass, field
from functools import lru_cache

from selectolax.lexbor import LexborNode

from getess.errors import PageError
from getess.structure.document import Block, Markup, Note, RawBox, Zone
from getess.structure.looks import BLOCKS, STRUCK, drawn_sign, look_of
from getess.structure.masked import unmask_cloudflare, written_addresses
from getess.structure.parse import MAX_DEPTH
from getess.structure.tables import marks
from getess.structure.tables.cursor import TableCursor
from getess.structure.text import one_line
from getess.structure.wrappers import NO_NAMES, is_a_wrapper
from getess.structure.writer import LineWriter, OpenBox, RawLink, State
from getess.structure.zones import MAX_ATTRIBUTE_LENGTH, Attributes, zone_of

_SKIPPED = frozenset(
    "head style svg math template select textarea datalist noframes noembed canvas audio video".split()
)
_AMOUNT = re.compile(r"\s*(?:(?:[€£$]|[A-Z]{3})\s?\d[\d.,–-]{0,9}|\d[\d.,–-]{0,9}\s?(?:[€£$]|[A-Z]{3}))\s*")
_RAISED_CENTS = re.compile(r"\d\d(?: ?[€£$])?")
_FOOTNOTE_MARK = re.compile(r"\d\)?")
_BOXES = frozenset(("a", "span", "label", "time", "small", "i"))
_CONTROLS = frozenset(("input", "select", "textarea"))
_LEAVES = frozenset(("script", "img", "frame", "iframe", "area"))
_BREAKS = frozenset(("br", "hr"))
_PECULIAR = frozenset((*_SKIPPED, *STRUCK, *_CONTROLS, *_LEAVES, *_BREAKS, "sup"))
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_CHANGING = frozenset(("a", "form", "table", "caption", "tr", "td", "th", *marks.BY_GROUP, *_LEVELS))
"""Their content has a state of its own."""
_NO_LINES = range(0)
_Open = tuple[LexborNode, str, State, int, OpenBox | None, int]
"""An element that the walk is in: its node and tag, the state, block and box around it, the lines before it."""


@dataclass(slots=True)
class Walk(LineWriter):
    blocks: list[Block] = field(default_factory=lambda: [Block("html", None, 0, 0, range(0))])
    zones: dict[int, Zone] = field(default_factory=dict)
    links: list[RawLink] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    boxes: list[RawBox] = field(default_factory=list)
    tables: list[TableCursor] = field(default_factory=list)
    _state: State = field(default_factory=lambda: State(0, None, None, False, None, False))
    _open_forms: int = 0
    _table_order: dict[int, int] = field(default_factory=dict)

    def run(self, root: LexborNode) -> None:
        stack: list[_Open] = []
        node = root.child
        while True:
            if node is None:
                if not stack:
                    break
                node, tag, outer, block, box, lines_before = stack.pop()
                if self._box and self._line is not None:
                    self._leave_box(tag, self._box)
                if block != self._block:
                    self._leave_block(tag, outer, lines_before)
                    self._block = block
                if (link := self._state.link) and link.start < 0 and link is not outer.link:
                    link.start = link.end
                if tag in _BOXES:
                    self._box_ended = True
                self._state, self._box = outer, box
            elif (tag := node.tag or "-") == "-text":
                if (text := node.text_content or "").isspace() and not self._state.preformatted:
                    self._space = True
                else:
                    self._text(text, self._state)
            elif tag[0] != "-" and (entered := self._enter(node, tag)):
                if len(stack) >= MAX_DEPTH:
                    raise PageError(f"its elements are nested more than {MAX_DEPTH:,} deep")
                stack.append(entered)
                node = node.child
                continue
            node = node.next
        self._end_line()
        self._close_block(range(len(self.lines) + 1))

    def _enter(self, node: LexborNode, tag: str) -> _Open | None:
        """None where the element has no content to read."""
        state = outer = self._state
        if outer.cell and tag in marks.BY_TAG:
            outer.cell.marks |= marks.BY_TAG[tag]
        if tag in _PECULIAR and self._is_dealt_with(node, tag, outer):
            return None
        if attributes := node.attributes:
            if "data-cfemail" in attributes:
                self._read_leaf(node, tag, attributes, outer)
                return None
            names = names[:MAX_ATTRIBUTE_LENGTH] if (names := attributes.get("class")) else ""
            style = style[:MAX_ATTRIBUTE_LENGTH] if (style := attributes.get("style")) else ""
            look = look_of(tag, names, style, attributes.get("size") if tag == "font" else None)
            if look.icon or look.decoy:
                self._note_icon(node.text() if look.icon else "")
                return None
        else:
            names, look = "", look_of(tag, "", "", None)
        block, box, self._box = self._block, self._box, None
        if tag == "div" and names in NO_NAMES and is_a_wrapper(node, attributes):
            return node, tag, outer, block, box, 0
        if tag in _CHANGING or look.emphasised or look.preformatted:
            emphasised, preformatted = outer.emphasised or look.emphasised, outer.preformatted or look.preformatted
            state = self._state = State(outer.level, outer.cell, outer.table, emphasised, outer.link, preformatted)
        is_block = look.block or (tag == "a" and _wraps_blocks(node))
        if is_block:
            self._open_block(tag, attributes, names, look.zone)
            if tag in _CHANGING:
                self._begin(node, tag, attributes, state)
        if not is_block or tag == "time":
            self._box = self.position, names, attributes.get("datetime")
        if tag == "a" and (href := attributes.get("href")):
            state.link = RawLink(href, -1, self.position, attributes.get("title") or attributes.get("aria-label") or "")
            self.links.append(state.link)
            if href.startswith("mailto:") and node.text().strip() == href.removeprefix("mailto:"):
                self._space = True
        elif tag in {"i", "span"} and attributes and node.child is None:
            self._read_icon(names, attributes, state)
        elif not is_block and "title" in attributes:
            self._note_hint(attributes["title"] or "")
        return node, tag, outer, block, box, len(self.lines)

    def _read_icon(self, names: str, attributes: Attributes, state: State) -> None:
        self._note_icon(f"{attributes.get('class') or ''} {attributes.get('title') or ''}")
        if state.cell:
            state.cell.marks |= marks.ICON
        if sign := drawn_sign(names):
            self._append(sign, state)
            self._space = False

    def _is_dealt_with(self, node: LexborNode, tag: str, outer: State) -> bool:
        """Notes what a peculiar element says by its tag. True where it has no content to read."""
        if tag in _CONTROLS:
            self._note_control(self._block)
        if tag in _BREAKS:
            self._gap |= tag == "hr" or self._line is None
            self._end_line()
            return True
        if tag in _LEAVES:
            self._read_leaf(node, tag, node.attributes, outer)
            return True
        if tag == "svg":
            self._note_hint(_names_of_a_drawing(node))
        elif tag == "sup" and self._ends_in_a_number():
            raised = node.text().strip()
            if not (_RAISED_CENTS.fullmatch(raised) and self._pieces[-1][-1].isdigit()):
                return bool(_FOOTNOTE_MARK.fullmatch(raised))
            self._append(".", outer)
        return tag in _SKIPPED or (tag in STRUCK and _is_an_amount(node))

    def _read_leaf(self, node: LexborNode, tag: str, attributes: Attributes, state: State) -> None:
        if tag == "script":
            self.notes += [Note(self.position, text, "mailto") for text in written_addresses(node.text())]
        elif tag == "img":
            description = attributes.get("alt") or attributes.get("title") or ""
            self._note_icon(description)
            if state.link and not state.link.description:
                state.link.description = description
        elif tag in ("frame", "iframe", "area"):
            if target := attributes.get("href" if tag == "area" else "src"):
                description = attributes.get("alt") or ""
                self.links.append(RawLink(target, self.position, self.position, description, frame=tag != "area"))
        else:
            self.notes.append(Note(self.position, unmask_cloudflare(attributes.get("data-cfemail") or ""), "mailto"))

    def _note_control(self, index: int | None) -> None:
        while index is not None and not self.blocks[index].has_control:
            self.blocks[index].has_control = True
            index = self.blocks[index].parent

    def _note_icon(self, description: str) -> None:
        if description and (description := one_line(description)):
            self.notes.append(Note(self.position, description, "icon"))

    def _note_hint(self, text: str) -> None:
        if text:
            self.notes.append(Note(self.position, text[:MAX_ATTRIBUTE_LENGTH], "hint"))

    def _open_block(self, tag: str, attributes: Attributes, names: str, named: Zone | None) -> None:
        if self._line is not None:
            self._end_line()
        blocks, parent = self.blocks, self.blocks[self._block]
        # A cell's only box is a wrapper. Where the next row has two, they are set as it is.
        path = parent.path if tag == "div" and parent.tag == "td" else _path(parent.path, tag)
        blocks.append(Block(tag, self._block, parent.depth + 1, path, _NO_LINES, parent.children, 0, False, names))
        parent.children += 1
        self._block = len(blocks) - 1
        if zone := zone_of(tag, names, attributes) if "id" in attributes or "role" in attributes else named:
            self.zones[self._block] = zone

    def _begin(self, node: LexborNode, tag: str, attributes: Attributes, state: State) -> None:
        """A heading, a form or a part of a table."""
        if tag in _LEVELS:
            state.level = _LEVELS[tag]
        elif tag == "form":
            self._open_forms += 1
        elif tag == "table":
            path = self.blocks[self._block].path
            markup = Markup(tag, self._table_index(node), path, [], within=state.cell, in_form=self._open_forms > 0)
            state.table = TableCursor(len(self.tables), markup)
            self.tables.append(state.table)
        elif state.table:
            if tag in ("td", "th"):
                state.cell = state.table.next_cell(tag, attributes, self._block)
            elif tag == "tr":
                state.table.next_row()
            elif tag in marks.BY_GROUP:
                state.table.next_group(tag)

    def _table_index(self, node: LexborNode) -> int:
        """Tables in the parts that the walk skips count too."""
        if not self._table_order:
            self._table_order = {table.mem_id: index for index, table in enumerate(node.parser.css("table"))}
        return self._table_order[node.mem_id]

    def _leave_box(self, tag: str, box: OpenBox) -> None:
        self.boxes.append((self.position, tag, box))
        self._ended_names = self._ended_names or box[1] or (tag if tag == "time" else "")

    def _leave_block(self, tag: str, outer: State, lines_before: int) -> None:
        if self._line is not None:
            self._end_line()
        lines, state = range(lines_before + 1, len(self.lines) + 1), self._state  # The title is line 0.
        self._close_block(lines)
        if state is outer:
            return
        if tag == "form":
            self._open_forms -= 1
        elif state.cell and state.cell is not outer.cell:
            state.cell.lines = lines
            if outer.cell:
                outer.cell.marks |= state.cell.marks & marks.OF_CONTENT
        elif state.table and tag == "caption":
            state.table.markup.caption = lines

    def _close_block(self, lines: range) -> None:
        if lines:
            self.blocks[self._block].lines = lines
            if self.notes and self.notes[-1].position == self.position:
                self._mark_trailing_notes()
        else:  # Then it is the last one, for those inside it went the same way.
            self.blocks.pop()
            self.zones.pop(self._block, None)

    def _mark_trailing_notes(self) -> None:
        for index in reversed(range(len(self.notes))):
            if (note := self.notes[index]).position < self.position or note.trails:
                return
            self.notes[index] = Note(note.position, note.text, note.kind, trails=True)


def _names_of_a_drawing(svg: LexborNode) -> str:
    attributes, first = svg.attributes, svg.child
    first = first.next if first is not None and first.tag == "-text" else first
    title = first.text() if first is not None and first.tag == "title" else ""
    return title or attributes.get("aria-label") or attributes.get("class") or ""


def _wraps_blocks(link: LexborNode) -> bool:
    """A card that is a link from edge to edge."""
    last = link.last_child
    if last is not None and last.tag == "-text":
        last = last.prev
    return last is not None and last.tag in BLOCKS


@lru_cache(maxsize=8192)
def _path(parent: int, tag: str) -> int:
    return zlib.crc32(tag.encode(), parent)


def _is_an_amount(node: LexborNode) -> bool:
    """A price that is struck out no longer holds. Other struck text, such as a cancelled show, still says something."""
    return bool(_AMOUNT.fullmatch(node.text(deep=False)))
