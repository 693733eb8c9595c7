"""Cases that real compilers write, each generated when it is run."""

import functools
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

from workloads import WORKLOADS, Workload

INPUTS = Path(__file__).resolve().parent / "inputs"
INSTALL = Path(__file__).resolve().parents[1] / "install"
LOCATIONS = "--mlir-print-debuginfo"


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.check_output(command, input=given, text=True, stderr=subprocess.DEVNULL)


def clang(flags: str, rng: random.Random, ops: int, rules: int) -> Workload:
    printing = [LOCATIONS] if "-g" in flags else []
    source = INPUTS / "word_count.cpp"
    llvm = output_of("clang++-22", "-std=c++20", "-S", "-emit-llvm", *flags.split(), source, "-o-")
    mlir = output_of("mlir-translate-22", "--import-llvm", *printing, given=llvm)
    return Workload((INPUTS / "clean_ups.mlir").read_text(), mlir, printing)


def locations(rng: random.Random, ops: int, rules: int) -> Workload:
    plain = WORKLOADS["peephole"](rng, ops, rules)
    located = output_of("mlir-opt-22", LOCATIONS, given=plain.input)
    return Workload(plain.patterns, located, [LOCATIONS])


def tosa_layer(index: int, width: int) -> str:
    """A normalised projection with a residual, from `%x<index>` to the next."""
    x, row, wide = (f"tensor<1x8x{size}xf32>" for size in (64, 1, width))
    up, down, zero = f"tensor<1x64x{width}xf32>", f"tensor<1x{width}x64xf32>", "tensor<1xf32>"
    return f"""
    %up$ = "tosa.const"() <{{values = dense<0.{index}1> : {up}}}> : () -> {up}
    %down$ = "tosa.const"() <{{values = dense<0.{index}2> : {down}}}> : () -> {down}
    %square$ = tosa.mul %x$, %x$, %shift : ({x}, {x}, tensor<1xi8>) -> {x}
    %sum$ = tosa.reduce_sum %square$ {{axis = 2 : i32}} : ({x}) -> {row}
    %scale$ = tosa.rsqrt %sum$ : ({row}) -> {row}
    %normal$ = tosa.mul %x$, %scale$, %shift : ({x}, {row}, tensor<1xi8>) -> {x}
    %wide$ = tosa.matmul %normal$, %up$, %zero, %zero : ({x}, {up}, {zero}, {zero}) -> {wide}
    %gate$ = tosa.sigmoid %wide$ : ({wide}) -> {wide}
    %gated$ = tosa.mul %wide$, %gate$, %shift : ({wide}, {wide}, tensor<1xi8>) -> {wide}
    %back$ = tosa.matmul %gated$, %down$, %zero, %zero : ({wide}, {down}, {zero}, {zero}) -> {x}
    %x{index + 1} = tosa.add %x$, %back$ : ({x}, {x}) -> {x}""".replace("$", f"{index}")


def tosa_model(rng: random.Random, ops: int, rules: int) -> Workload:
    count, x = 200, "tensor<1x8x64xf32>"
    layers = "".join(tosa_layer(i, 64 * rng.randint(1, 8)) for i in range(count))
    return Workload(
        "",
        f"""func.func @model(%x0: {x}) -> {x} {{
    %shift = "tosa.const"() <{{values = dense<0> : tensor<1xi8>}}> : () -> tensor<1xi8>
    %zero = "tosa.const"() <{{values = dense<0.0> : tensor<1xf32>}}> : () -> tensor<1xf32>{layers}
    return %x{count} : {x}\n}}\n""",
    )


def linalg_model(rng: random.Random, ops: int, rules: int) -> Workload:
    passes = "tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith"
    pipeline = f"--pass-pipeline=builtin.module(func.func({passes}))"
    return Workload("", output_of("mlir-opt-22", pipeline, given=tosa_model(rng, ops, rules).input))


def jax_training(rng: random.Random, ops: int, rules: int) -> Workload:
    packages = "python=3.12", "jax=0.10.2", "jaxlib=0.10.2=cpu*"
    folder = output_of(INSTALL, "conda", "jax-0.10.2", *packages).strip()
    peer = [f"{folder}/python", str(INPUTS / "jax_peer.py")]
    return Workload("", output_of(*peer), [LOCATIONS], peer)


REAL: dict[str, Callable[[random.Random, int, int], Workload]] = {
    "clang_O0": functools.partial(clang, "-O0"),
    "clang_O2": functools.partial(clang, "-O2"),
    "clang_O2_g": functools.partial(clang, "-O2 -g"),
    "locations": locations,
    "tosa_model": tosa_model,
    "linalg_model": linalg_model,
    "jax_training": jax_training,
}
