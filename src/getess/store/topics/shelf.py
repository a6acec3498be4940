"""A store's trees, and what each write to the store must do for them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pyoxigraph import Store

from getess.errors import GetessError
from getess.knowledge.domains import Domain
from getess.store.batch import Batch, Files
from getess.store.blocklist import Blocklist
from getess.store.forgetting import Forgetting, Held
from getess.store.policy import Policy
from getess.store.search import Find
from getess.store.topics.course import Course, Learned, files_of, names_in, read_learned
from getess.store.topics.feedback import Feedback
from getess.store.topics.filing import filed, rerank


class Parsed:
    """The trees that were read from one set of files."""

    def __init__(self) -> None:
        self._read: tuple[Mapping[str, bytes], dict[str, Learned]] = {}, {}

    def tree(self, files: Mapping[str, bytes], name: str) -> Learned:
        if (read := self._read)[0] is not files:
            self._read = read = files, {}
        if name not in read[1]:
            read[1][name] = read_learned(files, name)
        return read[1][name]


class Shelf:
    def __init__(self, files: Callable[[], Mapping[str, bytes]], parsed: Parsed, feedback: Feedback) -> None:
        """`files` gives the same object for as long as none of them changes."""
        self._files, self._parsed, self._feedback = files, parsed, feedback

    def names(self) -> list[str]:
        return names_in(self._files())

    def tree(self, name: str) -> Learned:
        return self._parsed.tree(self._files(), name)

    def trees(self) -> dict[str, Learned]:
        return {name: self.tree(name) for name in self.names()}

    def attend(
        self, batch: Batch, database: Store, old: Policy, domains: Sequence[Domain] = (), phrases: Sequence[str] = ()
    ) -> Batch:
        """The write, with the topics of its pages and all that follows from it for ranks, examples and models."""
        if batch.amend or not (trees := self.trees()):
            return batch
        sites = [filed(update.site, trees.values(), database) for update in batch.updates]
        updates = [replace(update, site=site) for update, (site, _) in zip(batch.updates, sites, strict=True)]
        if batch.thorough or batch.policy.is_stricter_than(old):
            return replace(batch, updates=updates, amend=partial(self._relearn, batch, old, domains, phrases))
        is_relinked = batch.removed or any(changed for _, changed in sites)
        is_due = batch.part == "last" or (batch.part == "only" and is_relinked)
        return replace(batch, updates=updates, amend=_rerank if is_due else None)

    def with_examples(self, forgetting: Forgetting, blocklist: Blocklist, phrases: Sequence[str]) -> Forgetting:
        """What `forget` reports, and the examples that go."""
        if not self.names():
            return forgetting
        from getess.store.topics import discretion  # It imports numpy.

        finds: dict[str | None, list[Find]] = defaultdict(list)
        for course in (tree.course for tree in self.trees().values()):
            left = set(discretion.without_the_forgotten(course, blocklist, phrases).samples)
            for sample in (sample for sample in course.samples if sample not in left):
                whole = Find(discretion.PLACE, sample.source, f"an example of {course.tree.name}/{sample.topic}")
                site = min(filter(blocklist.has_site, discretion.sites_of(sample)), default=None)
                finds[site] += list(discretion.finds_in(sample, blocklist)) or [whole]
        held = [replace(one, finds=(*one.finds, *finds.pop(one.site, ()))) for one in forgetting.held]
        held += [Held(site, (), 0, 0, 0, 0, 0, 0, tuple(found)) for site, found in finds.items()]
        unknown = tuple(name for name in forgetting.unknown_sites if name not in finds)
        return replace(forgetting, held=tuple(sorted(held, key=lambda one: one.site or "")), unknown_sites=unknown)

    def _relearn(
        self, batch: Batch, old: Policy, domains: Sequence[Domain], phrases: Sequence[str], database: Store
    ) -> Files:
        """A model has words of its examples and of stored pages, so it is made anew from what is left of them."""
        from getess.store.topics import discretion
        from getess.store.topics.teaching import install

        rerank(database, has_trees=True)
        files: dict[str, bytes | None] = {}
        for name, tree in self.trees().items():
            course = discretion.without_the_forgotten(tree.course, batch.blocklist, phrases)
            if batch.policy.is_stricter_than(old):
                course = discretion.within_policy(course, batch.policy, database, domains)
            learned = self._learned(course, database)
            install(database, name, learned)
            files |= files_of(name, learned)
        return files

    def _learned(self, course: Course, database: Store) -> Learned:
        from getess.store.topics.teaching import learn

        with suppress(GetessError):  # Too few examples must never stand in the way of forgetting.
            return learn(course, self._feedback.reports(), database).learned
        return Learned(replace(course, archetypes=0, settled={}, denied={}), None)


def _rerank(database: Store) -> Files:
    rerank(database, has_trees=True)
    return {}
