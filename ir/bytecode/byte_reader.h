// A cursor that reads the numbers of MLIR bytecode, and never leaves its range.
//
// A read that fails records an error for the whole file and gives zero or nothing. So a caller
// reads all the fields of a thing, and asks `ok()` once before it uses them.

#ifndef GRAFT_IR_BYTECODE_BYTE_READER_H_
#define GRAFT_IR_BYTECODE_BYTE_READER_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "ir/diagnostics.h"
#include "ir/source.h"

namespace graft::internal::bytecode {

// What the readers of one file share.
struct Reading {
  explicit Reading(const Source& source);

  const Source& source;
  const char* const end;
  // The first error.
  Fault fault;
  // See ByteReader::Charge.
  uint64_t allowance;
};

struct Flagged {
  uint64_t value;
  bool flag;
};

class ByteReader {
 public:
  ByteReader(Reading& reading, std::string_view bytes)
      : reading_(&reading), next_(bytes.begin()), end_(bytes.end()) {}

  Context& context() const { return reading_->source.context(); }
  const char* position() const { return next_; }
  size_t remaining() const { return end_ - next_; }
  bool ok() const { return !reading_->fault; }

  // Each returns false, and only the first error is kept. Damage is what no writer produces.
  [[gnu::cold]] bool Damaged(std::string_view what);
  [[gnu::cold]] bool Refuse(std::string_view message, std::string_view remedy = {});
  // Adds to the error, at this place.
  [[gnu::cold]] void AddNote(std::string_view note);
  // Whether all is well and nothing is left of `what`.
  bool Finish(std::string_view what) { return ok() && (next_ == end_ || TooLong(what)); }
  // Counts memory or work that a few bytes ask for, as by naming a long string many times. The
  // total may be only a multiple of the file's size.
  bool Charge(uint64_t bytes);

  uint8_t ReadByte() { return next_ != end_ || CutShort() ? *next_++ : 0; }
  bool ReadBool() { return ReadByte() != 0; }
  // Its first byte has as many trailing zeros as more bytes follow.
  [[gnu::always_inline]] uint64_t ReadNumber() {
    // Most parts are a few bytes, so the load may reach into the next.
    uint64_t word = 0;
    if (reading_->end - next_ >= 8) std::memcpy(&word, next_, sizeof(word));
    const int size = std::countr_zero(word | 0x100) + 1;
    if (size > 8 || size > end_ - next_) [[unlikely]] {
      return ReadRareNumber();
    }
    next_ += size;
    return word << (64 - 8 * size) >> (64 - 7 * size);
  }
  int64_t ReadSigned() {
    const uint64_t number = ReadNumber();
    return static_cast<int64_t>((number >> 1) ^ -(number & 1));
  }
  Flagged ReadFlagged() {
    const uint64_t number = ReadNumber();
    return {number >> 1, (number & 1) != 0};
  }
  // Of things that follow and take a byte or more each.
  size_t CheckCount(uint64_t count) { return count <= remaining() || TooMany(count) ? count : 0; }
  size_t ReadCount() { return CheckCount(ReadNumber()); }
  std::string_view ReadBytes(uint64_t size) {
    if (size > remaining() && !CutShort()) size = 0;
    next_ += size;
    return {next_ - size, size};
  }
  // A size, and that many bytes.
  std::string_view ReadBlob() { return ReadBytes(ReadNumber()); }
  // A reader of `bytes`, which lie in the same file.
  ByteReader Part(std::string_view bytes) const { return {*reading_, bytes}; }
  // Skips the padding up to a multiple of `alignment` from the start of the file.
  void Align(uint64_t alignment);

  // The item of a list that the file names by its place. Null after an error.
  template <typename List>
  [[gnu::always_inline]] auto* Pick(List& list, uint64_t index, const char* noun) {
    return index < list.size() || NoSuch(noun, index, list.size()) ? &list[index] : nullptr;
  }

 private:
  uint64_t ReadRareNumber();
  [[gnu::cold]] bool CutShort();
  [[gnu::cold]] bool TooLong(std::string_view what);
  [[gnu::cold]] bool TooMany(uint64_t count);
  [[gnu::cold]] bool NoSuch(const char* noun, uint64_t index, uint64_t count);

  Reading* reading_;
  const char* next_;
  const char* end_;
};

}  // namespace graft::internal::bytecode

#endif  // GRAFT_IR_BYTECODE_BYTE_READER_H_
