// The result and supplemental patterns, which become the rewrite.

#include "interpreter/natives.h"
#include "ir/analysis/op_completion.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/dialect/handles.h"
#include "pdl/drr/translator.h"

namespace graft::internal::drr {
namespace {

// The arguments of a DAG, apart from the directives that follow them.
struct SplitArguments {
  explicit SplitArguments(Node node) : plain(node.arguments()) {
    for (; !plain.empty(); plain.pop_back()) {
      std::optional<Node>& directive = plain.back().Is("location") ? location : return_type;
      if (directive || !(plain.back().Is("location") || plain.back().Is("returnType"))) break;
      directive = plain.back();
    }
  }

  std::vector<Node> plain;
  std::optional<Node> location;
  std::optional<Node> return_type;
};

}  // namespace

void Translator::NoteUses(Node node) {
  const llvm::SaveAndRestore nesting(depth_);
  if (!node.is_dag() || !Enter()) return;
  const std::vector<Member> members = node.IsA("Op") ? MembersOf(node) : std::vector<Member>();
  for (const auto [i, argument] : llvm::enumerate(node.arguments())) {
    NoteUses(argument);
    if (!argument.is_bare() || argument.symbol().empty()) continue;
    if (i < members.size()) {
      used_as_.try_emplace(argument.symbol(), members[i].kind());
    } else if (node.Is("replaceWithValue") || node.Is("variadic")) {
      used_as_.try_emplace(argument.symbol(), EntityKind::kValue);
    }
  }
}

int64_t Translator::CountValues(Node node) {
  if (SymbolParts(node.symbol()).index) return 1;
  if (node.IsA("Op")) return std::ssize(file_.OpOf(node.record()).results);
  if (!node.IsA("NativeCodeCall")) return 1;
  return std::clamp<int64_t>(Number(node.record(), "numReturns"), 0, kMaxReturns);
}

// The last values that the result patterns give replace the root. Those before are auxiliary.
void Translator::Rewrite() {
  const std::vector<Node> results = ListField("resultPatterns");
  size_t first = results.size();
  int64_t lacking = std::ssize(root_op_->results);
  while (lacking > 0 && first > 0) lacking -= CountValues(results[--first]);
  if (lacking > 0) {
    return Fail(StrCat("'", root_op_->name, "' has ", Count(root_op_->results.size(), "result"),
                       ", but the result patterns give ", root_op_->results.size() - lacking));
  }
  if (lacking < 0) {
    return Fail(StrCat("only some values of result pattern ", first,
                       " would replace the root; pick them with '__N' and 'replaceWithValue'"));
  }
  const std::vector<Node> supplements = ListField("supplementalPatterns");
  for (const Node node : llvm::concat<const Node>(results, supplements)) NoteUses(node);
  out_.BeginRewrite(root_);
  llvm::SmallVector<Value, 2> replacements;
  uint32_t replaced = 0;
  for (const auto [i, node] : llvm::enumerate(results)) {
    const int64_t count = CountValues(node);
    if (i < first || count == 0) {
      Build(node, std::nullopt);
      continue;
    }
    const bool is_range = count == 1 && root_op_->results[replaced].arity != Arity::kSingle;
    replacements.push_back(
        Build(node, is_range ? EntityKind::kValueRange : EntityKind::kValue, nullptr, replaced));
    replaced += count;
  }
  for (const Node node : supplements) Build(node, std::nullopt);
  if (replacements.empty()) return out_.Erase(root_);
  out_.Replace(root_, replacements);
}

// Null for a call that gives nothing, where nothing is wanted.
Value Translator::Build(Node node, std::optional<EntityKind> wanted, const Member* declared,
                        std::optional<uint32_t> replaces) {
  const llvm::SaveAndRestore nesting(depth_);
  if (!Enter()) return Dummy();
  Value handle;
  if (!node.is_dag()) {
    handle = BuildLeaf(node, wanted, declared);
  } else if (node.IsA("Op")) {
    handle = BuildOp(node, replaces);
  } else if (node.IsA("NativeCodeCall")) {
    handle = BuildCall(node, wanted, declared);
  } else if (node.Is("replaceWithValue") && node.arguments().size() == 1) {
    handle = Build(node.arguments()[0], wanted);
  } else if (node.Is("variadic")) {
    llvm::SmallVector<Value, 4> values;
    for (const Node element : node.arguments())
      values.push_back(Build(element, EntityKind::kValue));
    handle = out_.Range(EntityKind::kValueRange, values);
  } else {
    Fail(
        "a DAG in a result pattern must be an op, a NativeCodeCall, 'variadic', or "
        "'replaceWithValue' of one value; 'location' and 'returnType' go last in an op");
  }
  if (wanted == EntityKind::kType && handle) handle = TypeOf(handle);
  if (wanted && !fault_ && (!handle || ElementOf(KindOf(handle)) != ElementOf(*wanted))) {
    Fail(StrCat(declared ? StrCat("'", declared->name(), "'") : "this place", " takes '",
                NameOf(*wanted), "', but is given ",
                handle ? StrCat("'", NameOf(KindOf(handle)), "'") : "nothing"));
  }
  return fault_ ? Dummy() : handle;
}

Value Translator::BuildLeaf(Node leaf, std::optional<EntityKind> wanted, const Member* declared) {
  if (const auto constant = ConstantOf(leaf, declared)) {
    if (const Code* code = std::get_if<Code>(&*constant)) {
      return Invoke(*code, {}, {}, {EntityKind::kAttribute, declared}).handles[0];
    }
    const Attribute value = std::get<Attribute>(*constant);
    const Value handle = out_.Constant(value ? value : AbsentAttribute(out_.context()));
    NoteCppType(handle, leaf.IsA("ConstantProp") ? leaf.record() : Def(leaf.record(), "attr"));
    return handle;
  }
  if (leaf.IsA("NativeCodeCall")) {
    const Code code = {leaf.record(), Text(leaf.record(), "expression").str()};
    return Invoke(code, leaf.symbol().empty() ? Value() : Use(leaf.symbol()), {},
                  {wanted, declared})
        .handles[0];
  }
  if (const std::optional<llvm::StringRef> text = leaf.string()) {
    if (wanted != EntityKind::kType) Fail("a string can only stand in 'returnType' and 'location'");
    return Invoke({nullptr, text->str()}, {}, {}, {wanted}).handles[0];
  }
  return Use(leaf.symbol());
}

Value Translator::BuildCall(Node node, std::optional<EntityKind> wanted, const Member* declared) {
  if (const auto use = used_as_.find(node.symbol()); !wanted && use != used_as_.end()) {
    wanted = use->second;
  }
  llvm::SmallVector<Value, 4> handles;
  for (const Node argument : SplitArguments(node).plain) {
    const Value handle = Build(argument, std::nullopt);
    if (!handle) Fail("a NativeCodeCall that returns nothing cannot be an argument");
    handles.push_back(handle);
  }
  const bool is_statement = depth_ == 1 && !wanted && node.symbol().empty();
  const Binding results = Invoke({node.record(), Text(node.record(), "expression").str()}, {},
                                 handles, {wanted, declared, /*takes_data=*/!wanted},
                                 Number(node.record(), "numReturns"), is_statement);
  if (results.handles.empty() && node.symbol().empty()) return {};
  Bind(node.symbol(), results);
  return Use(results, SymbolParts(node.symbol()).index);
}

Value Translator::BuildOp(Node node, std::optional<uint32_t> replaces) {
  const OpDefinition& op = file_.OpOf(node.record());
  const std::vector<Member> members = MembersOf(node);
  const SplitArguments arguments(node);
  if (arguments.plain.size() != members.size()) {
    Fail(StrCat("'", op.name, "' has ", Count(members.size(), "argument"),
                ", operands and attributes together, but the result pattern gives ",
                arguments.plain.size()));
    return {};
  }
  // Nested DAGs come first, so that a leaf can name what any of them binds.
  std::vector<Value> handles(members.size());
  for (const bool of_dags : {true, false}) {
    for (const auto [handle, member, argument] : llvm::zip(handles, members, arguments.plain)) {
      if (argument.is_dag() != of_dags) continue;
      handle = Build(argument, member.kind(), &member);
    }
  }
  PdlBuilder::OpParts parts = {.name = op.name};
  for (const auto [handle, member] : llvm::zip(handles, members)) {
    if (!member.is_attribute()) {
      parts.operands.push_back(handle);
    } else {
      parts.attribute_names.push_back(StringAttr::Get(out_.context(), member.name()));
      parts.attributes.push_back(handle);
    }
  }
  const std::optional<uint32_t> index = SymbolParts(node.symbol()).index;
  if (!arguments.return_type) {
    DeduceTypes(op, members, index ? std::nullopt : replaces, parts);
  } else {
    for (const Node type : arguments.return_type->arguments()) {
      parts.types.push_back(Build(type, EntityKind::kType));
    }
  }
  const Value location = arguments.location ? BuildLocation(*arguments.location) : Value();
  const Binding created = {{out_.Op(parts)}, &op};
  if (location) out_.Call("op.set_location", {created.handles[0], location});
  Bind(node.symbol(), created);
  return Use(created, index);
}

void Translator::DeduceTypes(const OpDefinition& op, llvm::ArrayRef<Member> members,
                             std::optional<uint32_t> replaces, PdlBuilder::OpParts& parts) {
  if (op.results.empty() || fault_) return;
  const OperationName name = OperationName::Get(out_.context(), op.name);
  const bool infers = name.definition() && CanInferResultTypes(*name.definition());
  const auto first_attribute = llvm::find_if(members, std::mem_fn(&Member::is_attribute));
  if (name.HasTrait(Trait::kSameOperandsAndResultType) && !parts.operands.empty()) {
    if (infers) return;
    Value first = out_.Range(EntityKind::kValueRange, parts.operands);
    first = out_.Compute("range.get", {first, out_.Integer(0)}, EntityKind::kValue);
    parts.types.assign(op.results.size(), TypeOf(first));
  } else if (name.HasTrait(Trait::kFirstAttrDerivedResultType) && !parts.attributes.empty()) {
    const bool holds_type = Text(first_attribute->constraint, "storageType").ends_with("TypeAttr");
    parts.types.assign(op.results.size(), out_.Compute(holds_type ? "attr.as_type" : "attr.type",
                                                       {parts.attributes[0]}, EntityKind::kType));
  } else if (replaces) {
    if (op.results.size() == root_op_->results.size()) {
      parts.types = root_types_;
      return;
    }
    for (uint32_t i = *replaces; i < *replaces + op.results.size(); ++i) {
      const bool is_matched = root_types_.size() == root_op_->results.size();
      parts.types.push_back(is_matched ? root_types_[i] : TypeOf(ResultGroup(root_, *root_op_, i)));
    }
  } else if (!infers) {
    // Upstream would call a builder or an inference that is written in C++.
    const std::string native = op.name + ".result_types";
    file_.environment.notes.try_emplace(
        native, Diagnostic{Severity::kNote, out_.location(),
                           StrCat("only C++ knows the result types of the new '", op.name,
                                  "'; a 'returnType' directive would also give them")});
    llvm::SmallVector<Value, 8> inputs(parts.operands.begin(), parts.operands.end());
    llvm::append_range(inputs, parts.attributes);
    parts.types = {out_.Compute(native, inputs, EntityKind::kTypeRange)};
  }
}

Value Translator::BuildLocation(Node directive) {
  Context& context = out_.context();
  llvm::SmallVector<Attribute, 1> labels;
  llvm::SmallVector<Value, 4> locations;
  for (const Node part : directive.arguments()) {
    if (const std::optional<llvm::StringRef> text = part.string()) {
      labels.push_back(StringAttr::Get(context, *text));
      continue;
    }
    const Binding* binding = Find(part.symbol());
    if (!binding) return {};
    const Value handle = binding->op ? binding->handles[0] : Use(part.symbol());
    if (!binding->op && KindOf(handle) != EntityKind::kValue) {
      Fail(StrCat("'$", part.symbol(),
                  "' has no location, since it is neither an op nor one value"));
    }
    locations.push_back(out_.Compute(binding->op ? "op.location" : "value.location", {handle},
                                     EntityKind::kAttribute));
  }
  if (labels.size() > 1 || (labels.empty() && locations.empty())) {
    Fail("'location' takes symbols and at most one string");
    return {};
  }
  if (locations.empty()) {
    return out_.Constant(NameLoc::Get(labels[0].As<StringAttr>(), UnknownLoc::Get(context)));
  }
  if (labels.empty() && locations.size() == 1) return locations[0];
  Value parts = out_.Constant(ArrayAttr::Get(context, labels));
  for (const Value location : locations) {
    parts = out_.Compute("array.append", {parts, location}, EntityKind::kAttribute);
  }
  return out_.Compute("loc.fuse", {parts}, EntityKind::kAttribute);
}

}  // namespace graft::internal::drr
