#include "ir/bytecode/byte_reader.h"

#include <algorithm>
#include <string>

#include "ir/bytecode/format.h"
#include "ir/support/str_cat.h"

namespace graft::internal::bytecode {
namespace {

constexpr uint64_t kLeastAllowance = uint64_t{16} << 20;
constexpr uint64_t kAllowancePerByte = 64;

}  // namespace

Reading::Reading(const Source& source)
    : source(source),
      end(source.text().end()),
      allowance(kLeastAllowance + kAllowancePerByte * source.text().size()) {}

bool ByteReader::Refuse(std::string_view message, std::string_view remedy) {
  if (!ok()) return false;
  reading_->fault = Diagnostic::Error(reading_->source.LocationAt(next_), std::string(message));
  if (!remedy.empty()) AddNote(remedy);
  return false;
}

void ByteReader::AddNote(std::string_view note) {
  reading_->fault->AddNote(reading_->source.LocationAt(next_), std::string(note));
}

bool ByteReader::Damaged(std::string_view what) {
  return ok() && Refuse(StrCat("the bytecode is damaged at offset ",
                               next_ - reading_->source.text().data(), ": ", what));
}

bool ByteReader::TooLong(std::string_view what) {
  return Damaged(StrCat(what, " has ", Count(remaining(), "byte"), " too many"));
}

bool ByteReader::Charge(uint64_t bytes) {
  if (bytes > reading_->allowance) {
    return Refuse(StrCat("what the bytecode describes is past the limit of ", kAllowancePerByte,
                         " times its own size"));
  }
  reading_->allowance -= bytes;
  return true;
}

bool ByteReader::CutShort() {
  if (end_ != reading_->end) return Damaged("this runs past the end of its part");
  return ok() && Refuse(StrCat("the bytecode is cut short: it ends at offset ",
                               reading_->source.text().size(), ", in what starts at offset ",
                               next_ - reading_->source.text().data()));
}

bool ByteReader::TooMany(uint64_t count) {
  return ok() && Damaged(StrCat(count, " things cannot fit in the ", Count(remaining(), "byte"),
                                " that follow"));
}

bool ByteReader::NoSuch(const char* noun, uint64_t index, uint64_t count) {
  return ok() && Damaged(StrCat("there is no ", noun, " ", index, " among ", count));
}

uint64_t ByteReader::ReadRareNumber() {
  const size_t size = next_ == end_ ? 1 : std::countr_zero(static_cast<uint8_t>(*next_)) + 1;
  const std::string_view bytes = ReadBytes(size);
  uint64_t word = 0;
  // Nine bytes are a zero and then the whole word.
  const bool is_whole = bytes.size() > sizeof(word);
  bytes.copy(reinterpret_cast<char*>(&word), sizeof(word), is_whole ? 1 : 0);
  return is_whole ? word : word >> size;
}

void ByteReader::Align(uint64_t alignment) {
  if (!std::has_single_bit(alignment) || alignment > UINT32_MAX) {
    Damaged(StrCat("the alignment ", alignment, " is no power of two below 2^32"));
    return;
  }
  const uint64_t offset = next_ - reading_->source.text().data();
  if (ReadBytes(-offset & (alignment - 1)).find_first_not_of(kPadding) != std::string_view::npos) {
    Damaged("the padding before this holds other bytes");
  }
}

}  // namespace graft::internal::bytecode
