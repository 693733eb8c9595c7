// The C++ in a rule. Each piece becomes the first that fits of: a native registered under its name,
// a constant, what a CodeReader makes of it, and a call of a native yet to come.

#include <set>

#include "ir/definition/enum_definition.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/dialect/handles.h"
#include "pdl/drr/translator.h"

namespace graft::internal::drr {
namespace {

using llvm::StringRef;

// The C++ that makes an Attr or Property from a constant.
std::string BuilderCall(const Record* constraint, StringRef value) {
  const StringRef call = Text(constraint, "constBuilderCall");
  return call.empty() ? value.str() : ReplaceAll(call, "$0", value);
}

}  // namespace

std::string Translator::Code::NativeName() const {
  return record && !record->is_anonymous ? record->name.get().str() : OnOneLine(text);
}

Translator::Code Translator::PredicateOf(const Record* constraint) {
  return {constraint, Unwrapped(PredicateCode(Def(constraint, "predicate"))).str()};
}

std::optional<std::variant<Attribute, Translator::Code>> Translator::ConstantOf(
    Node leaf, const Member* declared) {
  if (leaf.is_dag()) return std::nullopt;
  const Record* record = leaf.record();
  const AttributeDefinition unknown;
  const AttributeDefinition& target =
      declared && declared->attribute ? *declared->attribute : unknown;
  if (leaf.IsA("EnumCase")) {
    const int64_t value = Number(record, "value");
    if (target.enumeration && target.enumeration->Contains(value)) {
      return EnumAttribute(out_.context(), target, value);
    }
    const int64_t width = std::clamp<int64_t>(Number(record, "width", 32), 1, 64);
    return IntegerAttr::Get(IntegerType::Get(out_.context(), width), value);
  }
  const StringRef value = Text(record, "value");
  if (leaf.IsA("ConstantProp")) {
    if (const Attribute built = file_.converter.BuildAttribute(*record, value)) return built;
    return Code{record, value.str()};
  }
  const Record* attribute = Def(record, "attr");
  if (!leaf.IsA("ConstantAttr") || !attribute) return std::nullopt;
  if (const Attribute built = file_.converter.BuildAttribute(*attribute, value)) return built;
  Code code = {record, BuilderCall(attribute, value)};
  // A unit attribute that is false is an absent one.
  const Datum built = Expression(code.text, file_.converter.scope()).Evaluate(out_.context());
  if (built.Get<Attribute>() && !built.attribute()) return Attribute();
  return code;
}

Value Translator::DefaultOf(const Member& declared, Value op, bool is_needed) {
  const StringRef value = Text(declared.constraint, "defaultValue");
  Attribute known = declared.attribute->default_value;
  if (!known && !value.empty()) {
    // A built-in dialect may know what the file leaves to C++.
    const StringAttr name = op.defining_op()->GetAttribute("opName").As<StringAttr>();
    const OpDefinition* definition = OperationName::Get(out_.context(), name.value()).definition();
    const AttributeDefinition* own =
        definition ? definition->FindAttribute(declared.name()) : nullptr;
    if (own) known = own->default_value;
  }
  if (known || value.empty() || !is_needed) {
    return out_.Constant(known ? known : AbsentAttribute(out_.context()));
  }
  const std::string native = OnOneLine(BuilderCall(declared.constraint, value));
  file_.environment.notes.try_emplace(
      native, Diagnostic{Severity::kNote, out_.location(),
                         StrCat("it stands for the default of '", declared.name(),
                                "', and is given the op")});
  return out_.Compute(native, {op}, EntityKind::kAttribute);
}

void Translator::NoteCppType(Value handle, const Record* constraint) {
  if (IsA(constraint, "Attr") || IsA(constraint, "Property")) {
    cpp_types_.try_emplace(handle, file_.converter.CppTypeOf(*constraint));
  }
}

bool Translator::IsRegistered(const std::string& native) const {
  return file_.environment.natives.Find(native, !out_.in_rewrite()) != nullptr;
}

std::string Translator::Link(const Code& code, const CodeReader* reader) {
  std::string name = code.NativeName();
  std::vector<std::string> remarks;
  if (code.record && !code.record->is_anonymous) {
    remarks.push_back(StrCat("it stands for the C++ '", OnOneLine(code.text), "'"));
    if (reader && !reader->obstacle().empty()) {
      remarks.back() += StrCat(", where graft cannot evaluate '", reader->obstacle(), "'");
    }
  }
  if (const auto helpers = file_.environment.helpers.find(name);
      helpers != file_.environment.helpers.end()) {
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> needed;
    for (const Native& helper : helpers->second) {
      needed.insert(StrCat("'", helper.name, "' ", helper.signature));
    }
    remarks.push_back(StrCat("it is enough to supply ", llvm::join(needed, " and "),
                             " before this file is added"));
  }
  if (!remarks.empty()) {
    const bool is_named = code.record && !code.record->is_anonymous;
    file_.environment.notes.try_emplace(
        name, Diagnostic{Severity::kNote,
                         is_named ? file_.tablegen.Locate(*code.record) : out_.location(),
                         llvm::join(remarks, "; ")});
  }
  return name;
}

std::optional<Value> Translator::Run(
    const Code& code, llvm::ArrayRef<Value> handles,
    llvm::function_ref<std::optional<CodeReader::Step>(CodeReader&)> read) {
  std::vector<CppType> types;
  for (const Value handle : handles) {
    const auto noted = cpp_types_.find(handle);
    types.push_back(noted != cpp_types_.end() ? noted->second : CppTypeOf(KindOf(handle)));
  }
  CodeReader reader(file_, out_, code.has_self(), handles, std::move(types));
  const std::optional<CodeReader::Step> step = read(reader);
  if (step && reader.missing().empty()) {
    const Value result = step->emit();
    if (result && step->type) cpp_types_.try_emplace(result, step->type);
    return result;
  }
  // A native with the record's own name is given the record's arguments.
  if (step && !llvm::is_contained(llvm::map_range(reader.missing(), std::mem_fn(&Native::name)),
                                  code.NativeName())) {
    file_.environment.helpers.try_emplace(code.NativeName(), reader.missing().vec());
  }
  Link(code, &reader);
  return std::nullopt;
}

void Translator::Require(const Code& predicate, Value self, llvm::ArrayRef<Value> arguments) {
  if (predicate.has_self() && !self) {
    Fail(StrCat("'", predicate.NativeName(),
                "' uses $_self, so it needs a symbol: (CONSTRAINT:$x)"));
  }
  if (fault_ || predicate.text == "true") return;
  llvm::SmallVector<Value, 4> handles(arguments);
  if (self && (predicate.has_self() || arguments.empty())) handles.insert(handles.begin(), self);
  if (handles.empty()) handles = {root_};
  if (!handles[0]) return Fail(StrCat("'", predicate.NativeName(), "' is given nothing to test"));
  const auto read = [&](CodeReader& reader) { return reader.Condition(predicate.text); };
  if (IsRegistered(predicate.NativeName()) || !Run(predicate, handles, read)) {
    out_.Call(predicate.NativeName(), handles);
  }
}

Translator::Binding Translator::Invoke(const Code& code, Value self,
                                       llvm::ArrayRef<Value> arguments,
                                       const CodeReader::Place& place, int64_t num_returns,
                                       bool is_statement) {
  if (code.has_self() && !self) {
    Fail(StrCat("'", code.NativeName(), "' uses $_self, so it needs a symbol: CALL:$x"));
  }
  if (num_returns < 0 || num_returns > kMaxReturns) {
    Fail(StrCat("the returns of '", code.NativeName(), "' are outside the limits of 0 and ",
                kMaxReturns));
  }
  if (fault_) return {{Dummy()}};
  llvm::SmallVector<Value, 4> handles(arguments);
  if (code.has_self()) handles.insert(handles.begin(), self);
  llvm::SmallVector<EntityKind, 1> kinds(num_returns, EntityKind::kValue);
  if (num_returns == 1) kinds[0] = place.kind.value_or(GuessKind(code.text));
  const std::string native = code.NativeName();
  const auto read = [&](CodeReader& reader) {
    return is_statement || num_returns == 0 ? reader.Effects(code.text)
                                            : reader.Result(Unwrapped(code.text), place);
  };
  if (const auto known = file_.environment.natives.Find(native, /*in_match=*/false)) {
    // One value and a range of them fit the same places, so the native decides.
    const auto& signature = known->bound.signature;
    if (num_returns == 1 && signature && signature->results.size() == 1 && signature->results[0] &&
        (!place.kind || ElementOf(*place.kind) == ElementOf(*signature->results[0]))) {
      kinds[0] = *signature->results[0];
    }
    if (is_statement && signature && signature->results.empty()) kinds.clear();
  } else if (num_returns > 1) {
    Link(code);
  } else if (const std::optional<Value> result = Run(code, handles, read)) {
    return is_statement || num_returns == 0 ? Binding() : Binding{{*result}};
  }
  if (handles.empty() && kinds.empty()) handles = {root_};
  const ValueRange results = out_.Call(native, handles, kinds);
  return {llvm::SmallVector<Value, 1>(results.begin(), results.end())};
}

}  // namespace graft::internal::drr
