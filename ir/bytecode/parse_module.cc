// The functions of ir/text/parser.h that take text and bytecode alike.

#include "ir/bytecode/op_reader.h"
#include "ir/context.h"
#include "ir/status.h"
#include "ir/support/pool.h"
#include "ir/text/parser.h"
#include "ir/verifier.h"

namespace graft {
namespace {

absl::StatusOr<OwningOp> ReadBytecode(const Source& source) {
  internal::bytecode::FileReader file(source);
  OwningOp module = file.Open() ? ReadOps(file) : nullptr;
  if (!module) return Report(source.context(), *file.fault());
  if (!file.resource_groups().empty()) {
    source.context().resources().SetGroups(module->location(), std::move(file.resource_groups()));
  }
  return module;
}

}  // namespace

absl::StatusOr<OwningOp> ParseModule(const Source& source, const ParseOptions& options) {
  // The holes in older modules would scatter this one. A small one may fill them.
  constexpr size_t kLargeSize = 256 << 10;
  if (options.part.value_or(source.text()).size() >= kLargeSize) internal::AbandonFreePieces();
  if (!source.is_bytecode()) return internal::ParseText(source, options);
  absl::StatusOr<OwningOp> module = ReadBytecode(source);
  if (module.ok() && options.verify) {
    if (absl::Status status = Verify(module->get(), options.jobs); !status.ok()) return status;
  }
  return module;
}

absl::StatusOr<OwningOp> ParseModule(Context& context, std::string_view text,
                                     const ParseOptions& options) {
  const Source& source = context.AddSource(options.part.value_or(text), internal::kUnnamedSource);
  ParseOptions whole = options;
  whole.part.reset();
  return ParseModule(source, whole);
}

absl::StatusOr<OwningOp> ParseFile(Context& context, std::string_view path,
                                   const ParseOptions& options) {
  const absl::StatusOr<const Source*> source = ReadSource(context, path);
  if (!source.ok()) return source.status();
  return ParseModule(**source, options);
}

}  // namespace graft
