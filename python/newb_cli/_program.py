"""Runs the `newb` program that came in the same wheel."""

from __future__ import annotations

import functools
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from typing import Any


class NewbError(Exception):
    """newb could not do what was asked. The message is its own."""


@dataclass(frozen=True)
class Output:
    status: int
    stdout: str
    stderr: str

    def error(self) -> NewbError:
        return NewbError(self.stderr.strip() or f"newb exited with status {self.status}.")

    def json(self) -> Any:
        try:
            return json.loads(self.stdout)
        except ValueError:
            raise self.error() from None


@functools.cache
def _program() -> str:
    # PATH may lead to another newb, or to none.
    for file in metadata.files("newb-cli") or []:
        if file.name in ("newb", "newb.exe"):
            return str(file.locate())
    raise NewbError("The package newb-cli has no `newb` program. Install it again.")


def run(arguments: Sequence[str], stdin: str = "") -> Output:
    ended = subprocess.run([_program(), *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False)
    return Output(ended.returncode, ended.stdout, ended.stderr)
