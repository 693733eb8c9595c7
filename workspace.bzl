"""What the WORKSPACE of a project that uses graft loads. See docs/bazel.md."""

load(
    "//tools/build:repositories.bzl",
    _graft_dependencies = "graft_dependencies",
    _offline_stand_ins = "offline_stand_ins",
)

graft_dependencies = _graft_dependencies
offline_stand_ins = _offline_stand_ins
