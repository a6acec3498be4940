"""Find the pages that keep a site from being read, and read it without them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from getess.errors import PageError
from getess.gather.capture import Capture, HeldCapture, Problem
from getess.gather.urls import page_key
from getess.run.gauge import Stage
from getess.run.job import Job, Mishap, Outcome, skipped

MOST_PAGES_GIVEN_UP = 20
"""Of one site. Each costs a reading of the others, and trouble in a template would strike every page."""
_MOST_DEATHS = 20
"""In a row, each in another place. Then no page is to blame: the site is too large for the machine."""

Attempt = Callable[[Job], Outcome | Mishap]


def persevere(job: Job, attempt: Attempt) -> Outcome:
    attempt = _until_proven(attempt)
    result = attempt(job)
    while isinstance(result, Mishap):
        if result.stage is Stage.BEFORE:
            return _abandoned(job, result.cause)
        if len({*job.given_up, *job.stored_given_up}) >= MOST_PAGES_GIVEN_UP:
            return _abandoned(job, f"{MOST_PAGES_GIVEN_UP} of its pages were given up, and still: {result.cause}")
        job, result = _without_the_culprit(job, result, attempt)
    return result


def _until_proven(attempt: Attempt) -> Attempt:
    """A process may be killed for no fault of a page. A fault shows in the same place again."""

    def repeated(job: Job) -> Outcome | Mishap:
        seen = Counter[Mishap]()
        while isinstance(result := attempt(job), Mishap):
            seen[result] += 1
            if seen[result] >= result.proof:
                break
            if seen.total() >= _MOST_DEATHS:
                return Mishap(f"{result.cause}, {_MOST_DEATHS} times in a row", Stage.BEFORE, None)
        return result

    return repeated


def _without_the_culprit(job: Job, mishap: Mishap, attempt: Attempt) -> tuple[Job, Outcome | Mishap]:
    pages = _still_read(job)

    def fails(keys: Sequence[str]) -> bool:
        captures = tuple(pages[key] for key in keys)
        return isinstance(attempt(Job(job.site, captures, (), job.settings, job.defaults)), Mishap)

    if mishap.url and (suspect := page_key(mishap.url)) in pages:
        result = attempt(rest := _giving_up(job, suspect, mishap.cause))
        if mishap.stage is Stage.PAGE or isinstance(result, Outcome) or fails([suspect]):
            return rest, result
    # The page with which the trouble begins, when they are added one by one.
    keys = list(pages)
    culprit = keys[bisect_left(range(1, len(keys)), True, key=lambda count: fails(keys[:count]))]
    rest = _giving_up(job, culprit, mishap.cause)
    return rest, attempt(rest)


def _still_read(job: Job) -> Mapping[str, Capture]:
    stored = {key: HeldCapture.of(page) for key, page in job.staying().items() if key not in job.stored_given_up}
    return {**stored, **{key: capture for key, capture in job.given().items() if key not in job.given_up}}


def _giving_up(job: Job, key: str, cause: str) -> Job:
    """A stored version gets its own chance, unless it is the same."""
    cause, stored = f"given up: {cause}", job.staying().get(key)
    if key not in job.given_up and (capture := job.given().get(key)):
        job = replace(job, given_up={**job.given_up, key: cause})
        with suppress(PageError):
            if not stored or stored.body != capture.load().body:
                return job
    return replace(job, stored_given_up={**job.stored_given_up, key: cause})


def _abandoned(job: Job, cause: str) -> Outcome:
    labels = {key: page.url for key, page in job.staying().items()}
    labels |= {key: capture.label for key, capture in job.given().items()}
    named = (Problem(labels[key], why) for key, why in sorted({**job.stored_given_up, **job.given_up}.items()))
    outcome = skipped(job, cause)
    return replace(outcome, problems=(*named, *outcome.problems))
