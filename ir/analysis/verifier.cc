#include "ir/verifier.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir/analysis/dominance.h"
#include "ir/analysis/fetch_body.h"
#include "ir/analysis/op_verifier.h"
#include "ir/analysis/signature_map.h"
#include "ir/analysis/source_names.h"
#include "ir/definition/spelling.h"
#include "ir/op_definition.h"
#include "ir/status.h"
#include "ir/support/limits.h"
#include "ir/support/parallel.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"

namespace graft {
namespace internal {
namespace {

// How many pieces each worker gets of a module, so that ops of uneven size even out.
constexpr size_t kPiecesPerWorker = 64;

// Checks ops in the order of the text: an op, its regions, then what it demands of their contents.
// Each check returns whether it passed. The first to fail leaves its error in `fault_`.
class Verifier {
 public:
  explicit Verifier(uint32_t jobs) : jobs_(jobs) {}

  bool CheckOp(const Operation* op, uint32_t depth) {
    for (const Use& use : op->operand_uses()) {
      const Value value = use.value();
      const Operation* source = value ? value.defining_op() : nullptr;
      const bool is_plainly_visible = source
                                          ? source->block() == op->block() && source->IsBefore(op)
                                          : value && value.block() == op->block();
      if (!is_plainly_visible && !CheckUse(use)) return false;
    }
    if (Fault fault = VerifyOperation(op, &valid_signatures_)) [[unlikely]] {
      if (const auto* definition = op->name().definition()) {
        NoteOtherVersion(*definition->dialect, *fault);
      }
      return Fail(*std::move(fault));
    }
    if (op->HasTrait(Trait::kSymbolUser) && !Check(VerifySymbolUses(op, symbols_))) return false;
    return op->regions().empty() || CheckRegions(op, depth);
  }

  Fault TakeFault() { return std::exchange(fault_, std::nullopt); }

 private:
  // An op around the one being checked, and how many isolated ops are around that.
  struct Enclosing {
    const Operation* op;
    uint32_t isolation;
  };

  [[gnu::cold]] bool Fail(Diagnostic error) {
    fault_ = std::move(error);
    return false;
  }
  bool Check(Fault fault) { return !fault || Fail(*std::move(fault)); }

  [[gnu::noinline]] bool CheckUse(const Use& use) {
    const Operation* user = use.owner();
    const Value value = use.value();
    const auto fail = [&](std::string_view problem) {
      const std::string name = value ? NameInSource(value) : "";
      Diagnostic error = OpError(*user, StrCat("operand #", use.operand_index(),
                                               name.empty() ? " " : " (" + name + ") ", problem));
      if (value) error.AddNote(value.location(), "it is defined here");
      return Fail(std::move(error));
    };
    if (!value || !value.block()) return fail("is not defined in any block");
    const Region* home = value.block()->parent_region();
    const auto around = enclosing_.find(home);
    if (around != enclosing_.end() && around->second.isolation == isolation_ &&
        dominance_.Dominates(value, around->second.op)) {
      return true;
    }
    for (const Operation* inner = user; inner->parent_region() != home;) {
      inner = inner->parent_op();
      if (!inner) return fail("is defined in a region that does not hold this use");
      if (inner->HasTrait(Trait::kIsolatedFromAbove)) {
        return fail(StrCat("is defined outside '", inner->name(), "', which is isolated"));
      }
    }
    return dominance_.Dominates(value, user) ||
           (user->parent_region() && !dominance_.IsReachable(user->block())) ||
           fail("is used where its definition does not dominate it");
  }

  [[gnu::noinline]] bool CheckRegions(const Operation* op, uint32_t depth) {
    // The module that the parser adds around a file does not count.
    if (depth > kMaxNesting + 1) {
      return Fail(OpError(*op, StrCat("is nested deeper than the limit of ", kMaxNesting)));
    }
    if (op->HasTrait(Trait::kSymbolTable) && !CheckUniqueSymbols(op)) return false;
    const bool is_isolated = op->HasTrait(Trait::kIsolatedFromAbove);
    if (is_isolated) FetchBody(*op);
    enclosing_[op->parent_region()] = {op, isolation_};
    isolation_ += is_isolated;
    bool is_valid = true;
    for (const Region& region : op->regions()) {
      for (const Block* block : region.blocks()) {
        is_valid = is_valid && CheckBlock(block, depth + 1);
      }
      if (!region.HasOneBlock()) dominance_.Forget(&region);
    }
    isolation_ -= is_isolated;
    enclosing_.erase(op->parent_region());
    const OpDefinition* definition = op->name().definition();
    if (is_valid && definition && definition->verify_regions) {
      is_valid = Check(definition->verify_regions(*op));
    }
    return is_valid;
  }

  bool CheckBlock(const Block* block, uint32_t depth) {
    const Operation* parent = block->parent_op();
    if (jobs_ != 1 && parent->HasTrait(Trait::kSymbolTable) &&
        parent->HasTrait(Trait::kIsolatedFromAbove) && block->front() != block->back()) {
      if (!CheckInParallel(block, depth)) return false;
    } else {
      for (const Operation* op : block->ops()) {
        if (!CheckOp(op, depth)) return NameSymbol(op);
      }
    }
    return Check(VerifyBlockEnd(block));
  }

  // The block is the only one of an isolated op, so no two workers analyse the same region.
  [[gnu::noinline]] bool CheckInParallel(const Block* block, uint32_t depth) {
    const std::vector<const Operation*> ops(block->ops().begin(), block->ops().end());
    const uint32_t num_workers = NumWorkers(jobs_, ops.size());
    const size_t num_pieces = std::min(ops.size(), num_workers * kPiecesPerWorker);
    struct alignas(64) Worker {
      Verifier verifier{1};
      size_t failed_at = SIZE_MAX;
    };
    std::vector<Worker> workers(num_workers);
    ParallelFor(jobs_, num_pieces, [&](uint32_t index, size_t piece) {
      Worker& worker = workers[index];
      const size_t end = ops.size() * (piece + 1) / num_pieces;
      for (size_t i = ops.size() * piece / num_pieces; i < end; ++i) {
        if (worker.verifier.CheckOp(ops[i], depth)) continue;
        worker.failed_at = i;
        return worker.verifier.NameSymbol(ops[i]);
      }
      return true;
    });
    Worker& first = *std::ranges::min_element(workers, {}, &Worker::failed_at);
    has_named_symbol_ = first.verifier.has_named_symbol_;
    return Check(first.verifier.TakeFault());
  }

  // Adds to the error which function, pattern or the like it is in. Returns false.
  [[gnu::cold]] bool NameSymbol(const Operation* op) {
    if (has_named_symbol_ || !op->HasTrait(Trait::kSymbol) || op->HasTrait(Trait::kSymbolTable)) {
      return false;
    }
    if (const StringAttr name = SymbolName(op); name && fault_) {
      fault_->message += StrCat(" (in @", name.value(), ")");
      has_named_symbol_ = true;
    }
    return false;
  }

  [[gnu::noinline]] bool CheckUniqueSymbols(const Operation* table) {
    if (table->region(0).empty()) return true;
    const StringAttr key = StringAttr::Get(table->context(), "sym_name");
    llvm::DenseMap<const Storage*, const Operation*> seen;
    for (const Operation* op : table->region(0).front()->ops()) {
      const auto name = op->GetAttribute(key).As<StringAttr>();
      if (!name) continue;
      const auto [first, is_new] = seen.try_emplace(name.storage(), op);
      if (is_new) continue;
      return Fail(OpError(*op, StrCat("defines the symbol @", name.value(), " a second time"))
                      .AddNote(first->second->location(), "the first definition is here"));
    }
    return true;
  }

  const uint32_t jobs_;
  Dominance dominance_;
  SymbolTables symbols_;
  // By the region that each is in. It spares a use of an outer value the climb to its region.
  llvm::DenseMap<const Region*, Enclosing> enclosing_;
  uint32_t isolation_ = 0;
  SignatureMap valid_signatures_;
  Fault fault_;
  bool has_named_symbol_ = false;
};

}  // namespace

Fault FindFault(Operation* root, uint32_t jobs) {
  Verifier verifier(jobs);
  verifier.CheckOp(root, 0);
  return verifier.TakeFault();
}

}  // namespace internal

absl::Status Verify(Operation* root, uint32_t jobs) {
  const Fault fault = internal::FindFault(root, jobs);
  return fault ? Report(root->context(), *fault) : absl::OkStatus();
}

}  // namespace graft
