"""graft-opt, with natives that are written in Python: python -m graft --natives=FILE.py ..."""

from __future__ import annotations

import os
import signal
import sys
import traceback
import types
from pathlib import Path

from graft import _core
from graft._context import Context
from graft._natives import Entities
from graft._operations import Module
from graft._patterns import Loader, PatternSet


def _show(error: BaseException) -> None:
    """Prints the traceback from the user's first frame on."""
    package = os.path.dirname(__file__)
    frames = error.__traceback__
    while frames and os.path.dirname(frames.tb_frame.f_code.co_filename) == package:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


class _Run:
    def __init__(self) -> None:
        self._context = Context()
        self._loader = Loader()
        self._dispatch = self._loader.dispatcher(self._context)
        # A file that several stages name runs once.
        self._sets: dict[Path, list[PatternSet]] = {}

    def run(self, words: list[str]) -> int:
        scratch = Module.create(context=self._context).operation._handle
        return _core.run_command_line(
            list(map(os.fsencode, words)), scratch, self._load, self._call
        )

    def _import(self, path: Path) -> list[PatternSet]:
        module = types.ModuleType(f"graft_natives_{len(self._sets)}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        sys.path.insert(0, str(path.resolve().parent))
        with self._context:
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
        sets = [value for value in vars(module).values() if isinstance(value, PatternSet)]
        if not sets:
            raise ValueError(f"'{path}' has no global such as `patterns = graft.PatternSet()`")
        if any(s._enable is not None or s._disable or s._skip_unlinked for s in sets):
            raise ValueError("here flags choose the patterns, not enable, disable or skip_unlinked")
        return list(dict.fromkeys(sets))

    def _load(self, name: bytes, core: _core.Patterns) -> bool:
        path = Path(os.fsdecode(name))
        try:
            if path.resolve() not in self._sets:
                self._sets[path.resolve()] = self._import(path)
            for patterns in self._sets[path.resolve()]:
                self._loader.load(patterns, core, self._context)
        except (Exception, SystemExit) as error:
            _show(error)
            return False
        finally:
            # Rule files that are read later may define more ops.
            self._context._forget_dialects()
        return True

    def _call(
        self, number: int, root: _core.Handle, arguments: list[Entities]
    ) -> list[Entities] | bytes | None:
        try:
            return self._dispatch(number, root, arguments)
        except (Exception, SystemExit) as error:
            _show(error)
            return f"it raised {type(error).__name__}".encode()


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Standard output is for the IR.
    sys.stdout = sys.stderr
    return _Run().run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
