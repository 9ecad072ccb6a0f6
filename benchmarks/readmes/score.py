#!/usr/bin/env python3
"""Scores the offline reader on published READMEs, which it fetches with cargo, npm and pip."""

import argparse
import email
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

UNANSWERABLE = "nothing"


def run(*command: str, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def readme_in(archive: Path) -> tuple[str, bytes]:
    with tarfile.open(archive) as tar:
        for member in tar:
            _, *inside = member.name.split("/")
            if len(inside) == 1 and inside[0].lower() == "readme.md" and (file := tar.extractfile(member)):
                return inside[0], file.read()
    sys.exit(f"{archive} has no README.md")


def fetch(registry: str, name: str, version: str) -> tuple[str, bytes]:
    """The README's file name and contents."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if registry == "npm":
            run("npm", "pack", "--silent", f"{name}@{version}", cwd=folder)
            return readme_in(next(folder.glob("*.tgz")))
        if registry == "crates":
            run("cargo", "info", "--quiet", f"{name}@{version}", cwd=folder)
            cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
            return readme_in(next(cargo_home.glob(f"registry/cache/*/{name}-{version}.crate")))
        run("pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", f"{name}=={version}", cwd=folder)
        with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
            metadata = wheel.read(next(path for path in wheel.namelist() if path.endswith(".dist-info/METADATA")))
        message = email.message_from_string(metadata.decode())
        is_markdown = "markdown" in message.get("Description-Content-Type", "")
        return "README.md" if is_markdown else "README.rst", str(message.get_payload()).encode()


def read_tests(questions: Path, cache: Path) -> list[dict[str, Any]]:
    tests: list[dict[str, Any]] = []
    docs = cache
    for line in questions.read_text().splitlines():
        if line.startswith("== "):
            registry, name, version = line.split()[1:]
            docs = cache / f"{name}-{version}"
            if not docs.exists():
                file, contents = fetch(registry, name, version)
                docs.mkdir(parents=True)
                (docs / file).write_bytes(contents)
        elif line and not line.startswith("#"):
            prompt, wanted = line.split(" => ")
            tests.append({"prompt": prompt, "docs": str(docs), "wanted": wanted.split(" | ")})
    return tests


def ask(newb: str, tests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tests_newb.yaml")
        asked = [{"prompt": t["prompt"], "docs": t["docs"], "model": "offline", "expect_regex": "."} for t in tests]
        file.write_text(json.dumps(asked, indent=1))
        done = subprocess.run([newb, "test", str(file), "--format", "json"], capture_output=True, check=False)
    results: list[dict[str, Any]] = json.loads(done.stdout or sys.exit(done.stderr.decode()))["tests"]
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, nargs="+")
    parser.add_argument("--newb", default=shutil.which("newb") or "target/debug/newb")
    parser.add_argument("--cache", type=Path, default=Path("target/readmes"))
    arguments = parser.parse_args()
    for questions in arguments.questions:
        tests = read_tests(questions, arguments.cache.resolve())
        right: dict[bool, list[bool]] = {True: [], False: []}
        for test, result in zip(tests, ask(arguments.newb, tests), strict=True):
            answerable = test["wanted"] != [UNANSWERABLE]
            quoted = " ".join(" ".join(citation["text"] for citation in result["citations"]).lower().split())
            is_right = any(text.lower() in quoted for text in test["wanted"]) if answerable else result["gap"]
            right[answerable].append(is_right)
            if not is_right:
                print(f"miss  {Path(test['docs']).name}: {test['prompt']} -> {result['answer'].splitlines()[0][:60]}")
        print(f"{questions}: the right passage for {sum(right[True])} of {len(right[True])} questions;")
        print(f"  no passage for {sum(right[False])} of {len(right[False])} that the README does not answer")


if __name__ == "__main__":
    main()
