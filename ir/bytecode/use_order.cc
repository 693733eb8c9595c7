#include "ir/bytecode/use_order.h"

#include <numeric>

#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "ir/walk.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::bytecode {

namespace {

// Calls `visit` with the index of each order's value, and `in` at its places.
void VisitOrders(ByteReader& in, size_t num_values,
                 llvm::function_ref<void(size_t, Flagged)> visit) {
  const bool is_single = num_values == 1;
  for (size_t left = is_single ? 1 : in.ReadCount(); left > 0; --left) {
    const uint64_t index = is_single ? 0 : in.ReadNumber();
    if (index >= num_values) in.Damaged("an order of uses is for no value");
    const Flagged size = in.ReadFlagged();
    const size_t count = in.CheckCount(size.value);
    if (!in.ok()) return;
    visit(index, size);
    for (size_t i = 0; i < count; ++i) in.ReadNumber();
  }
}

}  // namespace

void UseOrderReader::Read(ByteReader& in, ValueRange values) {
  VisitOrders(in, values.size(), [&](size_t index, Flagged size) {
    orders_.push_back({values[index], in, size.value, size.flag});
  });
}

void UseOrderReader::Skip(ByteReader& in, size_t num_values) {
  VisitOrders(in, num_values, [](size_t, Flagged) {});
}

bool UseOrderReader::Apply() {
  std::vector<Use*> uses, placed;
  std::vector<uint64_t> places;
  for (auto& [value, in, size, is_pairs] : orders_) {
    uses.assign(value.uses().begin(), value.uses().end());
    if (uses.size() < 2) continue;
    if (!in.Charge(uses.size())) return false;
    const auto misfit = [&] {
      return in.Damaged(StrCat("this is no order of ", Count(uses.size(), "use")));
    };
    if (is_pairs ? size % 2 != 0 : size != uses.size()) return misfit();
    places.resize(uses.size());
    std::iota(places.begin(), places.end(), 0);
    for (uint64_t i = 0; i < size; i += is_pairs ? 2 : 1) {
      const uint64_t use = is_pairs ? in.ReadNumber() : i;
      if (use >= places.size()) return misfit();
      places[use] = in.ReadNumber();
    }
    placed.assign(uses.size(), nullptr);
    for (const auto [use, place] : llvm::zip(uses, places)) {
      if (place >= placed.size() || placed[place]) return misfit();
      placed[place] = use;
    }
    for (Use* use : llvm::reverse(placed)) {
      Mutate::Unlink(use);
      Mutate::Link(use, value);
    }
  }
  return true;
}

bool UseOrderWriter::IsLater(const Use* a, const Use* b) {
  if (a->owner() == b->owner()) return a > b;
  if (a->owner()->block() == b->owner()->block()) return b->owner()->IsBefore(a->owner());
  if (numbers_.empty()) {
    WalkPreOrder(const_cast<Operation*>(&scope_), [&](const Operation* op) {
      if (op->num_operands() > 0) numbers_.try_emplace(op, numbers_.size());
      const bool is_other_scope = op != &scope_ && op->HasTrait(Trait::kIsolatedFromAbove);
      return is_other_scope ? WalkResult::kSkip : WalkResult::kAdvance;
    });
  }
  return numbers_.lookup(a->owner()) > numbers_.lookup(b->owner());
}

bool UseOrderWriter::IsShuffled(Value value) {
  return llvm::any_of(value.uses(),
                      [&](const Use* use) { return use->next() && !IsLater(use, use->next()); });
}

void UseOrderWriter::Write(ByteWriter& out, ValueRange values) {
  if (values.size() == 1) return WriteOrder(out, values[0]);
  llvm::SmallVector<uint32_t, 4> shuffled;
  for (uint32_t i = 0; i < values.size(); ++i) {
    if (IsShuffled(values[i])) shuffled.push_back(i);
  }
  out.WriteNumber(shuffled.size());
  for (const uint32_t index : shuffled) {
    out.WriteNumber(index);
    WriteOrder(out, values[index]);
  }
}

void UseOrderWriter::WriteOrder(ByteWriter& out, Value value) {
  const llvm::SmallVector<const Use*, 16> uses(value.uses());
  llvm::SmallVector<uint32_t, 16> places(uses.size());
  std::iota(places.begin(), places.end(), 0);
  llvm::sort(places, [&](uint32_t a, uint32_t b) { return IsLater(uses[a], uses[b]); });
  size_t num_moved = 0;
  for (const auto [use, place] : llvm::enumerate(places)) num_moved += use != place;
  const bool is_pairs = 2 * num_moved < places.size();
  out.WriteFlagged(is_pairs ? 2 * num_moved : places.size(), is_pairs);
  for (const auto [use, place] : llvm::enumerate(places)) {
    if (is_pairs && use == place) continue;
    if (is_pairs) out.WriteNumber(use);
    out.WriteNumber(place);
  }
}

}  // namespace graft::internal::bytecode
