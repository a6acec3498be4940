"""How an element shows its text, as far as its tag, class names and inline style tell."""

import re
from functools import lru_cache

from getess.frozen import frozen
from getess.structure.document import Zone
from getess.structure.zones import WHOLE_PAGE, zone_of

BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main menu nav ol p pre section summary table tbody td
    tfoot th thead tr ul""".split()
)
STRUCK = frozenset(("del", "s", "strike"))
_EMPHASIS_TAGS = frozenset(("b", "strong", "big", "em", "u", "dt", "summary", "legend", "caption"))
_LARGE_FONTS = frozenset(("4", "5", "6", "7", "+1", "+2", "+3", "+4"))
_TITLE_NAME = re.compile(r"(?<![a-z])(?:title|heading|headline|bold)(?![a-z])")
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_PRESERVED_LINES = re.compile(r"white-space\s*:\s*pre")
_HIDDEN = re.compile(r"display\s*:\s*none")
_OWN_LINE = re.compile(r"display\s*:\s*block|\bd-block\b|(?<![\w-])block(?![\w-])")
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_SIGNS = {"eur": "€", "euro": "€", "usd": "$", "dollar": "$", "gbp": "£", "pound": "£", "inr": "₹", "rupee": "₹"}
_SIGN_ICON = re.compile(rf"\b(?:fa|glyphicon|icon|bi-currency)-({'|'.join(_SIGNS)})(?:-sign)?(?![\w-])")


@frozen
class Look:
    block: bool
    emphasised: bool
    preformatted: bool
    decoy: bool
    """Hidden text inside a line. Hidden blocks are read: they are tabs and dialogues."""
    icon: bool
    """Its font draws its text as a picture."""
    zone: Zone | None
    """That of a block without an id or a role."""


@lru_cache(maxsize=8192)
def look_of(tag: str, names: str, style: str, size: str | None) -> Look:
    block = tag in BLOCKS or ("block" in style + names and bool(_OWN_LINE.search(f"{style} {names}")))
    hinted = "title" in names or "head" in names or "bold" in names
    emphasised = (
        tag in _EMPHASIS_TAGS
        or (hinted and tag not in WHOLE_PAGE and bool(_TITLE_NAME.search(names)))
        or (tag == "font" and size in _LARGE_FONTS)
        or ("weight" in style and bool(_BOLD_STYLE.search(style)))
    )
    preformatted = tag == "pre" or ("pre" in style and bool(_PRESERVED_LINES.search(style)))
    decoy = tag == "span" and not block and bool(_HIDDEN.search(style))
    icon = tag in ("i", "span") and bool(_ICON_FONT.search(names))
    return Look(block, emphasised, preformatted, decoy, icon, zone_of(tag, names, {}) if block or tag == "a" else None)


def drawn_sign(names: str) -> str | None:
    """The currency sign that an icon font draws in an empty element."""
    return _SIGNS[icon[1]] if (icon := _SIGN_ICON.search(names)) else None
