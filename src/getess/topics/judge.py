"""What a model knows of one topic: a linear SVM against its rivals, and how its own examples look."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from getess.topics.bags import Features, Numbers, look_up

MIN_LENGTH = 30
"""Different terms. Shorter texts get no further allowance, or one chance word would file them."""
LENGTH_POWER = 0.4
"""Long texts share more words by chance."""
FAINT = 0.05
RESEMBLANCE_WEIGHT = 3.5
MARGIN_WEIGHT = 1.0
TYPICAL_ODDS = 1.8
"""The log-odds for a page that does as well as the topic's examples did when they were held out."""
MAX_ODDS = 30.0


@dataclass(frozen=True, slots=True, eq=False)
class Judge:
    topic: str
    level: str
    """The parent among whose subtopics it competes; or the topic itself, for what fits it but none of its own."""
    features: Features
    weights: NDArray[np.float16]
    bias: float
    centre: NDArray[np.float16]
    """The mean of its examples."""
    usual_margin: float
    usual_resemblance: float

    def weigh(self, features: Features, values: Numbers) -> tuple[float, float]:
        """How far a text lies from the empty one towards the topic's side of the SVM, and its mean cosine."""
        found, places = look_up(features, self.features)
        return float(values[found] @ self.weights[places]), float(values[found] @ self.centre[places])

    def confidence(self, margin: float, cosine: float, length: int) -> float:
        """An SVM only knows which topic a text is nearest. Whether it is near enough, the resemblance tells."""
        likeness = cosine / allowance(length) / self.usual_resemblance
        odds = RESEMBLANCE_WEIGHT * math.log(FAINT + likeness) + MARGIN_WEIGHT * (margin / self.usual_margin - 1)
        return 1 / (1 + math.exp(min(-odds - TYPICAL_ODDS, MAX_ODDS)))


def allowance(length: float) -> float:
    return float((max(length, MIN_LENGTH) / MIN_LENGTH) ** LENGTH_POWER)
