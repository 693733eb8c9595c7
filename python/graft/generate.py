"""Writes the op classes of a dialect as a typed module."""

import argparse
import sys
from pathlib import Path

from graft._context import Context
from graft._diagnostics import Error
from graft._op_modules import write_module


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m graft.generate", description=__doc__)
    parser.add_argument("name", help="the dialect, as its ops' names begin")
    parser.add_argument(
        "--dialect",
        action="append",
        default=[],
        metavar="FILE.td",
        help="reads op definitions from an ODS file",
    )
    parser.add_argument(
        "-I",
        action="append",
        default=[],
        dest="include_dirs",
        metavar="DIR",
        help="where to look for included files",
    )
    parser.add_argument(
        "-o", dest="output", type=Path, metavar="FILE.py", help="default: standard output"
    )
    args = parser.parse_args()
    try:
        context = Context()
        for path in args.dialect:
            context.load_dialect(path, include_dirs=args.include_dirs)
        source = write_module(context._ops_of(args.name, must_exist=True))
        if args.output:
            args.output.write_text(source, encoding="utf-8")
        else:
            sys.stdout.write(source)
    except Error as error:
        sys.exit("\n".join(map(str, error.diagnostics)))
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    _main()
