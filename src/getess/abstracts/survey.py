"""What only the whole site shows about a page: the template, the home page, the kind of page, the country."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from getess.abstracts.attachments import weigh_attachments
from getess.abstracts.reading import Reading
from getess.abstracts.site_name import SiteName, segments
from getess.abstracts.thrift import MANY_PAGES
from getess.gather.urls import site_of
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain
from getess.language.analysis import Analysis
from getess.language.mentions import find_mentions
from getess.language.values.region import find_region
from getess.language.values.scan import Scanner
from getess.structure.document import Document
from getess.structure.links import SiteLinks, bare_path
from getess.structure.template import find_template, line_key

MAX_LABEL_WORDS = 4
"""A longer link text or title segment describes a page; it does not name its kind."""
MAX_SPLASH_LENGTH = 150
"""A home page with less text than this, and one way on, is only a door."""

MAX_MENU_TEXT = 60

_LANGUAGE_ROOT = re.compile(r"/[a-z]{2}(?:-[a-z]{2})?")


@dataclass(frozen=True)
class Survey:
    name: str
    readings: Sequence[Reading]
    links: SiteLinks
    home: frozenset[int]

    @property
    def heeded(self) -> list[Reading]:
        """Without the documents that are of other parties."""
        return [reading for reading in self.readings if reading.standing]


def survey(name: str, analyses: Sequence[Analysis], knowledge: Knowledge) -> Survey:
    """The order of the pages depends on their URLs alone. Attachments come last, and do not shape the site."""
    ordered = sorted(
        analyses, key=lambda a: (a.document.is_attachment, len(_path_in(name, a.document.url)), a.document.url)
    )
    documents = [analysis.document for analysis in ordered]
    pages = sum(not document.is_attachment for document in documents) or len(documents)
    is_a_file = pages == 1 and documents[0].url.startswith("file:") and unquote(documents[0].url).endswith(f"/{name}")
    site_name = SiteName.of(name, [document.title for document in documents[:pages]], is_a_file=is_a_file)
    links = SiteLinks(documents)
    contexts = [_page_contexts(number, analysis, links, site_name) for number, analysis in enumerate(ordered)]
    home = _home_pages(name, ordered[:pages], links, contexts)
    scanners = _scanners(name, ordered, pages, knowledge)
    contact_pages = {number for number, kinds in enumerate(contexts) if terms.CONTACT_PAGE in kinds}
    templates = find_template(documents[:pages], contact_pages) + [frozenset()] * (len(documents) - pages)
    readings, seen = list[Reading](), set[tuple[int, str]]()
    for number, (document, template) in enumerate(zip(documents, templates, strict=True)):
        keys = {index: line_key(document, document.lines[index]) for index in template}
        repeated = frozenset(index for index, key in keys.items() if key in seen)
        seen.update(keys.values())
        kinds = frozenset({terms.HOME_PAGE}) if number in home else contexts[number] - {terms.HOME_PAGE}
        readings.append(Reading(number, ordered[number], scanners[number], site_name, kinds, template, repeated))
    weigh_attachments(readings)
    return Survey(name, readings, links, home)


def _path_in(site: str, url: str) -> str:
    """The root of a subdomain is not that of the site."""
    is_abroad = not url.startswith("file:") and site_of(url) != site
    return f"/{site_of(url)}{bare_path(url)}" if is_abroad else bare_path(url)


def _page_contexts(number: int, analysis: Analysis, links: SiteLinks, site_name: SiteName) -> frozenset[str]:
    """From the last step of the page's path, its own part of the title, and the texts of links to it."""
    document = analysis.document
    step = f"{bare_path(document.url).rpartition('/')[2]} {urlsplit(document.url).query}"
    titled = [
        document.title[a:b] for a, b in segments(document.title) if plain(document.title[a:b]) not in site_name.shared
    ]
    labels = [re.sub(r"[\W_\d]+", " ", step), *titled, *links.texts_to(number)]
    text = "\n".join(label for label in labels if len(label.split()) <= MAX_LABEL_WORDS)
    found = find_mentions(text, None, analysis.knowledge)
    kinds = {mention.term for mention in found if mention.use is Use.HEADING} - {terms.HOME_PAGE, terms.THIRD_PARTY}
    own = find_mentions(labels[0], None, analysis.knowledge)
    whole = {m.term for m in own if m.term == terms.HOME_PAGE and len(labels[0].split()) == 1}
    return frozenset(kinds | whole)


def _home_pages(
    name: str, analyses: Sequence[Analysis], links: SiteLinks, contexts: Sequence[frozenset[str]]
) -> frozenset[int]:
    """The root, its translations, pages named as a home page, and what these show in frames or behind a splash."""
    paths = [(_path_in(name, a.document.url), urlsplit(a.document.url).query) for a in analyses]
    if not paths:
        return frozenset()
    root = paths[0][0]
    is_root = not root or (len(paths) > 1 and all(path.startswith(root + "/") or path == root for path, _ in paths))
    root = root if is_root else ""
    home = [
        number
        for number, (path, query) in enumerate(paths)
        if terms.HOME_PAGE in contexts[number]
        or (not query and (path == root or _LANGUAGE_ROOT.fullmatch(path[len(root) :])))
    ]
    for number in home:
        onward = list(links.graph.successors(number))
        splash = len(onward) == 1 and len(analyses[number].document.text) < MAX_SPLASH_LENGTH
        shown = onward if splash else links.framed_by(number)
        shown = [n for n in shown if n < len(analyses)]
        home += [n for n in shown if n not in home and not contexts[n] and not _is_a_menu(analyses[n].document)]
    return frozenset(home)


def _is_a_menu(document: Document) -> bool:
    return (
        len(document.links) > 2
        and sum(len(line.text) for line in document.lines[1:] if not line.linked) < MAX_MENU_TEXT
    )


def _scanners(name: str, analyses: Sequence[Analysis], pages: int, knowledge: Knowledge) -> list[Scanner]:
    """The region is that of the first `pages` of them."""
    scanners = [
        Scanner(analysis.document, knowledge.grammars, forgetful=len(analyses) > MANY_PAGES) for analysis in analyses
    ]
    grammars = [grammar.name for grammar in knowledge.grammars.by_name.values() if grammar.type == "address"]
    addresses = [value for one in scanners[:pages] for grammar in grammars for value in one.everywhere(grammar)[:2]]
    languages = Counter(analysis.language for analysis in analyses[:pages] if analysis.language)
    texts = [analysis.document.text for analysis in analyses[:pages]]
    region = find_region(
        name, addresses, texts, max(languages, key=languages.__getitem__, default=None), knowledge.grammars
    )
    for scanner in scanners:
        scanner.region = region
    return scanners
