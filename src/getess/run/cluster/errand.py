"""What a Dask worker does with a job. It reads in a process of its own, so a page can neither hang nor end it."""

import pickle
import threading
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from distributed import Reschedule, Status, get_worker

from getess.run.cluster.parcel import Parcel
from getess.run.job import Job
from getess.run.workers.briefing import Briefing
from getess.run.workers.worker import Worker

_MOST_UNPACKED = 8


@dataclass(frozen=True, slots=True)
class _Unpacked:
    briefing: Briefing
    modules: list[str]


_unpacked: dict[str, _Unpacked] = {}
_unpacking = threading.Lock()


def do(parcel: bytes, job: bytes) -> bytes:
    """Gives the outcome without its pages, which the client has."""
    unpacked = _unpack(parcel)
    settings = unpacked.briefing.settings
    worker = Worker(settings.crew, unpacked.briefing, unpacked.modules)
    try:
        outcome = worker.read(Job(**pickle.loads(job), settings=settings), _stop_if_unwanted)
    finally:
        worker.close(spare=True)
    return pickle.dumps(replace(outcome, pages=()))


def _stop_if_unwanted(pages_done: int) -> None:
    """Dask cannot stop a thread. It only marks the task, when its client has gone, and waits for it."""
    host = get_worker()
    task = host.state.tasks.get(host.get_current_task())
    if not task or task.state == "cancelled" or host.status in (Status.closing, Status.closed, Status.failed):
        raise Reschedule  # Unlike an error, this does no harm if the task is still wanted, or wanted again.


def _unpack(data: bytes) -> _Unpacked:
    name = blake2b(data, digest_size=12).hexdigest()
    with _unpacking:
        if name not in _unpacked:
            if len(_unpacked) >= _MOST_UNPACKED:
                del _unpacked[next(iter(_unpacked))]
            parcel: Parcel = pickle.loads(data)
            # Dask removes this folder when its worker ends.
            domains, modules = parcel.unpack(Path(get_worker().local_directory, f"getess-{name}").absolute())
            _unpacked[name] = _Unpacked(Briefing(parcel.settings, domains), modules)
        return _unpacked[name]
