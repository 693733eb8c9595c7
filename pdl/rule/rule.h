// One pattern, or one clause of a function, as the compiler, the explainer and the lint know it: a
// match and a rewrite, each a list of statements, with what follows from them worked out once.
// pdl/rule/reader.h makes one.

#ifndef GRAFT_PDL_RULE_RULE_H_
#define GRAFT_PDL_RULE_RULE_H_

#include <cstdint>
#include <optional>

#include "interpreter/entity.h"
#include "interpreter/program.h"
#include "interpreter/segments.h"

namespace graft::internal {

// All that it points to belongs to its reader.
struct Rule {
  struct Handle;
  using Handles = llvm::ArrayRef<const Handle*>;
  class List;

  struct Statement;
  struct Variable;
  struct Constant;
  struct Op;
  struct Pick;
  struct Range;
  struct Call;
  struct Replace;
  struct Erase;
  struct Match;
  struct Return;

  // Null if it has none.
  StringAttr name;
  Location location;
  uint32_t benefit = 0;
  // Among rules of equal benefit, it counts as matching one op.
  bool is_in_order = false;
  // It is a further variant of the rule before it; see pdl/rule/variants.h.
  bool is_variant = false;
  uint32_t num_handles = 0;
  // A clause has these in the place of a root, and its rewrite ends with a Return.
  Handles parameters;
  bool is_clause = false;

  // A statement comes after those whose results it uses.
  llvm::ArrayRef<const Statement*> match;
  // The ops of the match whose results no other one uses, in the order written.
  llvm::ArrayRef<const Op*> roots;
  // Null if the rule leaves the choice to the compiler.
  const Handle* named_root = nullptr;

  // The handles of the match that the rewrite uses.
  Handles exports;
  // An external rewriter is one call.
  llvm::ArrayRef<const Statement*> rewrite;
  Location rewrite_location;
};

// Stands for a part of the IR.
struct Rule::Handle {
  bool is_range() const { return IsRange(kind); }
  // Null if a statement of another kind defines it.
  template <typename Kind>
  const Kind* DefinedBy() const;
  // The attribute, type or array of types that it is fixed to. Null if it is not.
  Attribute constant() const;

  // Counts up from 0 through the rule.
  uint32_t id;
  EntityKind kind;
  const Statement* definition;
  uint32_t num_uses_in_match = 0;
  // The last statement of the rewrite to use it, or null.
  const Statement* user_in_rewrite = nullptr;
};

// Operands, results or their types. An entry stands for one of them, or for a range.
class Rule::List : public Handles {
 public:
  List() = default;
  explicit List(Handles entries);

  uint32_t num_singles() const { return size() - num_ranges_; }
  bool is_exact() const { return num_ranges_ == 0; }
  bool is_lone_range() const { return size() == 1 && num_ranges_ == 1; }
  // Whether the entry is the value at that index, whatever the op's segments.
  bool IsFlat(uint32_t entry) const { return entry < first_range_; }
  GroupSelector SelectorOf(uint32_t entry, bool is_single) const;

 private:
  uint32_t num_ranges_ = 0;
  uint32_t first_range_ = 0;
};

struct Rule::Statement {
  enum Kind : uint8_t {
    kVariable,
    kConstant,
    kOp,
    kPick,
    kRange,
    kCall,
    kReplace,
    kErase,
    kMatch,
    kReturn
  };

  // Null if it is of another kind.
  template <typename Wanted>
  const Wanted* As() const {
    return kind == Wanted::kKind ? static_cast<const Wanted*>(this) : nullptr;
  }
  const Handle* result() const { return results.front(); }

  Kind kind;
  bool in_match;
  Location location;
  // All that it uses.
  Handles arguments;
  Handles results;
};

// Whatever the first op to use it has in that place.
struct Rule::Variable : Statement {
  static constexpr Kind kKind = kVariable;
  // What its type or types must be. Null for any.
  const Handle* type() const { return arguments.empty() ? nullptr : arguments.front(); }

  // For an attribute: the op may lack it.
  bool is_optional = false;
};

struct Rule::Constant : Statement {
  static constexpr Kind kKind = kConstant;
  // A type is a TypeAttr, and a range of them an ArrayAttr.
  Attribute value;
};

// An op that is matched, or created.
struct Rule::Op : Statement {
  static constexpr Kind kKind = kOp;
  // The first that applies counts. Unless they are written, the variables among `types` that have
  // no value yet take it from the new op.
  enum class TypeSource : uint8_t { kWritten, kDefinition, kReplacedOp, kNone, kUnknown };

  // Empty if that shows only when the rule runs.
  std::optional<uint32_t> num_results() const {
    const bool is_listed = type_source == TypeSource::kWritten || type_source == TypeSource::kNone;
    return is_listed && types.is_exact() ? std::optional<uint32_t>(types.size()) : std::nullopt;
  }

  // Null for any op.
  OperationName name;
  List operands;
  llvm::ArrayRef<StringAttr> attribute_names;
  Handles attributes;
  List types;
  TypeSource type_source = TypeSource::kWritten;
  // For kReplacedOp.
  const Handle* replaced = nullptr;
  // Whether a native rewrite is handed it, and so may complete or erase it.
  bool goes_to_native = false;
  // Whether another op of the match uses one of its results, or a Match leads to it.
  bool feeds_match = false;
};

// Some of an op's results.
struct Rule::Pick : Statement {
  static constexpr Kind kKind = kPick;
  enum class Extent : uint8_t { kOne, kGroup, kAll };
  const Handle* op() const { return arguments.front(); }

  Extent extent = Extent::kAll;
  // For kOne, as an operand in the match: it is whichever result that operand is.
  bool is_any = false;
  // Of the result or the group.
  uint32_t index = 0;
  GroupSelector group;
};

// Its arguments, joined.
struct Rule::Range : Statement {
  static constexpr Kind kKind = kRange;
};

// Of a native: a constraint in the match, and else a rewrite.
struct Rule::Call : Statement {
  static constexpr Kind kKind = kCall;
  NativeCallSite Site(StringAttr rule_name) const;

  StringAttr name;
  bool is_negated = false;
};

struct Rule::Replace : Statement {
  static constexpr Kind kKind = kReplace;
  const Handle* op() const { return arguments.front(); }

  // Null if it is replaced with `values`.
  const Handle* new_op = nullptr;
  List values;
};

struct Rule::Erase : Statement {
  static constexpr Kind kKind = kErase;
  const Handle* op() const { return arguments.front(); }
};

// The two stand for the same. Once one is known, matching goes on from there into the other.
struct Rule::Match : Statement {
  static constexpr Kind kKind = kMatch;
  const Handle* subject() const { return arguments[0]; }
  const Handle* pattern() const { return arguments[1]; }
};

struct Rule::Return : Statement {
  static constexpr Kind kKind = kReturn;
};

template <typename Kind>
const Kind* Rule::Handle::DefinedBy() const {
  return definition->As<Kind>();
}

inline Attribute Rule::Handle::constant() const {
  const auto* constant = DefinedBy<Constant>();
  return constant ? constant->value : Attribute();
}

}  // namespace graft::internal

#endif  // GRAFT_PDL_RULE_RULE_H_
