#include "rewrite/driver/retyping.h"

#include "interpreter/wording.h"
#include "ir/analysis/op_verifier.h"
#include "ir/edit/transaction.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"
#include "rewrite/natives/rebuild.h"

namespace graft::internal {
namespace {

class Retyper {
 public:
  Retyper(Operation* root, ConversionTarget& target, Rewriter& rewriter,
          const llvm::DenseSet<const Operation*>& own_casts)
      : root_(root), target_(target), rewriter_(rewriter), own_casts_(own_casts) {}

  std::vector<IllegalOp> Run() && {
    const std::vector<Operation*> ops = OpsInRoot();
    // The declarations see the IR as it was.
    kept_.insert(root_);
    for (Operation* op : ops) Classify(op);
    for (Operation* op : ops) {
      const Operation* leader = LeaderOf(op);
      if (leader && !kept_.contains(leader)) kept_.erase(op);
      if (leader && kept_.contains(leader)) kept_.insert(op);
    }
    for (Operation* op : ops) ConvertDefinitions(op);
    for (Operation* op : ops) CastOperands(op);
    if (reasons_.empty()) SettleCasts();
    std::vector<IllegalOp> illegal;
    for (Operation* op : ops) {
      if (const Fault fault = IsErased(op) ? Fault() : VerifyOperation(op)) {
        reasons_.try_emplace(op, "with its types converted, " + fault->message);
      }
      if (reasons_.contains(op)) illegal.push_back({op, reasons_[op]});
    }
    return illegal;
  }

 private:
  std::vector<Operation*> OpsInRoot() const {
    std::vector<Operation*> ops;
    WalkPreOrder(root_, [&](Operation* op) {
      if (op != root_) ops.push_back(op);
    });
    return ops;
  }

  bool IsBridge(const Operation* op) const { return IsCast(op) && !own_casts_.contains(op); }

  void Classify(Operation* op) {
    const std::optional<bool> is_legal = IsBridge(op) ? true : target_.IsLegal(op);
    if (is_legal == true && op->successors().empty()) {
      kept_.insert(op);
    }
    if (is_legal == false) reasons_.try_emplace(op, "it is declared 'Illegal'");
  }

  // What leaves a region has the types of the op around it, and a call those of its callee.
  const Operation* LeaderOf(const Operation* op) {
    if (op->HasTrait(Trait::kTerminator) && op->successors().empty()) return op->parent_op();
    const auto callee = op->GetAttribute("callee").As<SymbolRefAttr>();
    return callee ? symbols_.Lookup(op, callee) : nullptr;
  }

  void Convert(Operation* op, ValueRange values) {
    for (const Value value : values) {
      const Type type = target_.Convert(value.type());
      if (!type) {
        reasons_.try_emplace(
            op, StrCat("'", value.type(), "' cannot hold the converted types of its parts"));
      } else if (type != value.type()) {
        old_types_[value.storage()] = value.type();
        rewriter_.SetType(value, type);
      }
    }
  }

  void ConvertDefinitions(Operation* op) {
    const bool is_kept = kept_.contains(op);
    for (const Region& region : op->regions()) {
      for (const Block* block : region.blocks()) {
        if (!is_kept || !block->is_entry()) Convert(op, block->arguments());
      }
    }
    if (is_kept) return;
    for (const NamedAttribute& entry : AttributesOf(*op)) {
      const Attribute converted = target_.Convert(op, entry);
      if (!converted) {
        reasons_.try_emplace(op, StrCat("graft cannot convert its '", entry.name.value(), "', ",
                                        BriefText(entry.value)));
      } else if (converted != entry.value) {
        rewriter_.SetAttribute(op, entry.name.value(), converted);
      }
    }
    Convert(op, op->results());
  }

  void CastOperands(Operation* op) {
    if (IsBridge(op)) return;
    for (const auto [i, operand] : llvm::enumerate(op->operands())) {
      const Type old = old_types_.lookup(operand.storage());
      const Type wanted = kept_.contains(op) ? old : old ? Type() : target_.Convert(operand.type());
      if (!wanted || wanted == operand.type()) continue;
      // One cast serves all users.
      Value& cast = casts_[{operand.storage(), wanted.storage()}];
      if (!cast) {
        Operation* definer = operand.defining_op();
        rewriter_.set_insertion_point(definer ? InsertionPoint::After(definer)
                                              : InsertionPoint::AtStart(operand.block()));
        rewriter_.set_location(op->location());
        cast = CastTo(rewriter_, operand, wanted);
      }
      rewriter_.SetOperand(op, i, cast);
    }
  }

  void SettleCasts() {
    std::vector<Operation*> casts = OpsInRoot();
    std::erase_if(casts, [&](const Operation* op) { return !IsBridge(op); });
    for (const Operation* cast : casts) {
      const Value result = cast->result(0);
      Value source = cast->operand(0);
      // In a graph region a chain of casts may be a ring.
      for (size_t steps = 0; source.type() != result.type() && steps < casts.size() &&
                             source.defining_op() && IsBridge(source.defining_op());
           ++steps) {
        source = source.defining_op()->operand(0);
      }
      if (source.type() == result.type() && source != result) rewriter_.ReplaceUses(result, source);
    }
    for (Operation* cast : llvm::reverse(casts)) {
      if (!cast->HasUses()) rewriter_.Erase(cast);
    }
    for (Operation* cast : casts) {
      if (IsErased(cast) || rewriter_.transaction().failed()) continue;
      rewriter_.transaction().Begin(cast);
      rewriter_.set_location(cast->location());
      if (const Value value = target_.Materialize(cast)) rewriter_.Replace(cast, {value});
    }
  }

  Operation* root_;
  ConversionTarget& target_;
  Rewriter& rewriter_;
  const llvm::DenseSet<const Operation*>& own_casts_;
  SymbolTables symbols_;
  llvm::DenseSet<const Operation*> kept_;
  llvm::DenseMap<const ValueStorage*, Type> old_types_;
  llvm::DenseMap<std::pair<const ValueStorage*, const Storage*>, Value> casts_;
  llvm::DenseMap<const Operation*, std::string> reasons_;
};

}  // namespace

std::vector<IllegalOp> Retype(Operation* root, ConversionTarget& target, Rewriter& rewriter,
                              const llvm::DenseSet<const Operation*>& own_casts) {
  return Retyper(root, target, rewriter, own_casts).Run();
}

}  // namespace graft::internal
