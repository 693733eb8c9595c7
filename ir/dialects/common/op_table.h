// A compact way to write the definitions of a dialect's ops, types and attributes.
//
//   table.Op("addi subi", "lhs,rhs:int_like -> result:int_like", kPure, format).Verify(Check);
//   table.AttributeClass("dot", "lhs,rhs:i64_array?", "`<` struct(params) `>`");
//
// A signature lists `names:word`, where the word is a kind of type, of attribute, of region
// (`region`, `block` for exactly one block) or `successor`. Types after `->` are of results. `?`
// after the word makes it optional and `*` variadic. The words that every table knows are in
// vocabulary.cc. `!dialect.name` and `#dialect.name` are words for the instances of that class.
//
// A table only notes what it is told. Each definition is made when it is first used, so all text
// but signatures and formats must be literals.

#ifndef GRAFT_IR_DIALECTS_COMMON_OP_TABLE_H_
#define GRAFT_IR_DIALECTS_COMMON_OP_TABLE_H_

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ir/definition/enum_definition.h"
#include "ir/definition/node_definition.h"
#include "ir/dialect.h"

namespace graft::internal {

class TableContents;

// Collects what a signature leaves unsaid. It takes plain functions and literals, which keeps
// tables quick to compile and to fill.
class OpEntry {
 public:
  // Lists of names are separated by spaces.
  OpEntry& Parents(std::string_view names);
  OpEntry& ImplicitTerminator(std::string_view name);
  OpEntry& DefaultDialect(std::string_view name);
  // Of its first region; see RegionDefinition.
  OpEntry& BlockArguments(uint32_t per_operand, int32_t extra = 0);
  OpEntry& SameTypes(std::string_view names);
  // `derive` returns null if no type fits.
  OpEntry& Derive(std::string_view from, std::string_view to, Type (*derive)(Type));
  OpEntry& Derive(std::string_view from, std::string_view to,
                  bool (*derive)(Type, llvm::SmallVectorImpl<Type>&));
  OpEntry& Syntax(bool (*parse)(OpParser&, ParsedOp&), void (*print)(const Operation&, OpPrinter&));
  // For an op that prints in generic form.
  OpEntry& Parse(bool (*parse)(OpParser&, ParsedOp&));
  OpEntry& CanPrint(bool (*can_print)(const Operation&));
  OpEntry& NameResult(const char* name);
  OpEntry& NameResults(void (*name)(const Operation&, ValueNamer));
  OpEntry& NameBlockArguments(void (*name)(const Operation&, const Region&, ValueNamer));
  // Each runs after those that the op has already, if they pass.
  OpEntry& Verify(std::string (*verify)(const Operation&));
  OpEntry& VerifyRegions(Fault (*verify)(const Operation&));
  OpEntry& VerifySymbolUses(std::string (*verify)(const Operation&, SymbolTables&));
  OpEntry& Infer(bool (*infer)(const OperationParts&, llvm::SmallVectorImpl<Type>&));
  OpEntry& BuildRegions(void (*build)(Operation&));
  OpEntry& HasEffectsIf(bool (*has_effects)(const Operation&));
  // Each is tried if those before it fail. fold_rules.h has the language of `rules`.
  OpEntry& Fold(std::string_view rules);
  OpEntry& Fold(bool (*fold)(Folding&));
  // For each group of successors, the group of operands that it is passed.
  OpEntry& Forwards(std::string_view operands);
  OpEntry& Format(std::string_view format);
  OpEntry& AddTraits(Trait traits);
  // Any other change. The definition has its name and its dialect.
  OpEntry& Edit(std::function<void(OpDefinition&)> edit);

 private:
  friend class OpTable;
  friend class TableContents;

  std::string_view names_;
  // Of an amendment, the operand groups that it applies to.
  std::string signature_;
  std::string format_;
  Trait traits_ = Trait::kNone;
  std::vector<std::function<void(OpDefinition&)>> edits_;
};

// The same for a class of types or attributes.
class NodeEntry {
 public:
  // `is_bracketed` as in NodeDefinition.
  NodeEntry& Syntax(bool (*parse)(AttributeParser&, NodeParts&),
                    void (*print)(AttributePrinter&, DialectNode), bool is_bracketed = true);
  NodeEntry& ParameterSyntax(std::string_view parameter,
                             bool (*parse)(AttributeParser&, Attribute&),
                             void (*print)(AttributePrinter&, Attribute));
  NodeEntry& Verify(std::string (*verify)(DialectNode));
  NodeEntry& Shaped(std::string_view shape_parameter, std::string_view element_parameter);
  // Instances are printed by aliases that are named after the mnemonic.
  NodeEntry& Aliased();
  NodeEntry& Edit(std::function<void(NodeDefinition&)> edit);

 private:
  friend class OpTable;
  friend class TableContents;

  Family family_ = Family::kType;
  std::string_view names_;
  std::string signature_;
  std::string format_;
  EnumDefinition (*enumeration_)() = nullptr;
  std::vector<std::function<void(NodeDefinition&)>> edits_;
};

class OpTable {
 public:
  explicit OpTable(Dialect& dialect);

  Context& context() const { return dialect_.context(); }

  // Defines an op for each of `names`, which are separated by spaces and lack the dialect. A name
  // that ends in `*` stands for all that start so and have no entry of their own.
  OpEntry& Op(std::string_view names, std::string_view signature, Trait traits = Trait::kNone,
              std::string_view format = {});
  // Gives hooks and traits to ops that a .td file defines. If `groups` is given, only to those
  // whose operand groups it describes, with `1`, `?` or `*` for each. A name may end in `*`.
  OpEntry& Amend(std::string_view names, std::string_view groups = {});

  // Each defines a class for each of `mnemonics`. In `signature`, a word for a type stands for a
  // TypeAttr, and `*` makes a list. An optional list, or `i64_array?`, is empty by default.
  NodeEntry& TypeClass(std::string_view mnemonics, std::string_view signature = {},
                       std::string_view format = {});
  NodeEntry& AttributeClass(std::string_view mnemonics, std::string_view signature = {},
                            std::string_view format = {});
  // Defines the class of attributes that hold one case. The word `#dialect.mnemonic` then has the
  // enum too.
  void EnumClass(std::string_view mnemonic, EnumDefinition (*enumeration)());
  // As Amend. A mnemonic may end in `*`.
  NodeEntry& AmendType(std::string_view mnemonics);
  NodeEntry& AmendAttribute(std::string_view mnemonics);

  void DefineType(std::string_view word, std::string_view summary, bool (*accepts)(Type));
  void DefineType(std::string_view word, ValueDefinition kind);
  void DefineAttribute(std::string_view word, AttributeDefinition kind);
  // Each makes the kind when it is first used.
  void DefineType(std::string_view word, ValueDefinition (*make)(Context&));
  void DefineAttribute(std::string_view word, AttributeDefinition (*make)(Context&));

 private:
  Dialect& dialect_;
  std::shared_ptr<TableContents> contents_;
};

// Names the first result of each group after the group, as upstream does for ops with several.
void NameResultsByGroup(const Operation& op, ValueNamer set_name);

// A `verify` hook for ops whose result types must be those that their own hook infers.
std::string VerifyInferredResults(const Operation& op);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_COMMON_OP_TABLE_H_
