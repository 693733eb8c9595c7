// Remembers what the line of an op stands for, whichever values and blocks it names. A file has few
// different lines, so most ops are read with one lookup in the place of their syntax.

#ifndef GRAFT_IR_TEXT_KNOWN_LINES_H_
#define GRAFT_IR_TEXT_KNOWN_LINES_H_

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/mutate.h"
#include "ir/support/byte_scan.h"
#include "ir/text/name_tables.h"
#include "llvm/Support/Allocator.h"

namespace graft::internal {

// What comes after a line. A syntax that may go on decides by no more than this whether it does.
enum class Follower : uint8_t {
  kUnknown = 0,
  kLocation = 1 << 0,
  kValue = 1 << 1,
  kLabel = 1 << 2,
  kBrace = 1 << 3,
  kCustomOp = 1 << 4,
  kGenericOp = 1 << 5,
};

struct KnownLine {
  // Of the operands, and then of the results.
  const Type* types() const { return reinterpret_cast<const Type*>(text() + text_size); }
  // Which name of the line each operand has, and then which label each successor has.
  const uint8_t* order() const {
    return reinterpret_cast<const uint8_t*>(types() + num_operands + num_results);
  }
  const char* text() const { return reinterpret_cast<const char*>(this + 1); }

  OperationName name;
  Attribute properties;
  DictionaryAttr attributes;
  const char* default_dialect;
  uint16_t text_size;
  uint8_t num_operands;
  uint8_t num_results;
  uint8_t num_successors;
  // Those before which the op is known to end.
  uint8_t followers;
};

class KnownLines {
 public:
  // Reads from an op's name up to its location or the end of its line, and returns that end. Null
  // if the line is too long. The rest of this class is about the line last read.
  const char* Read(const char* next, const char* end, const char* default_dialect,
                   ValueTable& values);
  const UnresolvedOperand& name(size_t index) const { return names_[index]; }
  std::string_view label(size_t index) const { return labels_[index]; }

  // Null if it is new.
  KnownLine* Find() const;
  // Notes that it stands for `op`, if that shows which name goes where.
  void Add(const OperationParts& op, Follower follower, ValueTable& values, BlockTable& blocks);

 private:
  static constexpr size_t kLongest = 768;
  static constexpr size_t kMostNames = 32;

  struct Slot {
    uint32_t hash;
    KnownLine* line;
  };

  // Mixes the first `size` bytes of the vector at `bytes` into `hash`, without a branch on `size`.
  static uint64_t HashPrefix(uint64_t hash, const char* bytes, int size) {
    static constexpr std::array<int64_t, 4> kOnesThenZeros = {-1, -1, 0, 0};
    const char* mask = reinterpret_cast<const char*>(&kOnesThenZeros) + kVectorSize - size;
    const uint64_t low = Load<uint64_t>(bytes) & Load<uint64_t>(mask);
    const uint64_t high = Load<uint64_t>(bytes + 8) & Load<uint64_t>(mask + 8);
    const __uint128_t product =
        static_cast<__uint128_t>(low ^ 0x9E3779B97F4A7C15) * (high ^ hash ^ 0xD6E8FEB86659FD93);
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  const char* ReadIndex(const char* next, UnresolvedOperand& name);
  void Place(const Slot& slot);

  // With only the sigils of its names, and padded with zeros to whole vectors.
  alignas(kVectorSize) std::array<char, kLongest + 2 * kVectorSize> text_;
  uint32_t text_size_ = 0;
  uint32_t hash_ = 0;
  const char* default_dialect_ = nullptr;
  std::array<UnresolvedOperand, kMostNames> names_;
  std::array<std::string_view, kMostNames> labels_;
  uint32_t num_names_ = 0;
  uint32_t num_labels_ = 0;

  std::vector<Slot> slots_ = std::vector<Slot>(32);
  size_t size_ = 0;
  llvm::BumpPtrAllocator memory_;
};

[[gnu::always_inline]] inline const char* KnownLines::Read(const char* next, const char* end,
                                                           const char* default_dialect,
                                                           ValueTable& values) {
  char* out = text_.data();
  uint32_t num_names = 0, num_labels = 0;
  uint64_t hash = reinterpret_cast<uintptr_t>(default_dialect);
  while (true) {
    if (end - next < kVectorSize || out >= text_.data() + kLongest) return nullptr;
    const ByteVector bytes = LoadVector(next);
    std::memcpy(out, &bytes, kVectorSize);
    const uint32_t stops = MaskOf((bytes == '%') | (bytes == '^') | (bytes == '(') |
                                  (bytes == '\n') | (bytes == '\r') | (bytes == 0));
    const int size = std::countr_zero(stops | 1 << kVectorSize);
    // Reading the copy back instead would wait for its overlapping stores.
    hash = HashPrefix(hash, next, size);
    next += size;
    out += size;
    if (!stops) continue;
    if (*next == '%') {
      if (num_names == kMostNames) return nullptr;
      UnresolvedOperand& name = names_[num_names++];
      name.index = 0;
      next = values.ReadName(next, name);
      if (next && *next == '#') next = ReadIndex(next, name);
      if (!next) return nullptr;
    } else if (*next == '^') {
      const std::string_view label(next, EndOfSigilName(next));
      if (num_labels == kMostNames || label.size() == 1) return nullptr;
      labels_[num_labels++] = label;
      next += label.size();
    } else if (*next != '(') {
      break;
    } else if (out - text_.data() > 4 && Load<uint32_t>(next - 4) == Load<uint32_t>(" loc")) {
      next -= 4;
      out -= 4;
      break;
    } else {
      ++next;
    }
    ++out;
  }
  std::memset(out, 0, kVectorSize);
  text_size_ = (out - text_.data() + kVectorSize - 1) & -kVectorSize;
  hash_ = hash;
  default_dialect_ = default_dialect;
  num_names_ = num_names;
  num_labels_ = num_labels;
  return next;
}

[[gnu::always_inline]] inline KnownLine* KnownLines::Find() const {
  for (size_t index = hash_;; ++index) {
    const auto [hash, line] = slots_[index & (slots_.size() - 1)];
    if (!line) return nullptr;
    if (hash != hash_ || line->text_size != text_size_) continue;
    bool differs = line->default_dialect != default_dialect_;
    for (uint32_t i = 0; i < text_size_; i += kVectorSize) {
      differs |= MaskOf(LoadVector(line->text() + i) != LoadVector(&text_[i])) != 0;
    }
    if (!differs) return line;
  }
}

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_KNOWN_LINES_H_
