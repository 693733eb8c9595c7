// Reads IR from text, or from MLIR bytecode.

#ifndef GRAFT_IR_TEXT_PARSER_H_
#define GRAFT_IR_TEXT_PARSER_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "ir/operation.h"

namespace graft {

class Source;

struct ParseOptions {
  bool verify = true;
  // Threads; 0 means one per core. Neither the IR nor an error depends on it.
  uint32_t jobs = 1;
  // Reads only this piece of the source's text. Bytecode is always read whole.
  std::optional<std::string_view> part;
};

// Bytecode is known by its first bytes. Unless the input is one `builtin.module`, its ops are
// wrapped in one. Parsing stops at the first error, which also goes to the context's diagnostic
// handlers.
absl::StatusOr<OwningOp> ParseModule(const Source& source, const ParseOptions& options = {});
absl::StatusOr<OwningOp> ParseModule(Context& context, std::string_view text,
                                     const ParseOptions& options = {});
// "-" is standard input.
absl::StatusOr<OwningOp> ParseFile(Context& context, std::string_view path,
                                   const ParseOptions& options = {});

// The text must hold nothing else.
absl::StatusOr<Type> ParseType(Context& context, std::string_view text);
absl::StatusOr<Attribute> ParseAttribute(Context& context, std::string_view text);

namespace internal {

inline constexpr std::string_view kUnnamedSource = "<string>";

// ParseModule for a source that is text. ir/bytecode defines the functions that choose.
absl::StatusOr<OwningOp> ParseText(const Source& source, const ParseOptions& options);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_TEXT_PARSER_H_
