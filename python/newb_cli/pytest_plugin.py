"""Collects each test of a tests file as a pytest item. An item passes only if newb says that it did."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ._program import NewbError, run

FILE_NAMES = ("tests_newb.yaml", "tests_newb.yml", "_red_tests.yaml")
NOTICES = "newb notices"


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "newb: a test from one of newb's tests files")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> NewbFile | None:
    return NewbFile.from_parent(parent, path=file_path) if file_path.name.lower() in FILE_NAMES else None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """New pins are guesses that the author must read, and pytest would hide them when the test passes."""
    for passed in terminalreporter.stats.get("passed", []):
        for _, notices in passed.get_sections(f"Captured {NOTICES}"):
            terminalreporter.write_sep("-", passed.nodeid)
            terminalreporter.write_line(notices)


class NewbFile(pytest.File):
    def collect(self) -> Iterator[NewbItem]:
        try:
            tests = run(["test", "--list", "--format=json", str(self.path)]).json()["tests"]
        except NewbError as error:
            raise self.CollectError(str(error)) from None
        for test in sorted(tests, key=lambda test: test["line"]):
            item = NewbItem.from_parent(self, name=test["name"], line=test["line"])
            item.add_marker("newb")
            if test["ignored"]:
                item.add_marker(pytest.mark.skip(reason="it has `ignore`"))
            yield item


class NewbItem(pytest.Item):
    def __init__(self, *, line: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line = line

    def runtest(self) -> None:
        output = run(["test", "--format=json", "--exact", f"--filter={self.name}", str(self.path)])
        results = output.json()
        if not results["tests"]:
            pytest.skip(results["not_run"][0]["reason"])
        [test] = results["tests"]
        self.add_report_section("call", NOTICES, "\n".join(test.get("notices", [])))
        if not test["passed"]:
            raise NewbError(test["error"] + (f"\ntrace: {test['trace']}" if "trace" in test else ""))
        if output.status != 0:
            raise output.error()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if isinstance(excinfo.value, NewbError) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
