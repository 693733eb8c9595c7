#!/usr/bin/env python3
"""Times how long a language server takes to answer an edit in a file of 1,000 rules.

Usage: editing.py GRAFT_LSP [PEER], where the peer is mlir-pdll-lsp-server.
"""

import json
import statistics
import subprocess
import sys
import time
from typing import Any

URI = "file:///benchmark/rules.pdll"
EDITS = 21
OPS = ["addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrui", "maxsi", "minsi"]


def plain_rule(number: int) -> str:
    outer, inner = OPS[number % 10], OPS[number // 10 % 10]
    return f"""Pattern Rule{number} {{
  let constant = op<arith.constant> {{value = attr<"{number} : i32">}};
  let inner = op<arith.{inner}>(x: Value, constant.0);
  let root = op<arith.{outer}>(inner.0, y: Value) -> (t: Type);
  replace root with op<target.fused{number}>(x, y) -> (t);
}}
"""


def extended_rule(number: int) -> str:
    return f"""Pattern Rule{number} {{
  let moved = op<stablehlo.transpose>(x: Value);
  let root = op<stablehlo.reduce>(moved, op<stablehlo.constant> {{value = {number}}})
    region(a, b) {{ op<stablehlo.return>(op<stablehlo.add>(a, b)); }};
  replace root with root.with(x, root.init_values) {{
    dimensions = [moved.permutation[d] for d in root.dimensions]
  }};
}}
"""


class Server:
    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def exchange(self, method: str, params: object, **more: int) -> Any:
        """Sends one message, and waits for the next."""
        stdin = self._process.stdin
        assert stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        stdin.flush()
        return self.receive()

    def receive(self) -> Any:
        stdout = self._process.stdout
        assert stdout
        length = int(stdout.readline().split()[1])
        stdout.readline()
        return json.loads(stdout.read(length))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


def time_edits(program: str, text: str, checks_later: bool) -> tuple[float, float]:
    """In milliseconds: the median from an edit to its diagnostics, and from the last to the check's."""
    server = Server(program)
    server.exchange("initialize", {"capabilities": {}}, id=1)
    document = {"uri": URI, "languageId": "pdll", "version": 0, "text": text}
    server.exchange("textDocument/didOpen", {"textDocument": document})
    start = {"line": 0, "character": 0}
    change = {"range": {"start": start, "end": start}, "text": " "}
    times = []
    for version in range(1, EDITS + 1):
        params = {"textDocument": {"uri": URI, "version": version}, "contentChanges": [change]}
        before = time.perf_counter()
        answer = server.exchange("textDocument/didChange", params)
        times.append(time.perf_counter() - before)
        if problems := answer["params"]["diagnostics"]:
            raise SystemExit(f"{program}: {problems[0]['message']}")
    if checks_later:
        server.receive()
    until_checked = time.perf_counter() - before
    server.close()
    return statistics.median(times) * 1000, until_checked * 1000


def main() -> None:
    graft, *peers = sys.argv[1:]
    for rule in (plain_rule, extended_rule):
        text = "".join(map(rule, range(1000)))
        ours, until_checked = time_edits(graft, text, checks_later=True)
        print(f"{rule.__name__}s: {ours:.0f} ms, and checked after {until_checked:.0f} ms")
        for peer in peers if rule is plain_rule else []:
            theirs, _ = time_edits(peer, text, checks_later=False)
            print(f"  {peer}: {theirs:.0f} ms; graft takes {ours / theirs:.1f} times that")


if __name__ == "__main__":
    main()
