"""A run in a file, so that a later one can tell what changed."""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any
from uuid import uuid4

from getess.errors import GetessError
from getess.store.folder import durable
from getess.workbench.evaluate.scores import Outcome, Score, Verdict

FORMAT = "getess-evaluation"
VERSION = 1

_VERDICT_TYPES: dict[str, Any] = {field.name: field.type for field in fields(Verdict)}


def load_run(path: Path) -> dict[str, Score]:
    """By view."""
    if not path.exists():
        raise GetessError(f"{path} does not exist. Save a run first, with --save {path}.")
    if (content := _content(path)) is None:
        raise GetessError(f"{path} is not a saved run. Name a file that --save wrote.")
    if content.get("version") != VERSION:
        raise GetessError(
            f"{path} has the format version {content.get('version')}, and this getess reads {VERSION}. Save a new run."
        )
    try:
        return {score.view: score for score in map(_score, content["views"])}
    except (KeyError, TypeError, ValueError):
        raise GetessError(f"{path} is damaged. Save a new run.") from None


def check_target(path: Path) -> None:
    if path.exists() and _content(path) is None:
        raise GetessError(f"{path} is not a saved run, so --save will not replace it. Name another file.")
    if not os.access(path.resolve().parent, os.W_OK):
        raise GetessError(f"The run cannot be saved as {path}: its folder does not exist, or is read-only.")


def save_run(path: Path, scores: Sequence[Score]) -> None:
    """The file is replaced in one step."""
    check_target(path)
    views = [
        {
            "view": score.view,
            "sites": score.sites,
            "columns": score.columns,
            "verdicts": [{name: getattr(verdict, name) for name in _VERDICT_TYPES} for verdict in score.verdicts],
        }
        for score in scores
    ]
    target = path.resolve()
    draft = target.with_name(f".getess-{uuid4().hex}")
    try:
        with durable(draft) as out:
            if target.exists():
                shutil.copymode(target, draft)
            out.write(json.dumps({"format": FORMAT, "version": VERSION, "views": views}).encode() + b"\n")
        draft.replace(target)
    except OSError as error:
        raise GetessError(f"The run cannot be saved as {path}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


def _content(path: Path) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        content = json.loads(path.read_bytes()) if path.is_file() else None
        if isinstance(content, dict) and content.get("format") == FORMAT:
            return content
    return None


def _score(content: dict[str, Any]) -> Score:
    sites, columns = (tuple(map(str, content[key])) for key in ("sites", "columns"))
    verdicts = tuple(Verdict(**verdict | {"outcome": Outcome(verdict["outcome"])}) for verdict in content["verdicts"])
    if not all(isinstance(getattr(v, name), kind) for v in verdicts for name, kind in _VERDICT_TYPES.items()):
        raise TypeError
    return Score(str(content["view"]), sites, columns, (), verdicts)
