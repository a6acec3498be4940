import pytest

from getess.api import Store
from getess.knowledge.domains import find_domains
from getess.store.batch import SiteUpdate
from tests.review.sites import Base


@pytest.fixture(scope="session")
def _read_once(tmp_path_factory):
    store = Base(tmp_path_factory.mktemp("pages")).store
    return [SiteUpdate(store.site(name), store._store.pages(name)) for name in store.site_names()]


def _filled(base: Base, updates) -> Base:
    store: Store = base.store
    store._store.write(updates, find_domains())
    return base


@pytest.fixture
def base(tmp_path, _read_once):
    return _filled(Base(tmp_path / "pages", sites=()), _read_once)


@pytest.fixture
def on_disk(tmp_path, _read_once):
    return _filled(Base(tmp_path / "pages", tmp_path / "kb", sites=()), _read_once)
