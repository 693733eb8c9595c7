"""The floor plan; docs/architecture.md says what each room is for."""

load(":defs.bzl", "graft_library")

# A room may use only those before it. Each layer also has a label that stands for all its rooms.
_ROOMS = [
    "//ir/support:support",
    "//ir:core",
    "//ir/definition:definition",
    "//ir/analysis:analysis",
    "//ir/edit:edit",
    "//ir/text:text",
    "//ir/bytecode:bytecode",
    "//ir/dialects/common:common",
    "//ir/ods:records",
    "//ir/ods/cpp:cpp",
    "//ir/ods:converter",
    "//ir/dialects:dialects",
    "//interpreter:interpreter",
    "//pdl/dialect:dialect",
    "//pdl/rule:rule",
    "//pdl/compile:compile",
    "//pdl/front_end:front_end",
    "//pdl/pdll:pdll",
    "//pdl/drr:drr",
    "//rewrite/natives:natives",
    "//rewrite:core",
    "//rewrite/observe:observe",
    "//rewrite/driver:driver",
    "//rewrite/check:check",
    "//rewrite/prove:prove",
    "//rewrite/format:format",
]

def _users_of(label):
    """The later rooms of its layer and of those above, and what stands beside the layers."""
    later = _ROOMS[_ROOMS.index(label) + 1:]
    layer = label[2:].split("/")[0].split(":")[0]
    packages = {room.split(":")[0]: None for room in later + ["//" + layer]}
    return [package + ":__pkg__" for package in packages] + [
        "//python:__pkg__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ]

def graft_room(name, exports, files = None, deps = [], hidden_deps = [], visibility = None):
    """A library that other rooms see only through `exports`.

    Args:
      name: With the package, one of the plan's rooms, unless `visibility` is given.
      exports: The headers for other rooms. The others are not even in those rooms' sandboxes.
      files: Its sources and headers; by default all in the package.
      deps: The rooms that it uses.
      hidden_deps: More of them, whose headers its own users do not get.
      visibility: By default the rooms after it.
    """
    if files == None:
        files = native.glob(["**/*.cc", "**/*.h"])
    native.cc_library(
        name = name + "_private_headers",
        hdrs = [file for file in files if file.endswith(".h") and file not in exports],
        visibility = ["//visibility:private"],
    )
    graft_library(
        name = name,
        srcs = [file for file in files if file.endswith(".cc")],
        hdrs = exports,
        deps = deps + ["@abseil", "@llvm//:support"],
        implementation_deps = hidden_deps + [name + "_private_headers"],
        visibility = visibility or _users_of("//%s:%s" % (native.package_name(), name)),
    )
