// An operation described by data.

#ifndef GRAFT_IR_OP_DEFINITION_H_
#define GRAFT_IR_OP_DEFINITION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "ir/operation.h"

namespace graft {

// How many values, regions or successors a declared group stands for.
enum class Arity : uint8_t { kSingle, kOptional, kVariadic };

// A group of operands or results.
struct ValueDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
};

struct AttributeDefinition {
  std::string name;
  // Whether the op is valid without it; true also where it has a default.
  bool optional = false;
};

struct RegionDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
};

struct SuccessorDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
};

struct OpDefinition {
  // With its dialect: "arith.addi".
  std::string name;
  std::vector<ValueDefinition> operands;
  std::vector<ValueDefinition> results;
  std::vector<AttributeDefinition> attributes;
  std::vector<RegionDefinition> regions;
  std::vector<SuccessorDefinition> successors;
  Trait traits = Trait::kNone;
};

}  // namespace graft

#endif  // GRAFT_IR_OP_DEFINITION_H_
