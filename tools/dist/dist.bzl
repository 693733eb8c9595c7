"""Gathers the files of the archive."""

def _dist_archive_impl(ctx):
    library = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.libraries])
    headers = library.compilation_context.headers.to_list()
    archives = [
        linked.pic_static_library or linked.static_library
        for linker_input in library.linking_context.linker_inputs.to_list()
        for linked in linker_input.libraries
    ]
    own = [file for file in archives if not file.owner.workspace_name]
    bundled = [file for file in archives + headers if file.owner.workspace_name == "llvm"]
    bundled += ctx.files.bundled

    output = ctx.actions.declare_file("graft.tar.gz")
    arguments = ctx.actions.args().use_param_file("@%s").set_param_file_format("multiline")
    arguments.add("--output", output)
    arguments.add("--opt", ctx.executable.opt)
    arguments.add("--lsp", ctx.executable.lsp)
    arguments.add("--write-prelude", ctx.executable.write_prelude)
    arguments.add_all("--headers", ctx.attr.headers)
    arguments.add_all("--libraries", own)
    arguments.add_all("--bundled", bundled)
    arguments.add_all("--files", ctx.files.files)
    ctx.actions.run(
        executable = ctx.file._python,
        arguments = [ctx.file._script.path, arguments],
        inputs = headers + archives + bundled + ctx.files.files + [ctx.file._script],
        tools = [ctx.executable.lsp, ctx.executable.opt, ctx.executable.write_prelude],
        outputs = [output],
        use_default_shell_env = True,
        mnemonic = "DistArchive",
    )
    return [DefaultInfo(files = depset([output]))]

dist_archive = rule(
    implementation = _dist_archive_impl,
    attrs = {
        "bundled": attr.label_list(doc = "Headers and archives that are in no CcInfo."),
        "files": attr.label_list(allow_files = True),
        "headers": attr.string_list(doc = "The public ones. Those that they include go with them."),
        "libraries": attr.label_list(providers = [CcInfo]),
        "lsp": attr.label(executable = True, cfg = "target"),
        "opt": attr.label(executable = True, cfg = "target"),
        # Built for the target too, which spares compiling the library again.
        "write_prelude": attr.label(executable = True, cfg = "target"),
        "_python": attr.label(default = "@python//:interpreter", allow_single_file = True),
        "_script": attr.label(default = ":make_archive.py", allow_single_file = True),
    },
)
