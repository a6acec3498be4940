"""What an ontology tells a crawler: which links are worth a request."""

from dataclasses import dataclass

DEFAULT_WEIGHT, DEFAULT_MAX_PAGES = 6.0, 3


@dataclass(frozen=True, slots=True)
class LinkRule:
    """One kind of page that a class's facts stand on. With a negative weight, one that is not worth a request."""

    words: tuple[str, ...] = ()
    contexts: tuple[str, ...] = ()
    """Their heading words count too."""
    labels_of: tuple[str, ...] = ()
    """And the words for these classes and their subclasses."""
    weight: float = DEFAULT_WEIGHT
    max_pages: int = DEFAULT_MAX_PAGES
    lists: bool = False
    """Such a page may go on over further pages, and lead to a page for each of its items."""
    subdomains: bool = False
