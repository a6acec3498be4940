"""What the user named as labels: a file, a folder of files, or a domain's folder."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from getess.errors import GetessError
from getess.knowledge.domains import ontology_files_in
from getess.knowledge.findings import suggest
from getess.review.text_file import is_a_corrections_file, read_bytes
from getess.workbench.evaluate.corrected import VIEW

SUFFIXES = (".jsonl", ".csv", ".tsv")
LABELS_FOLDER, PAGES_FOLDER = "labels", "pages"
CORRECTIONS = "corrections.txt"


@dataclass(frozen=True, slots=True)
class Place:
    files: tuple[Path, ...]
    domain: Path | None
    """The domain's folder, if the labels lie in one."""
    corrections: Path | None = None

    @property
    def pages(self) -> Path | None:
        return self.domain / PAGES_FOLDER if self.domain and (self.domain / PAGES_FOLDER).is_dir() else None


def find_labels(path: Path, view: str | None) -> Place:
    """Of a folder, `view` chooses one file."""
    if not path.exists():
        near = [str(other) for other in path.parent.iterdir()] if path.parent.is_dir() else []
        raise GetessError(f"{path} does not exist.{suggest(str(path), near)}")
    if path.is_file() and is_a_corrections_file(read_bytes(path)):
        if view not in (None, VIEW):
            raise GetessError(f"{path} holds corrections, which belong to no view. Leave out --view.")
        return Place((), _domain_around(path.parent), path)
    if not path.is_dir():
        return Place((path,), _domain_around(path.parent))
    folder = path / LABELS_FOLDER if (path / LABELS_FOLDER).is_dir() or _is_a_domain(path) else path
    # A spreadsheet keeps a lock file beside the one that it has open.
    files = sorted(f for f in folder.glob("*") if f.suffix.lower() in SUFFIXES and not f.name.startswith((".", "~$")))
    chosen = [file for file in files if view is None or file.stem.casefold() == view.casefold()]
    corrections = folder / CORRECTIONS if view in (None, VIEW) and (folder / CORRECTIONS).is_file() else None
    if not (chosen or corrections):
        advice = suggest(view, [file.stem for file in files]) if view else ""
        name = view or "VIEW"
        raise GetessError(
            f"There are no labels: {folder} holds neither {name}.csv nor {name}.jsonl."
            + (advice or f" Make one with: getess extract SOURCE --view {name} --format csv")
        )
    return Place(tuple(chosen), _domain_around(folder), corrections)


def files_by_view(place: Place, view: str | None, views: Collection[str]) -> dict[str, Path]:
    known = {name.casefold(): name for name in views}
    found: dict[str, Path] = {}
    for file in place.files:
        asked = view or file.stem
        if not (name := asked if asked in views else known.get(asked.casefold())):
            remedy = "" if view else " Name the file for its view, or give it alone with --view."
            raise GetessError(
                f'{file}: there is no view "{asked}".{suggest(asked, views)}{remedy} The views are: {", ".join(views)}.'
            )
        if name in found:
            raise GetessError(f"{found[name]} and {file} both label the view {name}. Keep one, or name the one to use.")
        found[name] = file
    return found


def _domain_around(folder: Path) -> Path | None:
    whole = folder.resolve()
    return whole.parent if whole.name == LABELS_FOLDER and _is_a_domain(whole.parent) else None


def _is_a_domain(folder: Path) -> bool:
    return bool(ontology_files_in(folder))
