#include "pdl/drr/value_tests.h"

#include <string>
#include <utility>

#include "ir/ods/records.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/dialect/handles.h"
#include "pdl/drr/code_text.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;

// `$0` stands for whichever variable the code names first.
struct ValueTest {
  std::string_view code;
  std::string_view native;
  bool is_negated;
};

constexpr ValueTest kValueTests[] = {
    {"$0.use_empty()", "value.is_unused", false},
    {"$0.hasOneUse()", "value.has_one_use", false},
    {"$0.getDefiningOp()", "value.is_argument", true},
    {"isa<BlockArgument>($0)", "value.is_argument", false},
    {"$0==$1", "any.is", false},
    {"$0!=$1", "any.is", true},
};

std::string WithoutSpaces(StringRef code) {
  std::string text = code.str();
  llvm::erase_if(text, llvm::isSpace);
  return text;
}

}  // namespace

std::optional<FoundTest> FindValueTest(StringRef code, bool has_self,
                                       llvm::ArrayRef<Value> handles) {
  FoundTest found;
  std::string plain;
  const std::string text = ReplaceAll(ReplaceAll(WithoutSpaces(code), "mlir::", ""), "llvm::", "");
  StringRef rest = Unwrapped(text);
  // A `!` covers all that follows it unless that is a comparison.
  while (rest.starts_with("!") &&
         (!rest.contains("=") || Unwrapped(rest.drop_front()) != rest.drop_front())) {
    rest = Unwrapped(rest.drop_front());
    found.is_negated = !found.is_negated;
  }
  while (!rest.empty()) {
    if (rest.consume_front("::")) continue;
    plain += rest.front();
    if (!std::exchange(rest, rest.drop_front()).starts_with("$")) continue;
    uint32_t number = 0;
    const bool is_self = rest.consume_front("_self");
    if (!is_self && rest.consumeInteger(10, number)) return std::nullopt;
    const size_t index = size_t{number} + (!is_self && has_self);
    if (index >= handles.size()) return std::nullopt;
    plain += std::to_string(found.arguments.size());
    found.arguments.push_back(handles[index]);
  }
  const auto* test =
      llvm::find_if(kValueTests, [&](const ValueTest& t) { return t.code == plain; });
  if (test == std::end(kValueTests) ||
      (found.arguments.size() == 1 && KindOf(found.arguments[0]) != EntityKind::kValue)) {
    return std::nullopt;
  }
  found.native = test->native;
  found.is_negated ^= test->is_negated;
  return found;
}

}  // namespace graft::internal::drr
