"""onnxruntime without its telemetry, which it would start on import. Import it from here alone."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from onnxruntime import (  # noqa: TID251
    GraphOptimizationLevel,
    InferenceSession,
    SessionOptions,
    get_available_providers,
)

CPU = "CPUExecutionProvider"
_GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "ROCMExecutionProvider")

__all__ = ["CPU", "GraphOptimizationLevel", "InferenceSession", "SessionOptions", "offered_gpus"]


def offered_gpus() -> list[str]:
    return [name for name in get_available_providers() if name in _GPUS]
