"""Run a notebook's kernel so that Ctrl-C loses no reply that has been paid for."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

_INTERRUPTS_PASSED_ON = 2


@contextmanager
def interruptible_kernel() -> Iterator[dict[str, Any]]:
    """Options for a notebook client, with which Ctrl-C interrupts the cell and waits for its end.

    Jupyter by itself kills the kernel after a few seconds. Here only a third Ctrl-C does.
    """
    running: list[AsyncKernelManager] = []
    interrupts, has_begun = 0, False

    class KernelManager(AsyncKernelManager):
        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options)
            running.append(self)

        async def shutdown_kernel(self, **_: Any) -> None:  # type: ignore[override]
            """Without the usual interrupt, which an idle kernel may report as an error."""
            running.clear()
            await self.request_shutdown()
            await self.finish_shutdown(pollinterval=0.02)

    def pass_on(*_: object) -> None:
        nonlocal interrupts
        interrupts += 1
        if interrupts > _INTERRUPTS_PASSED_ON:
            raise KeyboardInterrupt
        if has_begun and running:
            run_sync(running[0].interrupt_kernel)()

    def before_cell(**_: object) -> None:
        """A kernel ignores an interrupt that falls between two cells."""
        nonlocal has_begun
        has_begun = True
        if interrupts:
            raise KeyboardInterrupt

    with ExitStack() as undo:
        with suppress(ValueError):  # Only the main thread has signals.
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, pass_on))
        yield {"kernel_manager_class": KernelManager, "on_cell_execute": before_cell}
