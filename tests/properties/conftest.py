import os

import pytest

from getess.knowledge.load import load_knowledge


@pytest.fixture
def knowledge():
    return load_knowledge()


@pytest.fixture
def seeds():
    """The same in every run. GETESS_ROUNDS=100 tries a hundred times as many."""
    return lambda count: range(count * int(os.environ.get("GETESS_ROUNDS", "1")))
