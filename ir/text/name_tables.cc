#include "ir/text/name_tables.h"

#include <algorithm>
#include <optional>

#include "ir/mutate.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

std::string_view NameAt(const char* sigil) { return {sigil, Lexer::EndOfSigilName(sigil)}; }

std::string NameOf(const UnresolvedOperand& operand) {
  return operand.index == 0 ? std::string(NameAt(operand.position))
                            : StrCat(NameAt(operand.position), "#", operand.index);
}

// The number that `digits` is as printed, if an array of that length is in proportion to the text.
std::optional<uint32_t> SmallNumber(llvm::StringRef digits, size_t largest) {
  constexpr size_t kMostDigits = 7;
  if (digits.empty() || digits.size() > kMostDigits || (digits[0] == '0' && digits.size() > 1)) {
    return std::nullopt;
  }
  uint32_t number = 0;
  for (const char digit : digits) {
    if (!IsA(digit, kDigit)) return std::nullopt;
    number = 10 * number + (digit - '0');
  }
  return number <= largest ? std::optional(number) : std::nullopt;
}

size_t LargestNumber(const Lexer& lexer) { return 64 + (lexer.end() - lexer.begin()) / 32; }

}  // namespace

const char* ValueTable::ReadOtherName(UnresolvedOperand& name) {
  const std::string_view text = NameAt(name.position);
  if (text.size() == 1) return nullptr;
  const Family family = text.starts_with("%arg") ? kArgument : kNumber;
  const size_t largest = LargestNumber(lexer_);
  if (const auto number = SmallNumber(text.substr(family == kArgument ? 4 : 1), largest)) {
    std::vector<Binding>& bindings = bindings_[family];
    if (*number >= bindings.size()) bindings.resize(std::min<size_t>(*number + 256, largest + 1));
    name.key = *number << 2 | family;
  } else if (const uint32_t* key = other_keys_.Find(text)) {
    name.key = *key;
  } else {
    name.key = bindings_[kOther].size() << 2 | kOther;
    bindings_[kOther].emplace_back();
    other_keys_.Add(text, name.key);
  }
  return text.data() + text.size();
}

Value ValueTable::Find(const UnresolvedOperand& operand) {
  const Binding& binding = At(operand.key);
  if (operand.index < binding.count) return Value(binding.first + operand.index);
  const auto found = awaited_.find({operand.key, operand.index});
  return found == awaited_.end() ? Value() : Value(&found->second->value);
}

Value ValueTable::ResolveUnseen(const UnresolvedOperand& operand, Type type) {
  Binding& binding = At(operand.key);
  if (operand.index < binding.count) {
    Mismatch(operand, type, binding.first[operand.index].type, binding.position);
    return {};
  }
  if (binding.count != 0) {
    lexer_.Error(operand.position,
                 StrCat("there is no ", NameOf(operand), ": ", NameAt(operand.position),
                        " stands for ", Count(binding.count, "value")));
    return {};
  }
  Placeholder*& placeholder = awaited_[{operand.key, operand.index}];
  if (!placeholder) {
    placeholder = &placeholders_.emplace_back(
        Placeholder{{{type}, nullptr, lexer_.LocationAt(operand.position)}, operand});
    ++binding.num_placeholders;
  }
  if (placeholder->value.type == type) return Value(&placeholder->value);
  Mismatch(operand, type, placeholder->value.type, placeholder->first_use.position);
  return {};
}

bool ValueTable::ReplacePlaceholders(const UnresolvedOperand& name) {
  Binding& binding = At(name.key);
  auto next = awaited_.lower_bound({name.key, 0});
  for (; binding.num_placeholders > 0; --binding.num_placeholders) {
    Placeholder& placeholder = *next->second;
    const Value value = Resolve(placeholder.first_use, placeholder.value.type);
    if (!value) return false;
    // This reverses the order of the uses, as it does upstream.
    Mutate::ReplaceAllUses(Value(&placeholder.value), value);
    next = awaited_.erase(next);
  }
  return true;
}

bool ValueTable::CheckAllDefined() {
  for (const Placeholder& placeholder : placeholders_) {
    const UnresolvedOperand& use = placeholder.first_use;
    if (placeholder.value.first_use || awaited_.contains({use.key, use.index})) {
      return lexer_.Error(use.position, StrCat("the value ", NameOf(use), " is not defined here"));
    }
  }
  placeholders_.clear();
  return true;
}

bool ValueTable::Redefined(const UnresolvedOperand& name) {
  return lexer_.Error(
      Diagnostic::Error(lexer_.LocationAt(name.position),
                        StrCat("the value ", NameAt(name.position), " is already defined"))
          .AddNote(lexer_.LocationAt(At(name.key).position), "its first definition is here"));
}

bool ValueTable::Mismatch(const UnresolvedOperand& use, Type expected, Type actual,
                          const char* origin) {
  return lexer_.Error(Diagnostic::Error(lexer_.LocationAt(use.position),
                                        StrCat("the value ", NameOf(use), " is used as ", expected,
                                               ", but has the type ", actual))
                          .AddNote(lexer_.LocationAt(origin), "it gets its type here"));
}

BlockTable::~BlockTable() {
  for (const Label& label : labels_) {
    if (!label.is_defined) Mutate::Destroy(label.block);
  }
}

size_t BlockTable::KeyOf(std::string_view text) {
  if (text.starts_with("^bb")) {
    if (const auto number = SmallNumber(text.substr(3), LargestNumber(lexer_))) return 2 * *number;
  }
  if (const size_t* known = other_keys_.Find(text)) return *known;
  const size_t key = 2 * num_other_keys_++ + 1;
  other_keys_.Add(text, key);
  return key;
}

uint32_t& BlockTable::InnermostOf(size_t key) {
  if (key >= innermost_.size()) innermost_.resize(key + key / 2 + 1, kNone);
  return innermost_[key];
}

BlockTable::Label& BlockTable::Lookup(std::string_view text) {
  const size_t key = KeyOf(text);
  uint32_t& place = InnermostOf(key);
  if (place == kNone || place < scope_start_) {
    labels_.push_back({text, Mutate::CreateBlock(), key, place});
    place = labels_.size() - 1;
  }
  return labels_[place];
}

Block* BlockTable::Find(std::string_view label) { return Lookup(label).block; }

Block* BlockTable::FindUsed(std::string_view label) {
  const uint32_t place = InnermostOf(KeyOf(label));
  return place == kNone || place < scope_start_ ? nullptr : labels_[place].block;
}

Block* BlockTable::Define(std::string_view label, Region& region) {
  Label& found = Lookup(label);
  if (found.is_defined) {
    lexer_.Error(
        Diagnostic::Error(lexer_.LocationAt(label.data()),
                          StrCat("the block ", label, " is already defined"))
            .AddNote(lexer_.LocationAt(found.text.data()), "its first definition is here"));
    return nullptr;
  }
  found.text = label;
  found.is_defined = true;
  Mutate::Insert(found.block, region, nullptr);
  return found.block;
}

bool BlockTable::CloseScope(size_t opened) {
  for (size_t i = scope_start_; i < labels_.size(); ++i) {
    const Label& label = labels_[i];
    if (!label.is_defined) {
      return lexer_.Error(label.text.data(),
                          StrCat("the block ", label.text, " is not defined in this region"));
    }
    innermost_[label.key] = label.hidden;
  }
  labels_.resize(std::exchange(scope_start_, opened));
  return true;
}

}  // namespace graft::internal
