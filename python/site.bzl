"""Puts the Python package together."""

def _python_site_impl(ctx):
    site = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.file._interpreter,
        arguments = ["-B", ctx.file._assemble.path, site.path] + [f.path for f in ctx.files.srcs],
        inputs = ctx.files.srcs + [ctx.file._assemble],
        outputs = [site],
        mnemonic = "PythonSite",
    )
    return [DefaultInfo(files = depset([site]))]

python_site = rule(
    implementation = _python_site_impl,
    doc = "A folder with the package, and a module written for each built-in dialect.",
    attrs = {
        "srcs": attr.label_list(allow_files = True),
        "_assemble": attr.label(default = ":assemble.py", allow_single_file = True),
        "_interpreter": attr.label(default = "@python//:interpreter", allow_single_file = True),
    },
)
