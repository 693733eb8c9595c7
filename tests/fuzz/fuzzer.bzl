"""Fuzz targets."""

load("//tools/build:defs.bzl", "graft_binary", "graft_cc_test", "graft_library")

def graft_fuzzer(name, deps):
    """From NAME_fuzzer.cc, makes `NAME_fuzzer` for --config=fuzz, and a test of corpus/NAME.

    Args:
      name: The fuzz target's name.
      deps: What its source includes.
    """
    graft_library(
        name = name,
        testonly = True,
        srcs = [name + "_fuzzer.cc"],
        deps = deps + [":fuzzer"],
    )
    graft_binary(
        name = name + "_fuzzer",
        testonly = True,
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [name],
    )
    graft_cc_test(
        name = name + "_corpus_test",
        data = native.glob(["corpus/%s/*" % name]),
        env = {"CORPUS": "tests/fuzz/corpus/" + name},
        deps = [name, ":replay"],
    )
