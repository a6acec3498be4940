"""TF-IDF: a bag as a vector of length 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from getess.topics.bags import Bag, Features, Numbers, is_piece, look_up


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    features: Features
    weights: NDArray[np.float16]
    """How rare each is, in shares of the weight of an unknown feature."""

    def vector(self, bag: Bag) -> Numbers:
        """A value for each feature of the bag. Terms and pieces have half of the vector each.

        Unknown features count towards the length: a text that is mostly about something else resembles no topic.
        """
        values: Numbers = 1 + np.log(bag.counts, dtype=np.float64)
        found, places = look_up(bag.features, self.features)
        values[found] *= self.weights[places]
        half = is_piece(bag.features).astype(np.intp)
        return values / np.sqrt(2 * np.bincount(half, values * values, minlength=2))[half]
