// Finding, declaring and outlining functions and other symbols.

#include "absl/container/flat_hash_set.h"
#include "ir/edit/transaction.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "llvm/ADT/DenseSet.h"
#include "rewrite/natives/language.h"

namespace graft::internal {
namespace {

// On a function that `outline` made: the name that was asked for.
constexpr std::string_view kOutlinedMark = "graft.outlined";

SymbolTables& TablesOf(LanguageCall& call) {
  return call.rewriter().transaction().checker().symbols().tables();
}

// A string, or a symbol of one part.
StringAttr NameArgument(LanguageCall& call, size_t index) {
  const auto symbol = call.arguments()[index].As<SymbolRefAttr>();
  const auto name = symbol && symbol->is_flat() ? symbol->root() : call.Get<StringAttr>(index);
  if (name && name.value().empty()) call.Fail("a symbol needs a name");
  return name;
}

// The table around the place where ops are created.
Operation* TableHere(LanguageCall& call) {
  const Block* block = call.rewriter().insertion_point().block;
  Operation* table = block ? block->parent_op() : nullptr;
  while (table && !table->HasTrait(Trait::kSymbolTable)) table = table->parent_op();
  if (!table) call.Fail("there is no symbol table around this place");
  return table;
}

NativeOutcome Lookup(LanguageCall& call) {
  const Operation* user = call.Get<Operation*>(0);
  const auto text = call.arguments()[1].As<StringAttr>();
  const auto symbol = text ? SymbolRefAttr::Get(*text) : call.Get<SymbolRefAttr>(1);
  if (!call.ok()) return call.outcome();
  Operation* found = TablesOf(call).Lookup(user, symbol);
  return found ? call.Give(found) : call.Decline("there is no symbol ", symbol);
}

Operation* CreateFunction(Rewriter& rewriter, StringAttr name, FunctionType type) {
  return rewriter.Create(
      "func.func",
      {.attributes = {rewriter.Named("sym_name", name),
                      rewriter.Named("function_type", TypeAttr::Get(type)),
                      rewriter.Named("sym_visibility", StringAttr::Get(name.context(), "private"))},
       .num_regions = 1});
}

FunctionType TypeOf(Context& context, TypeRange inputs, TypeRange results) {
  return FunctionType::Get(context, llvm::to_vector(inputs), llvm::to_vector(results));
}

NativeOutcome Insert(LanguageCall& call, Operation* symbol, Operation* table) {
  return call.rewriter().InsertSymbol(symbol, table) ? call.Give(symbol) : call.Decline("");
}

NativeOutcome Add(LanguageCall& call) {
  Operation* symbol = call.Get<Operation*>(0);
  Operation* table = TableHere(call);
  return call.ok() ? Insert(call, symbol, table) : call.outcome();
}

NativeOutcome DeclareFunction(LanguageCall& call) {
  const StringAttr name = NameArgument(call, 0);
  const auto inputs = call.Get<TypeRange>(1), results = call.Get<TypeRange>(2);
  Operation* table = TableHere(call);
  if (!call.ok()) return call.outcome();
  const FunctionType type = TypeOf(call.context(), inputs, results);
  Operation* known = TablesOf(call).LookupIn(table, name);
  if (!known) return Insert(call, CreateFunction(call.rewriter(), name, type), table);
  const Attribute known_type = known->GetAttribute("function_type");
  if (known->name().storage()->name.value() != "func.func") {
    return call.Fail(SymbolRefAttr::Get(name), " is already a '", known->name(), "'");
  }
  return known_type == TypeAttr::Get(type)
             ? call.Give(known)
             : call.Fail(SymbolRefAttr::Get(name), " already has the type ", known_type, ", not ",
                         type);
}

NativeOutcome DeclareOnce(LanguageCall& call) {
  Operation* symbol = call.Get<Operation*>(0);
  Operation* table = TableHere(call);
  if (!call.ok()) return call.outcome();
  const StringAttr name = SymbolName(symbol);
  Operation* known = name ? TablesOf(call).LookupIn(table, name) : nullptr;
  if (!known || known == symbol) return Insert(call, symbol, table);
  if (known->name() != symbol->name()) {
    return call.Fail(SymbolRefAttr::Get(name), " is already a '", known->name(), "'");
  }
  for (const std::string_view key : {"function_type", "type", "global_type"}) {
    if (known->GetAttribute(key) != symbol->GetAttribute(key)) {
      return call.Fail(SymbolRefAttr::Get(name), " already has another '", key, "'");
    }
  }
  call.rewriter().Erase(symbol);
  return call.Give(known);
}

// The ops that compute `outputs` from `inputs`, each after those that it uses.
class Slice {
 public:
  Slice(LanguageCall& call, ValueRange inputs, ValueRange outputs)
      : call_(call), inputs_(inputs.begin(), inputs.end()) {
    for (size_t i = outputs.size(); i-- > 0;) Need(outputs[i]);
    while (!stack_.empty() && call.ok()) {
      const auto [op, is_ready] = stack_.pop_back_val();
      if (is_ready) {
        ops_.push_back(op);
      } else if (seen_.insert(op).second) {
        Expand(op);
      }
    }
  }

  llvm::ArrayRef<Operation*> ops() const { return ops_; }

 private:
  void Need(Value value) {
    if (inputs_.contains(value)) return;
    if (!value.defining_op()) {
      call_.Fail("the outputs depend on a block argument of type '", value.type(),
                 "', which is not among the inputs");
      return;
    }
    stack_.push_back({value.defining_op(), false});
  }

  void Expand(Operation* op) {
    stack_.push_back({op, true});
    llvm::SmallVector<Value, 4> needed;
    WalkPreOrder(op, [&](Operation* inner) {
      SpendEffort(1);
      if (!inner->HasTrait(Trait::kPure) && !inner->HasTrait(Trait::kRecursiveEffects) &&
          !inner->HasTrait(Trait::kTerminator)) {
        call_.Fail("the outputs depend on '", inner->name(),
                   "', which may have effects; make its result an input");
      }
      for (const Value operand : inner->operands()) {
        const Operation* owner = operand.block()->parent_op();
        if (!op->Contains(owner)) needed.push_back(operand);
      }
    });
    for (const Value value : llvm::reverse(needed)) Need(value);
  }

  LanguageCall& call_;
  absl::flat_hash_set<Value> inputs_;
  llvm::DenseSet<const Operation*> seen_;
  llvm::SmallVector<std::pair<Operation*, bool>, 16> stack_;
  std::vector<Operation*> ops_;
};

NativeOutcome Outline(LanguageCall& call) {
  const StringAttr name = NameArgument(call, 0);
  const auto inputs = call.Get<ValueRange>(1), outputs = call.Get<ValueRange>(2);
  Operation* table = TableHere(call);
  const Slice slice(call, inputs, outputs);
  if (!call.ok()) return call.outcome();
  Rewriter& rewriter = call.rewriter();
  Operation* function =
      CreateFunction(rewriter, name, TypeOf(call.context(), inputs.types(), outputs.types()));
  rewriter.SetAttribute(function, kOutlinedMark, name);
  Block* body = rewriter.CreateBlock(function->region(0), inputs.types());
  ValueMap map;
  for (const auto [input, argument] : llvm::zip(inputs, body->arguments())) map[input] = argument;
  rewriter.set_insertion_point(InsertionPoint::AtEnd(body));
  for (const Operation* op : slice.ops()) {
    rewriter.Clone(*op, &map);
    // An input stays one even if another result of its op is needed.
    for (const auto [input, argument] : llvm::zip(inputs, body->arguments())) map[input] = argument;
  }
  const auto results = llvm::map_to_vector(outputs, [&](Value output) { return map[output]; });
  rewriter.Create("func.return", {.operands = results});
  return Insert(call, function, table);
}

NativeOutcome IsOutlined(LanguageCall& call) {
  const Operation* op = call.Get<Operation*>(0);
  const auto name = call.Get<StringAttr>(1);
  while (op && !op->HasTrait(Trait::kIsolatedFromAbove)) op = op->parent_op();
  return call.HoldsIf(op && op->GetAttribute(kOutlinedMark) == name);
}

}  // namespace

void AddSymbolNatives(Natives& natives) {
  AddLanguageNatives(natives, Access::kReads,
                     {{"symbol.is_outlined", 2, IsOutlined,
                       "The op a is in a function that `outline` made under the name b"}});
  AddLanguageNatives(natives, Access::kReadsFar, {{"symbol.lookup", 2, Lookup, "`lookup(a, b)`"}});
  AddLanguageNatives(natives, Access::kWritesFar,
                     {
                         {"symbol.add", 1, Add, "`add_symbol(a)`"},
                         {"symbol.declare", 1, DeclareOnce, "`declare(a)`"},
                         {"symbol.declare_function", 3, DeclareFunction, "`declare(a, b, c)`"},
                         {"symbol.outline", 3, Outline, "`outline(a, b, c)`"},
                     });
}

}  // namespace graft::internal
