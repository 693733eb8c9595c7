// One node of a rule's DAGs.

#ifndef GRAFT_PDL_DRR_NODE_H_
#define GRAFT_PDL_DRR_NODE_H_

#include <optional>
#include <vector>

#include "ir/ods/records.h"

namespace graft::internal::drr {

// Either `(Operator:$symbol arguments...)` or a leaf, `Record:$symbol`. Any part may be missing.
class Node {
 public:
  explicit Node(const llvm::Init* init, llvm::StringRef name = "")
      : init_(init), dag_(llvm::dyn_cast_or_null<llvm::DagInit>(init)), name_(name) {}

  bool is_dag() const { return dag_ != nullptr; }
  // The operator or the leaf. Null if that is no record.
  const llvm::Record* record() const {
    const auto* def = llvm::dyn_cast_or_null<llvm::DefInit>(dag_ ? dag_->getOperator() : init_);
    return def ? def->getDef() : nullptr;
  }
  bool IsA(llvm::StringRef class_name) const { return internal::IsA(record(), class_name); }
  // Whether it is the DAG of a directive such as `either`.
  bool Is(llvm::StringRef directive) const {
    return dag_ && record() && record()->getName() == directive;
  }
  // Whether it is a leaf that is just a symbol.
  bool is_bare() const { return llvm::isa_and_nonnull<llvm::UnsetInit>(init_); }
  std::optional<llvm::StringRef> string() const {
    const auto* text = llvm::dyn_cast_or_null<llvm::StringInit>(init_);
    return text ? std::optional(text->getValue()) : std::nullopt;
  }
  const llvm::Init* init() const { return init_; }

  // Empty for none and for `$_`.
  llvm::StringRef symbol() const {
    const llvm::StringRef name = dag_ && dag_->getName() ? dag_->getNameStr() : name_;
    return name == "_" ? "" : name;
  }

  std::vector<Node> arguments() const {
    std::vector<Node> nodes;
    for (unsigned i = 0; dag_ && i < dag_->getNumArgs(); ++i) {
      nodes.emplace_back(dag_->getArg(i), dag_->getArgNameStr(i));
    }
    return nodes;
  }

 private:
  const llvm::Init* init_;
  const llvm::DagInit* dag_;
  llvm::StringRef name_;
};

// `name__2` is result 2 of `name`.
struct SymbolParts {
  explicit SymbolParts(llvm::StringRef symbol) : name(symbol) {
    const auto [head, tail] = symbol.rsplit("__");
    if (uint32_t number = 0; !tail.getAsInteger(10, number)) {
      name = head;
      index = number;
    }
  }

  llvm::StringRef name;
  std::optional<uint32_t> index;
};

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_NODE_H_
