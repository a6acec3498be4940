"""The topic trees, and what users say about pages and topics."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter

from getess.errors import GetessError
from getess.store.snapshot import Snapshot
from getess.store.topics.feedback import Proposal, Rating
from getess.store.topics.rdf import read_trees, topic_sizes
from getess.topics.tree import OTHERS
from getess.web.service import Served

router = APIRouter(prefix="/api", tags=["topics"])


@dataclass(frozen=True, slots=True)
class Topic:
    path: str
    label: str
    parent: str
    iri: str
    pages: int
    """With those of its subtopics."""


@dataclass(frozen=True, slots=True)
class Tree:
    name: str
    iri: str
    topics: list[Topic]
    others: int
    """The pages that are in none of them."""


@dataclass(frozen=True, slots=True)
class Trees:
    trees: list[Tree]


@dataclass(frozen=True, slots=True)
class Proposals:
    proposals: list[Proposal]


@dataclass(frozen=True, slots=True)
class NewVisit:
    url: str


@dataclass(frozen=True, slots=True)
class Visits:
    visits: int


@dataclass(frozen=True, slots=True)
class NewRating:
    url: str
    stars: int


@dataclass(frozen=True, slots=True)
class NewReport:
    url: str
    tree: str | None = None
    topic: str | None = None
    """The right one, if it is known."""


@dataclass(frozen=True, slots=True)
class NewProposal:
    kind: Literal["page", "topic"]
    url: str = ""
    label: str = ""
    tree: str | None = None
    topic: str | None = None
    """That of the page, or the one above the new topic."""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Acceptance:
    label: str | None = None


@router.get("/topics", summary="The topic trees, with the number of pages in each topic")
def trees(service: Served) -> Trees:
    snapshot = service.snapshot()
    return service.cached(snapshot, "topics", lambda: _trees(snapshot))


@router.post("/feedback/visits", summary="Count a visit to a stored page")
def visit(service: Served, visit: NewVisit) -> Visits:
    return Visits(service.store.feedback.visit(visit.url))


@router.post("/feedback/ratings", summary="Give a stored page from 1 to 5 stars")
def rate(service: Served, rating: NewRating) -> Rating:
    return service.store.feedback.rate(rating.url, rating.stars)


@router.post("/feedback/reports", summary="Report a page's topic as wrong, for the next training", status_code=204)
def report(service: Served, report: NewReport) -> None:
    service.store.feedback.report(report.url, report.tree, report.topic)


@router.get("/feedback/proposals", summary="The pages and topics that users and the clustering have proposed")
def proposals(service: Served) -> Proposals:
    return Proposals(service.store.feedback.proposals())


@router.post("/feedback/proposals", summary="Propose a page or a topic")
def propose(service: Served, proposal: NewProposal) -> Proposal:
    feedback = service.store.feedback
    if proposal.kind == "topic":
        return feedback.propose_topic(proposal.label, proposal.tree, proposal.topic or "", proposal.note)
    if not proposal.url:
        raise GetessError('The proposal of a page needs its "url".')
    return feedback.propose_page(proposal.url, proposal.tree, proposal.topic, proposal.note)


@router.post("/feedback/proposals/{id}/accept", summary="Make a cluster a topic, and train its tree", status_code=204)
def accept(service: Served, id: int, acceptance: Acceptance) -> None:
    from getess.run.topics.proposals import accept  # It loads the learning libraries.

    accept(service.store, id, acceptance.label)


@router.delete("/feedback/proposals/{id}", summary="Dismiss a proposal", status_code=204)
def dismiss(service: Served, id: int) -> None:
    service.store.feedback.dismiss(id)


def _trees(snapshot: Snapshot) -> Trees:
    sizes = topic_sizes(snapshot.database)
    return Trees(
        [
            Tree(
                tree.name,
                tree.iri,
                [Topic(t.path, t.label, t.parent, t.iri, sizes.get((tree.name, t.path), 0)) for t in tree.topics],
                sizes.get((tree.name, OTHERS), 0),
            )
            for tree in read_trees(snapshot.database)
        ]
    )
