"""Hubs and authorities of a link graph, by Kleinberg's HITS."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx
import numpy as np

from getess.gather.urls import site_of

WITHIN_HOST = 0.01
"""What the links within a host count for. They mostly navigate, and only order pages that no other host links to."""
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
    edges = {link for link in links}  # noqa: C416
    urls = sorted({*pages, *(url for edge in edges for url in edge)})
    graph = _graph(urls, edges)
    if not graph.number_of_edges():
        return dict.fromkeys(urls, Rank(0.0, 0.0))
    # `nx.hits` has one matrix for both directions, and no single answer for a graph of several parts.
    endorses = nx.to_scipy_sparse_array(graph, weight="endorses").T.tocsr()
    collects = nx.to_scipy_sparse_array(graph, weight="collects")
    authority = hub = np.ones(len(urls))
    for _ in range(MAX_ROUNDS):
        before, authority = authority, _scaled(endorses @ (RESTART + (1 - RESTART) * hub))
        hub = _scaled(collects @ (RESTART + (1 - RESTART) * authority))
        if np.abs(authority - before).max() < TOLERANCE:
            break
    return dict(zip(urls, map(Rank, authority.round(DIGITS).tolist(), hub.round(DIGITS).tolist()), strict=True))


def _graph(urls: list[str], links: set[tuple[str, str]]) -> "nx.DiGraph[int]":
    """A host has one vote for a page, however many of its pages link there; and a hub one for each host."""
    number, host = {url: place for place, url in enumerate(urls)}, list(map(site_of, urls))
    edges = sorted((number[source], number[target]) for source, target in links if source != target)
    votes = Counter((host[source], target) for source, target in edges)
    picks = Counter((source, host[target]) for source, target in edges)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(urls)))
    for source, target in edges:
        voters, picked = votes[host[source], target], picks[source, host[target]]
        if host[source] == host[target]:
            graph.add_edge(source, target, endorses=WITHIN_HOST / voters**0.75, collects=WITHIN_HOST / picked)
        else:
            graph.add_edge(source, target, endorses=1 / voters, collects=1 / picked)
    return graph


def _scaled(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores / (scores.max() or 1.0))
