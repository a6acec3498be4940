"""All checks, in the order in which they depend on each other."""

from collections.abc import Iterator, Sequence

from getess.knowledge.compile import Compiled, compile_domains
from getess.knowledge.domains import find_domains, is_shipped
from getess.knowledge.findings import Finding, in_order
from getess.workbench.check.collisions import colliding_labels
from getess.workbench.check.consistency import inconsistencies
from getess.workbench.check.examples import failing_examples
from getess.workbench.check.grammars import idle_grammars
from getess.workbench.check.idle import idle_annotations
from getess.workbench.check.ignored import ignored_annotations, ignored_axioms
from getess.workbench.check.misspelt import misspelt_parents, misspelt_terms
from getess.workbench.check.speed import slow_patterns
from getess.workbench.check.unfillable import classes_without_codes, unfillable_properties, unreachable_classes
from getess.workbench.check.unloaded import unloaded_equivalents
from getess.workbench.check.views import broken_views


def check_domains(names: Sequence[str], *, reasoner: bool = True) -> list[Finding]:
    """Where a user's domain is among them, the built-in ones only serve as its background."""
    compiled = compile_domains(find_domains(names))
    only_own = any(not domain.is_built_in for domain in compiled.domains)
    found = _findings(compiled, only_own=only_own, reasoner=reasoner)
    wanted = (one for one in found if not (only_own and one.position and is_shipped(one.position.path)))
    return in_order([*compiled.mistakes, *wanted])


def _findings(compiled: Compiled, *, only_own: bool, reasoner: bool) -> Iterator[Finding]:
    yield from misspelt_terms(compiled)
    yield from ignored_axioms(compiled)
    if compiled.has_all_grammars:
        slow = slow_patterns(compiled.grammars, only_own=only_own)
        yield from (finding for _, finding in slow)
        hanging = {name for name, finding in slow if finding.severity == "error"}
        yield from failing_examples(compiled.grammars, hanging)
        yield from idle_grammars(compiled)
    if compiled.has_all_axioms:
        yield from ignored_annotations(compiled)
        yield from idle_annotations(compiled)
        yield from misspelt_parents(compiled)
        yield from unloaded_equivalents(compiled)
        yield from classes_without_codes(compiled)
        yield from colliding_labels(compiled)
        yield from unreachable_classes(compiled)
        yield from unfillable_properties(compiled)
        yield from broken_views(compiled, only_own=only_own)
        yield from inconsistencies(compiled.written) if reasoner else ()
    if not (compiled.has_all_axioms and compiled.has_all_grammars):
        message = "Some checks were left out, because a file cannot be read."
        yield Finding("skipped", None, message, "Correct it, and check again.", "note")
