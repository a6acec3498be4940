"""The public API, commands, routes, view columns and terms, against the list in promises.txt."""

import pytest

from tests import promises


@pytest.fixture(scope="module")
def kept():
    return promises.kept()


def test_no_promise_is_broken(kept):
    if broken := sorted(promises.listed() - kept):
        cause = "Users' scripts rely on these, and they are gone or changed. Keep them working beside what is new:"
        pytest.fail("\n  ".join([cause, *broken]), pytrace=False)


def test_all_that_is_public_is_promised(kept):
    if new := sorted(kept - promises.listed()):
        cause = f"These are public, and not on the list. If they are meant to stay for good, run `{promises.RENEW}`:"
        pytest.fail("\n  ".join([cause, *new]), pytrace=False)
