"""ONNX Runtime, which runs the reader's model. Import it only through this module."""

import os
from importlib import import_module
from types import ModuleType


def onnxruntime_offline() -> ModuleType:
    """The library, with its telemetry off.

    By default it stores a device id in the user's cache folder and queues events for Microsoft.
    That starts as it is imported, so the variable must be set first. The call is for older
    Windows builds, which ignore the variable.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    onnxruntime = import_module("onnxruntime")
    onnxruntime.disable_telemetry_events()
    return onnxruntime
