"""Slow work in a process that can be killed. A busy thread would slow every key press thirtyfold."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from gmscreen.ui.base.background_jobs import Progress, serve

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

R = TypeVar("R")


_POLL_MS = 15
# An unwanted job gets this long to finish, since a new process takes a while to start.
_PATIENCE_MS = 600


class _Job(NamedTuple):
    work: Callable[[Progress], object]
    done: Callable[[Any], object]  # `submit` has checked that it takes what `work` returns
    refused: Callable[[str], object]
    progress: Callable[[float], object] | None


class Worker(QObject):
    """Runs jobs in a process of its own. Asking for another drops the one before."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: BaseProcess | None = None
        self._pipe: Connection | None = None
        self._idle = False
        self._waiting: _Job | None = None
        self._running: _Job | None = None
        self._since = QElapsedTimer()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def submit(
        self,
        work: Callable[[Progress], R],
        *,
        done: Callable[[R], object],
        refused: Callable[[str], object],
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """`work` is pickled, so make it a `partial` of a module's function."""
        self._running = None
        self._waiting = _Job(work=work, done=done, refused=refused, progress=progress)
        self._timer.start()

    def cancel(self) -> None:
        self._running = self._waiting = None

    def stop(self) -> None:
        self.cancel()
        self._timer.stop()
        self._kill()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
        if self._pipe:
            self._pipe.close()
        self._process = None
        self._pipe = None
        self._idle = False
        self._since.invalidate()

    def _spawn(self) -> None:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def _poll(self) -> None:
        try:
            while self._pipe and self._pipe.poll():
                self._receive(*self._pipe.recv())
        except (EOFError, OSError):
            job = self._running or self._waiting
            self.stop()
            if job:
                job.refused("The background process stopped unexpectedly. Try again.")
        if not self._running and self._since.isValid() and self._since.hasExpired(_PATIENCE_MS):
            self._kill()
        if self._waiting and not self._process:
            self._spawn()
        if self._waiting and self._pipe and self._idle:
            self._running = self._waiting
            self._waiting = None
            self._idle = False
            self._since.start()
            self._pipe.send(self._running.work)
        if not self.busy and not self._since.isValid():
            self._timer.stop()

    def _receive(self, kind: str, value: Any) -> None:
        job = self._running
        if kind == "progress":
            if job and job.progress:
                job.progress(value)
            return
        self._running = None
        self._idle = True
        self._since.invalidate()
        if job and kind == "done":
            job.done(value)
        elif job and kind == "refused":
            job.refused(value)
        elif job and kind == "crashed":
            job.refused("That went wrong unexpectedly.")
            raise RuntimeError(f"In the worker process:\n{value}")


def stop_workers_in(parent: QObject) -> None:
    for worker in parent.findChildren(Worker):
        worker.stop()
