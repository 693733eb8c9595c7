#include "pdl/drr/translator.h"

#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/dialect/handles.h"
#include "pdl/rule/marks.h"

namespace graft::internal::drr {
namespace {

constexpr int64_t kMaxBenefit = 32767;

}  // namespace

Fault Translator::Translate() {
  out_.set_location(file_.tablegen.Locate(record_));
  const Node source = Field("sourcePattern");
  if (!source.is_dag() || !source.IsA("Op")) Fail("the root of the source pattern must be an op");
  out_.Mark(out_.BeginPattern(record_.is_anonymous ? "" : record_.name.get(), Benefit()),
            kInOrderMark);
  if (fault_) return std::move(fault_);
  root_op_ = &file_.OpOf(source.record());
  root_ = MatchOp(source);
  for (const Node constraint : ListField("constraints")) ApplyConstraint(constraint);
  if (!fault_) Rewrite();
  return std::move(fault_);
}

void Translator::Fail(const std::string& problem) {
  if (fault_) return;
  const StringAttr name =
      record_.is_anonymous ? StringAttr() : StringAttr::Get(out_.context(), record_.name.get());
  fault_ = Diagnostic::Error(out_.location(), StrCat(Describe(name), ": ", problem));
  for (const FilePlace place : record_.places.get().drop_front()) {
    fault_->AddNote(file_.tablegen.Locate(place), "it is instantiated here");
  }
}

bool Translator::Enter() {
  if (++depth_ > kMaxDepth) Fail(StrCat("its DAGs nest past the limit of ", kMaxDepth));
  if (++file_.num_nodes > kMaxNodes) {
    Fail(StrCat("the rules of this file pass the limit of ", kMaxNodes, " nodes"));
  }
  return !fault_;
}

Node Translator::Field(llvm::StringRef name) const { return Node(internal::Field(&record_, name)); }

std::vector<Node> Translator::ListField(llvm::StringRef name) const {
  return Field(name).arguments();
}

int64_t Translator::CountOps(Node node) {
  const llvm::SaveAndRestore nesting(depth_);
  if (!node.is_dag() || !Enter()) return 0;
  int64_t count = node.IsA("Op");
  for (const Node argument : node.arguments()) count += CountOps(argument);
  return count;
}

int64_t Translator::CountMentions(Node node, llvm::StringRef symbol) {
  const llvm::SaveAndRestore nesting(depth_);
  if (!Enter()) return 0;
  int64_t count = node.symbol() == symbol;
  for (const Node argument : node.arguments()) count += CountMentions(argument, symbol);
  return count;
}

bool Translator::IsRead(llvm::StringRef symbol) {
  const llvm::SaveAndRestore<uint32_t> from_the_top(depth_, 0);
  int64_t count = 0;
  for (const char* field :
       {"sourcePattern", "resultPatterns", "constraints", "supplementalPatterns"}) {
    count += CountMentions(Field(field), symbol);
  }
  return count > 1;
}

uint16_t Translator::Benefit() {
  const std::vector<Node> added = Field("benefitDelta").arguments();
  const std::optional<int64_t> delta = added.size() == 1 ? added[0].integer() : std::nullopt;
  if (!delta) Fail("'addBenefit' takes one integer");
  const int64_t num_ops = CountOps(Field("sourcePattern"));
  if (fault_) return 0;
  if (*delta < -num_ops || *delta > kMaxBenefit - num_ops) {
    Fail(StrCat("its benefit, ", num_ops, " for its ops plus ", *delta,
                ", is outside the limits of 0 and ", kMaxBenefit));
    return 0;
  }
  return num_ops + *delta;
}

void Translator::Bind(llvm::StringRef symbol, Binding binding) {
  if (symbol.empty() || fault_) return;
  const llvm::StringRef name = binding.op || out_.in_rewrite() ? SymbolParts(symbol).name : symbol;
  const auto [entry, is_new] = symbols_.try_emplace(name, binding);
  if (is_new || entry->second.handles == binding.handles) return;
  if (out_.in_rewrite()) return Fail(StrCat("'$", name, "' is already bound"));
  const bool are_ops = binding.op && entry->second.op;
  const Value first = are_ops ? entry->second.handles[0] : Use(entry->second, std::nullopt);
  const Value second = are_ops ? binding.handles[0] : Use(binding, std::nullopt);
  if (KindOf(first) != KindOf(second)) {
    return Fail(StrCat("'$", name, "' is bound both to '", NameOf(KindOf(first)), "' and to '",
                       NameOf(KindOf(second)), "'"));
  }
  out_.Call("any.is", {first, second});
}

const Translator::Binding* Translator::Find(llvm::StringRef symbol) {
  for (const llvm::StringRef name : {symbol, SymbolParts(symbol).name}) {
    if (const auto found = symbols_.find(name); found != symbols_.end()) return &found->second;
  }
  if (symbol.empty()) Fail("expected a symbol that is bound; '$_' is only for the source pattern");
  if (!fault_) Fail(StrCat("'$", symbol, "' is not bound", DidYouMean(symbol, symbols_.keys())));
  return nullptr;
}

Value Translator::Use(llvm::StringRef symbol) {
  const Binding* binding = Find(symbol);
  if (!binding) return Dummy();
  const auto index = symbols_.contains(symbol) ? std::nullopt : SymbolParts(symbol).index;
  return Use(*binding, index);
}

Value Translator::Use(const Binding& binding, std::optional<uint32_t> index) {
  const size_t size = binding.op ? binding.op->results.size() : binding.handles.size();
  if (index.value_or(0) >= size && (index || !binding.op)) {
    Fail(StrCat("takes result ", index.value_or(0), " of ",
                binding.op ? StrCat("'", binding.op->name, "'") : "a symbol or call",
                ", which has ", Count(size, "result")));
  }
  if (fault_) return Dummy();
  if (binding.op) {
    const Value op = binding.handles[0];
    if (size == 0) return op;
    return index || size == 1 ? ResultGroup(op, *binding.op, index.value_or(0))
                              : out_.AllResults(op);
  }
  if (index || size == 1) return binding.handles[index.value_or(0)];
  return out_.Range(EntityKind::kValueRange, binding.handles);
}

Value Translator::ResultGroup(Value handle, const OpDefinition& op, uint32_t index) {
  const auto is_single = [](const ValueDefinition& group) { return group.arity == Arity::kSingle; };
  if (llvm::all_of(llvm::ArrayRef(op.results).take_front(index + 1), is_single)) {
    return out_.Result(handle, index);
  }
  if (op.results.size() == 1) return out_.AllResults(handle);
  const Value group =
      out_.Compute("op.result_group", {handle, out_.Integer(index)}, EntityKind::kValueRange);
  if (!is_single(op.results[index])) return group;
  return out_.Compute("range.get", {group, out_.Integer(0)}, EntityKind::kValue);
}

std::vector<Member> Translator::MembersOf(Node node) {
  std::vector<Member> members = file_.MembersOf(node.record());
  if (Arguments(node.record(), "arguments").size() != members.size()) {
    Fail(
        StrCat("each attribute of '", file_.OpOf(node.record()).name, "' needs a name of its own"));
  }
  return members;
}

Value Translator::TypeOf(Value handle) {
  switch (KindOf(handle)) {
    case EntityKind::kValue:
      return out_.Compute("value.type", {handle}, EntityKind::kType);
    case EntityKind::kValueRange:
      return out_.Compute("range.types", {handle}, EntityKind::kTypeRange);
    case EntityKind::kAttribute:
      return out_.Compute("attr.type", {handle}, EntityKind::kType);
    case EntityKind::kOperation:
      Fail("needs the type of an op that has no result");
      [[fallthrough]];
    default:
      return handle;
  }
}

}  // namespace graft::internal::drr
