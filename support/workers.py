"""Long computations: chunking, progress bars, and mapping over an executor."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import lru_cache
from itertools import islice
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from .errors import WireworkError


def iterate_chunks[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    source = iter(items)
    return iter(lambda: list(islice(source, size)), [])


def track_progress[T](items: Iterable[T], label: str, total: int = 0) -> Iterator[T]:
    """The items, with a bar on standard error that counts them."""
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        yield from bar.track(items, total=total or None, description=label)


def map_on_executor[T, R](
    function: Callable[[Any, T], R], shared: object, tasks: Iterable[T], executor: Any
) -> Iterator[R]:
    """`function(shared, task)` for each task, in order, with a bounded number in flight.

    Each worker gets `shared` once. Threads see it as it is, and Dask keeps it as a future, which
    it recomputes if a worker dies. Other processes read it from a temporary file.
    """
    if executor is None:
        yield from (function(shared, task) for task in tasks)
        return
    if not hasattr(executor, "submit"):
        raise WireworkError(f"expected a concurrent.futures executor; got {executor!r}")
    client = getattr(executor, "_client", executor)
    worker_count, options = cpu_count() or 1, {}
    call: tuple[Any, ...] = function, shared
    with ExitStack() as cleanup:
        if hasattr(client, "scatter"):
            # `Client.get_executor(**options)` keeps the options for its own submissions there.
            executor, options = client, {**getattr(executor, "_kwargs", {}), "pure": False}
            worker_count = max(worker_count, sum(client.nthreads().values()))
            call = function, client.submit(pickle.loads, pickle.dumps(shared), **options)
        elif not isinstance(executor, ThreadPoolExecutor):
            path = Path(cleanup.enter_context(TemporaryDirectory())) / "shared"
            with path.open("wb") as file:
                pickle.dump(shared, file, pickle.HIGHEST_PROTOCOL)
            call = _call_with_file, function, path
        futures: deque[Any] = deque()
        cleanup.callback(lambda: [future.cancel() for future in futures])
        for task in tasks:
            futures.append(executor.submit(*call, task, **options))
            if len(futures) > 2 * worker_count:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()


def _call_with_file[T, R](function: Callable[[Any, T], R], path: Path, task: T) -> R:
    return function(_load_shared(path), task)


@lru_cache(maxsize=1)
def _load_shared(path: Path) -> object:
    # The file is this run's own, in a directory that only its user can open.
    with path.open("rb") as file:
        return pickle.load(file)
