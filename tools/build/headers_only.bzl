"""Offers libraries' headers without their code."""

def _headers_only_impl(ctx):
    return [CcInfo(compilation_context = ctx.attr.of[CcInfo].compilation_context)]

headers_only = rule(
    implementation = _headers_only_impl,
    attrs = {"of": attr.label(providers = [CcInfo], mandatory = True)},
)
