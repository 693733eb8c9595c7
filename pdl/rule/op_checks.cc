#include "pdl/rule/op_checks.h"

#include <algorithm>

#include "interpreter/natives.h"
#include "ir/definition/spelling.h"
#include "ir/op_definition.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {
namespace {

std::string DescribeBadCount(OperationName name, llvm::ArrayRef<ValueDefinition> groups,
                             const Rule::List& list, std::string_view noun) {
  const auto count = [&](Arity arity) -> size_t {
    return std::ranges::count(groups, arity, &ValueDefinition::arity);
  };
  const size_t least = count(Arity::kSingle);
  const size_t most = count(Arity::kVariadic) ? SIZE_MAX : groups.size();
  const size_t given = list.num_singles();
  if (given <= most && (given >= least || !list.is_exact())) return "";
  return StrCat("'", name, "' needs ",
                least == most   ? ""
                : given < least ? "at least "
                                : "at most ",
                Count(given < least ? least : most, noun), ", but the pattern gives it ", given);
}

}  // namespace

void CheckSpelling(const Rule::Op& op, RuleReport& report) {
  if (!op.name) return;
  std::string problem = op.name.definition() ? "" : DescribeUnknownOp(op.name);
  for (const StringAttr entry : op.attribute_names) {
    if (problem.empty()) problem = DescribeUnknownAttribute(op.name, entry.value());
  }
  if (!problem.empty()) report.Warn(op.location, problem);
}

std::string DescribeBadCounts(const Rule::Op& op, bool with_results) {
  const OpDefinition* definition = op.name ? op.name.definition() : nullptr;
  if (!definition) return "";
  std::string problem = DescribeBadCount(op.name, definition->operands, op.operands, "operand");
  if (!problem.empty() || !with_results) return problem;
  return DescribeBadCount(op.name, definition->results, op.types, "result");
}

std::string DescribeBadConstants(const Rule::Op& op) {
  const OpDefinition* definition = op.name ? op.name.definition() : nullptr;
  llvm::SmallDenseMap<const Storage*, Attribute> fixed;
  for (uint32_t i = 0; i < op.attributes.size(); ++i) {
    const Attribute value = op.attributes[i]->constant();
    if (!value || IsAbsent(value)) continue;
    const StringAttr name = op.attribute_names[i];
    const Attribute first = fixed.try_emplace(name.storage(), value).first->second;
    if (first != value)
      return StrCat("the attribute ", name, " cannot be both ", first, " and ", value);
    const AttributeDefinition* declared =
        definition ? definition->FindAttribute(name.value()) : nullptr;
    if (declared && !declared->constraint.Accepts(value)) {
      return StrCat("the attribute ", name, " of '", op.name, "' must be ",
                    declared->constraint.summary(), ", not ", value);
    }
  }
  if (!definition || definition->results.size() != 1 || op.types.size() != 1) return "";
  const auto type = op.types[0]->constant().As<TypeAttr>();
  const TypeConstraint& constraint = definition->results[0].constraint;
  if (!type || constraint.Accepts(type.value())) return "";
  return StrCat("the result of '", op.name, "' must be ", constraint.summary(), ", not ",
                type.value());
}

std::string DescribeBadNames(OperationName name, llvm::ArrayRef<StringAttr> attribute_names) {
  const auto is_empty = [](StringAttr text) { return text.value().empty(); };
  if (llvm::any_of(attribute_names, is_empty)) return "creates an attribute with an empty name";
  const bool is_writable = !name.str().empty() && name.str().find('\0') == std::string_view::npos;
  return is_writable ? "" : "creates an op whose name is empty or holds a NUL";
}

std::string DescribeMissingParts(const Rule::Op& op) {
  const OpDefinition* definition = op.name.definition();
  if (!definition) return "";
  for (const AttributeDefinition& attribute : definition->attributes) {
    const auto is_it = [&](StringAttr name) { return name.value() == attribute.name; };
    if (attribute.optional || llvm::any_of(op.attribute_names, is_it)) continue;
    return StrCat("the new '", op.name, "' lacks its attribute '", attribute.name, "'");
  }
  return "";
}

}  // namespace graft::internal
