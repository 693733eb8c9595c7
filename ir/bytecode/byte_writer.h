// A buffer that takes the numbers of MLIR bytecode, and refers to large data instead of copying it.

#ifndef GRAFT_IR_BYTECODE_BYTE_WRITER_H_
#define GRAFT_IR_BYTECODE_BYTE_WRITER_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "ir/support/bulk_data.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class raw_ostream;
}  // namespace llvm

namespace graft::internal::bytecode {

// Each call has its counterpart in ByteReader.
class ByteWriter {
 public:
  uint64_t size() const { return bytes_.size() + referred_size_; }
  // Requires that WriteLasting was not called.
  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  void Clear() {
    bytes_.clear();
    references_.clear();
    referred_size_ = 0;
  }

  void WriteByte(uint8_t byte) { bytes_.push_back(static_cast<char>(byte)); }
  void WriteBool(bool value) { WriteByte(value); }
  [[gnu::always_inline]] void WriteNumber(uint64_t value) {
    const int size = (std::bit_width(value | 1) + 6) / 7;
    if (size > 8) [[unlikely]] {
      return WriteWholeWord(value);
    }
    const uint64_t word = (value << 1 | 1) << (size - 1);
    const size_t end = bytes_.size();
    bytes_.reserve(end + sizeof(word));
    std::memcpy(bytes_.data() + end, &word, sizeof(word));
    bytes_.resize_for_overwrite(end + size);
  }
  void WriteSigned(int64_t value) {
    WriteNumber(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
  }
  [[gnu::always_inline]] void WriteFlagged(uint64_t value, bool flag) {
    WriteNumber(value << 1 | flag);
  }
  void WriteBytes(std::string_view bytes) { bytes_.append(bytes.begin(), bytes.end()); }
  // For data that outlives this and all that it is appended to.
  void WriteLasting(DataView data);
  // Pads up to a multiple of `alignment` from the start.
  void Align(uint64_t alignment);
  void Append(const ByteWriter& other);
  // Puts the number of bytes from `start` on before them. None may be from WriteLasting.
  void InsertSize(uint64_t start);

  void Emit(Context& context, llvm::raw_ostream& out) const;

 private:
  struct Reference {
    // In `bytes_`.
    size_t place;
    DataView data;
  };

  void WriteWholeWord(uint64_t value);

  llvm::SmallVector<char, 0> bytes_;
  std::vector<Reference> references_;
  uint64_t referred_size_ = 0;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_BYTE_WRITER_H_
