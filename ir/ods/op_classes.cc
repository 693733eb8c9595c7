// The part of RecordScope that knows op classes and traits.

#include <optional>
#include <string>

#include "ir/ods/record_scope.h"
#include "ir/ods/records.h"
#include "ir/ods/stored_values.h"
#include "ir/operation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

namespace graft::internal {
namespace {

using llvm::StringRef;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

bool DeclaresTrait(const Record* op, StringRef name) {
  std::vector<const Record*> pending = Defs(op, "traits");
  llvm::DenseSet<const Record*> seen;
  while (!pending.empty()) {
    const Record* next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    if (IsA(next, "NativeTrait") &&
        MayName(name, (Text(next, "cppNamespace") + "::" + Text(next, "trait")).str())) {
      return true;
    }
    llvm::append_range(pending, Defs(next, "traits"));
  }
  return false;
}

// Those of MLIR's that every definition records.
Trait RecordedTrait(StringRef name) {
  name = name.ltrim(':');
  name.consume_front("mlir::");
  return llvm::StringSwitch<Trait>(name)
      .Case("OpTrait::ConstantLike", Trait::kConstantLike)
      .Case("OpTrait::IsCommutative", Trait::kCommutative)
      .Case("OpTrait::IsIsolatedFromAbove", Trait::kIsolatedFromAbove)
      .Case("OpTrait::IsTerminator", Trait::kTerminator)
      .Default(Trait::kNone);
}

const Record* Unwrapped(const Record* argument) {
  return IsA(argument, "OpVariable") ? Def(argument, "constraint") : argument;
}

// The getter of a named group of operands or results, unless another group can vary in size.
std::optional<Overload> GroupGetter(const Record* op, const CppType& owner, StringRef accessor,
                                    bool of_results) {
  uint32_t num_groups = 0, num_variable = 0, index = 0;
  const Record* found = nullptr;
  for (const auto& [argument, name] : Arguments(op, of_results ? "results" : "arguments")) {
    const Record* group = Unwrapped(argument);
    if (!IsA(group, "TypeConstraint")) continue;
    const bool is_wanted = !name.empty() && AccessorOf(name) == accessor;
    if (is_wanted) found = group;
    if (is_wanted) index = num_groups;
    ++num_groups;
    // Those after a single value do not move it.
    const bool matters = !found || IsA(found, "Variadic");
    num_variable += matters && !is_wanted && (IsA(group, "Variadic") || IsA(group, "Optional"));
  }
  if (!found || num_variable > 0 || IsA(found, "Optional") || IsA(found, "VariadicOfVariadic")) {
    return std::nullopt;
  }
  const bool is_list = IsA(found, "Variadic");
  const auto get = [=](Context&, Args x) -> Datum {
    if (!x[0].op()) return {};
    const ValueRange all = of_results ? x[0].op()->results() : x[0].op()->operands();
    if (!is_list) return index < all.size() ? Datum(all[index]) : Datum();
    if (all.size() + 1 < num_groups) return {};
    return Datum::ListOf(all.Slice(index, all.size() + 1 - num_groups));
  };
  const CppType value = {TypeKind::kValue};
  return Overload{is_list ? CppType::ListOf(value) : value, {owner}, get};
}

// Null if the op lacks it.
Attribute StoredOrDefault(const Operation& op, StringRef name) {
  const OpDefinition* definition = op.name().definition();
  const AttributeDefinition* declared = definition ? definition->FindAttribute(name) : nullptr;
  const Attribute stored = op.GetAttribute(name);
  return stored || !declared ? stored : declared->default_value;
}

// `getNameAttr`, and `getName`, which gives the value that it holds.
std::optional<Overload> AttributeGetter(const Record* attribute, const std::string& name,
                                        const CppType& owner, StringRef accessor, Scope& scope) {
  const bool wants_value = accessor == AccessorOf(name);
  if (wants_value && IsA(attribute, "Property")) {
    const CppType type = ParseCppType(Text(attribute, "interfaceType"), scope);
    return Overload{type, {owner}, [name, type](Context&, Args x) {
                      return x[0].op() ? ReadStored(StoredOrDefault(*x[0].op(), name), type)
                                       : Datum();
                    }};
  }
  if (!IsA(attribute, "Attr") || (!wants_value && accessor != AccessorOf(name) + "Attr")) {
    return std::nullopt;
  }
  const CppType storage = ParseCppType(Text(attribute, "storageType"), scope);
  if (!wants_value) {
    return Overload{storage, {owner}, [name](Context&, Args x) {
                      return x[0].op() ? Datum(x[0].op()->GetAttribute(name)) : Datum();
                    }};
  }
  const CppType type = ParseCppType(Text(attribute, "returnType"), scope);
  const Expression convert(Text(attribute, "convertFromStorage"), scope, {{"$_self", storage}},
                           type);
  if (!type || !convert.is_understood()) return Overload{};
  return Overload{type, {owner}, [name, convert](Context& context, Args x) {
                    return x[0].op() ? convert.Evaluate(context, StoredOrDefault(*x[0].op(), name))
                                     : Datum();
                  }};
}

}  // namespace

const Record* RecordScope::FindOp(StringRef name) const {
  const Record* found = nullptr;
  for (const Record* op : Lookup(records_, "opclass", Unqualified(name))) {
    if (!MayName(name, (Text(op, "cppNamespace") + "::" + Unqualified(name)).str())) continue;
    if (std::exchange(found, op)) return nullptr;
  }
  return found;
}

CppType RecordScope::FindOpClass(StringRef name) {
  const Record* op = FindOp(name);
  return op ? CppType{.kind = TypeKind::kOperation, .name = OpNameOf(*op)} : CppType();
}

// As in MLIR, an op without a definition has no traits.
Function RecordScope::FindTraitTest(StringRef name) {
  llvm::StringMap<bool> answers;
  const Trait recorded = RecordedTrait(name);
  bool is_known = recorded != Trait::kNone;
  for (const IndexEntry& entry : WithPrefix(records_, "op ")) {
    is_known |= answers[OpNameOf(*entry.record.get())] = DeclaresTrait(entry.record.get(), name);
  }
  if (!is_known) return nullptr;
  return [answers = std::move(answers), recorded](Context&, Args x) -> Datum {
    const Operation* op = x[0].op();
    if (!op) return {};
    if (const auto found = answers.find(op->name().str()); found != answers.end()) {
      return Datum::Bool(found->second);
    }
    if (!op->name().definition()) return Datum::Bool(false);
    return recorded != Trait::kNone ? Datum::Bool(op->HasTrait(recorded)) : Datum();
  };
}

std::vector<Overload> RecordScope::MembersOfOp(const CppType& owner, StringRef name) {
  const auto found = Lookup(records_, "op", owner.name);
  if (found.size() != 1 || !name.consume_front(".")) return {};
  for (const bool of_results : {false, true}) {
    if (auto getter = GroupGetter(found[0], owner, name, of_results)) return {*std::move(getter)};
  }
  for (const auto& [argument, member] : Arguments(found[0], "arguments")) {
    if (member.empty()) continue;
    if (auto getter = AttributeGetter(Unwrapped(argument), member, owner, name, *this)) {
      return {*std::move(getter)};
    }
  }
  const auto results = Arguments(found[0], "results");
  const bool has_one_result = results.size() == 1 &&
                              !IsA(Unwrapped(results[0].first), "Variadic") &&
                              !IsA(Unwrapped(results[0].first), "Optional");
  if (!has_one_result || (name != "getResult" && name != "getType")) return {};
  const bool wants_type = name == "getType";
  return {{wants_type ? CppType::BuiltinClass("Type") : CppType{TypeKind::kValue},
           {owner},
           [wants_type](Context&, Args x) -> Datum {
             if (!x[0].op() || x[0].op()->num_results() != 1) return {};
             const Value result = x[0].op()->result(0);
             return wants_type ? Datum(result.type()) : Datum(result);
           }}};
}

}  // namespace graft::internal
