// A many-way jump that takes constant time.

#ifndef GRAFT_INTERPRETER_SWITCH_TABLE_H_
#define GRAFT_INTERPRETER_SWITCH_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "interpreter/bytecode.h"

namespace graft::internal {

// What a switch compares: a uniqued name, type or attribute, a count or an arity, or both.
struct SwitchKey {
  static constexpr uint64_t Arity(uint32_t operands, uint32_t results) {
    return operands | uint64_t{results} << 32;
  }
  friend bool operator==(SwitchKey, SwitchKey) = default;

  const void* word = nullptr;
  uint64_t number = 0;
};

// Views the `S` operand of an instruction. It lies in the code so that a switch of a large program,
// which is seldom in the cache, is fetched with its instruction.
//
// The words are a mask and then slots, at which a search starts from the key's masked hash. With
// few cases the mask is 0 and no slot is empty.
class SwitchTable {
 public:
  struct Case {
    SwitchKey key;
    uint32_t target;
  };

  // Appends the words, and to `target_places` the index of each that holds a target. Of cases with
  // the same key, the first counts.
  static void Write(llvm::ArrayRef<Case> cases, std::vector<Word>& code,
                    std::vector<uint32_t>& target_places);

  explicit SwitchTable(llvm::ArrayRef<Word> words) : words_(words) {}

  // Whether every search stays within the words.
  bool IsWellFormed() const;
  // In the order of their targets.
  std::vector<Case> cases() const;

  uint32_t Find(SwitchKey key, uint32_t otherwise) const {
    for (size_t index = Hash(key) & static_cast<uint32_t>(words_[0]);; ++index) {
      const Slot slot = SlotAt(index);
      if (slot.key == key) return slot.target;
      if (!slot.overflows) return otherwise;
    }
  }

 private:
  struct Slot {
    bool is_empty() const { return key == Slot().key; }

    SwitchKey key = {nullptr, UINT64_MAX};
    uint32_t target = 0;
    // Whether some key has had to pass this slot. Most misses thus end at once.
    uint32_t overflows = false;
  };
  static constexpr size_t kSlotWords = sizeof(Slot) / sizeof(Word);

  static size_t Hash(SwitchKey key) {
    const uint64_t sum = reinterpret_cast<uintptr_t>(key.word) + key.number;
    return sum * 0x9E3779B97F4A7C15 >> 40;
  }
  size_t num_slots() const { return words_.size() / kSlotWords; }
  Slot SlotAt(size_t index) const {
    Slot slot;
    std::memcpy(static_cast<void*>(&slot), words_.data() + 1 + index * kSlotWords, sizeof(slot));
    return slot;
  }

  llvm::ArrayRef<Word> words_;
};

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_SWITCH_TABLE_H_
