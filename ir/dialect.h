// A namespace of operations, types and attributes.

#ifndef GRAFT_IR_DIALECT_H_
#define GRAFT_IR_DIALECT_H_

#include <deque>
#include <string_view>

#include "ir/op_definition.h"

namespace graft {

// Filled by the functions given to Context::RegisterDialect.
class Dialect {
 public:
  Dialect(Context& context, std::string_view name) : context_(context), name_(name) {}

  Context& context() const { return context_; }
  std::string_view name() const { return name_; }

  void AddOp(OpDefinition definition) { ops_.push_back(std::move(definition)); }
  const std::deque<OpDefinition>& ops() const { return ops_; }

 private:
  Context& context_;
  std::string_view name_;
  std::deque<OpDefinition> ops_;
};

}  // namespace graft

#endif  // GRAFT_IR_DIALECT_H_
