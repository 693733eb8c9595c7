"""The rules for projects that use graft. See docs/bazel.md."""

load("//tools/build:defs.bzl", _graft_plugin = "graft_plugin")
load("//tools/build:rules.bzl", _graft_proof_test = "graft_proof_test", _graft_rewrite = "graft_rewrite", _graft_stage = "graft_stage", _graft_test = "graft_test")

graft_plugin = _graft_plugin
graft_proof_test = _graft_proof_test
graft_rewrite = _graft_rewrite
graft_stage = _graft_stage
graft_test = _graft_test
