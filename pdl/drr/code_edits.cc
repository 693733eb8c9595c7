// The part of CodeReader that reads C++ which creates or changes an op.

#include "ir/analysis/op_completion.h"
#include "ir/edit/transaction.h"
#include "ir/ods/records.h"
#include "pdl/drr/code_reader.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;

void SetAll(Rewriter& rewriter, Operation* op, DictionaryAttr all) {
  rewriter.transaction().SetAttributes(op, op->properties(), all.empty() ? DictionaryAttr() : all);
}

void SetOne(Rewriter& rewriter, Operation* op, StringAttr name, Attribute value) {
  SetAll(rewriter, op, op->discardable_attributes().With(name, value));
}

void RemoveOne(Rewriter& rewriter, Operation* op, StringAttr name) {
  SetOne(rewriter, op, name, {});
}

template <auto kEdit>
void Add(Natives& natives, std::string_view name) {
  natives.AddRewrite(name, kEdit, CodeOptions());
}

struct Method {
  StringRef name;
  std::string_view native;
  size_t num_arguments;
  // Registers the native, unless it is built in.
  void (*add)(Natives&, std::string_view) = nullptr;
};

// Those of mlir::Operation. All their arguments are attributes or names.
constexpr Method kMethods[] = {
    {"setAttr", "op.set_attr", 2},
    {"removeAttr", "op.remove_attr", 1},
    {"setDiscardableAttr", "c++ setDiscardableAttr", 2, Add<SetOne>},
    {"removeDiscardableAttr", "c++ removeDiscardableAttr", 1, Add<RemoveOne>},
    {"setDiscardableAttrs", "c++ setDiscardableAttrs", 1, Add<SetAll>},
};

bool Is(std::optional<EntityKind> kind, EntityKind element) {
  return kind && ElementOf(*kind) == element;
}

// Whether C++ could make a `parameter` of an `argument`, as far as their kinds tell.
bool MayTake(const CppType& parameter, const CppType& argument) {
  const std::optional<EntityKind> wanted = KindOfHandle(parameter), given = KindOfHandle(argument);
  if (!parameter || !argument) return true;
  if (!wanted || !given) return wanted == given || given == EntityKind::kAttribute;
  // A TypeRange can be made of values.
  return ElementOf(*wanted) == ElementOf(*given) ||
         (wanted == EntityKind::kTypeRange && given == EntityKind::kValueRange);
}

}  // namespace

const Record* CodeReader::CreatedClass(const CallText& call) const {
  StringRef name = call.function;
  if (call.object == "$_builder" && name == "create" && !call.arguments.empty()) {
    name = call.template_arguments;
  } else if (!call.object.empty() || !name.consume_back("::create") || call.arguments.size() < 2 ||
             call.arguments[0] != "$_builder") {
    return nullptr;
  }
  return out_.in_rewrite() ? file_.converter.scope().FindOp(name) : nullptr;
}

bool CodeReader::HasRivalBuilder(const Record* op, llvm::ArrayRef<StringRef> arguments) {
  return llvm::any_of(Defs(op, "builders"), [&](const Record* builder) {
    const auto parameters = DagArguments(Field(builder, "dagParams"));
    if (parameters.size() < arguments.size()) return false;
    for (const auto [i, parameter] : llvm::enumerate(parameters)) {
      const Record* declared = RecordIn(parameter.value.get());
      const StringRef type = declared ? Text(declared, "type") : parameter.value.get()->text.get();
      const bool fits = i < arguments.size() ? MayTake(ParseCppType(type, file_.converter.scope()),
                                                       Type(arguments[i]).expression.type())
                                             : !Text(declared, "defaultValue").empty();
      if (!fits) return false;
    }
    return true;
  });
}

// The builders that ODS generates take the result types, unless they infer them, and then the
// operands and attributes in their declared order, of which optional ones at the end may be left
// out.
std::optional<CodeReader::Step> CodeReader::Creation(const Record* op,
                                                     llvm::ArrayRef<StringRef> arguments) {
  const OpDefinition& definition = file_.OpOf(op);
  std::optional<Step> location;
  if (StringRef place = arguments.consume_front(); place != "$_loc") {
    if (place.consume_back(".getLoc()")) location = Evaluation(place, {});
    if (!location || location->kind != EntityKind::kValue) return std::nullopt;
  }
  if (Number(op, "skipDefaultBuilders") || !definition.regions.empty() ||
      !definition.successors.empty() || HasRivalBuilder(op, arguments)) {
    return std::nullopt;
  }

  const std::vector<Member> members = file_.MembersOf(op);
  Steps types;
  while (types.size() < definition.results.size() && !arguments.empty()) {
    std::optional<Step> type = Evaluation(arguments.front(), {});
    // Only its place tells what a helper gives.
    if (!type && arguments.size() > members.size())
      type = Result(arguments.front(), {EntityKind::kType});
    if (!type || !Is(type->kind, EntityKind::kType)) break;
    types.push_back(*type);
    arguments.consume_front();
    if (type->kind == EntityKind::kTypeRange && types.size() == 1) break;
  }
  const OpDefinition* loaded = OperationName::Get(out_.context(), definition.name).definition();
  const bool infers = loaded && CanInferResultTypes(*loaded);
  if (types.empty() && !definition.results.empty() && !infers) return std::nullopt;

  Steps operands, attributes;
  llvm::SmallVector<Attribute, 2> names;
  for (const Member& member : members) {
    if (arguments.empty()) {
      if (!member.is_attribute() || !member.attribute->optional) return std::nullopt;
      continue;
    }
    const StringRef code = arguments.consume_front();
    const std::optional<Step> step =
        member.is_attribute() ? AttributeArgument(code, member) : Result(code, {member.kind()});
    if (!step || !Is(step->kind, ElementOf(member.kind())) ||
        (IsRange(*step->kind) && !member.is_variable())) {
      return std::nullopt;
    }
    (member.is_attribute() ? attributes : operands).push_back(*step);
    if (member.is_attribute()) names.push_back(StringAttr::Get(out_.context(), member.name()));
  }
  if (!arguments.empty()) return std::nullopt;

  const bool is_value =
      definition.results.size() == 1 && definition.results[0].arity == Arity::kSingle;
  const auto emit = [=, this, name = definition.name] {
    PdlBuilder::OpParts parts = {.name = name, .attribute_names = names};
    parts.types = EmitAll(types);
    parts.operands = EmitAll(operands);
    parts.attributes = EmitAll(attributes);
    const Value created = out_.Op(parts);
    if (location) {
      out_.Call("op.set_location", {created, out_.Compute("value.location", {location->emit()},
                                                          EntityKind::kAttribute)});
    }
    return is_value ? out_.Result(created, 0) : created;
  };
  return Step{emit, is_value ? EntityKind::kValue : EntityKind::kOperation};
}

// A builder takes an attribute, or the plain value that it holds.
std::optional<CodeReader::Step> CodeReader::AttributeArgument(StringRef code,
                                                              const Member& member) {
  const CppType type = Type(code).expression.type();
  if (!type || type.kind == CppType::Kind::kAttribute || type.kind == CppType::Kind::kNullptr ||
      IsA(member.constraint, "Property")) {
    return Result(code, {EntityKind::kAttribute, &member});
  }
  if (Type(code).expression.is_constant()) {
    if (const Attribute built = file_.converter.BuildAttribute(*member.constraint, code)) {
      return Step{[this, built] { return out_.Constant(built); }, EntityKind::kAttribute};
    }
  }
  return Evaluation(ReplaceAll(Text(member.constraint, "constBuilderCall"), "$0", code), {});
}

std::optional<CodeReader::Step> CodeReader::Change(const CallText& call) {
  const Method* method = llvm::find_if(kMethods, [&](const Method& each) {
    return each.name == call.function && each.num_arguments == call.arguments.size();
  });
  const std::optional<Step> op = Evaluation(call.object, {});
  if (method == std::end(kMethods) || !op || op->kind != EntityKind::kOperation)
    return std::nullopt;
  Steps arguments = {*op};
  for (const StringRef code : call.arguments) {
    const std::optional<Step> step = Result(code, {EntityKind::kAttribute, nullptr, true});
    if (!step || step->kind != EntityKind::kAttribute) return std::nullopt;
    arguments.push_back(*step);
  }
  return Step{[this, method, arguments] {
    if (method->add) method->add(file_.environment.natives, method->native);
    out_.Call(method->native, EmitAll(arguments));
    return Value();
  }};
}

}  // namespace graft::internal::drr
