"""Writes the archive that `//:dist` builds. The same inputs give the same bytes."""

import argparse
import gzip
import io
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import IO, cast

# By suffix.
FOLDERS = {".pc": "lib/pkgconfig", ".cmake": "lib/cmake/graft", ".copyright": "share/doc/graft"}
OWN_INCLUDE = re.compile(r'^#include "(?!llvm/|absl/)(.+)"', re.MULTILINE)


def included_from(public: list[Path]) -> set[Path]:
    """Those headers, and the project's others that they need."""
    found, pending = set(), list(public)
    while pending:
        header = pending.pop()
        if header not in found:
            found.add(header)
            pending += map(Path, OWN_INCLUDE.findall(header.read_text("utf-8")))
    return found


def merge(archives: list[Path]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        # The language of `ar -M` has no quoting.
        for number, archive in enumerate(archives):
            Path(folder, f"in{number}.a").symlink_to(archive.resolve())
        additions = "".join(f"addlib in{number}.a\n" for number in range(len(archives)))
        script = f"create out.a\n{additions}save\nend\n"
        subprocess.run(["ar", "-MD"], input=script, text=True, cwd=folder, check=True)
        return Path(folder, "out.a").read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    for name in ("output", "opt", "lsp", "write-prelude"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    for name in ("headers", "libraries", "bundled", "files"):
        parser.add_argument(f"--{name}", type=Path, nargs="+", required=True)
    args = parser.parse_args()

    (version,) = re.findall(r'kVersion = "(.+)"', Path("ir/version.h").read_text())
    contents = {
        "bin/graft-opt": args.opt.read_bytes(),
        "bin/graft-lsp": args.lsp.read_bytes(),
        "lib/libgraft.a": merge(args.libraries),
        "lib/libgraft_llvm.a": merge([path for path in args.bundled if path.match("libLLVM*.a")]),
        "lib/libgraft_abseil.a": merge([path for path in args.bundled if path.match("libabsl*.a")]),
        "share/graft/graft.pdll": subprocess.check_output([args.write_prelude]),
    }
    for path in included_from(args.headers):
        # Without the prefix, a client's own ir/context.h would be found in place of graft's.
        header = OWN_INCLUDE.sub(r'#include "graft/\1"', path.read_text("utf-8"))
        contents[f"include/graft/{path}"] = header.encode()
    for path in args.bundled:
        if name := str(path).partition("/include/")[2]:
            contents[f"include/graft/{name}"] = path.read_bytes()
    for path in args.files:
        text = path.read_bytes().replace(b"@VERSION@", version.encode())
        contents[f"{FOLDERS[path.suffix]}/{path.name}"] = text

    with (
        gzip.GzipFile(args.output, "wb", compresslevel=6, mtime=0) as stream,
        tarfile.open(fileobj=cast(IO[bytes], stream), mode="w") as tar,
    ):
        for name, data in sorted(contents.items()):
            entry = tarfile.TarInfo(f"graft-{version}/{name}")
            entry.size, entry.mode = len(data), 0o755 if name.startswith("bin/") else 0o644
            tar.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    main()
