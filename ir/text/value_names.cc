#include "ir/text/value_names.h"

#include "ir/analysis/source_names.h"
#include "ir/context.h"
#include "ir/op_definition.h"
#include "ir/resources.h"
#include "ir/support/characters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

std::string MakeValid(std::string_view name) {
  std::string text = IsA(name[0], kDigit) ? "_" : "";
  for (const char c : name) {
    if (IsA(c, kNamePart)) {
      text += c;
    } else {
      text += c == ' ' ? "_" : llvm::utohexstr(static_cast<uint8_t>(c));
    }
  }
  return text;
}

// kNone unless the text is a number just as it would be printed.
uint32_t NumberIn(llvm::StringRef text) {
  uint32_t number;
  const bool is_plain =
      !text.empty() && IsA(text[0], kDigit) && (text[0] != '0' || text.size() == 1);
  return is_plain && !text.getAsInteger(10, number) ? number : ValueNames::kNone;
}

}  // namespace

void ValueNames::NameAround(const Operation& op) {
  labels_.TryToHoldSpareWords(op.context().resources().spare_words_are_held);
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
  for (const Block* block : region.blocks()) {
    labels_.Set(block, number++);
    NameArguments(*block);
    for (const Operation* op : block->ops()) NameResults(*op);
  }
}

std::string ValueNames::GivenName(Value value) const {
  if (names_from_locations_) {
    const auto named = value.location().Resolve(value.type().context()).As<NameLoc>();
    if (named) return std::string(named.name().value());
  }
  const std::string name = names_from_source_ ? NameInSource(value) : "";
  const bool is_word = name.size() > 1 && !IsA(name[1], kDigit);
  return is_word ? name.substr(1, name.find('#') - 1) : "";
}

void ValueNames::NameArguments(const Block& block) {
  for (const Value argument : block.arguments()) {
    if (!IsUnnamed(argument)) continue;
    if (const std::string name = takes_given_names() ? GivenName(argument) : ""; !name.empty()) {
      SetName(argument, name);
      counters_.argument += block.is_entry() && !name.starts_with("arg");
      continue;
    }
    if (!block.is_entry()) {
      Label(argument, {ValueLabel::kNumber, counters_.value++});
      continue;
    }
    if (arguments_may_clash_) {
      SetName(argument, "arg" + std::to_string(counters_.argument));
    } else {
      Label(argument, {ValueLabel::kArgument, counters_.argument});
    }
    ++counters_.argument;
  }
}

[[gnu::always_inline]] inline void ValueNames::NameResults(const Operation& op) {
  if (op.num_results() != 1 || takes_given_names()) {
    if (op.num_results() > 0) NameByDefinition(op);
    return;
  }
  const OpDefinition* definition = op.name().definition();
  if (!definition || !definition->name_results || is_generic_) {
    return Label(op.result(0), {ValueLabel::kNumber, counters_.value++});
  }
  const bool is_constant =
      op.HasTrait(Trait::kConstantLike) && op.properties() && !op.discardable_attributes();
  is_constant ? NameConstant(op) : NameByDefinition(op);
}

void ValueNames::NameConstant(const Operation& op) {
  const Value result = op.result(0);
  KnownConstant& known = constants_[op.properties().storage()->hash % constants_.size()];
  if (known.properties == op.properties() && known.name == op.name() &&
      known.type == result.type()) {
    return SetName(result, known.stem);
  }
  NameByDefinition(op);
  if (LabelOf(result).form() != ValueLabel::kText) return;
  known = {op.name(), op.properties(), result.type(), names_.back().stem};
}

// Each named result starts a group, and so does the first.
void ValueNames::NameByDefinition(const Operation& op) {
  for (uint32_t i = 0; i < op.num_results(); ++i) MarkUnnamed(op.result(i));
  const OpDefinition* definition = is_generic_ ? nullptr : op.name().definition();
  const auto set_name = [&](Value value, std::string_view name) {
    const std::string given = takes_given_names() ? GivenName(value) : "";
    SetName(value, given.empty() ? name : given);
  };
  if (definition && definition->name_results) definition->name_results(op, set_name);
  if (IsUnnamed(op.result(0))) set_name(op.result(0), "");
  for (uint32_t i = 1, first = 0; i < op.num_results(); ++i) {
    if (IsUnnamed(op.result(i))) {
      Label(op.result(i), {ValueLabel::kMember, i - first});
      Label(op.result(first), LabelOf(op.result(first)).AsStartOfGroup());
    } else {
      first = i;
    }
  }
}

uint32_t ValueNames::Intern(std::string_view text) {
  const auto [entry, is_new] = stem_numbers_.try_emplace(text, stems_.size());
  const uint32_t number = entry->second;
  if (is_new) stems_.push_back({std::string(text)});
  return number;
}

void ValueNames::SetName(Value value, std::string_view wanted) {
  if (wanted.empty()) return Label(value, {ValueLabel::kNumber, counters_.value++});
  const std::string text = MakeValid(wanted);
  const uint32_t stem = Intern(text);
  const auto [base, digits] = llvm::StringRef(text).rsplit('_');
  if (const uint32_t suffix = NumberIn(digits); suffix != kNone) {
    const uint32_t base_stem = Intern(base);
    stems_[base_stem].has_lookalike = true;
    stems_[stem].as_suffixed = {base_stem, suffix};
  } else if (text.starts_with("arg")) {
    stems_[stem].as_argument = NumberIn(std::string_view(text).substr(3));
    arguments_may_clash_ |= stems_[stem].as_argument != kNone;
  }
  SetName(value, stem);
}

bool ValueNames::IsTaken(const Stem& stem) const {
  const Name& name = stem.as_suffixed;
  return stem.is_taken || stem.as_argument < counters_.argument ||
         (name.suffix < suffixed_.size() && suffixed_[name.suffix] == name.stem);
}

void ValueNames::SetName(Value value, uint32_t stem) {
  Label(value, ValueLabel(ValueLabel::kText, names_.size()));
  if (!IsTaken(stems_[stem])) {
    stems_[stem].is_taken = true;
    taken_.push_back(stem);
    names_.push_back({stem});
    return;
  }
  while (stems_[stem].has_lookalike) {
    const auto found =
        stem_numbers_.find(stems_[stem].text + "_" + std::to_string(suffixed_.size()));
    if (found == stem_numbers_.end() || !stems_[found->second].is_taken) break;
    suffixed_.push_back(kNone);
  }
  names_.push_back({stem, static_cast<uint32_t>(suffixed_.size())});
  suffixed_.push_back(stem);
}

void ValueNames::Release(const Mark& mark) {
  counters_ = mark.counters;
  suffixed_.resize(mark.num_suffixes);
  for (; taken_.size() > mark.num_taken; taken_.pop_back()) stems_[taken_.back()].is_taken = false;
}

void ValueNames::Forget(const Mark& mark) {
  Release(mark);
  names_.resize(mark.num_names);
}

}  // namespace graft::internal
