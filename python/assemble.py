"""Lays out the package for the build: python assemble.py FOLDER FILE..."""

import shutil
import sys
from pathlib import Path


def main() -> None:
    folder, *files = sys.argv[1:]
    dialects = Path(folder, "graft", "dialects")
    dialects.mkdir(parents=True)
    (dialects.parent / "lib").mkdir()
    for file in files:
        is_foreign = file.startswith("external/")
        shutil.copyfile(file, Path(folder, "graft", "lib" if is_foreign else "", Path(file).name))

    sys.path.insert(0, folder)
    from graft._context import Context
    from graft._op_modules import write_module

    context = Context()
    (dialects / "__init__.py").write_text(
        '"""A module of op classes for each built-in dialect."""\n'
    )
    for name in context.dialect_names:
        (dialects / f"{name}.py").write_text(write_module(context._ops_of(name)))


if __name__ == "__main__":
    main()
