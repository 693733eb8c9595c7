#include "interpreter/switch_table.h"

#include <bit>
#include <utility>

namespace graft::internal {

SwitchTable::SwitchTable(std::vector<Case> cases)
    : slots_(std::bit_ceil(2 * cases.size() + 2)),
      shift_(64 - std::countr_zero(slots_.size())),
      cases_(std::move(cases)) {
  for (const auto& [key, target] : cases_) {
    size_t index = Home(key);
    while (slots_[index].key != key && slots_[index].key != Slot().key) {
      slots_[index++].overflows = true;
      if (index == slots_.size()) slots_.emplace_back();
    }
    if (slots_[index].key != key) slots_[index] = {key, target};
  }
}

}  // namespace graft::internal
