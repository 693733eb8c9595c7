"""The project's C++ rules, which hold its compiler options."""

_COPTS = [
    "-std=c++20",
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",
    "-Wno-deprecated-declarations",  # libstdc++ 12 trips it inside std::stable_sort.
    "-fno-exceptions",
    "-fno-semantic-interposition",
] + select({
    Label("//tools/build:optimized"): ["-fomit-frame-pointer", "-fno-stack-protector", "-fno-plt"],
    "//conditions:default": [],
})

def graft_library(name, copts = [], **kwargs):
    """A layer of graft. It is linked whole, so that a plugin finds all of it in its host."""
    native.cc_library(name = name, copts = _COPTS + copts, alwayslink = True, **kwargs)

def graft_binary(name, copts = [], **kwargs):
    native.cc_binary(name = name, copts = _COPTS + copts, **kwargs)

def graft_cc_test(name, deps = [], size = "small", **kwargs):
    """A GoogleTest suite. Its own code is not optimised, which halves its compile time."""
    native.cc_test(
        name = name,
        size = size,
        copts = _COPTS + ["-O0"],
        deps = deps + ["@googletest"],
        **kwargs
    )

def graft_plugin(name, srcs, deps = [], **kwargs):
    """A shared library for `graft-opt --plugin`; see rewrite/plugin.h. Name it `libNAME.so`."""
    graft_binary(
        name = name,
        srcs = srcs,
        linkshared = True,
        deps = deps + [Label("//rewrite:plugin_headers")],
        **kwargs
    )
