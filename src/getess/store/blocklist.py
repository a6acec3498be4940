"""What a store was told to forget, as salted digests: enough to know it again, and nothing to read."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any

from getess.store.nodes import clean
from getess.store.phrases import Finder, Key, sealed

BY_NAME = ""
"""The cause of a site that the user named."""


@dataclass(frozen=True, slots=True, order=True)
class BlockedName:
    digest: str
    site: str
    """Equal for all names of one site."""
    cause: str
    """The person or address that the site named."""


@dataclass(frozen=True)
class Blocklist:
    salt: str = ""
    names: frozenset[BlockedName] = frozenset()
    phrases: Mapping[str, frozenset[Key]] = field(default_factory=dict)
    """The spellings of each person and address, by the digest that stands for it as a cause."""

    def __bool__(self) -> bool:
        return bool(self.names or self.phrases)

    def has_site(self, name: str) -> bool:
        return bool(self.names) and self._seal(name) in self._digests

    @cached_property
    def finder(self) -> Finder:
        return Finder(frozenset[Key]().union(*self.phrases.values()), self._seal)

    def causes(self, key: Key) -> set[str]:
        """Of what `finder` found."""
        return {cause for cause, keys in self.phrases.items() if key in keys}

    def salted(self) -> "Blocklist":
        return self if self.salt else replace(self, salt=secrets.token_hex(16))

    def with_phrases(self, phrases: Iterable[Collection[Key]]) -> "Blocklist":
        sealed_keys = [frozenset(sealed(key, self._seal) for key in keys) for keys in phrases]
        added = {self._seal(" ".join(sorted(key.text for key in keys))): keys for keys in sealed_keys}
        return replace(self, phrases={**self.phrases, **added})

    def with_sites(self, sites: Iterable[tuple[Collection[str], Collection[str]]]) -> "Blocklist":
        """Each with all its names, and its causes."""
        added = {
            BlockedName(self._seal(name), self._seal(min(names)), cause)
            for names, causes in sites
            for name in names
            for cause in causes
        }
        return replace(self, names=self.names | added) if added else self

    def without_site(self, spellings: Iterable[str]) -> "Blocklist":
        digests = set(map(self._seal, spellings))
        sites = {name.site for name in self.names if name.digest in digests}
        return replace(self, names=frozenset(name for name in self.names if name.site not in sites))

    def without_phrase(self, keys: Iterable[Key]) -> "Blocklist":
        """And without the sites that are blocked only for naming it."""
        causes = {cause for key in keys for cause in self.causes(sealed(key, self._seal))}
        names = frozenset(name for name in self.names if name.cause not in causes)
        return Blocklist(self.salt, names, {cause: keys for cause, keys in self.phrases.items() if cause not in causes})

    def to_json(self) -> dict[str, Any]:
        phrases = {cause: [astuple(key) for key in sorted(keys)] for cause, keys in sorted(self.phrases.items())}
        return {"salt": self.salt, "sites": [astuple(name) for name in sorted(self.names)], "phrases": phrases}

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Blocklist":
        phrases = {cause: frozenset(Key(*key) for key in keys) for cause, keys in content["phrases"].items()}
        return cls(bytes.fromhex(content["salt"]).hex(), frozenset(BlockedName(*n) for n in content["sites"]), phrases)

    @cached_property
    def _digests(self) -> frozenset[str]:
        return frozenset(name.digest for name in self.names)

    def _seal(self, text: str) -> str:
        return blake2b(clean(text).encode(), key=self.salt.encode(), digest_size=12).hexdigest()
