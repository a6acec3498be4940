"""From the pages of one site to its abstracts."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import quote

from getess.abstracts import trace
from getess.abstracts.classify import summarise
from getess.abstracts.defaults.fill import with_defaults
from getess.abstracts.merge import merge
from getess.abstracts.model import Defaults, Refusal, Site
from getess.abstracts.records.site import mine_records
from getess.abstracts.survey import survey
from getess.abstracts.things import things_of
from getess.abstracts.thrift import MANY_PAGES, Pool
from getess.errors import PageError
from getess.gather.page import Page
from getess.knowledge.load import Knowledge
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.language.analysis import Analysis
from getess.structure.build import read_document
from getess.structure.tables.classifier.model import TableModel


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that a site allocates lives until its end, so searching it for garbage only costs: up to a third."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def extract_site(
    name: str,
    pages: Iterable[Page],
    knowledge: Knowledge,
    *,
    base_iri: str = DEFAULT_BASE_IRI,
    ignore: Sequence[str] = (),
    names: Sequence[str] = (),
    table_model: TableModel | None = None,
    defaults: Sequence[Defaults] = (),
) -> Site:
    """`ignore` holds CSS selectors of parts to leave out, `names` the user's known names.

    A page that cannot be read is listed as refused.
    """
    analyses, refused = _read(pages, knowledge, ignore, table_model)
    site = survey(name, analyses, knowledge)
    site_iri = f"{base_iri}{quote(name, safe=':', errors='replace')}/"
    trace.begin_site(site.readings, site_iri)
    merged = merge(site, knowledge)
    abstracts = merged.abstracts
    main_pages = site.home.union(
        *(abstract.subject.main_pages for abstract in abstracts if not site.home or abstract.subject.listed)
    )
    records = mine_records(site, knowledge, abstracts, names, site_iri)
    found = Site(
        name=name,
        pages=tuple(
            summarise(reading, site, merged.overviews, main_pages, records.listings) for reading in site.readings
        ),
        things=(*(thing for abstract in abstracts for thing in things_of(abstract, site_iri)), *records.things),
        abstracts=(*(site_iri + abstract.subject.node.path for abstract in abstracts), *records.abstracts),
        refused=tuple(sorted(refused, key=lambda refusal: refusal.url)),
        dropped=tuple(records.dropped),
        new_names=tuple(sorted(records.names)),
    )
    if defaults and site.readings:
        return with_defaults(found, defaults, knowledge, site.readings[0].scanner, site_iri)
    return found


def _read(
    pages: Iterable[Page], knowledge: Knowledge, ignore: Sequence[str], table_model: TableModel | None
) -> tuple[list[Analysis], list[Refusal]]:
    analyses, refused, pool = list[Analysis](), [], Pool()
    for page in pages:
        try:
            analyses.append(Analysis(read_document(page, ignore, table_model=table_model), knowledge))
        except PageError as error:
            refused.append(Refusal(page.url, str(error)))
        else:
            if len(analyses) > MANY_PAGES:
                pool.share(analyses[-1])
    return analyses, refused
