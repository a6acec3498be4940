"""Which part of a page an element is, by the conventions that most sites share."""

import re
from collections.abc import Mapping

from getess.structure.document import Zone

MAX_ATTRIBUTE_LENGTH = 500
WHOLE_PAGE = frozenset(("html", "body", "main", "article"))
"""On these, class names describe the page's state ('has-navbar', 'cookie-notice-shown'), not the element."""

_BY_TAG = {"nav": Zone.NAVIGATION, "footer": Zone.FOOTER, "blockquote": Zone.QUOTATION, "button": Zone.CONTROL}
_BY_ROLE = {"navigation": Zone.NAVIGATION, "menubar": Zone.NAVIGATION, "contentinfo": Zone.FOOTER}
_BY_NAME = re.compile(
    r"(?<![a-z])(?:"
    r"(?P<banner>(?:cookie|consent|gdpr)s?[-_]*(?:banner|bar|notice|notif|consent|law|modal|popup|box|dialog|hin|info))"
    r"|(?P<navigation>(?:nav|navi|navbar|navigation|breadcrumbs?|(?:main|top|sub)[-_]?(?:nav|menu))(?![a-z]))"
    r"|(?P<footer>footer(?![a-z]))"
    r"|(?P<quotation>(?:testimonial|review)s?(?![a-z])))"
)
_NAME_HINT = re.compile("cookie|consent|gdpr|nav|breadcrumb|menu|footer|testimonial|review")
"""Each match of `_BY_NAME` holds one of these. Without a look-behind in front, they are found much faster."""

Attributes = Mapping[str, str | None]


def zone_of(tag: str, names: str, attributes: Attributes) -> Zone | None:
    """`names` are its class names."""
    if tag in _BY_TAG:
        return _BY_TAG[tag]
    if tag in WHOLE_PAGE:
        return None
    if (role := attributes.get("role")) in _BY_ROLE:
        return _BY_ROLE[role]
    by_id = _zone_named(own[:MAX_ATTRIBUTE_LENGTH]) if (own := attributes.get("id")) else None
    return by_id or (_zone_named(names) if names else None)


def _zone_named(names: str) -> Zone | None:
    named = _NAME_HINT.search(lower := names.lower()) and _BY_NAME.search(lower)
    return Zone(named.lastgroup or "") if named else None
