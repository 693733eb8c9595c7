"""Finds the installed libraries that graft builds with. Nothing is downloaded."""

def _output_of(ctx, command, package):
    result = ctx.execute(command)
    if result.return_code:
        fail("`%s` failed; is %s installed?\n%s" % (" ".join(command), package, result.stderr))
    return result.stdout.strip()

def _library(name, headers = [], **attributes):
    lines = ["    %s = %r,\n" % item for item in attributes.items()]
    lines.append("    hdrs = glob(%r, allow_empty = True),\n" % headers)
    return 'cc_library(\n    name = %r,\n%s    visibility = ["//visibility:public"],\n)\n' % (
        name,
        "".join(lines),
    )

def _llvm_config(ctx, flag):
    tool = ctx.getenv("LLVM_CONFIG", "llvm-config-22")
    return _output_of(ctx, [tool, flag], "llvm-22-dev (or LLVM_CONFIG set)")

def _llvm_impl(ctx):
    for folder in ("llvm", "llvm-c"):
        ctx.symlink(_llvm_config(ctx, "--includedir") + "/" + folder, "include/" + folder)
    for library in ("Support", "Demangle", "TableGen"):
        ctx.symlink("%s/libLLVM%s.a" % (_llvm_config(ctx, "--libdir"), library), "libLLVM%s.a" % library)
    support = _library(
        "support",
        srcs = ["libLLVMSupport.a", "libLLVMDemangle.a"],
        headers = ["include/llvm-c/*.h"] + [
            "include/llvm/%s/**" % folder
            for folder in ("ADT", "Config", "Demangle", "Support", "TableGen", "TargetParser")
        ],
        includes = ["include"],
        linkopts = ["-Wl,--as-needed", "-lz", "-lzstd", "-ldl", "-lpthread"],
    )
    tablegen = _library("tablegen", srcs = ["libLLVMTableGen.a"], deps = [":support"])
    ctx.file("BUILD.bazel", support + tablegen)

_llvm = repository_rule(implementation = _llvm_impl, configure = True, local = True)

def _mlir_impl(ctx):
    ctx.symlink(_llvm_config(ctx, "--includedir"), "include")
    libraries = _llvm_config(ctx, "--libdir")
    ctx.file("BUILD.bazel", _library(
        "mlir",
        headers = ["include/%s/**" % folder for folder in ("llvm", "llvm-c", "mlir")],
        includes = ["include"],
        linkopts = [
            "-L" + libraries,
            "-Wl,-rpath," + libraries,
            "-lMLIRRegisterAllDialects",
            "-lMLIR",
            "-lLLVM",
        ],
    ))

_mlir = repository_rule(implementation = _mlir_impl, configure = True, local = True)

def _pkg_config_impl(ctx):
    command = [ctx.getenv("PKG_CONFIG", "pkg-config")] + ctx.attr.modules
    ctx.getenv("PKG_CONFIG_PATH")  # Reading it makes a change refetch the repository.
    includes = []
    for flag in _output_of(ctx, command + ["--cflags-only-I"], ctx.attr.package).split(" "):
        if flag:
            includes.append("include%d" % len(includes))
            ctx.symlink(flag[2:], includes[-1])
    flags = _output_of(ctx, command + ["--libs", "--static"], ctx.attr.package).split(" ")
    static = [
        "-l:lib%s.a" % flag[2:] if flag.startswith("-l" + ctx.attr.prefix) else flag
        for flag in flags
        if flag
    ]
    ctx.file("BUILD.bazel", _library(ctx.name, ["include*/**"], includes = includes, linkopts = static))

_pkg_config = repository_rule(
    implementation = _pkg_config_impl,
    attrs = {
        "modules": attr.string_list(),
        "package": attr.string(doc = "The Debian package to name when a module is missing."),
        "prefix": attr.string(doc = "Libraries whose names start with this link statically."),
    },
    configure = True,
    local = True,
)

def graft_dependencies():
    """Declares @llvm, @abseil and, for tests and benchmarks, @googletest, @google_benchmark, @mlir."""
    _mlir(name = "mlir")
    _llvm(name = "llvm")
    _pkg_config(
        name = "abseil",
        modules = ["absl_flat_hash_map", "absl_statusor", "absl_strings", "absl_synchronization"],
        package = "libabsl-dev",
        prefix = "absl",
    )
    _pkg_config(
        name = "googletest",
        modules = ["gmock_main"],
        package = "libgmock-dev",
        prefix = "g",
    )
    _pkg_config(
        name = "google_benchmark",
        modules = ["benchmark"],
        package = "libbenchmark-dev",
        prefix = "none",
    )

def offline_stand_ins():
    """Replaces three repositories that Bazel 7 would fetch and a C++ build does not use."""
    for repository in ("bazel_skylib", "rules_cc", "rules_python"):
        native.local_repository(name = repository, path = "tools/build/stand_ins/" + repository)
