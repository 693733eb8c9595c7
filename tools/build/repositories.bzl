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

def _filegroup(name, patterns):
    return "filegroup(\n    name = %r,\n    srcs = glob(%r, allow_empty = True),\n%s)\n" % (
        name,
        patterns,
        '    visibility = ["//visibility:public"],\n',
    )

def _notice(ctx, package):
    """Offers the library's copyright notice, for the packages that hold its code."""
    path = ctx.path("/usr/share/doc/%s/copyright" % package)
    if path.exists:
        ctx.symlink(path, ctx.name + ".copyright")
    return _filegroup("notice", ["*.copyright"])

def _llvm_config(ctx, flag):
    tool = ctx.getenv("LLVM_CONFIG", "llvm-config-22")
    return _output_of(ctx, [tool, flag], "llvm-22-dev (or LLVM_CONFIG set)")

def _llvm_impl(ctx):
    for folder in ("llvm", "llvm-c"):
        ctx.symlink(_llvm_config(ctx, "--includedir") + "/" + folder, "include/" + folder)
    for library in ("Support", "SupportLSP", "Demangle", "TableGen"):
        ctx.symlink("%s/libLLVM%s.a" % (_llvm_config(ctx, "--libdir"), library), "libLLVM%s.a" % library)
    support = _library(
        "support",
        srcs = ["libLLVMSupport.a", "libLLVMDemangle.a"],
        headers = ["include/llvm-c/*.h"] + [
            "include/llvm/%s/**" % folder
            for folder in ("ADT", "BinaryFormat", "Config", "Demangle", "Support", "TableGen", "TargetParser")
        ],
        includes = ["include"],
        linkopts = ["-Wl,--as-needed", "-lz", "-lzstd", "-ldl", "-lpthread"],
    )
    tablegen = _library("tablegen", srcs = ["libLLVMTableGen.a"], deps = [":support"])
    lsp = _library("lsp", srcs = ["libLLVMSupportLSP.a"], deps = [":support"])
    ctx.file("BUILD.bazel", support + tablegen + lsp + _notice(ctx, "llvm-22-dev"))

_llvm = repository_rule(implementation = _llvm_impl, configure = True, local = True)

def _mlir_impl(ctx):
    if not ctx.path(_llvm_config(ctx, "--includedir") + "/mlir/IR/OpBase.td").exists:
        fail("MLIR's .td files are not beside LLVM's headers; is libmlir-22-dev installed?")
    ctx.symlink(_llvm_config(ctx, "--includedir"), "include")
    libraries = _llvm_config(ctx, "--libdir")
    ctx.symlink(_llvm_config(ctx, "--includedir") + "/mlir", "mlir")
    files = _filegroup("td_files", ["mlir/**/*.td"]) + 'exports_files(["mlir/IR/OpBase.td"])\n'
    ctx.file("BUILD.bazel", files + _library(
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

def _bundle(ctx, command, flags):
    """The targets with which a library is shipped.

    Debian's archives of Abseil cannot go into a shared object. So a plugin takes the code from a host
    that links `:whole`, and the Python package links `:shared` and carries `:shared_files`.
    """
    headers, folder = [
        _output_of(ctx, command + ["--variable=" + name], ctx.attr.package)
        for name in ("includedir", "libdir")
    ]
    ctx.symlink(headers + "/" + ctx.attr.prefix, "bundle/include/" + ctx.attr.prefix)
    archives = {flag[3:]: None for flag in flags if flag.startswith("-l:")}.keys()
    shared = []
    for name in archives:
        ctx.symlink(folder + "/" + name, "bundle/" + name)
        path = folder + "/" + name.removesuffix(".a") + ".so"
        if ctx.path(path).exists:
            dynamic = _output_of(ctx, ["readelf", "-d", path], "binutils")
            soname = dynamic.split("(SONAME)")[1].split("[")[1].split("]")[0]
            ctx.symlink(path, "shared/" + soname)
            shared.append(path)

    # Each depends on the plain library so as to come before it on the linker's command line.
    whole = ["-Wl,--whole-archive"] + [folder + "/" + name for name in archives]
    return "".join([
        _library("whole", linkopts = whole + ["-Wl,--no-whole-archive"], deps = [ctx.name]),
        _library("shared", linkopts = shared, deps = [ctx.name]),
        _filegroup("shared_files", ["shared/*"]),
        _filegroup("bundle", ["bundle/**"]),
        _notice(ctx, ctx.attr.package),
    ])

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
    build = _library(ctx.name, ["include*/**"], includes = includes, linkopts = static)
    if ctx.attr.bundled:
        build += _bundle(ctx, command[:2], static)
    ctx.file("BUILD.bazel", build)

_pkg_config = repository_rule(
    implementation = _pkg_config_impl,
    attrs = {
        "bundled": attr.bool(doc = "Whether graft's packages hold it."),
        "modules": attr.string_list(),
        "package": attr.string(doc = "The Debian package to name when a module is missing."),
        "prefix": attr.string(doc = "Libraries whose names start with this link statically."),
    },
    configure = True,
    local = True,
)

def _python_impl(ctx):
    debians = "/usr/bin/python3"
    python = ctx.getenv("PYTHON") or (debians if ctx.path(debians).exists else "python3")
    script = "import sys, sysconfig; print(sys.executable); print(sysconfig.get_path('include'))"
    interpreter, headers = _output_of(ctx, [python, "-c", script], "Python").splitlines()
    ctx.symlink(ctx.path(interpreter).realpath, "interpreter")
    ctx.symlink(headers, "include")
    library = _library("headers", ["include/**"], includes = ["include"])
    ctx.file("BUILD.bazel", library + 'exports_files(["interpreter"])\n')

_python = repository_rule(implementation = _python_impl, configure = True, local = True)

def _stand_in_impl(ctx):
    folder = ctx.path(Label(":BUILD.bazel")).dirname.get_child("stand_ins", ctx.name)
    for entry in folder.readdir():
        ctx.symlink(entry, entry.basename)

_stand_in = repository_rule(implementation = _stand_in_impl, local = True)

def graft_dependencies():
    """Declares @llvm, @abseil, and @mlir for its .td files. Each is looked for when first needed."""
    _llvm(name = "llvm")
    _mlir(name = "mlir")
    _pkg_config(
        name = "abseil",
        bundled = True,
        modules = ["absl_flat_hash_map", "absl_statusor", "absl_strings", "absl_synchronization"],
        package = "libabsl-dev",
        prefix = "absl",
    )

def development_dependencies():
    """Declares what only graft's own tests, benchmarks and packages need."""
    _python(name = "python")
    _pkg_config(name = "pybind11", modules = ["pybind11"], package = "pybind11-dev", prefix = "none")
    _pkg_config(name = "googletest", modules = ["gmock_main"], package = "libgmock-dev", prefix = "g")
    _pkg_config(
        name = "google_benchmark",
        modules = ["benchmark"],
        package = "libbenchmark-dev",
        prefix = "none",
    )

def offline_stand_ins():
    """Replaces three repositories that Bazel 7 would fetch and a C++ build does not use."""
    for repository in ("bazel_skylib", "rules_cc", "rules_python"):
        _stand_in(name = repository)
