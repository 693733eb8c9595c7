"""Sets of patterns, and the drivers that apply them."""

from __future__ import annotations

import functools
import io
import json
import math
import os
import re
import shutil
import sysconfig
import weakref
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args, overload

from graft import _core, _handle
from graft._arguments import StrPath, check_counts, decode, encode, encode_paths
from graft._blocks import InsertionPoint
from graft._context import Context, Scope, current_scope, resolve_context
from graft._diagnostics import Error, reporting
from graft._locations import Location
from graft._natives import Entities, Native, PythonFolder, PythonPattern
from graft._op_view import OpView
from graft._operations import Module, Operation
from graft._results import (
    CheckFinding,
    PatternSummary,
    Proof,
    Result,
    read_findings,
    read_patterns,
    read_proofs,
    read_result,
)

F = TypeVar("F", bound=Callable[..., Any])
Language = Literal["pdl", "pdll", "drr"]
# In the order of the C++ enum.
Driver = Literal["greedy", "walk", "convert"]

# The library tells the language by the name.
_SUFFIXES = {"pdl": b"", "pdll": b".pdll", "drr": b".td"}


class _Text(NamedTuple):
    data: bytes
    name: bytes
    hint: str | None = None
    """A note for the error, should it not parse."""


def _suffix_of(name: bytes) -> bytes:
    return max((suffix for suffix in _SUFFIXES.values() if name.endswith(suffix)), key=len)


def _hint_for(data: bytes, is_pdl_by_default: bool) -> str | None:
    if re.fullmatch(rb"[^\n]*\.(mlir|pdll|td)", data):
        return (
            "A string is taken as the patterns' text. To read a file, pass a Path or use add_file."
        )
    if is_pdl_by_default and not re.search(rb"\bpdl(_interp)?\.|^ML\xefR", data):
        return (
            'The text was read as PDL. For PDLL pass language="pdll", and for DRR language="drr".'
        )
    return None


def _number_of(driver: Driver) -> int:
    if driver not in get_args(Driver):
        raise ValueError(f"driver must be 'greedy', 'walk' or 'convert', not {driver!r}")
    return get_args(Driver).index(driver)


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Loader:
    """Hands sets to the extension, and runs their functions when it asks."""

    def __init__(self) -> None:
        self.functions: list[Native | PythonPattern | PythonFolder] = []

    def load(self, source: PatternSet, core: _core.Patterns, context: Context) -> None:
        for folder in source._include_dirs:
            core.add_include_dir(folder)
        # How DRR and PDLL translate depends on which natives there are, so those come first.
        for function in list(source._functions):
            number = len(self.functions)
            self.functions.append(function)
            if isinstance(function, Native):
                parameters = [slot.kind for slot in function.parameters]
                results = [slot.kind for slot in function.results]
                core.add_native(number, function.name, function.is_constraint, parameters, results)
                continue
            place = Location.file(*function.place, 1, context)._node
            if isinstance(function, PythonFolder):
                core.add_folder(number, function.root, place)
            else:
                core.add_pattern(number, function.name, function.root, function.benefit, place)
        try:
            for text in list(source._texts):
                self._add_text(core, text)
        finally:
            if any(_suffix_of(text.name) for text in source._texts):
                context._forget_dialects()

    @staticmethod
    def _add_text(core: _core.Patterns, text: _Text) -> None:
        try:
            core.add_text(text.data, text.name)
        except Error as error:
            if text.hint:
                error.add_note(text.hint)
            raise

    def dispatcher(self, context: Context) -> _core._Dispatch:
        scope = None

        def dispatch(
            number: int, root: _core.Handle, arguments: list[Entities]
        ) -> list[Entities] | None:
            nonlocal scope
            # Before the top-level op stands for where the rewrite in progress puts its ops.
            scope = scope or Scope(context, InsertionPoint(_handle.wrap(root, context)))
            token = current_scope.set(scope)
            try:
                return self.functions[number](arguments, context)
            finally:
                current_scope.reset(token)

        return dispatch


class _Compiled:
    """A PatternSet as it was at one time, for one context. It must not keep that context alive."""

    def __init__(self, source: PatternSet, context: Context) -> None:
        self.version = source._version(context)
        self._loader = Loader()
        self._core = _core.Patterns(context._session)
        self._loader.load(source, self._core, context)
        self._core.compile(source._skip_unlinked, source._enable, source._disable)

    @functools.cached_property
    def patterns(self) -> list[PatternSummary]:
        return read_patterns(self._core.describe())

    def check(self, context: Context, driver: Driver) -> list[CheckFinding]:
        scratch = Module.create(context=context).operation._handle
        text = self._core.check(scratch, self._loader.dispatcher(context), _number_of(driver))
        return read_findings(text, self.patterns)

    def run(
        self,
        op: _core.Handle,
        context: Context,
        driver: Driver,
        top_down: bool,
        max_iterations: int,
        max_rewrites: int | None,
        stop_after: int | None = None,
        jobs: int = 1,
        trace: bool = False,
        stats: bool = False,
        explain: Iterable[str] = (),
        line: int | None = None,
        fold: bool = False,
        cse: bool = False,
    ) -> Any:
        check_counts(
            max_iterations=max_iterations,
            max_rewrites=max_rewrites,
            stop_after=stop_after,
            jobs=jobs,
            at_line=line,
        )
        dispatch = self._loader.dispatcher(context)
        options = (_number_of(driver), top_down, max_iterations, max_rewrites, stop_after, jobs)
        text = self._core.apply(
            op, dispatch, *options, trace, stats, list(explain), line, fold, cse
        )
        return json.loads(text)


def _operation_of(ir: Module | Operation) -> Operation:
    op = ir.operation if isinstance(ir, Module) else ir
    _handle.unwrap(op, Operation)
    return op


class PatternSet:
    """Patterns and natives, which may be added in any order.

    They are compiled for a context when they are first applied in it, and again after a change.
    Several threads may apply one set at once, to different modules.
    """

    def __init__(
        self,
        *files: StrPath,
        include_dirs: Iterable[StrPath] = (),
        enable: Iterable[str] | None = None,
        disable: Iterable[str] = (),
        skip_unlinked: bool = False,
    ) -> None:
        """`enable` and `disable` choose patterns by name or glob. None enables all."""
        self._include_dirs = encode_paths(include_dirs)
        self._enable = None if enable is None else _names(enable)
        self._disable = _names(disable)
        self._skip_unlinked = skip_unlinked
        self._texts: list[_Text] = []
        self._functions: list[Native | PythonPattern | PythonFolder] = []
        self._compiled: weakref.WeakKeyDictionary[Context, _Compiled] = weakref.WeakKeyDictionary()
        for path in files:
            self.add_file(path)

    def add_file(self, path: StrPath) -> PatternSet:
        """`.pdll` is PDLL, `.td` is DRR, and any other file holds `pdl` or `pdl_interp` ops."""
        self._texts.append(_Text(Path(path).read_bytes(), os.fsencode(path)))
        return self

    def add_text(
        self, text: str | bytes, language: Language | None = None, *, name: str | None = None
    ) -> PatternSet:
        """`name` is the file that places give: by default `<patterns>`, `<patterns-2>` and so on.

        Without `language`, the name tells it, as for `add_file`. With it, the name gains that
        language's suffix if it has none.
        """
        if language is not None and language not in _SUFFIXES:
            raise ValueError(f"language must be 'pdl', 'pdll' or 'drr', not {language!r}")
        if name is None:
            name = f"<patterns-{len(self._texts) + 1}>" if self._texts else "<patterns>"
        data, file = encode(text), encode(name)
        suffix = _suffix_of(file)
        if language and suffix != _SUFFIXES[language]:
            if suffix:
                raise ValueError(f"the name {name!r} is not that of a file in {language!r}")
            file += _SUFFIXES[language]
        self._texts.append(_Text(data, file, _hint_for(data, not language and not suffix)))
        return self

    @overload
    def constraint(self, name: str, /) -> Callable[[F], F]: ...
    @overload
    def constraint(self, function: F, /) -> F: ...
    def constraint(self, subject: Any, /) -> Any:
        """Makes a function a native constraint, under its own name or the given one."""
        return self._add_native(subject, is_constraint=True)

    @overload
    def rewrite(self, name: str, /) -> Callable[[F], F]: ...
    @overload
    def rewrite(self, function: F, /) -> F: ...
    def rewrite(self, subject: Any, /) -> Any:
        """Makes a function a native rewrite. The ops that it makes go before the matched root."""
        return self._add_native(subject, is_constraint=False)

    def pattern(
        self, root: type[OpView] | str | None, *, benefit: int = 1, name: str | None = None
    ) -> Callable[[F], F]:
        """Makes a function a whole pattern for the ops of a class or name, or with None for all.

        It returns whether it applied. If not, what it changed is undone.
        """
        root_name: Any = getattr(root, "OPERATION_NAME", root or "")
        if not isinstance(root_name, str):
            raise TypeError("`pattern` takes the root, as in `@patterns.pattern(arith.AddIOp)`")

        def add(function: F) -> F:
            self._functions.append(
                PythonPattern(function, name or function.__name__, root_name, benefit)
            )
            return function

        return add

    def folder(self, root: type[OpView] | str) -> Callable[[F], F]:
        """Makes a function a folder of the ops of a class or name, for runs with `fold=True`.

        It takes the op, which it may only read, and a list with each operand's constant or None.
        It returns a Value or an Attribute for each result, or None if the op does not fold.
        """
        root_name: Any = getattr(root, "OPERATION_NAME", root)
        if not root_name or not isinstance(root_name, str):
            raise TypeError("`folder` takes the op, as in `@patterns.folder(arith.AddIOp)`")

        def add(function: F) -> F:
            self._functions.append(PythonFolder(function, root_name))
            return function

        return add

    def compile(self, context: Context | None = None) -> None:
        """Reports faults now. It also defines the ops of the `.td` files that patterns include."""
        with reporting():
            self._compile(resolve_context(context))

    def apply(
        self,
        ir: Module | Operation,
        *,
        driver: Driver = "greedy",
        top_down: bool = False,
        max_iterations: int = 10,
        max_rewrites: int | None = None,
        stop_after: int | None = None,
        jobs: int = 0,
        trace: bool = False,
        stats: bool = False,
        explain: Iterable[str] | None = None,
        at_line: int | None = None,
        fold: bool = False,
        cse: bool = False,
    ) -> Result:
        """Rewrites the ops nested in `ir`, whose module must verify.

        After an error or an exception in a native, the IR holds the rewrites before that one.
        `explain` is a name or glob of patterns, or several, and `at_line` a line of the input.
        """
        explain = [] if explain is None else _names(explain)
        if at_line is not None and not explain:
            raise ValueError("at_line needs explain")
        op = _operation_of(ir)
        with reporting():
            compiled = self._compile(op.context)
            fields = compiled.run(
                op._handle,
                op.context,
                driver,
                top_down,
                max_iterations,
                max_rewrites,
                stop_after,
                jobs,
                trace,
                stats,
                explain,
                at_line,
                fold,
                cse,
            )
        return read_result(fields, compiled.patterns if trace or stats or explain else ())

    def check(
        self, context: Context | None = None, *, driver: Driver = "greedy"
    ) -> list[CheckFinding]:
        """Finds patterns that never match, are shadowed, overlap or loop, without any input."""
        context = resolve_context(context)
        with reporting():
            return self._compile(context).check(context, driver)

    def stubs(
        self, language: Literal["pdll", "python", "cpp"] = "python", context: Context | None = None
    ) -> str:
        """The text of a file with an empty definition of each native that the patterns lack."""
        languages = ("pdll", "python", "cpp")
        if language not in languages:
            raise ValueError(f"language must be 'pdll', 'python' or 'cpp', not {language!r}")
        context = resolve_context(context) if context or current_scope.get() else Context()
        core = _core.Patterns(context._session)
        with reporting():
            Loader().load(self, core, context)
            return decode(core.stubs(languages.index(language)))

    def prove(
        self,
        context: Context | None = None,
        *,
        widths: Iterable[int] | None = None,
        index_width: int = 64,
        meanings: PatternSet | None = None,
        solver: StrPath | None = None,
        time_limit: float = 10,
        query_folder: StrPath | None = None,
        jobs: int = 0,
    ) -> list[Proof]:
        """Proves each pattern with Z3, or finds an input that it breaks. No native is called.

        `meanings` has rules that each lower one op. `time_limit` is in seconds, for each query.
        It works in `context`, or else in the current one, or else in a new one.
        """
        widths = None if widths is None else list(widths)
        check_counts(jobs=jobs, index_width=index_width)
        for width in widths or ():
            check_counts(widths=width)
        if not 0 < time_limit <= 86400:
            raise ValueError("time_limit must be above 0 and at most a day")
        if meanings is not None and not isinstance(meanings, PatternSet):
            raise TypeError("`meanings` must be a graft.PatternSet")
        # The wheel's extra puts it among the scripts, which need not be on the PATH.
        solver = (
            solver or shutil.which("z3") or shutil.which("z3", path=sysconfig.get_path("scripts"))
        )
        context = resolve_context(context) if context or current_scope.get() else Context()
        with reporting():
            lowerings = None if meanings is None else meanings._compile(context)._core
            compiled = self._compile(context)
            text = compiled._core.prove(
                lowerings,
                widths,
                index_width,
                os.fsencode(solver or ""),
                math.ceil(time_limit * 1000),
                os.fsencode(query_folder or ""),
                jobs,
            )
        return read_proofs(text, compiled.patterns)

    def _add_native(self, subject: Any, is_constraint: bool) -> Any:
        def add(function: F) -> F:
            name = subject if isinstance(subject, str) else function.__name__
            self._functions.append(Native(function, name, is_constraint))
            return function

        return add if isinstance(subject, str) else add(subject)

    def _version(self, context: Context) -> tuple[int, ...]:
        return len(self._texts), len(self._functions), context._num_loads

    def _compile(self, context: Context) -> _Compiled:
        # Threads that get here at once each compile. With a lock, a native could wait forever.
        compiled = self._compiled.get(context)
        if compiled is None or compiled.version != self._version(context):
            compiled = self._compiled[context] = _Compiled(self, context)
        return compiled


@dataclass(frozen=True)
class Stage:
    """A step of `rewrite`, whose arguments of these names it takes. Errors give its `name`."""

    patterns: str | bytes | os.PathLike[str] | PatternSet | None = None
    _: KW_ONLY
    name: str = ""
    language: Language | None = None
    driver: Driver = "greedy"
    top_down: bool = False
    max_iterations: int = 10
    max_rewrites: int | None = None
    fold: bool = False
    cse: bool = False

    def _pattern_set(self) -> PatternSet:
        if isinstance(self.patterns, PatternSet):
            return self.patterns
        if isinstance(self.patterns, os.PathLike):
            return PatternSet(self.patterns)
        empty = PatternSet()
        return empty if self.patterns is None else empty.add_text(self.patterns, self.language)

    def _run(self, compiled: _Compiled, root: _core.Handle, context: Context, jobs: int) -> None:
        options = self.driver, self.top_down, self.max_iterations, self.max_rewrites
        try:
            compiled.run(root, context, *options, jobs=jobs, fold=self.fold, cse=self.cse)
        except Error as error:
            if self.name:
                error.add_note(f"in the stage '{self.name}'")
            raise


@overload
def rewrite(
    ir: str | bytes,
    patterns: str | bytes | os.PathLike[str] | PatternSet | None = None,
    *,
    language: Language | None = None,
    context: Context | None = None,
    driver: Driver = "greedy",
    top_down: bool = False,
    max_iterations: int = 10,
    max_rewrites: int | None = None,
    fold: bool = False,
    cse: bool = False,
    stages: Iterable[Stage] = (),
    jobs: int = 0,
    print_generic_op_form: bool = False,
    enable_debug_info: bool = False,
    preserve_text: bool = False,
    emit_bytecode: Literal[False] = False,
) -> str: ...
@overload
def rewrite(
    ir: str | bytes,
    patterns: str | bytes | os.PathLike[str] | PatternSet | None = None,
    *,
    language: Language | None = None,
    context: Context | None = None,
    driver: Driver = "greedy",
    top_down: bool = False,
    max_iterations: int = 10,
    max_rewrites: int | None = None,
    fold: bool = False,
    cse: bool = False,
    stages: Iterable[Stage] = (),
    jobs: int = 0,
    print_generic_op_form: bool = False,
    enable_debug_info: bool = False,
    preserve_text: bool = False,
    emit_bytecode: Literal[True],
) -> bytes: ...
def rewrite(
    ir: str | bytes,
    patterns: str | bytes | os.PathLike[str] | PatternSet | None = None,
    *,
    language: Language | None = None,
    context: Context | None = None,
    driver: Driver = "greedy",
    top_down: bool = False,
    max_iterations: int = 10,
    max_rewrites: int | None = None,
    fold: bool = False,
    cse: bool = False,
    stages: Iterable[Stage] = (),
    jobs: int = 0,
    print_generic_op_form: bool = False,
    enable_debug_info: bool = False,
    preserve_text: bool = False,
    emit_bytecode: bool = False,
) -> str | bytes:
    """Returns what graft-opt prints. `patterns` is text in `language`, a Path, or a PatternSet.

    Text is PDL by default. It works in `context`, or else in the current one, or else in a new one.
    `ir` may be MLIR bytecode, and with `emit_bytecode` so is the result.
    `stages` follow in order, on the same IR. Each has only the options that it is given.
    """
    check_counts(jobs=jobs)
    first = Stage(
        patterns,
        language=language,
        driver=driver,
        top_down=top_down,
        max_iterations=max_iterations,
        max_rewrites=max_rewrites,
        fold=fold,
        cse=cse,
    )
    stages = [first, *stages]
    if not all(isinstance(stage, Stage) for stage in stages):
        raise TypeError("each of `stages` must be a graft.Stage")
    sets = [stage._pattern_set() for stage in stages]
    context = resolve_context(context) if context or current_scope.get() else Context()
    with reporting():
        compiled = [each._compile(context) for each in sets]
        root = context._session.parse(encode(ir), b"<string>", jobs)
        for stage, program in zip(stages, compiled, strict=True):
            stage._run(program, root, context, jobs)
        if emit_bytecode:
            file = io.BytesIO()
            _core.write_bytecode(root, None, file.write)
            return file.getvalue()
        # Only a native can have shown the IR to another thread.
        is_private = not any(each._functions for each in sets)
        return root.print(
            print_generic_op_form, enable_debug_info, False, jobs, preserve_text, is_private
        )
