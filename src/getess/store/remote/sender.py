"""Bring a service up to date with a local folder."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from pyoxigraph import Literal, NamedNode, Quad, Store

from getess.knowledge.plural import counted
from getess.store import vocabulary as v
from getess.store.errors import Rejected
from getess.store.forgetting import entries_of
from getess.store.from_rdf import stored_facts
from getess.store.nodes import site_node
from getess.store.remote.layout import RULE, Kind, Part, digest_of, lines_of
from getess.store.remote.outbox import Due, Outbox, warn
from getess.store.remote.service import Service
from getess.store.snapshot import Snapshot
from getess.store.topics.rdf import read_trees, stored_tree_quads

_AT_ONCE = 200
"""The nodes in one update, and the sites that are looked up together."""
_MOST_REJECTED = 3
"""After so many in a row, the fault is hardly that of the sites. Those that wait from earlier runs do not count."""
_ABSENT = "absent"
_PAGE_URL = re.compile(rf" {re.escape(str(v.URL))} <([^<>]*)> \.")


class Sender:
    def __init__(self, service: Service, outbox: Outbox) -> None:
        self._service, self._outbox = service, outbox
        self.rejected: set[str] = set()
        """The sites that the service would not take. They stay due, and hold up no others."""

    def everything(self, snapshot: Snapshot, *kinds: str) -> Iterator[Due]:
        """For where it is not known what changed. The digests tell then."""
        database = snapshot.database
        present: dict[str, Callable[[], set[str]]] = {
            "site": lambda: set(snapshot.site_names()),
            "tree": lambda: {tree.name for tree in read_trees(database)},
            "entry": lambda: {q.subject.value for q in snapshot.ledger_quads() if isinstance(q.subject, NamedNode)},
        }
        for kind in kinds or present:
            yield from ((kind, name, False) for name in present[kind]().union(self._outbox.sent(kind)))

    def send_rules(self, rules: Mapping[str, str]) -> bool:
        """Those that changed here since they were last sent or taken over. Gives whether there were any."""
        sent = self._outbox.sent("rule")
        changed = {node: rules.get(node) for node in {*rules, *sent} if _digest(rules.get(node)) != sent.get(node)}
        for chunk in _chunks(dict.fromkeys(changed, True)):
            said = {node: f"<{node}> {RULE} {Literal(text)} .\n" if (text := changed[node]) else "" for node in chunk}
            self._service.client.update(self._service.layout.replacing_nodes(self._service.layout.catalogue, said))
            self._outbox.settle("rule", {node: _digest(changed[node]) for node in chunk})
        return bool(changed)

    def took_over(self, rules: Mapping[str, str]) -> None:
        self._outbox.settle("rule", {node: _digest(rules.get(node)) for node in {*rules, *self._outbox.sent("rule")}})

    def note_what_is_replaced(self) -> None:
        """Right after a write. However long its sites wait, they replace what the service has now and nothing newer."""
        for chunk in _chunks({n: True for n, forced in self._outbox.due("site").items() if forced}):
            theirs = self._service.digests("site", fresh := chunk.keys() - self.rejected)
            self._outbox.settle("replaced", {name: theirs.get(name, _ABSENT) for name in fresh})

    def send(self, database: Store) -> None:
        for kind in ("tree", "site"):
            due = self._outbox.due(kind)
            for chunk in _chunks({name: forced for name, forced in due.items() if name not in self.rejected}):
                self._send_parts(database, kind, chunk)
        for chunk in _chunks(self._outbox.due("entry")):
            self._send_entries(database, chunk)

    def _send_parts(self, database: Store, kind: Kind, due: Mapping[str, bool]) -> None:
        service, sent = self._service, self._outbox.sent(kind, due)
        theirs, arrived, left, in_a_row = service.digests(kind, due), dict[str, str | None](), {}, 0
        replaced = self._outbox.sent("replaced", due)
        for name, forced in due.items():
            digest = (part := _part(database, kind, name)).digest
            is_anothers = theirs.get(name) not in (sent.get(name), digest)
            may_replace = forced and (not digest or replaced.get(name) == theirs.get(name, _ABSENT))
            if is_anothers and not may_replace:
                left[name] = sent.get(name) if digest else None
                if forced:
                    self._withhold_entries(database, name)
                if forced or digest != sent.get(name):
                    warn(f"{name}: not changed in the service, where another machine has replaced or removed it")
                continue
            if forced or digest != theirs.get(name):
                lost = self._lost_pages(part) if is_anothers and digest and name in theirs else 0
                try:
                    service.client.update(service.layout.replacing(part, digest))
                except Rejected as error:
                    in_a_row += not self._outbox.sent("refused", [name])
                    self._outbox.settle("refused", {name: digest})
                    if not digest or in_a_row >= _MOST_REJECTED:
                        raise
                    self.rejected.add(name)
                    warn(f"{name}: not stored yet. {error}")
                    continue
                if lost:
                    warn(f"{name}: replaced, with the facts of {counted(lost, 'more page')} that another machine read")
            arrived[name], in_a_row = digest, 0
        # A proxy's login page, or another dataset, would have said "200 OK" too.
        if service.digests(kind, arrived) != {name: digest for name, digest in arrived.items() if digest}:
            raise service.unheeded()
        for note in ("refused", "replaced"):
            self._outbox.settle(note, dict.fromkeys(self._outbox.sent(note, arrived | left)))
        self._outbox.settle(kind, arrived | left)

    def _withhold_entries(self, database: Store, site: str) -> None:
        """The notes of a crawl are as outdated as the site that it read."""
        nodes = {entry.node.value for entry in entries_of(database, {site})}.intersection(self._outbox.due("entry"))
        self._outbox.settle("entry", {node: _digest(_entry_lines(database, node)) for node in nodes})

    def _lost_pages(self, part: Part) -> int:
        return len(set(self._service.page_urls(part.name)).difference(_PAGE_URL.findall(part.facts)))

    def _send_entries(self, database: Store, due: Mapping[str, bool]) -> None:
        layout, sent = self._service.layout, self._outbox.sent("entry", due)
        said = {node: _entry_lines(database, node) for node in due}
        if changed := {node: lines for node, lines in said.items() if due[node] or _digest(lines) != sent.get(node)}:
            self._service.client.update(layout.replacing_nodes(layout.ledger, changed))
        self._outbox.settle("entry", {node: _digest(lines) for node, lines in said.items()})


def public_quads(database: Store, node: NamedNode) -> Iterator[Quad]:
    """Of an entry of the ledger. Its state is of use only beside the pages, and names local files."""
    return (quad for quad in database.quads_for_pattern(node, None, None, v.LEDGER) if quad.predicate != v.STATE)


def _entry_lines(database: Store, node: str) -> str:
    return lines_of(sorted(public_quads(database, NamedNode(node)), key=str))


def _part(database: Store, kind: Kind, name: str) -> Part:
    if kind == "tree":
        return Part(kind, name, lines_of(stored_tree_quads(database, name)))
    evidence = database.quads_for_pattern(None, None, None, site_node(name))
    return Part(kind, name, lines_of(stored_facts(database, name)), lines_of(evidence))


def _digest(text: str | None) -> str | None:
    return digest_of(text) if text else None


def _chunks(due: Mapping[str, bool]) -> Iterator[dict[str, bool]]:
    waiting = iter(sorted(due.items()))
    while chunk := dict(islice(waiting, _AT_ONCE)):
        yield chunk
