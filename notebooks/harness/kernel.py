"""Run a notebook's kernel so that it ends quietly, and Ctrl-C loses no reply that is paid for."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

_INTERRUPTS_PASSED_ON = 2


class QuietKernelManager(AsyncKernelManager):
    async def shutdown_kernel(self, **_: Any) -> None:  # type: ignore[override]
        """Ask on the shell channel, and without the interrupt that an idle kernel may report.

        ipykernel answers the control channel on a second thread, whose sockets the first closes
        under it: now and then it hangs, aborts or prints a traceback.
        """
        with self.connect_shell() as shell:
            self.session.send(shell, "shutdown_request", {"restart": False})
            await self.finish_shutdown(pollinterval=0.02)


@contextmanager
def interruptible_kernel() -> Iterator[dict[str, Any]]:
    """Options for a notebook client, with which Ctrl-C interrupts the cell and waits for its end.

    Jupyter by itself kills the kernel after a few seconds. Here only a third Ctrl-C does.
    """
    running: list[AsyncKernelManager] = []
    interrupts, has_begun = 0, False

    class KernelManager(QuietKernelManager):
        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options)
            running.append(self)

        async def shutdown_kernel(self, **_: Any) -> None:  # type: ignore[override]
            running.clear()
            await super().shutdown_kernel()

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
