#include "ir/bytecode/byte_writer.h"

#include <algorithm>
#include <string>

#include "ir/bytecode/format.h"
#include "ir/source.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::internal::bytecode {

void ByteWriter::WriteWholeWord(uint64_t value) {
  WriteByte(0);
  WriteBytes(AsBytes<uint64_t>(value));
}

void ByteWriter::WriteLasting(DataView data) {
  references_.push_back({bytes_.size(), data});
  referred_size_ += data.size();
}

void ByteWriter::Align(uint64_t alignment) { bytes_.append(-size() & (alignment - 1), kPadding); }

void ByteWriter::Append(const ByteWriter& other) {
  for (const auto& [place, data] : other.references_) {
    references_.push_back({bytes_.size() + place, data});
  }
  referred_size_ += other.referred_size_;
  bytes_.append(other.bytes_);
}

void ByteWriter::InsertSize(uint64_t start) {
  const uint64_t end = size();
  WriteNumber(end - start);
  const size_t width = size() - end;
  char number[9];
  char* first = bytes_.end() - (size() - start);
  std::memcpy(number, bytes_.end() - width, width);
  std::memmove(first + width, first, end - start);
  std::memcpy(first, number, width);
}

void ByteWriter::Emit(Context& context, llvm::raw_ostream& out) const {
  std::string buffer;
  size_t done = 0;
  for (const auto& [place, data] : references_) {
    out.write(bytes_.data() + done, place - done);
    done = place;
    Stream(context, data, [&](DataView piece) { out << piece.Read(buffer); });
  }
  out.write(bytes_.data() + done, bytes_.size() - done);
}

}  // namespace graft::internal::bytecode
