"""Slow work, in one pool of processes that can be killed. A busy thread would slow every key thirtyfold."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer
from shiboken6 import isValid

from gmscreen.ui.base.background_jobs import serve

R = TypeVar("R")
_POLL_MS = 15
_MOST_PROCESSES = 3  # so that a long export holds up no odds
# An unwanted job gets this long to finish, since a new process takes a while to start.
_PATIENCE_MS = 600


class _Job(NamedTuple):
    owner: "Worker"
    work: Callable[..., object]
    done: Callable[[Any], object]  # `submit` has checked that it takes what `work` returns
    refused: Callable[[str], object]
    progress: Callable[[float], object] | None


class _Process:
    def __init__(self) -> None:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.child = context.Process(target=serve, args=(theirs,), daemon=True)
        self.child.start()
        theirs.close()
        self.is_idle = False
        self.job: _Job | None = None  # None too while it starts, or finishes a job that was dropped
        self.working = QElapsedTimer()

    def receive(self, kind: str, value: Any) -> None:
        job = self.job if self.job and isValid(self.job.owner) else None
        if kind != "progress":
            self.job, self.is_idle = None, True
            self.working.invalidate()
        if job and kind == "crashed":
            job.refused("That went wrong unexpectedly.")
            raise RuntimeError(f"In the worker process:\n{value}")
        if job and (callback := {"progress": job.progress, "done": job.done, "refused": job.refused}[kind]):
            callback(value)


class Pool(QTimer):
    def __init__(self) -> None:
        super().__init__(interval=_POLL_MS)
        self.processes: list[_Process] = []
        self.waiting: dict[Worker, _Job] = {}
        self.timeout.connect(self._poll)

    def end(self, process: _Process) -> None:
        self.processes.remove(process)
        process.child.kill()
        process.child.join()
        process.pipe.close()

    def end_idle_processes(self) -> None:
        for process in [one for one in self.processes if not one.job]:
            self.end(process)

    def _listen_to(self, process: _Process) -> None:
        while process in self.processes:
            try:
                if not process.pipe.poll():
                    return
                message = process.pipe.recv()
            except (EOFError, OSError):
                self.end(process)
                if job := process.job or (self.waiting.popitem()[1] if self.waiting else None):
                    job.refused("The background process stopped unexpectedly. Try again.")
                return
            process.receive(*message)

    def _poll(self) -> None:
        for process in list(self.processes):
            self._listen_to(process)
        for process in list(self.processes):
            if process.is_idle and self.waiting:
                process.job, process.is_idle = self.waiting.pop(next(iter(self.waiting))), False
                process.working.start()
                process.pipe.send((process.job.work, bool(process.job.progress)))
            elif not process.job and process.working.isValid() and process.working.hasExpired(_PATIENCE_MS):
                self.end(process)
        if self.waiting and len(self.processes) < _MOST_PROCESSES and all(one.job for one in self.processes):
            self.processes.append(_Process())
        if not self.waiting and all(process.is_idle for process in self.processes):
            self.stop()


@cache
def pool() -> Pool:
    return Pool()


class Worker(QObject):
    """One widget's place in the pool, which holds one job. Submitting another drops the one before."""

    def _running(self) -> list[_Process]:
        return [one for one in pool().processes if one.job and one.job.owner is self]

    @property
    def busy(self) -> bool:
        return self in pool().waiting or bool(self._running())

    def submit(
        self,
        work: Callable[..., R],
        *,
        done: Callable[[R], object],
        refused: Callable[[str], object],
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """Run `work` in the pool. It is pickled, so make it a `partial` of a module's function.

        With `progress`, the work is given one more argument: a function to report its progress to.
        """
        self.cancel()
        pool().waiting[self] = _Job(self, work, done, refused, progress)
        pool().start()

    def cancel(self) -> None:
        pool().waiting.pop(self, None)
        for process in self._running():
            process.job = None

    def stop(self) -> None:
        """Cancel the job, and kill its process at once."""
        for process in self._running():
            pool().end(process)
        self.cancel()


def stop_workers_in(parent: QObject) -> None:
    for worker in parent.findChildren(Worker):
        worker.stop()
