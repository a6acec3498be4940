import pytest

from tests.served import examples_store, serving


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The examples, with the domains jobs and menus. No test writes to them."""
    with serving(examples_store(tmp_path_factory)) as running:
        yield running
