// An operation described by data. One engine parses, prints, verifies and infers types from it,
// whether it comes from a built-in table, a .td file or a plugin.

#ifndef GRAFT_IR_OP_DEFINITION_H_
#define GRAFT_IR_OP_DEFINITION_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/constraint.h"
#include "ir/diagnostics.h"
#include "ir/operation.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft {

class Dialect;
class Folding;
class OpParser;
class OpPrinter;
class ParsedOp;
class SymbolTables;
struct EnumDefinition;

// How many values, regions or successors a declared group stands for.
enum class Arity : uint8_t { kSingle, kOptional, kVariadic };

// A class of a dialect's types or attributes. Where a format expects just that class, it leaves
// out the dialect and mnemonic: `#arith.overflow<nsw>` is written `<nsw>`.
struct Mnemonic {
  explicit operator bool() const { return !dialect.empty(); }

  std::string dialect;
  std::string name;
};

// A group of operands or results.
struct ValueDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
  // On each value of the group.
  TypeConstraint constraint;
  // The only type that the constraint allows, if it is known. Syntax need not give it.
  Type fixed_type;
  Mnemonic mnemonic;
  // For a group of groups, the `array<i32>` attribute that holds their lengths.
  std::string lengths_attribute;
};

// How an assembly format writes an attribute.
enum class AttributeSyntax : uint8_t {
  // As anywhere else, less what `value_type` or `mnemonic` implies.
  kPlain,
  // A unit attribute, which an optional group shows by being there.
  kUnit,
  // As kPlain, and known by its first character where it is optional.
  kString,
  kArray,
  kSymbolRef,
  // A string, as `@name`.
  kSymbolName,
  // An integer, as the keyword of its case.
  kEnum,
  // A dense array of `value_type`, as `[1, 2]`.
  kDenseArray,
};

// An inherent attribute. A native property is described as the attribute that stands for it in
// the generic form.
struct AttributeDefinition {
  std::string name;
  // Whether custom syntax may leave it out. An op is valid without it if that is so.
  bool optional = false;
  AttributeConstraint constraint;
  // What an absent one stands for. Custom syntax leaves out this value of an optional one.
  Attribute default_value;
  // Whether an op made without the attribute is given the default.
  bool stores_default = true;
  AttributeSyntax syntax = AttributeSyntax::kPlain;
  // The type that every value has, or for a dense array every element.
  Type value_type;
  Mnemonic mnemonic;
  // Of an integer, or of a dialect's attribute that holds only a case.
  std::shared_ptr<const EnumDefinition> enumeration;
  // If set, the case of a kEnum is written `keyword<case>`.
  std::string keyword;
  // Whether `attr-dict` leaves it out even if the format has no other place for it.
  bool is_native_property = false;
  // How many operand groups are declared before it, which orders a builder's parameters.
  uint32_t operands_before = UINT32_MAX;
};

// The attribute for a value of `declared.enumeration`.
Attribute EnumAttribute(Context& context, const AttributeDefinition& declared, uint64_t value);

struct RegionDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
  uint32_t min_blocks = 0;
  uint32_t max_blocks = UINT32_MAX;
  // If it is known: its entry block has this many arguments for each operand of the op, plus
  // `extra_arguments`. Rules are checked against it; the op's verifier checks the IR.
  std::optional<uint32_t> arguments_per_operand;
  int32_t extra_arguments = 0;
};

struct SuccessorDefinition {
  std::string name;
  Arity arity = Arity::kSingle;
  // The group of operands that become its arguments, if the op does nothing else with them. For
  // several successors it is a group of groups.
  std::string operands;
};

// Ties the types of one group of operands or results to the type of another, or of an attribute.
struct TypeDerivation {
  std::string from;
  std::string to;
  // Appends the types that `to` must have. False if no types fit.
  std::function<bool(Type from, llvm::SmallVectorImpl<Type>& to)> derive;
};

// Gives a value the name that it prints with, without the `%`.
using ValueNamer = llvm::function_ref<void(Value, std::string_view)>;

namespace internal {

struct OperationParts;
struct PreparedOp;

// Holds what the engine works out from a definition on first use. A copy starts empty.
struct PreparedSlot {
  PreparedSlot() = default;
  PreparedSlot(const PreparedSlot& /*other*/) {}
  PreparedSlot& operator=(const PreparedSlot&) = delete;
  ~PreparedSlot() { Clear(); }
  void Clear();

  mutable std::atomic<const PreparedOp*> value = nullptr;
};

}  // namespace internal

struct OpDefinition {
  // Null if there is no inherent attribute of that name.
  const AttributeDefinition* FindAttribute(std::string_view attribute_name) const;

  // With its dialect: "arith.addi".
  std::string name;
  // What its .td file calls it: "AddIOp". Empty if it has none.
  std::string class_name;
  std::vector<ValueDefinition> operands;
  std::vector<ValueDefinition> results;
  // Without `operandSegmentSizes` and `resultSegmentSizes`, which the traits imply.
  std::vector<AttributeDefinition> attributes;
  std::vector<RegionDefinition> regions;
  std::vector<SuccessorDefinition> successors;
  Trait traits = Trait::kNone;

  // The ops that it may be directly in. Empty for any.
  std::vector<std::string> parents;
  // The op that ends each of its blocks. Custom syntax may leave it out if it has no operands.
  std::string implicit_terminator;
  // Sets of operands, results and attributes, by name, whose types are equal. If all are variadic
  // groups, they have equal lists of types.
  std::vector<std::vector<std::string>> same_types;
  std::vector<TypeDerivation> derived_types;
  // Whether inherent attributes are stored as properties, as in all but old dialects.
  bool uses_properties = true;

  // In the language of MLIR's declarative assembly formats. Empty if it has none.
  std::string format;
  // The dialect whose prefix ops in its regions leave out.
  std::string default_dialect;

  // Hooks, each optional. Those that are given an operation are given one that meets all the above.

  // For syntax that no format can express. `print` follows the op's name. With only `parse`, the
  // op prints in generic form.
  std::function<bool(OpParser&, ParsedOp&)> parse;
  std::function<void(const Operation&, OpPrinter&)> print;
  // Whether the custom syntax can express this op. If not, it prints in generic form.
  std::function<bool(const Operation&)> can_print;
  // For a constant, the name may depend only on its attributes and type.
  std::function<void(const Operation&, ValueNamer)> name_results;
  // Called for each region of the op.
  std::function<void(const Operation&, const Region&, ValueNamer)> name_block_arguments;

  // Returns what is wrong with the op, to follow its name in an error, or an empty string. It may
  // rely on no other op being valid, and should not walk whole blocks: rewrites call it often.
  std::function<std::string(const Operation&)> verify;
  // Called once all ops in its regions are known to be valid, and for a rewrite of one directly in
  // them.
  std::function<Fault(const Operation&)> verify_regions;
  // As `verify`, for an op with Trait::kSymbolUser.
  std::function<std::string(const Operation&, SymbolTables&)> verify_symbol_uses;

  // Whether this op has effects after all, which its traits deny for most of its kind.
  std::function<bool(const Operation&)> has_effects;

  // Appends the result types of an op whose operands and attributes are as declared.
  std::function<bool(const internal::OperationParts&, llvm::SmallVectorImpl<Type>&)> infer_results;
  // Fills the empty regions of a new op, which may be invalid, with the body that it implies.
  std::function<void(Operation&)> build_regions;

  // Says what simpler thing the op amounts to; see ir/folding.h. It may run on several
  // threads at once.
  std::function<bool(Folding&)> fold;

  // Set by Dialect::AddOp.
  const Dialect* dialect = nullptr;
  // Internal.
  internal::PreparedSlot prepared;
};

// The values of one declared group. The op must have a definition, and have been verified.
ValueRange OperandGroup(const Operation& op, size_t index);
ValueRange ResultGroup(const Operation& op, size_t index);
// The value of the definition's attribute with this index, or null.
Attribute InherentAttribute(const Operation& op, size_t index);

}  // namespace graft

#endif  // GRAFT_IR_OP_DEFINITION_H_
