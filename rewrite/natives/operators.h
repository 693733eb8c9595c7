#ifndef GRAFT_REWRITE_NATIVES_OPERATORS_H_
#define GRAFT_REWRITE_NATIVES_OPERATORS_H_

// PDLL's operators, for a native that applies one by name.

#include <functional>
#include <map>
#include <string_view>

#include "interpreter/natives.h"

namespace graft::internal {

struct Operator {
  // With one operand, give it twice. Null if there is no result, or if a test does not hold.
  Attribute operator()(Attribute a, Attribute b) const;

  std::shared_ptr<const Native> if_signed;
  std::shared_ptr<const Native> if_unsigned;
  std::shared_ptr<const Native> if_float;
  size_t num_operands;
  bool is_test;
};

// By the name of the native that PDLL calls for each.
using Operators = std::map<std::string_view, Operator>;

// `natives` must hold the number natives as they are built in.
Operators FindOperators(const Natives& natives);

}  // namespace graft::internal

#endif  // GRAFT_REWRITE_NATIVES_OPERATORS_H_
