"""Which part of a page an element is, by the conventions that most sites share."""

import re
from collections.abc import Mapping
from functools import lru_cache

from getess.structure.document import Zone

MAX_NAMES_LENGTH = 500

_BY_TAG = {"nav": Zone.NAVIGATION, "footer": Zone.FOOTER, "blockquote": Zone.QUOTATION}
_BY_ROLE = {"navigation": Zone.NAVIGATION, "menubar": Zone.NAVIGATION, "contentinfo": Zone.FOOTER}
_BY_NAME = re.compile(
    r"(?<![a-z])(?:"
    r"(?P<banner>(?:cookie|consent|gdpr)s?[-_]*(?:banner|bar|notice|notif|consent|law|modal|popup|box|dialog|hin|info))"
    r"|(?P<navigation>(?:nav|navi|navbar|navigation|breadcrumbs?|(?:main|top|sub)[-_]?(?:nav|menu))(?![a-z]))"
    r"|(?P<footer>footer(?![a-z]))"
    r"|(?P<quotation>(?:testimonial|review)s?(?![a-z])))"
)
# On these, class names describe the page's state ("has-navbar", "cookie-notice-shown"), not the element.
_WHOLE_PAGE = frozenset(("html", "body", "main", "article"))
_TITLE_NAME = re.compile(r"(?<![a-z])(?:title|heading|headline|bold)(?![a-z])")
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_EMPHASIS_TAGS = frozenset(("b", "strong", "big", "em", "u", "dt", "summary", "legend", "caption"))
_LARGE_FONTS = frozenset(("4", "5", "6", "7", "+1", "+2", "+3", "+4"))

Attributes = Mapping[str, str | None]


def zone_of(tag: str, attributes: Attributes) -> Zone | None:
    if tag in _BY_TAG:
        return _BY_TAG[tag]
    if not attributes or tag in _WHOLE_PAGE:
        return None
    if (role := attributes.get("role")) in _BY_ROLE:
        return _BY_ROLE[role]
    return _zone_named(f"{attributes.get('id') or ''} {attributes.get('class') or ''}"[:MAX_NAMES_LENGTH])


@lru_cache(maxsize=8192)
def _zone_named(names: str) -> Zone | None:
    named = _BY_NAME.search(names.lower())
    return Zone(named.lastgroup) if named else None


def is_emphasised(tag: str, attributes: Attributes) -> bool:
    if tag in _EMPHASIS_TAGS:
        return True
    return bool(
        attributes
        and (
            (tag == "font" and attributes.get("size") in _LARGE_FONTS)
            or _BOLD_STYLE.search(attributes.get("style") or "")
            or (tag not in _WHOLE_PAGE and _TITLE_NAME.search(attributes.get("class") or ""))
        )
    )
