"""Weigh features by how rare they are, and lay texts out as the rows of a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array
from wordfreq import get_frequency_dict

from getess.topics.bags import Bag, Features, Numbers, feature_of, is_piece, look_up
from getess.topics.space import Space
from getess.topics.words import LANGUAGES, stem

RARE = 1e-6
"""A term's share of running text, below which all terms are alike."""
EMPTY = 3e-3
"""The share at which a term tells nothing."""
LEAST_RARITY = 0.03


@dataclass(frozen=True, slots=True, eq=False)
class Matrix:
    rows: csr_array
    features: Features
    """Those of its columns."""
    lengths: Numbers
    """Each row's `Bag.length`."""


def space_of(bags: Sequence[Bag]) -> Space:
    """A dozen texts of one topic cannot tell its words from everyday ones, so the language at large has a say."""
    seen, texts = np.unique(np.concatenate([bag.features for bag in bags]), return_counts=True)
    inverse = 1 - np.log1p(texts) / (1 + np.log1p(len(bags)))
    common, rarity = _everyday_terms()
    features = np.union1d(seen, common)
    weights = np.ones(len(features))
    weights[look_up(seen, features)[1]] = np.where(is_piece(seen), inverse, np.sqrt(inverse))
    weights[look_up(common, features)[1]] *= rarity
    return Space(features, weights.astype(np.float16))


def matrix_of(bags: Sequence[Bag], space: Space) -> Matrix:
    features, columns = np.unique(np.concatenate([bag.features for bag in bags]), return_inverse=True)
    starts = np.cumsum([0, *(len(bag.features) for bag in bags)])
    values = np.concatenate([space.vector(bag) for bag in bags])
    rows = csr_array((values, columns.astype(np.int32), starts.astype(np.int32)), shape=(len(bags), len(features)))
    return Matrix(rows, features, np.array([bag.length for bag in bags], float))


@cache
def _everyday_terms() -> tuple[Features, Numbers]:
    listed = [
        (feature_of(stem(word, language)), share)
        for language in LANGUAGES
        for word, share in get_frequency_dict(language, "small").items()
        if word.isalpha()
    ]
    features, places = np.unique(np.array([feature for feature, _ in listed], np.uint32), return_inverse=True)
    shares = np.bincount(places, [share for _, share in listed])
    return features, np.maximum(np.log(EMPTY / (shares + RARE)) / np.log(EMPTY / RARE), LEAST_RARITY)
