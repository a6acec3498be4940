"""What a site calls itself, in its host name and in the part that its titles share."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from getess.frozen import frozen
from getess.knowledge.spelling import plain, plain_words

MIN_ECHO_LETTERS = 4
MIN_SHARED_TITLES = 0.5
NEARLY_ALL = 0.9

_SEPARATOR = re.compile(r"\s[-–—|·•»>/~]+\s+|\s?(?:[|•]|::)\s*|:\s+|(?<=\w{6})[.!]\s+")


def segments(text: str) -> Iterator[tuple[int, int]]:
    """The spans between the separators of a title or footer."""
    start = 0
    for separator in _SEPARATOR.finditer(text):
        if separator.start() > start:
            yield start, separator.start()
        start = separator.end()
    if start < len(text):
        yield start, len(text)


@frozen
class SiteName:
    host: str
    shared: frozenset[str]
    """The plain segments that most titles have."""
    is_a_file: bool = False
    """The site is one local file, whose name may as well be that of the page's subject."""

    @classmethod
    def of(cls, site: str, titles: Sequence[str], *, is_a_file: bool = False) -> "SiteName":
        counts = Counter(key for title in titles for key in {plain(title[a:b]) for a, b in segments(title)})
        needed = max(2, MIN_SHARED_TITLES * len(titles))
        shared = frozenset(key for key, count in counts.items() if key and count >= needed)
        return cls(site.partition(":")[0], shared, is_a_file)

    def host_share(self, text: str) -> float:
        """How much of the host name the words of a text spell, from 0 to 1."""
        return _host_share(self.host, text)

    def is_all_of(self, text: str) -> bool:
        """The text is the site's name and little more."""
        return plain(text) in self.shared or (
            self.host_share(text) > NEARLY_ALL and len(plain(text)) <= len(self.host) + 4
        )

    def is_surely(self, text: str) -> bool:
        """It cannot be the name of a record."""
        return not self.is_a_file and self.is_all_of(text)

    def in_titles(self, text: str) -> bool:
        key = plain(text)
        return any(
            min(len(key), len(shared)) >= MIN_ECHO_LETTERS and (shared in key or key in shared)
            for shared in self.shared
        )

    def owns(self, host: str) -> bool:
        """The host is the site's, or has the same name under another ending."""
        names = [{plain(part) for part in name.split(".")[:-1] if len(part) > len("www")} for name in (self.host, host)]
        return host == self.host or any(a in b or b in a for a in names[0] for b in names[1])


@lru_cache(maxsize=256)
def _host_share(host: str, text: str) -> float:
    label = max(map(plain, host.split(".")[:-1] or [host]), key=len)
    letters = sum([len(word) for word in set(plain_words(text)) if len(word) > 2 and word in label])
    return min(1.0, letters / len(label)) if label and letters >= min(MIN_ECHO_LETTERS, len(label)) else 0.0
