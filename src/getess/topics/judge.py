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
RESEMBLANCE_WEIGHT = 4.0
LEAD_WEIGHT = 8.0
TYPICAL_ODDS = 0.8
"""The log-odds for a page without a lead that resembles the topic as much as its examples resemble each other."""
MAX_ODDS = 30.0


@dataclass(frozen=True, slots=True, eq=False)
class Judge:
    topic: str
    """Or the class OTHERS of a level that has counter-examples."""
    level: str
    """The parent among whose subtopics it competes; or the topic itself, for what fits it but none of its own."""
    features: Features
    weights: NDArray[np.float16]
    bias: float
    centre: NDArray[np.float16]
    """The mean of its examples."""
    usual_resemblance: float
    veto: float | None = None
    """The score up to which a page is like those that users took out of the topic."""

    def weigh(self, features: Features, values: Numbers) -> tuple[float, float]:
        """A text's score by the SVM, and its mean cosine with the examples."""
        found, places = look_up(features, self.features)
        return self.bias + float(values[found] @ self.weights[places]), float(values[found] @ self.centre[places])

    def refuses(self, score: float) -> bool:
        return self.veto is not None and score <= self.veto

    def confidence(self, lead: float, cosine: float, length: float) -> float:
        """`lead` is how far the score lies above the level's mean.

        The SVMs only know which topic is the nearest. Whether it is near enough, the resemblance tells.
        """
        likeness = cosine / allowance(length) / self.usual_resemblance
        odds = TYPICAL_ODDS + RESEMBLANCE_WEIGHT * math.log(FAINT + likeness) + LEAD_WEIGHT * lead
        return 1 / (1 + math.exp(min(-odds, MAX_ODDS)))


def allowance(length: float) -> float:
    return float((max(length, MIN_LENGTH) / MIN_LENGTH) ** LENGTH_POWER)
