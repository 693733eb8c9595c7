// Writes `pdl` ops.

#ifndef GRAFT_PDL_FRONT_END_PDL_BUILDER_H_
#define GRAFT_PDL_FRONT_END_PDL_BUILDER_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "interpreter/entity.h"
#include "ir/builder.h"

namespace graft::internal {

// Builds a module of patterns, one after another. Nothing is checked until the module is verified.
class PdlBuilder {
 public:
  struct OpParts {
    // Empty for any op.
    std::string_view name;
    llvm::SmallVector<Value, 4> operands;
    llvm::SmallVector<Attribute, 2> attribute_names;
    llvm::SmallVector<Value, 2> attributes;
    llvm::SmallVector<Value, 2> types;
    // Each operand entry here may change places with the next.
    llvm::SmallVector<int32_t, 2> swaps;
  };

  // While it lives, ops go to the end of the match even if the rewrite has begun.
  class InMatch {
   public:
    explicit InMatch(PdlBuilder& out);
    InMatch(const InMatch&) = delete;
    InMatch& operator=(const InMatch&) = delete;
    ~InMatch() { builder_.set_insertion_point(resume_); }

   private:
    Builder& builder_;
    InsertionPoint resume_;
  };

  // While it lives, ops go to the clauses of one or more functions. Each handle from outside that
  // they use becomes a further parameter of all.
  class Closure {
   public:
    explicit Closure(PdlBuilder& out);
    Closure(const Closure&) = delete;
    Closure& operator=(const Closure&) = delete;
    ~Closure();

    // Gives the parameters.
    llvm::SmallVector<Value, 2> BeginClause(std::string_view function,
                                            llvm::ArrayRef<EntityKind> parameters);
    void Return(ValueRange results);
    // What a call passes after its own arguments.
    llvm::ArrayRef<Value> captures() const { return captures_; }
    // A constraint must have an argument.
    void EnsureCapture();

   private:
    friend class PdlBuilder;

    Value Capture(Value outer);

    PdlBuilder& out_;
    Closure* outer_;
    InsertionPoint resume_;
    Block* match_;
    Operation* rewrite_;
    llvm::SmallVector<Block*, 2> clauses_;
    llvm::SmallVector<Value, 4> captures_;
  };

  PdlBuilder(Context& context, Location location);

  Context& context() const { return builder_.context(); }
  OwningOp Finish() && { return std::move(module_); }
  // Of the patterns and clauses so far. Null if there is none.
  const Operation* last() const { return module_->region(0).front()->back(); }
  void EraseAfter(const Operation* keep);

  Location location() const { return builder_.location(); }
  void set_location(Location location) { builder_.set_location(location); }

  // An empty name makes an anonymous pattern.
  Operation* BeginPattern(std::string_view name, uint16_t benefit);
  // A function has no root.
  void BeginRewrite(Value root = {});
  bool in_function() const { return closure_ != nullptr; }
  // The ops of the pattern's or clause's match, and then its rewrite if that has begun.
  Block* match() const { return match_; }
  bool in_rewrite() const { return builder_.insertion_point().block != match_; }
  bool IsInMatch(Value handle) const { return handle.block() == match_; }

  // A handle for the match to bind. `type` constrains an attribute, a value or a range of values.
  Value Wildcard(EntityKind kind, Value type = {});
  // Matches an op with any operands and results.
  Value AnyOp(std::string_view name);
  Value Constant(Attribute value);
  Value Constant(Type type);
  Value Integer(int64_t value) { return Constant(I64(value)); }
  Value String(std::string_view text) { return Constant(StringAttr::Get(context(), text)); }
  Value Op(const OpParts& parts);
  Value Result(Value op, uint32_t index);
  Value AllResults(Value op);
  Value ResultGroup(Value op, uint32_t index, EntityKind kind);
  // Joins single entities and ranges. In a match there must be at least one.
  Value Range(EntityKind kind, ValueRange elements);

  // Calls a constraint in the match, and a rewrite after that. Upstream lets no constraint give an
  // op.
  ValueRange Call(std::string_view native, ValueRange arguments,
                  llvm::ArrayRef<EntityKind> results = {}, bool is_negated = false,
                  bool may_find = true);
  Value Compute(std::string_view native, ValueRange arguments, EntityKind result) {
    return Call(native, arguments, result).front();
  }

  // Matches `pattern` where `subject` is.
  void Match(Value subject, Value pattern);
  // Null unless the handle is a constant. A type is a TypeAttr.
  static Attribute ConstantOf(Value handle);

  // `replacements` is one op, or values and ranges.
  void Replace(Value op, ValueRange replacements);
  void Erase(Value op);

  // Sets one of the marks of pdl/rule/marks.h, by default to the unit attribute.
  void Mark(Operation* op, std::string_view mark, Attribute value = {});

 private:
  Attribute I64(int64_t value) const;
  Attribute Integer(uint32_t width, int64_t value) const;
  NamedAttribute Segments(llvm::ArrayRef<size_t> sizes) const;
  // Imports the operands into the function that is being built.
  Operation* Emit(std::string_view name, OperationState state);
  Value Create(std::string_view name, EntityKind kind, ValueRange operands = {},
               llvm::ArrayRef<NamedAttribute> attributes = {});

  OwningOp module_;
  Builder builder_;
  Block* match_ = nullptr;
  Operation* rewrite_ = nullptr;
  Closure* closure_ = nullptr;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_FRONT_END_PDL_BUILDER_H_
