"""The links of a site that wait for a request, the most promising first."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from urllib.parse import urlsplit

from getess.crawl.bounds import Bounds, may_be_a_page
from getess.crawl.focus import Focus
from getess.crawl.glance import Glance, Lead
from getess.gather.urls import site_of, web_url
from getess.knowledge.gathering import LinkRule
from getess.structure.links import page_key

SHOWN_WEIGHT, HOME_WEIGHT, NEXT_WEIGHT, ITEM_WEIGHT, OTHER_WEIGHT = 8.5, 7.0, 2.5, 1.0, 0.01
"""On the scale of `gx:weight`."""
FRAME_DECAY = 0.8
"""Most frames are borders and banners. Once a menu is found, its links go first."""
DECAY = 0.4
"""Each page of a kind leaves this share of the promise to the next, so that the first requests cover all kinds."""
SPARE_TRIES = 2
"""For a kind of page whose links are dead."""
MAX_NEXT_PAGES = 12
MIN_NEW_TEXT, MAX_EMPTY_PAGES = 25, 3
"""A page that says less beyond the pages before is empty. So many in a row end a list; fewer may be a summer break."""
MAX_SPLASH_LENGTH, MAX_SPLASH_LINKS, MAX_DOORS = 300, 4, 6
MAX_ALIKE_IN_VAIN = 3
"""After so many pages with nothing new, URLs that differ from theirs only in numbers and values are left alone."""
MAX_WAITING = 5000

_VARYING = re.compile(r"(?<==)[^&]*|\d+")
_Key = tuple[str, str, str]


class Role(IntEnum):
    OTHER = 0
    ITEM = 1
    NEXT = 2
    ENTRANCE = 3
    """The home page, and what a door before it leads to."""
    SHOWN = 4


_WEIGHTS = dict(zip(Role, (OTHER_WEIGHT, ITEM_WEIGHT, NEXT_WEIGHT, HOME_WEIGHT, SHOWN_WEIGHT), strict=True))


@dataclass(slots=True)
class Candidate:
    url: str
    role: Role = Role.OTHER
    promises: dict[LinkRule, float] = field(default_factory=dict)
    rule: LinkRule | None = None
    """The kind of page that it is taken for, or whose list it goes on with."""
    empty_before: int = 0


class Frontier:
    def __init__(self, focus: Focus, bounds: Bounds) -> None:
        self._focus, self._bounds = focus, bounds
        self._waiting: dict[_Key, Candidate] = {}
        self._seen: set[_Key] = set()
        self._in_vain, self._lines = Counter[str](), set[str]()
        self._found, self._tried = Counter[LinkRule](), Counter[LinkRule]()
        self._taken = Counter[Role]()
        self._entrance_leads: set[str] = set()

    def has_found(self, rule: LinkRule) -> bool:
        return bool(self._found[rule])

    def mark(self, urls: Iterable[str]) -> None:
        for key in map(page_key, urls):
            self._seen.add(key)
            self._waiting.pop(key, None)

    def pop(self, *, any_link: bool) -> Candidate | None:
        best, rule, weight = None, None, 0.0 if any_link else OTHER_WEIGHT
        for candidate in self._waiting.values():
            for one, promise in self._offers(candidate):
                if promise > weight and (promise > OTHER_WEIGHT or not self._is_in_vain(candidate)):
                    best, rule, weight = candidate, one, promise
        if best:
            self.mark([best.url])
            self._taken[best.role] += 1
            if rule:
                self._tried[rule] += 1
                best.rule, best.role = rule, Role.OTHER if best.role is Role.ITEM else best.role
        return best

    @property
    def promising(self) -> int:
        """How many links wait that are worth a request."""
        offers = map(self._offers, self._waiting.values())
        return sum(any(weight > OTHER_WEIGHT for _, weight in some) for some in offers)

    def has_seen(self, url: str) -> bool:
        return page_key(url) in self._seen

    def _is_in_vain(self, candidate: Candidate) -> bool:
        return self._in_vain[_shape(candidate.url)] >= MAX_ALIKE_IN_VAIN

    def add_unlinked(self, urls: Iterable[str]) -> None:
        """From a sitemap. They stand in only for the kinds of page that no link led to."""
        for url in urls:
            promises = self._focus.promises(url, "")
            self._offer(url, Role.OTHER, {rule: weight for rule, weight in promises.items() if not self._found[rule]})

    def add_home(self, url: str) -> None:
        self._offer(url, Role.ENTRANCE, {})

    def visited(self, candidate: Candidate, glance: Glance | None, *, follow: bool) -> None:
        """Without a glance, it gave no page or a duplicate."""
        new = set(glance.lines if glance else ()) - self._lines
        self._lines |= new
        is_new = sum(map(len, new)) >= MIN_NEW_TEXT
        self._in_vain[_shape(candidate.url)] += not is_new
        if not glance:
            return
        if candidate.role is Role.ENTRANCE and (promises := self._focus.promises(candidate.url, "")):
            candidate.rule = max(promises, key=promises.__getitem__)  # The user named this page.
        if candidate.rule and candidate.role not in (Role.NEXT, Role.ITEM):
            self._found[candidate.rule] += 1
        if follow:
            self._follow(candidate, glance, 0 if is_new else candidate.empty_before + 1)

    def _follow(self, source: Candidate, glance: Glance, empty: int) -> None:
        leads = [lead for lead in glance.leads if may_be_a_page(lead.url)]
        promises = [self._focus.promises(lead.url, lead.text) for lead in leads]
        is_thin, is_an_entrance = glance.length <= MAX_SPLASH_LENGTH, source.role >= Role.ENTRANCE
        onward = {lead.url for lead, some in zip(leads, promises, strict=True) if not some and self._is_inside(lead)}
        is_a_door = is_an_entrance and is_thin and len(onward) <= MAX_SPLASH_LINKS
        # The home page may be the list itself, but most of its links are no items.
        is_a_list = bool(source.rule and source.rule.lists) and source.role is not Role.ITEM
        items = _items(lead for lead in leads if lead.url not in self._entrance_leads) if is_a_list else set()
        # A site that is all about such things calls their pages whatever it likes.
        if is_an_entrance and any(rule.lists for rule in self._focus.promises(source.url, glance.title)):
            items |= onward
        for lead, promise in zip(leads, promises, strict=True):
            is_next = (is_a_list or (is_an_entrance and lead.is_next)) and self._leads_on(lead, source)
            if lead.is_shown or (lead.is_inset and (is_thin or source.rule)):
                self._offer(lead.url, Role.SHOWN, promise, source.rule)
            elif is_next:
                self._offer(lead.url, Role.NEXT if empty < MAX_EMPTY_PAGES else Role.OTHER, {}, source.rule, empty)
            elif is_a_door and not promise:
                self._offer(lead.url, Role.ENTRANCE, {})
            elif lead.url in items:
                self._offer(lead.url, Role.ITEM, promise)
            else:
                self._offer(lead.url, Role.OTHER, promise)
        if is_an_entrance and not is_a_list:
            self._entrance_leads |= {lead.url for lead in leads if not _is_deep(lead.url)}

    def _leads_on(self, lead: Lead, source: Candidate) -> bool:
        """'Weiter' also stands under each item of a list, where it leads to another kind of URL."""
        is_alike = _stem(lead.url) == _stem(source.url)
        return (lead.is_next and (is_alike or bool(source.rule))) or (is_alike and self._focus.leads_on(lead.text))

    def _is_inside(self, lead: Lead) -> bool:
        return site_of(lead.url) == self._bounds.site

    def _offer(
        self, url: str, role: Role, promises: Mapping[LinkRule, float], rule: LinkRule | None = None, empty: int = 0
    ) -> None:
        with suppress(ValueError):
            key = page_key(url)
            if key[0] != self._bounds.site:
                promises = {one: weight for one, weight in promises.items() if one.subdomains}
            if key in self._seen or (key[0] != self._bounds.site and not promises and key[0].isascii()):
                return
            if not (candidate := self._waiting.get(key)):
                url, is_wanted = web_url(url), bool(promises) or role is not Role.OTHER
                if self._bounds.refusal(url, subdomains=bool(promises)) or not (is_wanted or self._has_room):
                    return
                candidate = self._waiting[key] = Candidate(url)
            if role > candidate.role:
                candidate.role, candidate.rule, candidate.empty_before = role, rule, empty
            for one, weight in promises.items():
                candidate.promises[one] = max(weight, candidate.promises.get(one, 0))

    @property
    def _has_room(self) -> bool:
        return len(self._waiting) < MAX_WAITING

    def _offers(self, candidate: Candidate) -> Iterator[tuple[LinkRule | None, float]]:
        limit = {Role.NEXT: MAX_NEXT_PAGES, Role.ENTRANCE: MAX_DOORS}.get(candidate.role)
        is_spent = limit is not None and self._taken[candidate.role] >= limit
        share = max(FRAME_DECAY ** self._taken[Role.SHOWN], DECAY) if candidate.role is Role.SHOWN else 1
        yield None, OTHER_WEIGHT if is_spent else _WEIGHTS[candidate.role] * share
        for rule, weight in candidate.promises.items() if candidate.role is not Role.NEXT else ():
            if self._found[rule] < rule.max_pages and self._tried[rule] < rule.max_pages + SPARE_TRIES:
                yield rule, weight * DECAY ** self._found[rule]


def _items(leads: Iterable[Lead]) -> set[str]:
    """Links outside the menus of which several lead into one folder, or differ only in a value."""
    folders: dict[str, set[str]] = {}
    for lead in (lead for lead in leads if not lead.in_menu):
        parts = urlsplit(lead.url)
        folder = _shape(lead.url) if parts.query else _VARYING.sub("", parts.path.rstrip("/").rpartition("/")[0])
        folders.setdefault(folder, set()).add(lead.url)
    return {url for folder, urls in folders.items() if len(urls) > 1 or folder for url in urls}


def _is_deep(url: str) -> bool:
    """A home page's link to an item, which it announces, and not to a section of the site."""
    parts = urlsplit(url)
    return parts.path.strip("/").count("/") > 0 or bool(parts.query)


def _shape(url: str) -> str:
    return _VARYING.sub("", url.partition("://")[2])


def _stem(url: str) -> str:
    """The first word of the path, which the pages of one list share."""
    words = re.findall(r"[^\W\d_]{3,}", urlsplit(url).path)
    return next((word for word in words if word not in ("index", "page", "html", "php")), "")
