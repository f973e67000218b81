"""Bo Haglund's DDS, reached through ctypes.

The library comes from the endplay wheel. endplay itself takes half a second to import and is left alone.

Each worker thread calls `SolveBoard` with its own DDS thread index. DDS's batch calls would leave cores
idle at the end of every batch, and cannot be interrupted.
"""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

from dealerpy.errors import DealerError
from dealerpy.machine import cores

# Where DDS keeps the two of a holding, and what it calls that rank.
LOWEST_RANK = 2

_FILE_NAMES = ("libdds.so", "libdds.dylib", "dds.dll", "libdds.dll")
_NO_FAULT = 1
_BEST_SCORE = -1
_ONE_CARD, _EVERY_CARD = 1, 3
# Mode 0 gives -2 for a score when the leader's cards are all equals.
_ALWAYS_SEARCH = 1


class Position(ctypes.Structure):
    """DDS's `deal`. Seats and strains are numbered as ours are."""

    _fields_ = (
        ("strain", ctypes.c_int),
        ("leader", ctypes.c_int),
        ("played_suits", ctypes.c_int * 3),
        ("played_ranks", ctypes.c_int * 3),
        ("holdings", ctypes.c_uint * 16),
    )


class _FutureTricks(ctypes.Structure):
    _fields_ = (
        ("nodes", ctypes.c_int),
        ("cards", ctypes.c_int),
        ("suit", ctypes.c_int * 13),
        ("rank", ctypes.c_int * 13),
        ("equals", ctypes.c_int * 13),
        ("score", ctypes.c_int * 13),
    )


class _Info(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_int * 3),
        ("version_text", ctypes.c_char * 10),
        ("build", ctypes.c_int * 6),
        ("threads", ctypes.c_int),
        ("thread_sizes", ctypes.c_char * 128),
        ("description", ctypes.c_char * 1024),
    )


class Searcher:
    """One of DDS's threads. It remembers what it has learnt until the deal or the strain changes."""

    def __init__(self, library: ctypes.CDLL, index: int) -> None:
        self._library = library
        self.index = index
        self._found = _FutureTricks()
        self.seconds = 0.0

    def count(self, position: Position) -> int:
        """The tricks that the side on lead takes."""
        return int(self._solve(position, _BEST_SCORE, _ONE_CARD).score[0])

    def reaches(self, position: Position, target: int) -> bool:
        """Whether the side on lead takes `target` tricks, from 1 to 13."""
        return bool(self._solve(position, target, _ONE_CARD).score[0] >= target)

    def count_each_lead(self, position: Position) -> list[int]:
        """The same count after each card, spades to clubs and high to low."""
        found = self._solve(position, _BEST_SCORE, _EVERY_CARD)
        scores = {
            (found.suit[lead], -rank): found.score[lead]
            for lead in range(found.cards)
            for rank in range(LOWEST_RANK, LOWEST_RANK + 13)
            if rank == found.rank[lead] or found.equals[lead] >> rank & 1
        }
        return [scores[card] for card in sorted(scores)]

    def _solve(self, position: Position, target: int, solutions: int) -> _FutureTricks:
        start = perf_counter()
        code = self._library.SolveBoard(position, target, solutions, _ALWAYS_SEARCH, self._found, self.index)
        self.seconds += perf_counter() - start
        if code != _NO_FAULT:
            message = ctypes.create_string_buffer(80)
            self._library.ErrorMessage(code, message)
            raise DealerError(f"the double-dummy solver failed: {message.value.decode(errors='replace')}")
        return self._found


class Pool:
    """The searchers. DDS's memory is global, so a process has one pool, which does one run at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._library: ctypes.CDLL | None = None
        # A run that is interrupted as it waits leaves its last searches going, so each index has a lock.
        self._in_use: list[threading.Lock] = []
        self.most_threads: int | None = None
        self.seconds = 0.0

    def load(self) -> ctypes.CDLL:
        if self._library is None:
            with self._lock:
                if self._library is None:
                    library = _open()
                    self._in_use = [threading.Lock() for _ in range(_start(library))]
                    self._library = library
        return self._library

    def run(self, job: Callable[[Searcher, int], None], jobs: int) -> None:
        """Call `job` once with each number below `jobs`. An interrupt waits only for the jobs in hand."""
        library = self.load()
        threads = min(len(self._in_use), self.most_threads or cores())
        searchers = [Searcher(library, index) for index in range(min(threads, jobs))]
        numbers = iter(range(jobs))
        taking = threading.Lock()
        stop = threading.Event()

        def work(searcher: Searcher) -> None:
            try:
                while not stop.is_set():
                    with taking:
                        number = next(numbers, None)
                    if number is None:
                        break
                    with self._in_use[searcher.index]:
                        job(searcher, number)
            finally:
                stop.set()  # Either no job is left, or one has failed.

        with self._lock:
            with ThreadPoolExecutor(threads, "dds") as executor:
                try:
                    workers = [executor.submit(work, searcher) for searcher in searchers]
                    # On Windows, Ctrl-C does not break a wait that has no time limit.
                    while workers and not stop.wait(0.1):
                        pass
                finally:
                    stop.set()
            self.seconds += sum(searcher.seconds for searcher in searchers) / threads
        for worker in workers:
            worker.result()


def _open() -> ctypes.CDLL:
    spec = find_spec("endplay")
    folders = (spec and spec.submodule_search_locations) or ()
    paths = (Path(folder, "_dds", name) for folder in folders for name in _FILE_NAMES)
    path = next(filter(Path.is_file, paths), None)
    if path is None:
        raise DealerError(f"the double-dummy solver is not installed; {_how_to_install()}")
    try:
        if sys.platform == "win32":
            return ctypes.WinDLL(str(path))
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise DealerError(f"the double-dummy solver does not load ({error}); {_how_to_install()}") from None


def _how_to_install() -> str:
    command = 'run pip install ".[dds]" in the dealerpy checkout'
    if sys.version_info >= (3, 14):
        return f"endplay, which ships it, has no wheel for Python 3.14 or later: with 3.11 to 3.13, {command}"
    return command


def _start(library: ctypes.CDLL) -> int:
    """Give DDS its memory, without which it cannot solve; return how many threads it has room for."""
    number = ctypes.c_int
    library.SolveBoard.argtypes = (Position, number, number, number, ctypes.POINTER(_FutureTricks), number)
    # Importing endplay makes this same call, so doing that later takes no thread index away.
    library.SetMaxThreads(0)
    info = _Info()
    library.GetDDSInfo(ctypes.byref(info))
    if info.threads < 1:
        raise DealerError("the double-dummy solver found too little free memory to start")
    return int(info.threads)
