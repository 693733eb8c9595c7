// A PDLL file once it is parsed: names are resolved, and every conversion is written out.

#ifndef GRAFT_PDL_PDLL_AST_H_
#define GRAFT_PDL_PDLL_AST_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/entity.h"
#include "ir/op_definition.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace graft {
class Natives;
namespace internal {
class TableGenFile;
}  // namespace internal
}  // namespace graft

namespace graft::internal::pdll {

// How deep expressions, declarations and includes may nest, and separately calls.
inline constexpr uint32_t kMaxDepth = 256;
inline constexpr uint32_t kMaxTupleSize = 1024;
inline constexpr size_t kMaxErrors = 50;
// The expressions that the calls of one file may expand to.
inline constexpr uint64_t kMaxExpansion = uint64_t{1} << 22;
// The ways in which the alternatives of one pattern or function may combine.
inline constexpr uint32_t kMaxAlternatives = 256;

struct TupleElement;

struct ExprType {
  // Those of entities have the numbers of their EntityKind.
  enum Kind : uint8_t {
    kOp = static_cast<int>(EntityKind::kOperation),
    kValue = static_cast<int>(EntityKind::kValue),
    kType = static_cast<int>(EntityKind::kType),
    kAttr = static_cast<int>(EntityKind::kAttribute),
    kValueRange = static_cast<int>(EntityKind::kValueRange),
    kTypeRange = static_cast<int>(EntityKind::kTypeRange),
    kOpRange = static_cast<int>(EntityKind::kOperationRange),
    kBlock = static_cast<int>(EntityKind::kBlock),
    kRegion = static_cast<int>(EntityKind::kRegion),
    kBlockRange = static_cast<int>(EntityKind::kBlockRange),
    kRegionRange = static_cast<int>(EntityKind::kRegionRange),
    kTuple,
    kConstraint,
    kRewrite,
    // A literal that has yet to take the type of the attribute that it is combined with.
    kInteger,
  };

  static ExprType Tuple(std::vector<TupleElement> elements);
  static ExprType Loose(EntityKind kind) {
    return {.kind = static_cast<Kind>(kind), .is_loose = true};
  }

  bool is_entity() const { return kind < kTuple; }
  bool is_range() const { return is_entity() && IsRange(entity_kind()); }
  // That of a condition or a statement.
  bool is_nothing() const { return kind == kTuple && elements().empty(); }
  EntityKind entity_kind() const { return static_cast<EntityKind>(kind); }
  llvm::ArrayRef<TupleElement> elements() const;

  // The default is the empty tuple, the type of what gives nothing.
  Kind kind = kTuple;
  // Of an op, as far as they are known.
  std::string_view op_name;
  // Only from an included .td file, since it decides what the entries of a list mean.
  const OpDefinition* definition = nullptr;
  std::shared_ptr<const std::vector<TupleElement>> tuple;
  // Whether a field, a list or another expression that upstream lacks gave it. It then takes the
  // kind and form that its use needs.
  bool is_loose = false;
  // Of a type or an attribute, as far as they are known.
  std::string_view class_name;
  const AttributeDefinition* declared = nullptr;
};

struct TupleElement {
  std::string_view label;
  ExprType type;
};

// As PDLL spells it.
std::string ToString(const ExprType& type);

struct Callable;
struct Expr;

struct Variable {
  struct Constraint {
    const Callable* callable;
    Location location;
  };

  std::string_view name;
  Location location;
  ExprType type;
  const Expr* initializer = nullptr;
  // What stands in the brackets of `Attr<...>`, `Value<...>` or `ValueRange<...>`.
  const Expr* entity_type = nullptr;
  std::vector<Constraint> constraints;
};

struct AttributeEntry {
  StringAttr name;
  const Expr* value;
  bool is_optional = false;
  Attribute default_value;
  Location location;
};

// An expression or a statement.
struct Expr {
  enum Kind : uint8_t {
    // Of `operands`.
    kTuple,
    // `constant`, which for a type is a TypeAttr.
    kLiteral,
    // `variable`, which comes to be where it is first met. `let` is just that.
    kVariable,
    // The name or inline declaration of `callable`.
    kCallable,
    // `callable` on `operands`.
    kCall,
    // The built-in `native` on `operands`.
    kOperator,
    kOperation,
    // Of the tuple `operands[0]`: element `index`, or all as one range. A conversion gives each
    // element the kind that `type` has for it.
    kElement,
    kRange,
    kConversion,
    // Of the op `operands[0]`: result `index`, result group `index`, or all results.
    kResult,
    kResultGroup,
    kAllResults,
    // `operands[0]` is the root; the rest are the replacements or the body.
    kErase,
    kReplace,
    kRewrite,
    kReturn,

    // Upstream has none of the rest.

    // The built-in `native` on `operands`.
    kNative,
    // Each of `operands` in turn. It gives what the last one does, if its own type says so.
    kSequence,
    // These take conditions. The three operands of kIf are the condition and its two branches.
    kNot,
    kOr,
    kIf,
    // `operands[0]`, or `operands[1]` where that has no value.
    kElse,
    // `operands[0]` matches the pattern `operands[1]`.
    kIs,
    // `native` calls `operands[0]` with `variables` bound to the elements of the lists from
    // `operands[2]` on, where the condition `operands[1]`, if not null, holds.
    kLoop,
    // Of an operation: `variables` are the block arguments, and `operands` the statements.
    kRegion,
  };
  static constexpr uint32_t kNoGap = UINT32_MAX;

  bool is_rewrite_statement() const { return kind >= kErase && kind <= kRewrite; }

  Kind kind = kTuple;
  bool is_negated = false;
  bool is_let = false;
  // For a region, how many statements come before `...`, or kNoGap.
  uint32_t index = 0;
  Location location;
  ExprType type;
  std::vector<const Expr*> operands;
  Attribute constant;
  const Variable* variable = nullptr;
  const Callable* callable = nullptr;
  std::string_view native;
  // Of an operation. Each operand in `swaps` may change places with the next.
  std::vector<AttributeEntry> attributes;
  std::vector<const Expr*> result_types;
  std::vector<int32_t> swaps;
  std::optional<std::vector<const Expr*>> successors;
  // Each is a kRegion, or a kNative that takes the new region as a further operand.
  std::vector<const Expr*> regions;
  std::vector<const Variable*> variables;
};

// Visits each expression in `roots` once, and those of the variables and calls in them. Where
// `visit` returns false it goes no deeper.
void Walk(llvm::ArrayRef<const Expr*> roots, llvm::function_ref<bool(const Expr&)> visit);

// A `Constraint` or a `Rewrite`.
struct Callable {
  std::string_view name;
  Location location;
  bool is_constraint = true;
  std::vector<const Variable*> parameters;
  std::vector<const Variable*> results;
  ExprType result_type;
  // Empty for a native.
  std::optional<std::vector<const Expr*>> body;

  // The rest is of a native.
  std::string_view native;
  // Whether it is bound with `= "NAME"`. Such a constraint with results also serves in a rewrite.
  bool is_bound = false;
  // Whether it stands for C++ that the file holds.
  bool has_code = false;
  // Registers the native, if graft can supply it.
  std::function<bool(Natives&)> supply;
};

// Its declaration, without any body.
std::string ToString(const Callable& callable);

struct Pattern {
  std::string_view name;
  Location location;
  uint16_t benefit = 0;
  bool is_commutative = false;
  std::vector<const Expr*> body;
};

// One way for a function that is called by name to give its result.
struct Clause {
  std::string_view function;
  Location location;
  bool is_constraint = true;
  std::vector<const Variable*> parameters;
  // Null if it always applies.
  const Expr* condition = nullptr;
  const Expr* result = nullptr;
};

struct Module {
  std::vector<Pattern> patterns;
  std::vector<Clause> clauses;

  // These own what the patterns point to.
  std::deque<Expr> exprs;
  std::deque<Variable> variables;
  std::deque<Callable> callables;
  std::deque<OpDefinition> ops;
  std::vector<std::shared_ptr<TableGenFile>> tablegen_files;
};

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_AST_H_
