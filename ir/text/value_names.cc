#include "ir/text/value_names.h"

#include <algorithm>
#include <charconv>

#include "ir/mutate.h"
#include "ir/op_definition.h"
#include "ir/text/lexer.h"
#include "ir/text/spelling_map.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

// No result is the zeroth member of another's group.
void MarkUnnamed(Value value) { ValueLabel(ValueLabel::kMember, 0).StoreIn(value); }

bool IsUnnamed(Value value) { return ValueLabel(value).form() == ValueLabel::kMember; }

void AppendValid(std::string& text, std::string_view name) {
  if (IsA(name[0], kDigit)) text += '_';
  if (std::ranges::all_of(name, [](char c) { return IsA(c, kNamePart); })) {
    text += name;
    return;
  }
  for (const char c : name) {
    text += IsA(c, kNamePart) ? std::string(1, c)
            : c == ' '        ? "_"
                              : llvm::utohexstr(static_cast<uint8_t>(c));
  }
}

}  // namespace

void ValueNames::NameAround(const Operation& op) {
  llvm::SmallVector<const Region*, 8> enclosing;
  const Operation* root = &op;
  const bool stands_alone = op.HasTrait(Trait::kIsolatedFromAbove) && op.num_operands() == 0 &&
                            op.num_results() == 0 && op.successors().empty();
  while (!stands_alone && root->parent_op()) {
    enclosing.push_back(root->parent_region());
    root = root->parent_op();
    if (root->HasTrait(Trait::kIsolatedFromAbove)) break;
  }
  if (root == &op) NameResults(op);
  if (is_generic_) return NameEverythingIn(*root);
  for (const Region* region : llvm::reverse(enclosing)) NameRegion(*region);
}

void ValueNames::NameEverythingIn(const Operation& root) {
  std::vector<const Region*> pending;
  for (const Region& region : root.regions()) pending.push_back(&region);
  while (!pending.empty()) {
    const Region& region = *pending.back();
    pending.pop_back();
    NameRegion(region);
    for (const Block* block : region.blocks()) {
      for (const Operation* op : block->ops()) {
        for (const Region& nested : op->regions()) pending.push_back(&nested);
      }
    }
  }
}

void ValueNames::NameRegion(const Region& region) {
  for (const Block* block : region.blocks()) {
    for (const Value argument : block->arguments()) MarkUnnamed(argument);
  }
  const OpDefinition* definition = is_generic_ ? nullptr : region.parent_op()->name().definition();
  if (definition && definition->name_block_arguments) {
    definition->name_block_arguments(
        *region.parent_op(), region,
        [&](Value value, std::string_view name) { SetName(value, name); });
  }
  uint32_t number = 0;
  for (Block* block : region.blocks()) {
    Mutate::Scratch(block) = number++;
    NameArguments(*block);
    for (const Operation* op : block->ops()) NameResults(*op);
  }
}

void ValueNames::NameArguments(const Block& block) {
  for (const Value argument : block.arguments()) {
    if (!IsUnnamed(argument)) continue;
    if (!block.is_entry()) {
      ValueLabel(ValueLabel::kNumber, counters_.value++).StoreIn(argument);
      continue;
    }
    if (arguments_may_clash_) {
      SetName(argument, "arg" + std::to_string(counters_.argument));
    } else {
      ValueLabel(ValueLabel::kArgument, counters_.argument).StoreIn(argument);
    }
    ++counters_.argument;
  }
}

inline void ValueNames::NameResults(const Operation& op) {
  if (op.num_results() == 0) return;
  const OpDefinition* definition = op.name().definition();
  if (op.num_results() > 1 || (definition && definition->name_results)) {
    return NameSeveralResults(op);
  }
  ValueLabel(ValueLabel::kNumber, counters_.value++).StoreIn(op.result(0));
}

// Each named result starts a group, and so does the first.
void ValueNames::NameSeveralResults(const Operation& op) {
  for (uint32_t i = 0; i < op.num_results(); ++i) MarkUnnamed(op.result(i));
  const OpDefinition* definition = is_generic_ ? nullptr : op.name().definition();
  if (definition && definition->name_results) {
    definition->name_results(op, [&](Value value, std::string_view name) { SetName(value, name); });
  }
  if (IsUnnamed(op.result(0))) SetName(op.result(0), {});
  for (uint32_t i = 1, first = 0; i < op.num_results(); ++i) {
    if (IsUnnamed(op.result(i))) {
      ValueLabel(ValueLabel::kMember, i - first).StoreIn(op.result(i));
      ValueLabel::MarkStartOfGroup(op.result(first));
    } else {
      first = i;
    }
  }
}

void ValueNames::SetName(Value value, std::string_view wanted) {
  if (wanted.empty()) return ValueLabel(ValueLabel::kNumber, counters_.value++).StoreIn(value);
  const size_t offset = text_.size();
  text_ += '%';
  AppendValid(text_, wanted);

  // Arguments take their names without entering the table.
  uint32_t number;
  const bool is_like_argument =
      wanted.starts_with("arg") && !llvm::StringRef(wanted).substr(3).getAsInteger(10, number);
  arguments_may_clash_ |= is_like_argument;
  if ((is_like_argument && number < counters_.argument) || !Take(offset)) {
    const size_t stem_end = text_.size();
    do {
      char suffix[16] = {'_'};
      text_.resize(stem_end);
      text_.append(suffix,
                   std::to_chars(suffix + 1, std::end(suffix), counters_.suffix++).ptr - suffix);
    } while (!Take(offset));
  }
  ValueLabel(ValueLabel::kText, names_.size() - 1).StoreIn(value);
}

uint32_t& ValueNames::SlotFor(std::string_view text, uint32_t hash) {
  for (size_t index = hash;; ++index) {
    uint32_t& slot = slots_[index & (slots_.size() - 1)];
    if (slot == 0 || (names_[slot - 1].hash == hash && Text(slot - 1) == text)) return slot;
  }
}

bool ValueNames::Take(size_t offset) {
  if (4 * taken_.size() >= slots_.size()) {
    slots_.assign(std::max<size_t>(1024, 4 * slots_.size()), 0);
    for (const uint32_t number : taken_) SlotFor(Text(number), names_[number].hash) = number + 1;
  }
  const std::string_view text = std::string_view(text_).substr(offset);
  const auto hash = static_cast<uint32_t>(Spelling(text).Hash());
  uint32_t& slot = SlotFor(text, hash);
  if (slot != 0) return false;
  taken_.push_back(names_.size());
  names_.push_back({offset, static_cast<uint32_t>(text.size()), hash});
  slot = names_.size();
  return true;
}

void ValueNames::Release(const Mark& mark) {
  counters_ = mark.counters;
  for (; taken_.size() > mark.num_taken; taken_.pop_back()) {
    const size_t mask = slots_.size() - 1;
    size_t index = names_[taken_.back()].hash & mask;
    while (slots_[index] != taken_.back() + 1) index = (index + 1) & mask;
    slots_[index] = 0;
  }
}

void ValueNames::Forget(const Mark& mark) {
  Release(mark);
  if (mark.num_names == names_.size()) return;
  text_.resize(names_[mark.num_names].offset);
  names_.resize(mark.num_names);
}

}  // namespace graft::internal
