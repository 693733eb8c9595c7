#!/usr/bin/env python3
"""Writes compile_commands.json in the project's root, for clangd and clang-tidy."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def bazel(*arguments: str) -> str:
    return subprocess.check_output([str(ROOT / "tools/bazel"), *arguments], cwd=ROOT, text=True)


def main() -> None:
    quiet = ("--noshow_progress", "--ui_event_filters=-info")
    manual = "//tools/benchmark:mlir_reference + //tests/packages:headers_client"
    query = f'mnemonic("CppCompile", //... + {manual})'
    actions = json.loads(bazel("aquery", *quiet, "--output=jsonproto", query))["actions"]
    external = Path(bazel("info", *quiet, "output_base").strip(), "external")
    commands = {}
    for action in actions:
        arguments = [
            str(external / word.removeprefix("external/")) if word.startswith("external/") else word
            for word in action["arguments"]
        ]
        source = arguments[arguments.index("-c") + 1]
        commands[source] = {"directory": str(ROOT), "file": source, "arguments": arguments}
    (ROOT / "compile_commands.json").write_text(json.dumps(list(commands.values()), indent=1))


if __name__ == "__main__":
    main()
