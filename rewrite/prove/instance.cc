#include "rewrite/prove/instance.h"

#include "ir/mutate.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "rewrite/prove/meaning.h"

namespace graft::internal::prove {
namespace {

constexpr std::string_view kRelaxing[] = {"overflowFlags", "fastmath", "isExact", "isDisjoint",
                                          "nonNeg"};
constexpr uint32_t kPositionWidth = 8;

}  // namespace

Instance::Instance(Context& context, const Sketch& sketch, const Typing& typing,
                   const Execution::Options& options)
    : sketch_(sketch),
      typing_(typing),
      execution_(context, formula_, options, formula_.Variable(kPositionWidth)),
      is_valid_(formula_.Truth(true)),
      values_(sketch.values.size()) {}

Value Instance::AddInput(Type type) {
  const Value input = Mutate::AddArgument(execution_.block(), type, {});
  const bool may_be_poison =
      llvm::any_of(sketch_.ops, [](const Sketch::Op& op) { return KnowsPoison(op.name); });
  if (IsModelled(type)) {
    const Term is_poison = may_be_poison ? formula_.Variable(1) : formula_.Truth(false);
    execution_.Define(input, {formula_.Variable(execution_.WidthOf(type)), is_poison});
  }
  return input;
}

SymbolicAttribute Instance::MakeAttribute(const Sketch::Attribute& attribute) {
  using enum Sketch::Attribute::Kind;
  Context& context = execution_.context();
  SymbolicAttribute made = SymbolicAttribute::Of(
      formula_, attribute.kind == kUnit ? UnitAttr::Get(context) : attribute.constant);
  if (attribute.kind == kCase) {
    made = SymbolicAttribute::AnyCase(formula_, context, *attribute.declared, is_valid_);
    if (!made.is_open)
      execution_.GiveUp(StrCat("the attribute '", attribute.name, "' is not modelled"));
  } else if (attribute.kind == kNumber) {
    const Type type = typing_[attribute.slot];
    if (!IsModelled(type) || (type.Is<ShapedType>() && !type.As<ShapedType>().HasStaticShape())) {
      execution_.GiveUp(StrCat("an attribute of type ", type, " is not modelled"));
      return made;
    }
    made = SymbolicAttribute::AnyNumber(formula_, type);
  }
  if (attribute.may_be_absent && attribute.kind != kConstant)
    made.is_present = formula_.Variable(1);
  return made;
}

bool Instance::Add(const Sketch::Op& op) {
  llvm::SmallVector<Value> operands;
  for (const uint32_t id : op.operands) {
    if (!values_[id]) values_[id] = AddInput(typing_[sketch_.values[id]]);
    operands.push_back(values_[id]);
  }
  llvm::SmallVector<Type> types;
  for (const uint32_t id : op.results) types.push_back(typing_[sketch_.values[id]]);
  Attributes attributes = {.is_partial = true};
  for (const Sketch::Attribute& attribute : op.attributes) {
    const auto earlier = shared_.find(attribute.handle);
    const SymbolicAttribute made =
        earlier == shared_.end() ? MakeAttribute(attribute) : earlier->second;
    if (attribute.handle) shared_[attribute.handle] = made;
    attributes.known[attribute.name] = made;
    if (FindMeaning(op.name) && llvm::is_contained(kRelaxing, attribute.name))
      llvm::append_range(relaxations_, VariablesOf(made.terms()));
  }
  Operation* made =
      execution_.Create(op.name, operands, std::move(attributes), llvm::ArrayRef(types));
  if (!made) return false;
  execution_.Run(made);
  ops_.push_back(made);
  for (const auto [i, id] : llvm::enumerate(op.results)) values_[id] = made->result(i);
  return !execution_.obstacle();
}

}  // namespace graft::internal::prove
