"""Hubs and authorities of a link graph, by Kleinberg's HITS."""

from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from getess.gather.urls import site_of

WITHIN_HOST = 0.01
"""What the links within a host count for. They mostly navigate, and only order pages that no other host links to."""
WITHIN_HOST_DAMPING = 0.75
"""Below 1, so that among those the page with more links is still ahead."""
RESTART = 0.15
"""The share of each round that goes to all pages alike. Plain HITS gives everything to the densest community."""
MAX_ROUNDS = 100
TOLERANCE = 1e-7
DIGITS = 6


@dataclass(frozen=True, slots=True)
class Rank:
    """From 0 to 1, which the best page has."""

    authority: float
    hub: float


def hits(links: Iterable[tuple[str, str]], pages: Iterable[str] = ()) -> dict[str, Rank]:
    """The rank of each page and of each end of a link."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(pages)
    graph.add_edges_from(links)
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    urls = sorted(graph)
    if not graph.number_of_edges():
        return dict.fromkeys(urls, Rank(0.0, 0.0))
    # `nx.hits` has one matrix for both directions, and no single answer for a graph of several parts.
    endorses, collects = _weighted(urls, nx.to_scipy_sparse_array(graph, urls, weight=None, format="coo"))
    authority = hub = np.ones(len(urls))
    for _ in range(MAX_ROUNDS):
        before, authority = authority, _scaled(endorses @ (RESTART + (1 - RESTART) * hub))
        hub = _scaled(collects @ (RESTART + (1 - RESTART) * authority))
        if np.abs(authority - before).max() < TOLERANCE:
            break
    return dict(zip(urls, map(Rank, authority.round(DIGITS).tolist(), hub.round(DIGITS).tolist()), strict=True))


def _weighted(urls: list[str], links: coo_array) -> tuple[csr_array, csr_array]:
    """A host has one vote for a page, however many of its pages link there; and a hub one for each host."""
    host = np.unique(list(map(site_of, urls)), return_inverse=True)[1]
    source, target = links.row.astype(np.int64), links.col.astype(np.int64)
    votes, picks = _alike(host[source] * len(urls) + target), _alike(source * len(urls) + host[target])
    is_within = host[source] == host[target]
    endorses = np.where(is_within, WITHIN_HOST / votes**WITHIN_HOST_DAMPING, 1 / votes)
    collects = np.where(is_within, WITHIN_HOST, 1.0) / picks
    return csr_array((endorses, (target, source)), links.shape), csr_array((collects, (source, target)), links.shape)


def _alike(keys: NDArray[np.int64]) -> NDArray[np.intp]:
    """How often each key occurs."""
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[places]


def _scaled(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores / (scores.max() or 1.0))
