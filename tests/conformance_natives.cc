// The natives that the conformance cases call.

#include <optional>
#include <tuple>
#include <vector>

#include "rewrite/plugin.h"

namespace graft {
namespace {

bool IsCalled(const Operation* op, std::string_view name) { return op->name().str() == name; }

Type F32(Context& context) { return FloatType::Get(context, FloatFormat::kF32); }

void AddConstraints(Natives& natives) {
  natives.AddConstraint("single_entity_constraint",
                        [](Operation* op) { return IsCalled(op, "test.op"); });
  natives.AddConstraint("multi_entity_constraint",
                        [](Operation*, Operation* second) { return IsCalled(second, "test.op"); });
  natives.AddConstraint("multi_entity_var_constraint", [](ValueRange values, TypeRange types) {
    return values.size() == 2 && types.size() == 2;
  });
  natives.AddConstraint("op_constr_return_type", [](Operation* op) {
    return IsCalled(op, "test.success_op") ? std::optional(F32(op->context())) : std::nullopt;
  });
  natives.AddConstraint("op_constr_return_type_range",
                        [](Operation* op, int64_t count) -> std::optional<std::vector<Type>> {
                          if (!IsCalled(op, "test.success_op") || count < 0) return std::nullopt;
                          return std::vector(count, F32(op->context()));
                        });
  natives.AddConstraint("op_multiple_returns_failure",
                        [](Operation*) { return std::optional<std::tuple<Type, Type>>(); });
  natives.AddConstraint("stride_is_one", [](Operation*, int64_t stride) { return stride == 1; });
}

void AddRewrites(Natives& natives) {
  natives.AddRewrite("rewriter", [](Rewriter& rewriter, Operation* op, Value value) {
    rewriter.Create("test.success", {.operands = {value}});
    rewriter.Erase(op);
  });
  natives.AddRewrite(
      "creator", [](Rewriter& rewriter, Operation*) { return rewriter.Create("test.success"); });
  natives.AddRewrite("var_creator", [](Operation* op) {
    return std::tuple(op->operands(), op->operands().types());
  });
  natives.AddRewrite("type_creator", F32);
  // Links only because a plugin takes Abseil from its host.
  natives.AddRewrite("refuser", [] { return absl::AbortedError("refused"); });
  natives.AddRewrite("str_creator",
                     [](Context& context) { return StringAttr::Get(context, "test.str"); });
}

}  // namespace
}  // namespace graft

GRAFT_PLUGIN(patterns) {
  graft::AddConstraints(patterns.natives());
  graft::AddRewrites(patterns.natives());
}
