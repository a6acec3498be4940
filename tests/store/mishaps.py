"""A writer of invented sites, and what must hold whenever it is stopped. The tests run it as a process."""

import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

from getess.store.embedded import EmbeddedStore
from getess.store.errors import StoreError
from getess.store.folder import MANIFEST
from tests.store.samples import firm, hotel, update

BATCHES = [[f"site-{batch}{place}.example" for place in range(2)] for batch in range(3)]
HOSTS = [host for batch in BATCHES for host in batch]


def edition(host, number):
    """The second has other facts and a larger page than the first."""
    noise = Random(host).randbytes(40_000 * number)
    return update(firm(host, ("schema:name", noise.hex())) if number == 2 else hotel(host), noise)


def write(path, number):
    store = EmbeddedStore(path, create=True)
    for batch in BATCHES:
        store.write([edition(host, number) for host in batch], ())


def contents(store):
    """The quads and pages of each site that the store has a trace of."""
    quads = [str(quad) for quad in store.snapshot().database if "#archives" not in str(quad.graph_name)]
    found = {host: ({quad for quad in quads if host in quad}, store.pages(host)) for host in HOSTS}
    assert sum(len(own) for own, _ in found.values()) == len(quads)
    return {host: held for host, held in found.items() if any(held)}


def whole(number):
    (store := EmbeddedStore(None)).write([edition(host, number) for host in HOSTS], ())
    return contents(store)


def check_stopped(path, before, after):
    if not (before or (path / MANIFEST).exists()):
        return
    found = contents(EmbeddedStore(path))
    for host in HOSTS:
        assert found.get(host) in (before.get(host), after[host]), f"{host} is not whole"


def check_complete(path, after):
    assert contents(EmbeddedStore(path)) == after
    assert {entry.name for entry in path.iterdir()} == {MANIFEST, "getess-store.lock", "pages", "readers", "snapshots"}
    assert [len(list(path.glob(kind))) for kind in ("snapshots/*", "pages/*", "pages/*/*", "readers/*")] == [1, 3, 6, 0]


@contextmanager
def small_files(folder, size):
    old = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, old[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, old)


@contextmanager
def full_disk(folder, size):
    """The folder must be a small file system of its own."""
    usage = shutil.disk_usage(folder)
    assert usage.total < 50_000_000
    (folder / "ballast").write_bytes(bytes(max(usage.free - size, 0)))
    yield
    (folder / "ballast").unlink()


def write_in_want_of_space(folder, shortage, sizes):
    """Prints what became of each write."""
    path, editions = folder / "kb", [{}, whole(1), whole(2)]
    for size in sizes:
        for number in (1, 2):
            with shortage(folder, size):
                try:
                    write(path, number)
                    print("written")
                except StoreError as error:
                    print(error)
                check_stopped(path, editions[number - 1], editions[number])
            write(path, number)
            check_complete(path, editions[number])
        shutil.rmtree(path)


if __name__ == "__main__":
    task, place, *numbers = sys.argv[1:]
    if task == "write":
        print("ready", flush=True)
        write(Path(place), int(numbers[0]))
        print("done", flush=True)
    else:
        write_in_want_of_space(Path(place), globals()[task], map(int, numbers))
