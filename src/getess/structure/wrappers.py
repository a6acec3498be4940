"""Boxes that only wrap. A page shows the same without them, so they are no part of its structure."""

from selectolax.lexbor import LexborNode

from getess.structure.looks import BLOCKS, look_of
from getess.structure.zones import MAX_ATTRIBUTE_LENGTH, Attributes, zone_of

NO_NAMES = frozenset(("wrap", "wrapper", "inner", "outer", "container", "", None))
_PLAIN = look_of("div", "", "", None)


def is_a_wrapper(div: LexborNode, attributes: Attributes) -> bool:
    """A `div` that says nothing of its own, around a single block or around all that a block holds."""
    if not _says_nothing(attributes):
        return False
    first = _shown(div.child)
    if first is not None and first.tag in BLOCKS and _shown(first.next) is None:
        return True
    # Where such boxes hold only each other, the innermost stays, unless they fill a block that does.
    while _shown(div.next) is None and (parent := div.parent) is not None:
        if (first := _shown(parent.child)) is None or first.mem_id != div.mem_id:
            return False
        if parent.tag != "div" or not _says_nothing(parent.attributes):
            return parent.tag in BLOCKS
        div = parent
    return False


def _says_nothing(attributes: Attributes) -> bool:
    if not attributes:
        return True
    if attributes.get("class") not in NO_NAMES:
        return False
    style = (attributes.get("style") or "")[:MAX_ATTRIBUTE_LENGTH]
    return not zone_of("div", "", attributes) and look_of("div", "", style, None) == _PLAIN


def _shown(node: LexborNode | None) -> LexborNode | None:
    """This node, or the next sibling that is more than white space or a comment."""
    while node is not None and not node.is_element_node and not (node.text_content or "").strip():
        node = node.next
    return node
