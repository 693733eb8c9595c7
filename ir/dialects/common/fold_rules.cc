#include "ir/dialects/common/fold_rules.h"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "ir/dialects/common/fold_elements.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"

namespace graft::internal {
namespace {

using llvm::APFloat;
using llvm::APInt;
using llvm::StringRef;

using ConstantTest = bool (*)(Attribute);

template <auto kHolds>
bool IsInteger(Attribute attribute) {
  const std::optional<APInt> value = UniformInteger(attribute);
  return value && value->getBitWidth() > 0 && std::invoke(kHolds, *value);
}

template <auto kHolds>
bool IsFloat(Attribute attribute) {
  const std::optional<APFloat> value = UniformFloat(attribute);
  return value && std::invoke(kHolds, *value);
}

bool IsOne(const APFloat& value) {
  return value.bitwiseIsEqual(APFloat::getOne(value.getSemantics()));
}

// Null unless the word stands for constants.
ConstantTest TestFor(StringRef word) {
  return llvm::StringSwitch<ConstantTest>(word)
      .Case("0", IsInteger<&APInt::isZero>)
      .Case("1", IsInteger<&APInt::isOne>)
      .Case("-1", IsInteger<&APInt::isAllOnes>)
      .Case("min", IsInteger<&APInt::isMinSignedValue>)
      .Case("max", IsInteger<&APInt::isMaxSignedValue>)
      .Case("+0.", IsFloat<&APFloat::isPosZero>)
      .Case("-0.", IsFloat<&APFloat::isNegZero>)
      .Case("1.", IsFloat<IsOne>)
      .Case("+inf", IsFloat<&APFloat::isPosInfinity>)
      .Case("-inf", IsFloat<&APFloat::isNegInfinity>)
      .Case("nan", IsFloat<&APFloat::isNaN>)
      .Case("poison", IsPoison)
      .Default(nullptr);
}

// Each value that a rule looks at has a slot. The op's operands have the first.
using Slots = std::array<Value, 8>;

// A test of the value in `slot`: for a constant, for its producer, or for equality with `other`.
struct Test {
  bool Holds(Slots& slots) const {
    if (!is_constant && !producer) return slots[slot] == slots[other];
    const Operation* op = slots[slot].defining_op();
    if (!op) return false;
    if (is_constant) return op->HasTrait(Trait::kConstantLike) && is_constant(ValueOfConstant(*op));
    if (op->name().storage()->name != producer || op->num_operands() != arity) return false;
    for (uint8_t i = 0; i < arity; ++i) slots[other + i] = op->operand(i);
    return true;
  }

  ConstantTest is_constant = nullptr;
  // Its operands go to the slots from `other` on.
  StringAttr producer;
  uint8_t slot = 0;
  uint8_t other = 0;
  uint8_t arity = 0;
};

struct Answer {
  enum Kind : uint8_t { kValue, kConstant, kZero, kOperand };

  Kind kind;
  uint8_t slot;
};

struct Rule {
  bool Apply(const Slots& slots, Folding& folding) const {
    llvm::SmallVector<Attribute, 2> constants;
    for (const auto [i, answer] : llvm::enumerate(answers)) {
      if (answer.kind == Answer::kOperand) continue;
      const Type type = folding.op().result(i).type();
      constants.push_back(answer.kind == Answer::kZero       ? UniformConstant(type, 0)
                          : answer.kind == Answer::kConstant ? ConstantOf(slots[answer.slot])
                                                             : Attribute());
      if (answer.kind == Answer::kZero ? !constants.back() : slots[answer.slot].type() != type) {
        return false;
      }
    }
    for (const auto [i, answer] : llvm::enumerate(answers)) {
      answer.kind == Answer::kOperand ? folding.SetOperand(i, slots[answer.slot])
      : answer.kind == Answer::kValue ? folding.Give(slots[answer.slot])
                                      : folding.Give(constants[i]);
    }
    return true;
  }

  llvm::SmallVector<Test, 3> tests;
  llvm::SmallVector<Answer, 2> answers;
  // Bit i is set if operand i must be a constant. Most ops have none, and skip those rules.
  uint32_t constant_operands = 0;
};

class RuleReader {
 public:
  explicit RuleReader(const Dialect& dialect) : dialect_(dialect) {}

  Rule Read(StringRef text) {
    const bool is_in_place = text.contains("=>");
    const auto [left, right] = text.split(is_in_place ? "=>" : "->");
    const auto operands = SplitTerms(left);
    num_slots_ = operands.size();
    for (const auto [slot, term] : llvm::enumerate(operands)) ReadTerm(term, slot);
    for (const Test& test : rule_.tests) {
      if (test.is_constant && test.slot < operands.size())
        rule_.constant_operands |= 1 << test.slot;
    }
    for (StringRef term : SplitTerms(right)) {
      const Answer::Kind kind = is_in_place               ? Answer::kOperand
                                : term == "0"             ? Answer::kZero
                                : term.consume_front("'") ? Answer::kConstant
                                                          : Answer::kValue;
      rule_.answers.push_back({kind, kind == Answer::kZero ? uint8_t{0} : letters_.at(term[0])});
    }
    if (num_slots_ > Slots().size()) llvm::reportFatalInternalError("too large a rule: " + text);
    return rule_;
  }

 private:
  // At the commas outside parentheses.
  static llvm::SmallVector<StringRef, 3> SplitTerms(StringRef text) {
    llvm::SmallVector<StringRef, 3> terms;
    size_t start = 0;
    for (size_t i = 0, depth = 0; i <= text.size(); ++i) {
      const char c = i < text.size() ? text[i] : ',';
      depth = depth + (c == '(') - (c == ')');
      if (c == ',' && depth == 0)
        terms.push_back(text.slice(std::exchange(start, i + 1), i).trim());
    }
    return terms;
  }

  void ReadTerm(StringRef term, uint8_t slot) {
    if (llvm::isLower(term[0]) && (term.size() == 1 || term[1] == '=')) {
      const auto [bound, is_new] = letters_.try_emplace(term[0], slot);
      if (!is_new) rule_.tests.push_back({.slot = slot, .other = bound->second});
      term = term.substr(2);
    }
    if (term.empty() || term == "_") return;
    if (const ConstantTest test = TestFor(term)) {
      return rule_.tests.push_back({.is_constant = test, .slot = slot});
    }
    const auto [name, inside] = term.drop_back().split('(');
    const auto operands = SplitTerms(inside);
    const uint8_t first = std::exchange(num_slots_, num_slots_ + operands.size());
    rule_.tests.push_back(
        {.producer = StringAttr::Get(dialect_.context(), StrCat(dialect_.name(), ".", name)),
         .slot = slot,
         .other = first,
         .arity = static_cast<uint8_t>(operands.size())});
    for (const auto [i, operand] : llvm::enumerate(operands)) ReadTerm(operand, first + i);
  }

  const Dialect& dialect_;
  Rule rule_;
  uint8_t num_slots_ = 0;
  llvm::SmallDenseMap<char, uint8_t> letters_;
};

// Reads its rules when it is first asked, since most runs fold nothing.
class RuleList {
 public:
  RuleList(const Dialect& dialect, std::string_view text) : dialect_(dialect), text_(text) {}

  bool Fold(Folding& folding) {
    if (!is_read_.load(std::memory_order_acquire)) Read();
    Slots slots;
    uint32_t other_operands = 0;
    for (uint32_t i = 0; i < folding.op().num_operands() && i < slots.size(); ++i) {
      const Operation* producer = (slots[i] = folding.operand(i)).defining_op();
      if (!producer || !producer->HasTrait(Trait::kConstantLike)) other_operands |= 1 << i;
    }
    for (const Rule& rule : rules_) {
      if (rule.constant_operands & other_operands) continue;
      const Test* test = rule.tests.begin();
      while (test != rule.tests.end() && test->Holds(slots)) ++test;
      if (test == rule.tests.end() && rule.Apply(slots, folding)) return true;
    }
    return false;
  }

 private:
  [[gnu::cold]] void Read() {
    std::call_once(once_, [this] {
      for (const StringRef rule : llvm::split(text_, ';')) {
        rules_.push_back(RuleReader(dialect_).Read(rule));
      }
      is_read_.store(true, std::memory_order_release);
    });
  }

  const Dialect& dialect_;
  const std::string_view text_;
  std::once_flag once_;
  std::atomic<bool> is_read_ = false;
  std::vector<Rule> rules_;
};

}  // namespace

Folder FoldRules(const Dialect& dialect, std::string_view rules) {
  return [list = std::make_shared<RuleList>(dialect, rules)](Folding& folding) {
    return list->Fold(folding);
  };
}

}  // namespace graft::internal
