// What `%name` and `^name` stand for at the point that the parser has reached.

#ifndef GRAFT_IR_TEXT_NAME_TABLES_H_
#define GRAFT_IR_TEXT_NAME_TABLES_H_

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/operation.h"
#include "ir/text/lexer.h"
#include "ir/text/spelling_map.h"

namespace graft {

// `%name` or `%name#index`, read but not yet looked up.
struct UnresolvedOperand {
  const char* position = nullptr;
  // The parser's own number for the name.
  uint32_t key = 0;
  uint32_t index = 0;
};

namespace internal {

// A name is visible to the end of the region that defines it, and cannot be defined again there.
// Until its definition is read, a placeholder stands for it. Errors go to the lexer.
class ValueTable {
 public:
  explicit ValueTable(Lexer& lexer) : lexer_(lexer) {}

  // Reads the name at a `%`, and returns its end. `%12` and `%arg3` index arrays, and are never
  // hashed. Null if there is no name.
  [[gnu::always_inline]] const char* ReadName(const char* sigil, UnresolvedOperand& name) {
    name.position = sigil;
    if (lexer_.end() - sigil < 12) return ReadOtherName(name);
    const bool is_argument = Load<uint32_t>(sigil) == Load<uint32_t>("%arg");
    const char* digits = sigil + (is_argument ? 4 : 1);
    if (!IsA(*digits, kDigit)) return ReadOtherName(name);
    const auto [number, length] = LeadingNumber(Load<uint64_t>(digits));
    if (number >= bindings_[is_argument].size() || IsA(digits[length], kNamePart))
      return ReadOtherName(name);
    name.key = number << 2 | is_argument;
    return digits + length;
  }
  // Takes the `%name` at the cursor.
  [[gnu::always_inline]] bool ParseName(UnresolvedOperand& name) {
    const char* end = ReadName(lexer_.position(), name);
    if (!end) return lexer_.Error(name.position, "expected a name after '%'");
    lexer_.MoveTo(end);
    return true;
  }

  // What Resolve has given for it. Null if there is nothing.
  Value Find(const UnresolvedOperand& operand);
  // Null after an error.
  [[gnu::always_inline]] Value Resolve(const UnresolvedOperand& operand, Type type) {
    const Binding& binding = At(operand.key);
    if (operand.index < binding.count && binding.first[operand.index].type == type) {
      return Value(binding.first + operand.index);
    }
    return ResolveUnseen(operand, type);
  }

  // Binds the name to `first` and, for a count above one, the results after it.
  [[gnu::always_inline]] bool Define(const UnresolvedOperand& name, Value first, uint32_t count) {
    Binding& binding = At(name.key);
    if (binding.count != 0) return Redefined(name);
    binding.first = first.storage();
    binding.position = name.position;
    binding.count = count;
    defined_.push_back(name.key);
    return binding.num_placeholders == 0 || ReplacePlaceholders(name);
  }

  size_t OpenScope() const { return defined_.size(); }
  void CloseScope(size_t opened) {
    for (size_t i = opened; i < defined_.size(); ++i) At(defined_[i]).count = 0;
    defined_.resize(opened);
  }

  // Whether no name is visible or awaited.
  bool IsEmpty() const { return defined_.empty() && awaited_.empty(); }
  // Fails if a placeholder is still in use.
  bool CheckAllDefined();

 private:
  enum Family : uint8_t { kNumber, kArgument, kOther };

  struct Binding {
    ValueStorage* first = nullptr;
    const char* position = nullptr;
    // 0 while the name is not visible.
    uint32_t count = 0;
    uint32_t num_placeholders = 0;
  };
  struct Placeholder {
    ArgumentStorage value;
    UnresolvedOperand first_use;
  };

  // The decimal number that eight characters start with, and its length, without a branch on that.
  // There is at least one digit. The number is UINT32_MAX if it has a needless leading zero.
  static std::pair<uint32_t, size_t> LeadingNumber(uint64_t characters) {
    constexpr uint64_t kEachByte = 0x0101010101010101;
    uint64_t digits = characters ^ '0' * kEachByte;
    const uint64_t others = ((digits + (0x80 - 10) * kEachByte) | digits) & 0x80 * kEachByte;
    const int bits = std::countr_zero(others | uint64_t{1} << 63) & ~7;
    if (((others & 0x8000) | (digits & 0xFF)) == 0) return {UINT32_MAX, 0};
    digits <<= 64 - bits;
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return {digits * (uint64_t{10000} << 32 | 1) >> 32, bits / 8};
  }

  Binding& At(uint32_t key) { return bindings_[key & 3][key >> 2]; }
  const char* ReadOtherName(UnresolvedOperand& name);
  Value ResolveUnseen(const UnresolvedOperand& operand, Type type);
  bool ReplacePlaceholders(const UnresolvedOperand& name);
  [[gnu::cold]] bool Redefined(const UnresolvedOperand& name);
  [[gnu::cold]] bool Mismatch(const UnresolvedOperand& use, Type expected, Type actual,
                              const char* origin);

  Lexer& lexer_;
  std::array<std::vector<Binding>, 3> bindings_;
  std::vector<uint32_t> defined_;
  SpellingMap<uint32_t> other_keys_;
  std::deque<Placeholder> placeholders_;
  // By key and result index.
  std::map<std::pair<uint32_t, uint32_t>, Placeholder*> awaited_;
};

// A label is visible throughout its own region, and in no other. Errors go to the lexer.
class BlockTable {
 public:
  explicit BlockTable(Lexer& lexer) : lexer_(lexer) {}
  BlockTable(const BlockTable&) = delete;
  BlockTable& operator=(const BlockTable&) = delete;
  ~BlockTable();

  // The block, which is in no region until its label is defined.
  Block* Find(std::string_view label);
  // What Find has given for it. Null if there is nothing.
  Block* FindUsed(std::string_view label);
  // Appends the label's block to `region`. Null after an error.
  Block* Define(std::string_view label, Region& region);

  size_t OpenScope() { return std::exchange(scope_start_, labels_.size()); }
  // Fails if a label was used but not defined.
  bool CloseScope(size_t opened);
  bool IsEmpty() const { return labels_.empty(); }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Label {
    // Where it is defined, or else where it is first used.
    std::string_view text;
    Block* block;
    size_t key;
    // The label of that name in an enclosing region.
    uint32_t hidden;
    bool is_defined = false;
  };

  // Even for `^bb12`, which is never hashed.
  size_t KeyOf(std::string_view text);
  uint32_t& InnermostOf(size_t key);
  Label& Lookup(std::string_view text);

  Lexer& lexer_;
  SpellingMap<size_t> other_keys_;
  size_t num_other_keys_ = 0;
  // By key, the place in `labels_` of the innermost label.
  std::vector<uint32_t> innermost_;
  std::vector<Label> labels_;
  size_t scope_start_ = 0;
};

}  // namespace internal
}  // namespace graft

#endif  // GRAFT_IR_TEXT_NAME_TABLES_H_
