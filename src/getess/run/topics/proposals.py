"""Find new topics among the pages that fit none, and make a proposal part of its tree."""

from collections import defaultdict
from collections.abc import Sequence

from pyoxigraph import Store

from getess.errors import GetessError
from getess.run.topics.choice import trained, tree_names
from getess.run.topics.training import Training, teach, with_topic
from getess.store.embedded import EmbeddedStore
from getess.store.from_rdf import read_page, site_name_of
from getess.store.topics.course import Course, Sample
from getess.store.topics.feedback import Proposal, topic_label
from getess.store.topics.links import all_pages, pages_at
from getess.topics import proposals
from getess.topics.bags import MAX_LENGTH
from getess.topics.tree import OTHERS, Candidate, Topic, child_of

LABEL_TERMS = 3
MAX_EXAMPLES = 15
"""Of a cluster's pages. With more, the new topic would outweigh those that the user made."""
MAX_CLUSTERED = 5000


def propose(store: EmbeddedStore, tree: str | None = None) -> list[Proposal]:
    """New clusters take the place of the former ones. Gives all open proposals, the users' too."""
    names = tree_names(store, tree)
    with store.locked():  # What is forgotten meanwhile must not come back as a cluster.
        snapshot = store.snapshot()
        for name in names:
            store.feedback.replace_clusters(name, _clusters(trained(store, name).course, snapshot.database))
    return [one for one in store.feedback.proposals() if one.tree in (None, *names)]


def accept(store: EmbeddedStore, id: int, label: str | None = None, pages: Sequence[str] = ()) -> Training:
    """A topic or a cluster joins its tree, with stored pages as examples. A page becomes an example of its topic."""
    proposal = store.feedback.proposal(id)
    if proposal.kind == "page":
        if not (proposal.url and proposal.topic):
            raise GetessError(
                "This page was proposed without a topic, so there is nothing to accept: a crawl fetches it."
            )
        name = store.feedback.report(proposal.url, proposal.tree, proposal.topic).tree
        done = teach(store, lambda _: store.topics.tree(name).course)
    else:
        done = teach(
            store, lambda database: _extended(store, proposal, label, pages, database), needs=_path(proposal, label)
        )
    store.feedback.dismiss(id)
    return done


def _path(proposal: Proposal, label: str | None) -> str:
    return child_of(proposal.topic, topic_label(proposal.label if label is None else label))


def _extended(
    store: EmbeddedStore, proposal: Proposal, label: str | None, urls: Sequence[str], database: Store
) -> Course:
    [name], path = tree_names(store, proposal.tree), _path(proposal, label)
    course = store.topics.tree(name).course
    if path in (paths := {"", *(topic.path for topic in course.tree.topics)}):
        raise GetessError(f'The tree "{name}" has the topic "{path}" already. Give it another label.')
    if proposal.topic not in paths:
        raise GetessError(f'The tree "{name}" no longer has the topic "{proposal.topic}". Dismiss this proposal.')
    if unknown := [url for url in urls if not pages_at(database, url)]:
        raise GetessError(f'The store has no page "{unknown[0]}". Extract or crawl it first.')
    nodes = dict.fromkeys(node for url in (*urls, *proposal.members[:MAX_EXAMPLES]) for node in pages_at(database, url))
    pages = ((read_page(database, node), site_name_of(database, node)) for node in nodes)
    samples = tuple(Sample(page.url, path, page.content[:MAX_LENGTH], site) for page, site in pages if page.text)
    return with_topic(course, Topic(path, path.rpartition("/")[2]), Course(course.tree, samples))


def _clusters(course: Course, database: Store) -> list[Proposal]:
    """Each topic with subtopics has a class OTHERS of its own: the pages that got no further."""
    name, parents = course.tree.name, {topic.parent for topic in course.tree.topics}
    others: defaultdict[str, list[Candidate]] = defaultdict(list)
    for node in sorted(all_pages(database), key=lambda node: node.value.rpartition("#")[2]):
        page = read_page(database, node)
        for parent in ("" if one.topic == OTHERS else one.topic for one in page.topics if one.tree == name):
            if page.text and parent in parents and len(others[parent]) < MAX_CLUSTERED:
                others[parent].append(Candidate(page.url, page.content, page.authority))
    known = [] if course.is_sealed else [sample.text for sample in course.samples]
    return [
        Proposal(
            0,
            "cluster",
            name,
            parent,
            " ".join(one.terms[:LABEL_TERMS]),
            one.representative,
            "",
            one.terms,
            one.members,
        )
        for parent, candidates in sorted(others.items())
        for one in proposals.propose(candidates, known=known)
    ]
