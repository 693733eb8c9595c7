#include "pdl/front_end/code_natives.h"

namespace graft::internal {
namespace {

NativeOptions Options() { return {"C++ from a TableGen file", /*concurrent=*/true}; }

Datum DatumOf(const Entity& entity) {
  if (const auto value = entity.As<Value>()) return value->type();
  if (const auto type = entity.As<Type>()) return *type;
  if (const auto attribute = entity.As<Attribute>()) {
    return IsAbsent(*attribute) ? Datum::Bool(false) : *attribute;
  }
  if (!IsRange(entity.kind())) return {};
  Datum::List elements;
  for (uint32_t i = 0; i < entity.size(); ++i) elements.push_back(DatumOf(entity[i]));
  return elements;
}

Datum Evaluate(const Expression& code, bool has_self, const NativeCall& call) {
  return code.Evaluate(call.context(), [&](llvm::StringRef variable) {
    uint32_t index = 0;
    if (variable == "_self" ? !has_self : variable.getAsInteger(10, index)) return Datum();
    const size_t at = size_t{index} + (has_self && variable != "_self");
    return at < call.arguments().size() ? DatumOf(call.arguments()[at]) : Datum();
  });
}

}  // namespace

void AddCodeConstraint(Natives& natives, std::string_view name, Expression code, bool has_self) {
  const auto holds = [code = std::move(code), has_self](NativeCall& call) {
    const Datum truth = Evaluate(code, has_self, call);
    return truth.is_true() || truth.type() || truth.attribute();
  };
  natives.AddConstraint(name, holds, Options());
}

void AddCodeRewrite(Natives& natives, std::string_view name, Expression code, bool has_self) {
  const auto build = [code = std::move(code), has_self](NativeCall& call) {
    const Datum built = Evaluate(code, has_self, call);
    if (built.type()) call.AddResult(built.type());
    if (built.attribute()) call.AddResult(built.attribute());
    return built.type() || built.attribute();
  };
  natives.AddRewrite(name, build, Options());
}

}  // namespace graft::internal
