import pytest

from getess.knowledge.domains import find_domains
from getess.store.batch import SiteUpdate
from tests.review.sites import Base


@pytest.fixture(scope="session")
def untouched(tmp_path_factory):
    """Both sites, read once. No test may change it."""
    return Base(tmp_path_factory.mktemp("pages"))


@pytest.fixture(scope="session")
def copy(untouched):
    store = untouched.store._store
    updates, domains = [SiteUpdate(store.site(name), store.pages(name)) for name in store.site_names()], find_domains()

    def make(folder, path=None):
        (base := Base(folder, path, sites=())).store._store.write(updates, domains)
        return base

    return make


@pytest.fixture
def base(tmp_path, copy):
    return copy(tmp_path / "pages")


@pytest.fixture
def on_disk(tmp_path, copy):
    return copy(tmp_path / "pages", tmp_path / "kb")
