"""Tests of the installed wheel. `.ci/install` runs them."""

import json
import os
import subprocess
from pathlib import Path

import newb_cli
import pytest

pytest_plugins = ["pytester"]

TESTS = """\
- name: -greets é
  spawn: printf 'Your name? '; read name; echo Hello $name
  steps:
    - step: Enter Ann as your name
    - see: Hello Ann

- name: wrong
  spawn: echo Saved
  steps:
    - see: Deleted

- name: later
  ignore: true
  steps: [run: "false"]

- name: needy
  needs: no-such-program
  steps: [run: "false"]
"""


@pytest.fixture(autouse=True)
def project(pytester, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_", "NEWB_", "XDG_")) or name in ("CI", "RECORD_MODE"):
            monkeypatch.delenv(name)
    (pytester.path / "newb.toml").touch()


def test_each_test_is_an_item_with_newbs_verdict_and_text(pytester):
    pytester.makefile(".yaml", tests_newb=TESTS)
    result = pytester.runpytest_subprocess("-rs", "--strict-markers", "-m", "newb")
    result.assert_outcomes(passed=1, failed=1, skipped=2)
    shown = ["step 1 failed at tests_newb.yaml:10", '*"Deleted" is not on the screen.*', "*│ Saved*", "trace: *"]
    result.stdout.fnmatch_lines([*shown, "*pinned (built-in)*Enter Ann as your name", "*no-such-program*"])
    assert "Traceback" not in result.stdout.str()


def test_one_item_can_be_chosen_and_ci_makes_no_guess(pytester, monkeypatch):
    pytester.makefile(".yaml", tests_newb=TESTS)
    monkeypatch.setenv("CI", "true")
    pytester.runpytest_subprocess("-k", "greets").assert_outcomes(failed=1, deselected=3)


def test_a_mistake_in_the_file_is_an_error(pytester):
    pytester.makefile(".yaml", tests_newb=TESTS.replace("- see: Deleted", "- sea: Deleted"))
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*tests_newb.yaml:10*sea*"])


def test_a_report_renders_as_the_program_does(pytester):
    # A folder may have the name of one of newb's commands.
    docs = pytester.mkdir("test")
    (docs / "README.md").write_text("# Tally\n\nTally counts **words**.\n\n## Usage\n\n```sh\ntally é.txt\n```\n", "utf-8")
    (docs / "tests_newb.yaml").write_text("- name: wrong\n  prompt: How do I use it?\n  expect_contains: nowhere\n")
    report = newb_cli.report("test", model="offline")
    assert "counts" in report["what_for"]
    assert report["tests_summary"] == {"passed": 0, "total": 1}
    own = subprocess.run(["newb", "./test", "--model=offline", "--format=markdown"], capture_output=True, check=False)
    assert newb_cli.render_markdown(json.loads(json.dumps(report))) == own.stdout.decode()
    assert "- FAIL `wrong`" in own.stdout.decode()


def test_the_manuals_example_runs(pytester, capsys):
    page = Path(__file__).parents[2].joinpath("docs/python.md").read_text("utf-8")
    (pytester.mkdir("docs") / "README.md").write_text("# Tally\n\nTally counts words.\n")
    exec(page.split("```python\n")[1].split("```")[0], {})  # noqa: S102
    assert "### What it is for" in capsys.readouterr().out


def test_what_newb_refuses_is_raised():
    with pytest.raises(newb_cli.NewbError, match="no-such-folder"):
        newb_cli.report("no-such-folder")
    with pytest.raises(newb_cli.NewbError, match="package"):
        newb_cli.render_markdown({})
