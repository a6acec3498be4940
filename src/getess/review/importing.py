"""The lines of a file as records, site by site. A mistake in one line refuses them all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from getess.errors import GetessError
from getess.gather.urls import site_spellings
from getess.review.statements import Statement, Subject
from getess.review.text_file import Line, refuse, where
from getess.store.corrections.model import Record, Target


@dataclass(frozen=True, slots=True)
class Imported:
    added: int
    """With those that take the place of another."""
    unchanged: int
    removed: int
    left_out: tuple[str, ...]
    """The lines that the store may not hold, each with the reason."""


@dataclass(frozen=True, slots=True)
class Compiled:
    line: int
    record: Record
    is_stored: bool
    rivals: tuple[Record, ...]
    """The stored corrections that it contradicts."""


def by_site(lines: Sequence[Line], stored: set[str]) -> dict[str, list[Line]]:
    """A person may write a site as its URL."""
    found = defaultdict(list)
    for line in lines:
        found[line.site if line.site in stored else min(site_spellings(line.site) & stored, default=line.site)].append(
            line
        )
    return dict(found)


def compile_lines(
    sites: dict[str, list[Line]], name: str | None, subject_of: Callable[[str], Subject]
) -> list[Compiled]:
    compiled, mistakes = list[Compiled](), list[tuple[int, str]]()
    for site, lines in sites.items():
        subject, own = subject_of(site), defaultdict[str, list[Compiled]](list)
        stored = {Statement.of(record): record for record in subject.state.records}
        for line in lines:
            try:
                one = _compiled(line, subject, stored)
                fellows = own[one.record.thing or one.record.target.whole_path]
                if any(Statement.of(other.record) == Statement.of(one.record) for other in fellows):
                    continue
                if other := next((other for other in fellows if _clash(one.record, other.record)), None):
                    raise GetessError(f"This contradicts line {other.line}. Delete one of them.")
                fellows.append(one)
                compiled.append(one)
            except GetessError as error:
                mistakes.append((line.number, str(error)))
    refuse([f"{where(name, number)}: {mistake}" for number, mistake in sorted(mistakes)])
    return compiled


def _compiled(line: Line, subject: Subject, stored: dict[Statement, Record]) -> Compiled:
    if not (record := stored.get(line.statement)):
        target = _with_classes(line.statement.target, subject)
        iri = subject.state.locator.find(target)
        record = replace(subject.record(replace(line.statement, target=target), iri), thing=iri)
    if same := stored.get(Statement.of(record)):
        return Compiled(line.number, same, True, ())
    near = (other for other in stored.values() if _are_of_one_thing(record, other))
    return Compiled(line.number, record, False, tuple(other for other in near if _clash(record, other)))


def _are_of_one_thing(one: Record, other: Record) -> bool:
    if one.thing or other.thing:
        return one.thing == other.thing
    return one.target.whole_path == other.target.whole_path


def _with_classes(target: Target, subject: Subject) -> Target:
    """A person may give a class by its local name."""
    concept = subject.vocabulary.find(target.concept, subject.vocabulary.ontology.concepts) or target.concept
    return replace(target, concept=concept, owner=target.owner and _with_classes(target.owner, subject))


def _clash(one: Record, other: Record) -> bool:
    """Of two corrections of one thing."""
    if one.property_ is None or other.property_ is None:
        return one.property_ == other.property_
    if set(one.effect.strikes).isdisjoint(other.effect.strikes):
        return False
    judged = [{value for value in (record.value, record.new) if value is not None} for record in (one, other)]
    wrong = [{record.value} if record.action in ("reject", "correct") else set() for record in (one, other)]
    right = [values - refused for values, refused in zip(judged, wrong, strict=True)]
    is_one_too_many = one.effect.is_single and all(right)
    return one.matter == other.matter or is_one_too_many or bool(wrong[0] & right[1] or wrong[1] & right[0])
