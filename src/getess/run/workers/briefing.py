"""What a worker is told once for many jobs."""

import os
from contextlib import suppress
from dataclasses import dataclass, field

from getess.knowledge.domains import Domain
from getess.run.settings import Settings


def _folder() -> str:
    with suppress(OSError):
        return os.getcwd()  # noqa: PTH109
    return os.sep


@dataclass(frozen=True, slots=True, eq=False)
class Briefing:
    settings: Settings
    domains: tuple[Domain, ...] = ()
    """In the place of those that the settings name, on a machine that has only copies of them."""
    folder: str = field(default_factory=_folder)
    environment: dict[str, str] = field(default_factory=os.environ.copy)

    def settle_in(self) -> None:
        """The worker may have been started for an earlier run."""
        with suppress(OSError):
            os.chdir(self.folder)
        for name in os.environ.keys() - self.environment.keys() - {"OPENBLAS_NUM_THREADS"}:
            del os.environ[name]
        os.environ.update(self.environment)
