// Writes IR as MLIR bytecode. The functions of ir/text/parser.h read it.

#ifndef GRAFT_IR_BYTECODE_WRITER_H_
#define GRAFT_IR_BYTECODE_WRITER_H_

#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "ir/operation.h"

namespace graft {

class Source;

// The newest version of the format that graft reads and writes.
inline constexpr uint32_t kBytecodeVersion = 6;

struct BytecodeOptions {
  uint32_t version = kBytecodeVersion;
};

// Writes `op`, which must verify and have no operands or results, as a whole file with its
// locations and resources. IR that the version cannot express is an error, which also goes to the
// context's diagnostic handlers, and then nothing is written.
absl::Status WriteBytecode(const Operation& op, llvm::raw_ostream& out,
                           const BytecodeOptions& options = {});

namespace internal {

// The half of WriteBytecode that can fail. It returns the other, which needs only the context.
absl::StatusOr<std::function<void(llvm::raw_ostream&)>> EncodeBytecode(
    const Operation& op, const BytecodeOptions& options);

// Of a source that has been read without an error.
uint32_t VersionOfBytecode(const Source& source);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_BYTECODE_WRITER_H_
