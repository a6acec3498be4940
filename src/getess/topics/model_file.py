"""A model as one JSON document. Its arrays are little-endian numbers in Base64."""

import json
import math
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from getess.errors import GetessError
from getess.topics.bags import Features, is_ascending
from getess.topics.judge import Judge
from getess.topics.space import Space
from getess.topics.tree import ROOT, Topic, is_others, parent_of

FORMAT = "getess topic model"
VERSION = 1

_FEATURE, _NUMBER = "<u4", "<f2"


def pack(name: str, topics: Sequence[Topic], space: Space, judges: Sequence[Judge]) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "topics": [{"path": one.path, "label": one.label, "iri": one.iri, "labels": one.labels} for one in topics],
        "features": _packed(space.features, _FEATURE),
        "weights": _packed(space.weights, _NUMBER),
        "judges": [
            {
                "topic": judge.topic,
                "level": judge.level,
                "bias": judge.bias,
                "veto": judge.veto,
                "usual_resemblance": judge.usual_resemblance,
                "features": _packed(judge.features, _FEATURE),
                "weights": _packed(judge.weights, _NUMBER),
                "centre": _packed(judge.centre, _NUMBER),
            }
            for judge in judges
        ],
    }
    return json.dumps(document, indent=1).encode()


def unpack(data: bytes, where: object) -> tuple[str, tuple[Topic, ...], Space, tuple[Judge, ...]]:
    """What passes can neither make classifying fail nor loop."""
    try:
        document = json.loads(data)
        _require(document["format"] == FORMAT)
        if document["version"] != VERSION:
            raise GetessError(f"{where} is a topic model of another version of getess. Train the tree again.")
        features = _features(document)
        space = Space(features, _numbers(document["weights"], features))
        topics, judges = tuple(map(_topic, document["topics"])), tuple(map(_judge, document["judges"]))
        paths = {topic.path for topic in topics}
        _require(bool(paths) and ROOT not in paths and bool((space.weights > 0).all()))
        _require({*map(parent_of, paths), *(judge.level for judge in judges)} - {ROOT} <= paths)
        _require({judge.level for judge in judges} == set(map(parent_of, paths)))
        _require({one.topic for one in judges if one.level != one.topic and not is_others(one.topic)} == paths)
        return _text(document["name"]), topics, space, judges
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise GetessError(f"{where} is damaged, or no topic model. Train the tree again.") from None


def _topic(entry: dict[str, Any]) -> Topic:
    labels = tuple((_text(language), _text(label)) for language, label in entry["labels"])
    return Topic(_text(entry["path"]), _text(entry["label"]), (), _text(entry["iri"] or "") or None, labels)


def _judge(entry: dict[str, Any]) -> Judge:
    topic, level, features = _text(entry["topic"]), _text(entry["level"]), _features(entry)
    weights, centre = _numbers(entry["weights"], features), _numbers(entry["centre"], features)
    bias, resemblance = float(entry["bias"]), float(entry["usual_resemblance"])
    veto = None if entry["veto"] is None else float(entry["veto"])
    _require(level in (topic, parent_of(topic)) and bool((centre >= 0).all()))
    _require(math.isfinite(bias + resemblance + (veto or 0)) and resemblance > 1e-9)
    return Judge(topic, level, features, weights, bias, centre, resemblance, veto)


def _packed(array: NDArray[Any], kind: str) -> str:
    return b64encode(array.astype(kind).tobytes()).decode()


def _features(entry: dict[str, Any]) -> Features:
    features = np.frombuffer(b64decode(entry["features"], validate=True), _FEATURE).astype(np.uint32)
    _require(is_ascending(features))
    return features


def _numbers(text: str, features: Features) -> NDArray[np.float16]:
    numbers = np.frombuffer(b64decode(text, validate=True), _NUMBER).astype(np.float16)
    _require(len(numbers) == len(features) and bool(np.isfinite(numbers).all()))
    return numbers


def _text(value: object) -> str:
    _require(isinstance(value, str))
    return str(value)


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("a damaged model")
