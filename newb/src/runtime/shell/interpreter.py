"""Runs a page's Python blocks in one namespace, each when the shell beside it asks.

Usage: interpreter.py CODE_FILE ORDERS_FIFO STATUS_FIFO
"""

import importlib
import linecache
import os
import signal
import sys
import traceback
import types


def run(source: str, mode: str, page: str, line: int, module: types.ModuleType) -> int:
    """Gives an exit status. Errors name the page's own lines."""
    source = "\n" * (line - 1) + source + "\n"
    name = f"<{page}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    try:
        exec(compile(source, name, mode), module.__dict__)  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0


def serve(code_file: str, orders: str, statuses: str) -> None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.argv, sys.path[0] = [""], ""
    known: set[bytes] = set()
    while True:
        with open(orders, "rb") as order:
            mode, page, line, *variables = order.read().split(b"\0")[:-1]
        # Only what the shell has changed, so that what a block changed stays.
        for variable in set(variables) - known:
            name, _, value = variable.partition(b"=")
            os.environb[name] = value
            if name == b"PWD":
                os.chdir(value)
        known = set(variables)
        importlib.invalidate_caches()
        # Open while the block runs, so that the shell hears of a crash.
        with open(statuses, "w") as status, open(code_file, encoding="utf-8") as code:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            ended = run(code.read(), mode.decode(), page.decode(), int(line), module)
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            sys.stdout.flush()
            sys.stderr.flush()
            print(ended % 256, file=status)


serve(*sys.argv[1:])
