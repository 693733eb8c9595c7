"""Lets the BUILD files inside Bazel load; nothing depends on these targets."""

def bzl_library(**_kwargs):
    pass
