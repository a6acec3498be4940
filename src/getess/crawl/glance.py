"""What a crawler needs to know of a page. It takes a small part of the time that reading the page does."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from getess.gather.page import Page
from getess.gather.web.manners import ROBOT_NAME
from getess.structure.build import REFRESH_TARGET, resolve_link
from getess.structure.links import without_tracking
from getess.structure.parse import parse_html

MAX_LINKS = 3000
MAX_REFRESH_SECONDS = 30
"""A later one is a page that reloads or logs out, not one that leads on."""

_INSETS = "iframe[src]:not(noscript *, [hidden], [width='0'], [height='0'])"  # The others are those of trackers.
_LINKS = f"a[href], area[href], frame[src], {_INSETS}, link[rel~=next][href]"
_MENU_LINKS = "nav a, body > header a, footer a, [role=navigation] a"
_ORIGIN = re.compile(r"\A\s*(?:https?:)?//[^/?#]*", re.IGNORECASE)
_TOKEN = re.compile(r"(?<=[?&;])[\w-]{1,30}=(?=[a-zA-Z]*\d)(?=\d*[a-zA-Z])[a-zA-Z\d]{16,}(?![^&#?/])")


@dataclass(frozen=True, slots=True)
class Lead:
    """A link, a frame or a meta refresh."""

    url: str
    text: str
    is_shown: bool = False
    """A browser shows it without a click, as the page or in its place."""
    is_inset: bool = False
    """It is shown in an iframe."""
    is_next: bool = False
    in_menu: bool = False


@dataclass(frozen=True, slots=True)
class Glance:
    title: str
    heading: str
    lines: tuple[str, ...]
    leads: tuple[Lead, ...]
    robots_tags: frozenset[str]
    has_scripts: bool
    content: str
    """A digest of what the page says. Pages that have the same are duplicates."""
    checksum: str
    """One of its links too. Scripts, styles, session parameters and the names of hosts do not change it."""

    @property
    def length(self) -> int:
        return sum(map(len, self.lines))


def glance_at(page: Page) -> Glance:
    """Raises PageError."""
    tree = parse_html(page)
    title = " ".join(node.text().split()) if (node := tree.css_first("title")) else ""
    metas, links = [node.attributes for node in tree.css("meta[content]")], tree.css(_LINKS)
    targets = [node.attributes.get("href") or node.attributes.get("src") or "" for node in links]
    targets = _without_sessions(targets)
    refreshes = [target for meta in metas if (target := _refresh(meta))]
    base = _base(tree, page.url)
    leads = [Lead(url, "", is_shown=True) for target in refreshes if (url := _resolved(base, target))]
    leads += _leads(tree, zip(links[:MAX_LINKS], targets, strict=False), base)
    markup = [node.text() for node in tree.css('script[type="application/ld+json"]')]
    pictures = [node.attributes.get("alt") or "" for node in tree.css("img[alt]")]
    has_scripts = len(tree.css("script")) > len(markup)
    tree.strip_tags(["script", "style", "noscript", "template"])
    text = tree.body.text(separator="\n") if tree.body else ""
    lines = tuple(" ".join(line.split()) for line in text.split("\n") if line and not line.isspace())
    content = digest(title, *lines, *markup, *pictures)
    # Cloudflare masks an e-mail address anew for each request, after the "#".
    paths = (without_tracking(_ORIGIN.sub("", target).partition("#")[0]) for target in (*refreshes, *targets))
    checksum = digest(content, *paths)
    heading = node.text(separator=" ") if (node := tree.css_first("h1")) else ""
    return Glance(
        title, heading, lines, tuple(leads), _robots_tags(metas), has_scripts, content if lines else checksum, checksum
    )


def digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(errors="replace"), digest_size=12).hexdigest()


def _without_sessions(targets: list[str]) -> list[str]:
    """Whatever its name, a long random parameter that most links into the site share is a session's."""
    distinct = {target for target in targets if "=" in target}
    for token, count in Counter(token for target in distinct for token in _TOKEN.findall(target)).items():
        if count > 1 and 2 * count > len(distinct):
            targets = [re.sub(f"[?&;]{token}", "", target.replace(f"?{token}&", "?")) for target in targets]
    return targets


def _base(tree: LexborHTMLParser, url: str) -> str:
    try:
        base = urljoin(url, (node.attributes["href"] or "").strip()) if (node := tree.css_first("base[href]")) else url
    except ValueError:
        return url
    return base if base.startswith(("http:", "https:")) else url


def _refresh(meta: dict[str, str | None]) -> str | None:
    content = meta["content"] or ""
    if (meta.get("http-equiv") or "").lower() != "refresh" or not (target := REFRESH_TARGET.search(content)):
        return None
    seconds = re.match(r"\s*(\d{0,9})", content)
    return target[1] if seconds and int(seconds[1] or 0) <= MAX_REFRESH_SECONDS else None


def _robots_tags(metas: Iterable[dict[str, str | None]]) -> frozenset[str]:
    ours = (meta["content"] or "" for meta in metas if (meta.get("name") or "").lower() in ("robots", ROBOT_NAME))
    return frozenset(tag for content in ours for tag in re.findall(r"[\w:-]+", content.lower()))


def _leads(tree: LexborHTMLParser, links: Iterable[tuple[LexborNode, str]], base: str) -> Iterator[Lead]:
    in_menus = {node.mem_id for node in tree.css(_MENU_LINKS)}
    for node, target in links:
        if url := _resolved(base, target):
            attributes, tag = node.attributes, node.tag
            marks = f"{attributes.get('rel')} {attributes.get('class')}"
            yield Lead(
                url,
                " ".join(node.text(separator=" ").split()) or _description(node),
                is_shown=tag == "frame",
                is_inset=tag == "iframe",
                is_next="next" in marks and "next" in re.split(r"[\W_]", marks),
                in_menu=node.mem_id in in_menus,
            )


def _description(node: LexborNode) -> str:
    """Of a link that shows only a picture."""
    holders = (node, *node.css("img"))
    names = (one.attributes.get(name) for one in holders for name in ("aria-label", "title", "alt"))
    return next(filter(None, names), "")


def _resolved(base: str, target: str) -> str | None:
    url = None if target.strip()[:1] in ("", "#") else resolve_link(base, target)
    return without_tracking(url) if url and url[:6].lower().startswith(("http:", "https:")) else None
