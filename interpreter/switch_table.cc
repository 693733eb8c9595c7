#include "interpreter/switch_table.h"

#include <algorithm>
#include <bit>

#include "llvm/ADT/SmallVector.h"

namespace graft::internal {
namespace {

constexpr size_t kMostCasesInTurn = 4;

}  // namespace

void SwitchTable::Write(llvm::ArrayRef<Case> cases, std::vector<Word>& code,
                        std::vector<uint32_t>& target_places) {
  const size_t mask = cases.size() > kMostCasesInTurn ? std::bit_ceil(2 * cases.size()) - 1 : 0;
  llvm::SmallVector<Slot, 16> slots(mask + 1);
  for (const auto& [key, target] : cases) {
    size_t index = Hash(key) & mask;
    while (slots[index].key != key && !slots[index].is_empty()) {
      slots[index++].overflows = true;
      if (index == slots.size()) slots.emplace_back();
    }
    if (slots[index].is_empty()) slots[index] = {key, target};
  }
  code.push_back(static_cast<Word>(mask));
  for (const Slot& slot : slots) {
    const size_t start = code.size();
    code.resize(start + kSlotWords);
    std::memcpy(&code[start], &slot, sizeof(slot));
    if (!slot.is_empty()) target_places.push_back(start + offsetof(Slot, target) / sizeof(Word));
  }
}

bool SwitchTable::IsWellFormed() const {
  return words_.size() % kSlotWords == 1 && static_cast<uint32_t>(words_[0]) < num_slots() &&
         !SlotAt(num_slots() - 1).overflows;
}

std::vector<SwitchTable::Case> SwitchTable::cases() const {
  std::vector<Case> cases;
  for (size_t index = 0; index < num_slots(); ++index) {
    if (const Slot slot = SlotAt(index); !slot.is_empty()) cases.push_back({slot.key, slot.target});
  }
  std::ranges::sort(cases, {}, &Case::target);
  return cases;
}

}  // namespace graft::internal
