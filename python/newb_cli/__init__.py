"""newb's docs report, from Python. The `newb` program does all the work."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

from ._program import NewbError, run

__all__ = ["NewbError", "render_markdown", "report"]


def report(
    source: str | os.PathLike[str],
    *,
    model: str | None = None,
    runtime: str | None = None,
    runs: int = 1,
    baseline: bool = False,
    trust: bool = False,
) -> dict[str, Any]:
    """What `newb SOURCE` prints, for a folder, a file or a git URL. The options are its flags.

    A test that fails is in the report. NewbError means that there is no report.
    """
    values = {"model": model, "runtime": runtime, "runs": runs}
    flags = [f"--{name}={value}" for name, value in values.items() if value is not None]
    flags += [f"--{name}" for name, is_set in {"baseline": baseline, "trust": trust}.items() if is_set]
    made: dict[str, Any] = run([*flags, "--", os.fspath(source)]).json()
    return made


def render_markdown(report: Mapping[str, Any]) -> str:
    """A report as a section for a README."""
    rendered = run(["--render", "-"], stdin=json.dumps(dict(report)))
    if rendered.status != 0:
        raise rendered.error()
    return rendered.stdout
