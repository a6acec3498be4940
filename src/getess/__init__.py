"""getess turns websites into a knowledge base. These names are its public API; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Answer",
    "CrawlReport",
    "Evidence",
    "Excerpt",
    "Extraction",
    "Fact",
    "GetessError",
    "Link",
    "Match",
    "PageSummary",
    "Proposal",
    "Ref",
    "Refusal",
    "Report",
    "Site",
    "Store",
    "Thing",
    "extract",
]

if TYPE_CHECKING:
    from getess.abstracts.model import Evidence, Fact, PageSummary, Ref, Refusal, Site, Thing
    from getess.api import Extraction, Store, extract
    from getess.errors import GetessError
    from getess.knowledge.plugins import Excerpt, Link, Match, Proposal
    from getess.questions.model import Answer
    from getess.run.crawling.report import CrawlReport
    from getess.run.report import Report
else:
    # Every import of a submodule runs this file, so it loads nothing until a name is asked for.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = (import_module(f"getess.{module}") for module in ("abstracts.model", "knowledge.plugins", "api"))
        return next(getattr(home, name) for home in homes if hasattr(home, name))

    def __dir__():
        return [*__all__, *globals()]
