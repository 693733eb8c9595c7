"""Builds the wheel from what Bazel builds: the package, and the programs."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
PROGRAMS = ["graft-opt", "graft-lsp"]


def copy_out(source: Path, target: Path) -> None:
    """Leaves Bazel's read-only permissions behind."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


class BuildWithBazel(build_ext):
    def run(self) -> None:
        # pip builds in a folder that it then deletes, so Bazel must leave nothing behind either.
        with tempfile.TemporaryDirectory() as folder:
            command = [f"{ROOT}/tools/bazel", "--batch", f"--output_base={folder}/base", "build"]
            command += [f"--repo_env=PYTHON={sys.executable}", f"--symlink_prefix={folder}/"]
            targets = ["//python:site", *(f"//tools:{name}" for name in PROGRAMS)]
            # pip's hooks in these are not for the programs that the build runs.
            environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
            subprocess.run([*command, *targets], cwd=ROOT, env=environment, check=True)

            site = Path(folder, "bin/python/site")
            shutil.rmtree(Path(self.build_lib, "graft"), ignore_errors=True)
            for file in site.rglob("*.*"):
                copy_out(file, Path(self.build_lib, file.relative_to(site)))
            for name in PROGRAMS:
                copy_out(Path(folder, "bin/tools", name), ROOT / "build" / name)
                (ROOT / "build" / name).chmod(0o755)


setup(
    version=re.findall(r'kVersion = "(.+)"', (ROOT / "ir/version.h").read_text())[0],
    packages=[],
    ext_modules=[Extension("graft._core", sources=[])],
    data_files=[("bin", [f"build/{name}" for name in PROGRAMS])],
    cmdclass={"build_ext": BuildWithBazel},
)
