"""Rules that run graft-opt."""

_StageInfo = provider("What a graft_stage was given.", fields = ["flags", "name", "patterns"])

_STAGE_ATTRS = {
    "cse": attr.bool(doc = "Whether to merge common subexpressions after the patterns."),
    "flags": attr.string_list(doc = "More flags for graft-opt."),
    "fold": attr.bool(doc = "Whether to fold ops too."),
    "patterns": attr.label_list(allow_files = True, doc = "PDL, PDLL or DRR files."),
}

def _own_flags(ctx):
    return ["--fold"] * int(ctx.attr.fold) + ["--cse"] * int(ctx.attr.cse) + ctx.attr.flags

def _graft_stage_impl(ctx):
    return [_StageInfo(name = ctx.label.name, patterns = ctx.files.patterns, flags = _own_flags(ctx))]

graft_stage = rule(
    implementation = _graft_stage_impl,
    doc = "A step for the `stages` of graft_rewrite and graft_test.",
    attrs = _STAGE_ATTRS,
)

_ATTRS = _STAGE_ATTRS | {
    "data": attr.label_list(allow_files = True, doc = "Files that patterns or dialects include."),
    "dialects": attr.label_list(allow_files = [".td"], doc = "ODS files."),
    "includes": attr.string_list(doc = "Folders for -I, relative to the package."),
    "plugins": attr.label_list(allow_files = [".so"], cfg = "exec", doc = "From graft_plugin."),
    "stages": attr.label_list(providers = [_StageInfo], doc = "From graft_stage, in order."),
    # Tests use the same configuration as actions, so that graft is compiled once.
    "_opt": attr.label(default = "//:opt", executable = True, cfg = "exec", allow_files = True),
}

def _join(*parts):
    return "/".join([part for part in parts if part]) or "."

def _sources(ctx):
    in_stages = [file for stage in ctx.attr.stages for file in stage[_StageInfo].patterns]
    return ctx.files.patterns + in_stages + ctx.files.dialects + ctx.files.data

def _shared_inputs(ctx):
    return _sources(ctx) + ctx.files.plugins

def _flags(ctx, path_of):
    """All but the input and output. `path_of` tells where a file is when graft-opt runs."""
    if ctx.attr.patterns and ctx.attr.stages:
        fail("with `stages`, the `patterns` go in a graft_stage")
    folders = {}
    for file in _sources(ctx):
        # Generated files, and those of other repositories, each have a root of their own.
        in_repository = file.short_path
        if in_repository.startswith("../"):
            in_repository = in_repository.split("/", 2)[2]
        root = path_of(file).removesuffix(in_repository).rstrip("/")
        folders[_join(root)] = None
        if file.owner.workspace_name == ctx.label.workspace_name:
            folders.update({_join(root, ctx.label.package, f): None for f in ctx.attr.includes})

    # Bazel runs as many actions at once as there are cores.
    flags = ["--jobs=1"] if not [f for f in ctx.attr.flags if f.startswith("--jobs")] else []
    flags += ["-I" + folder for folder in folders]
    flags += ["--plugin=" + path_of(file) for file in ctx.files.plugins]
    flags += ["--dialect=" + path_of(file) for file in ctx.files.dialects]
    flags += ["--patterns=" + path_of(file) for file in ctx.files.patterns]
    flags += _own_flags(ctx)
    for stage in [target[_StageInfo] for target in ctx.attr.stages]:
        flags.append("--stage=" + stage.name)
        flags += ["--patterns=" + path_of(file) for file in stage.patterns] + stage.flags
    return flags

def _graft_rewrite_impl(ctx):
    flags = ctx.actions.args().add_all(_flags(ctx, lambda file: file.path))
    shared = depset(_shared_inputs(ctx))
    outputs = []
    for src in ctx.files.srcs:
        path = src.short_path.replace("../", "external/").removeprefix(ctx.label.package + "/")
        outputs.append(ctx.actions.declare_file(_join(ctx.label.name, path)))
        ctx.actions.run(
            executable = ctx.executable._opt,
            arguments = [flags, "-o", outputs[-1].path, "./" + src.path],
            inputs = depset([src], transitive = [shared]),
            outputs = outputs[-1:],
            mnemonic = "GraftRewrite",
            progress_message = "Rewriting " + src.short_path,
        )
    return [DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs))]

graft_rewrite = rule(
    implementation = _graft_rewrite_impl,
    doc = "Rewrites each source, in an action of its own, to NAME/PATH.",
    attrs = _ATTRS | {"srcs": attr.label_list(allow_files = True, mandatory = True)},
)

def _quote(word):
    return "'" + word.replace("'", "'\\''") + "'"

# Line ends and blank lines at the end of a file do not count.
_TEST_SCRIPT = """#!/usr/bin/env bash
set -euo pipefail
actual=${{TEST_UNDECLARED_OUTPUTS_DIR:-$(mktemp -d)}}/actual.mlir
{command} -o "$actual"
expected={expected}
[[ -n $expected ]] || exit 0
clean() {{ printf '%s\\n' "$(sed '1s/^\\xEF\\xBB\\xBF//; s/\\r$//' "$1")"; }}
diff -u --label "$expected" --label actual <(clean "$expected") <(clean "$actual")
"""

def _graft_test_impl(ctx):
    opt, src, expected = ctx.executable._opt, ctx.file.src, ctx.file.expected
    flags = _flags(ctx, lambda file: file.short_path)
    command = ["./" + opt.short_path] + flags + ["./" + src.short_path]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, is_executable = True, content = _TEST_SCRIPT.format(
        command = " ".join([_quote(word) for word in command]),
        expected = _quote("./" + expected.short_path if expected else ""),
    ))
    runfiles = ctx.runfiles([opt, src] + ctx.files.expected + _shared_inputs(ctx))
    return [DefaultInfo(executable = script, runfiles = runfiles)]

graft_test = rule(
    implementation = _graft_test_impl,
    doc = "Passes if graft-opt succeeds on `src` and, given `expected`, prints that.",
    attrs = _ATTRS | {
        "expected": attr.label(allow_single_file = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
    },
    test = True,
)

def _graft_proof_test_impl(ctx):
    opt = ctx.executable._opt
    flags = _flags(ctx, lambda file: file.short_path) + ["--prove"]
    flags += ["--prove-meanings=" + file.short_path for file in ctx.files.meanings]
    flags += ["--prove-solver=./" + file.short_path for file in ctx.files.solver]
    flags += [] if ctx.attr.allow_unknown else ["--warnings-as-errors"]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    command = " ".join([_quote(word) for word in ["./" + opt.short_path] + flags])
    ctx.actions.write(script, "#!/usr/bin/env bash\nexec %s\n" % command, is_executable = True)
    runfiles = ctx.runfiles([opt] + ctx.files.meanings + ctx.files.solver + _shared_inputs(ctx))
    return [DefaultInfo(executable = script, runfiles = runfiles)]

graft_proof_test = rule(
    implementation = _graft_proof_test_impl,
    doc = "Passes if graft-opt proves each pattern.",
    attrs = _ATTRS | {
        "allow_unknown": attr.bool(doc = "Whether it is enough that none is refuted."),
        "meanings": attr.label_list(allow_files = True, doc = "Rules that say what ops mean."),
        "solver": attr.label(allow_single_file = True, doc = "Z3, if not the one on the PATH."),
    },
    test = True,
)
