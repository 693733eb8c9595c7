#!/usr/bin/env python3
"""Writes compile_commands.json in the project's root, for clangd and clang-tidy."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def bazel(command: str, *arguments: str) -> str:
    quiet = ("--noshow_progress", "--ui_event_filters=-info")
    return subprocess.check_output(
        [str(ROOT / "tools/bazel"), command, *quiet, *arguments], cwd=ROOT, text=True
    )


def compile_commands(targets: str, *flags: str) -> dict[str, list[str]]:
    """By source file, as they would be run in the project's root."""
    query = f'mnemonic("CppCompile", {targets})'
    actions = json.loads(bazel("aquery", *flags, "--output=jsonproto", query))["actions"]
    external = Path(bazel("info", "output_base").strip(), "external")
    commands = {}
    for action in actions:
        arguments = [
            str(external / word.removeprefix("external/")) if word.startswith("external/") else word
            for word in action["arguments"]
        ]
        commands[arguments[arguments.index("-c") + 1]] = arguments
    return commands


def main() -> None:
    manual = "//tools/benchmark:mlir_reference + //tests/packages:headers_client"
    entries = [
        {"directory": str(ROOT), "file": source, "arguments": arguments}
        for source, arguments in compile_commands(f"//... + {manual}").items()
    ]
    (ROOT / "compile_commands.json").write_text(json.dumps(entries, indent=1))


if __name__ == "__main__":
    main()
