"""A topic as a user names it, the same for every command."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from getess.errors import GetessError

Place = tuple[str, str]
"""A tree and a path. That of the whole tree is empty."""


def places_named(name: str, paths: Mapping[str, Sequence[str]]) -> list[Place]:
    """PATH in each tree that has it, else TREE/PATH or TREE. Case only counts where it tells two apart."""
    known = [(tree, path) for tree, own in paths.items() for path in own]
    for fold in (_tidy, _folded):
        alone = [place for place in known if fold(place[1]) == fold(name)]
        if found := alone or [place for place in known if fold(in_full(place)) == fold(name)]:
            return found
    problem = f'The tree "{min(paths)}" has no topic' if len(paths) == 1 else "There is no topic"
    meant = _meant(_folded(name), known)
    advice = f'Did you mean "{meant}"?' if meant else "getess topics list shows them."
    raise GetessError(f'{problem} "{name}". {advice}')


def in_full(place: Place) -> str:
    return "/".join(filter(None, place))


def _meant(name: str, known: Sequence[Place]) -> str | None:
    """People often give only the last labels of a path."""
    endings: dict[str, str] = {}
    for tree, path in known:
        labels = _folded(path or tree).split("/")
        for start in range(len(labels)):
            endings.setdefault("/".join(labels[start:]), path or tree)
    return next((endings[close] for close in get_close_matches(name, endings, n=1)), None)


def _tidy(name: str) -> str:
    """A folder's name may have its umlauts in two characters each, and a keyboard gives one."""
    return normalize("NFC", "/".join(label.strip() for label in name.split("/")).strip("/"))


def _folded(name: str) -> str:
    return _tidy(name).casefold()
