import nbformat
import pytest

from harness.execute import execute
from harness.record import store_outputs

# As on a busy machine: the control thread loses its core just before it wakes the output thread.
SLOW_CONTROL_THREAD = """
import collections, threading, time

class SlowQueue(collections.deque):
    def append(self, event):
        if threading.current_thread().name == "Control":
            time.sleep(0.3)
        super().append(event)

output_thread = get_ipython().kernel.iopub_thread
output_thread._events = SlowQueue(output_thread._events)
"""
MARK_A_CLEAN_EXIT = "import atexit, pathlib; atexit.register(pathlib.Path('exited').touch)"


@pytest.mark.parametrize(
    "run",
    [lambda path: execute(str(path), [], path.parent / "build"), store_outputs],
    ids=["make run", "make record"],
)
def test_a_kernel_exits_by_itself_and_without_a_traceback(run, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    cells = [nbformat.v4.new_code_cell(code) for code in (SLOW_CONTROL_THREAD, MARK_A_CLEAN_EXIT)]
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    run(tmp_path / "slow.ipynb")
    assert "Traceback" not in capfd.readouterr().err
    assert (tmp_path / "exited").exists()
