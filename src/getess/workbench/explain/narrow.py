"""Cut an explanation down to what a question is about."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from getess.abstracts.model import Evidence
from getess.workbench.explain.model import Decision, Explanation, Found, Weighing


def narrowed(
    explanation: Explanation,
    select: Callable[[Decision], Decision | None],
    weighs: Callable[[Weighing], bool],
    is_wanted: Callable[[Found], bool] = lambda found: True,
    *,
    with_parts: bool = False,
) -> Explanation:
    """`select` gives what remains of a decision. One that only leads to such a part stays, without its evidence.

    `with_parts` keeps all the parts of a selected decision.
    """

    @cache
    def pruned(decision: Decision) -> Decision | None:
        own = select(decision)
        if own and with_parts:
            return own
        parts = kept(decision.parts)
        return replace(own or replace(decision, evidence=()), parts=parts) if own or parts else None

    def kept(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
        return tuple(filter(None, map(pruned, decisions)))

    found = (
        replace(one, decisions=kept(one.decisions), weighings=tuple(filter(weighs, one.weighings)))
        for one in filter(is_wanted, explanation.found)
    )
    return replace(
        explanation,
        found=tuple(one for one in found if one.decisions or one.weighings),
        missed=tuple(filter(weighs, explanation.missed)),
        unused=kept(explanation.unused),
    )


def quoting(is_meant: Callable[[Evidence], bool]) -> Callable[[Decision], Decision | None]:
    """Selects the decisions with such evidence, and puts that first."""

    def select(decision: Decision) -> Decision | None:
        if not any(map(is_meant, decision.evidence)):
            return None
        return replace(decision, evidence=tuple(sorted(decision.evidence, key=lambda e: not is_meant(e))))

    return select


def on_page(explanation: Explanation, url: str) -> Explanation:
    """The score of a subject is that of the whole site, and stays."""
    page = narrowed(
        explanation,
        quoting(lambda evidence: evidence.url == url),
        lambda weighing: not weighing.records or weighing.records[0].url == url,
    )
    return replace(
        page,
        pages=[reading for reading in page.pages if reading.document.url == url],
        found=tuple(one for one in page.found if one.decisions),
    )
