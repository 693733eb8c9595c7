// A text that a context has read, kept so that locations can stay offsets into it.

#ifndef GRAFT_IR_SOURCE_H_
#define GRAFT_IR_SOURCE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "ir/location.h"
#include "ir/support/bulk_data.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class MemoryBuffer;
}  // namespace llvm

namespace graft {

// Made by Context::AddSource.
class Source {
 public:
  Source(Context& context, std::unique_ptr<llvm::MemoryBuffer> buffer, uint64_t first_offset);
  ~Source();

  Context& context() const { return name_.context(); }
  std::string_view name() const { return name_.value(); }
  // Whether it is MLIR bytecode. That has no lines: a place in it has line 0, and as its column the
  // offset of a byte.
  bool is_bytecode() const { return is_bytecode_; }
  // Without a byte-order mark, and unless it is bytecode followed in memory by a NUL byte.
  std::string_view text() const { return text_; }
  // All that was read, and the mark that it starts with, if any.
  std::string_view bytes() const;
  std::string_view byte_order_mark() const { return {bytes().data(), text_.data()}; }

  // `position` points into the text or at its end.
  Location LocationAt(const char* position) const {
    return Location::FromSourceOffset(first_offset_ + (position - text_.data()));
  }

  // Line and column, both from 1, of an offset that Location::SourceOffset gave.
  FileLineColLoc Resolve(uint64_t offset) const;
  Location::Point PointAt(uint64_t offset) const;
  // Without its line ending; empty if there is no such line.
  std::string_view Line(uint32_t number) const;

  // If the text is mapped from a file, gives back the memory of a part until that is next read.
  void Release(uint64_t offset, size_t size) const;

  uint64_t first_offset() const { return first_offset_; }

 private:
  const std::vector<uint64_t>& LineStarts() const;

  std::unique_ptr<llvm::MemoryBuffer> buffer_;
  StringAttr name_;
  std::string_view text_;
  uint64_t first_offset_;
  bool is_bytecode_;
  mutable std::once_flag lines_found_;
  mutable std::vector<uint64_t> line_starts_;
};

namespace internal {

inline constexpr std::string_view kBytecodeMagic = "ML\xEFR";

// Null unless `bytes` lie in one of the context's sources, and so last as long as the context.
const Source* SourceHolding(Context& context, std::string_view bytes);

// For data that is passed over in the order of its file. If that is mapped, gives back the memory
// of each huge page that ends within the data, so that weights never add up.
void ReleaseBehind(Context& context, DataView data);
// Gives `take` the data in pieces, and releases each.
void Stream(Context& context, DataView data, llvm::function_ref<void(DataView)> take);

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_SOURCE_H_
