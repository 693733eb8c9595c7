// A many-way jump that takes constant time.

#ifndef GRAFT_INTERPRETER_SWITCH_TABLE_H_
#define GRAFT_INTERPRETER_SWITCH_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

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

class SwitchTable {
 public:
  struct Case {
    SwitchKey key;
    uint32_t target;
  };

  // Of cases with the same key, the first counts.
  explicit SwitchTable(std::vector<Case> cases);

  const std::vector<Case>& cases() const { return cases_; }

  uint32_t Find(SwitchKey key, uint32_t otherwise) const {
    for (const Slot* slot = &slots_[Home(key)];; ++slot) {
      if (slot->key == key) return slot->target;
      if (!slot->overflows) return otherwise;
    }
  }

 private:
  struct Slot {
    SwitchKey key = {nullptr, UINT64_MAX};
    uint32_t target = 0;
    // Whether some key has had to pass this slot. Most misses thus end at once.
    bool overflows = false;
  };

  size_t Home(SwitchKey key) const {
    return (reinterpret_cast<uintptr_t>(key.word) + key.number) * 0x9E3779B97F4A7C15 >> shift_;
  }

  std::vector<Slot> slots_;
  uint32_t shift_;
  std::vector<Case> cases_;
};

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_SWITCH_TABLE_H_
