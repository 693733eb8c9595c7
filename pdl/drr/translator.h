// Translates one `Pattern` record.

#ifndef GRAFT_PDL_DRR_TRANSLATOR_H_
#define GRAFT_PDL_DRR_TRANSLATOR_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "llvm/ADT/StringMap.h"
#include "pdl/drr/code_reader.h"
#include "pdl/drr/node.h"

namespace graft::internal::drr {

// Only the first error is kept. After it the methods descend no further and give handles of no
// meaning, so callers need not check.
class Translator {
 public:
  Translator(const Record& record, RuleFile& file, PdlBuilder& out)
      : record_(record), file_(file), out_(out) {}

  Fault Translate();

 private:
  // What a symbol, or a node of a result pattern, stands for.
  struct Binding {
    // One, or the results of a NativeCodeCall.
    llvm::SmallVector<Value, 1> handles;
    // If the handle is an op.
    const OpDefinition* op = nullptr;
  };

  // C++ in the file, and the record that it belongs to, if any.
  struct Code {
    // The native that it binds to: the record's name or, if that has none, the text.
    std::string NativeName() const;
    bool has_self() const { return llvm::StringRef(text).contains("$_self"); }

    const Record* record;
    std::string text;
  };

  // Where the operands of a matched op go in its `pdl.operation`.
  struct Layout {
    // Whether the elements of a `variadic` are entries of their own.
    bool flattens;
    // Whether the entries do not tell the groups apart, so that a native must.
    bool needs_native;
    // Whether the number of operands gives the size of each group.
    bool is_certain;
  };

  // translator.cc: errors, symbols and the rule as a whole.
  void Fail(const std::string& problem);
  // Counts a node and one level of nesting. The caller restores `depth_`. False after an error.
  bool Enter();
  Node Field(llvm::StringRef name) const;
  std::vector<Node> ListField(llvm::StringRef name) const;
  int64_t CountOps(Node node);
  int64_t CountMentions(Node node, llvm::StringRef symbol);
  // Whether the symbol occurs a second time, anywhere in the rule.
  bool IsRead(llvm::StringRef symbol);
  uint16_t Benefit();
  // In the match, a symbol that is bound again must stand for the same.
  void Bind(llvm::StringRef symbol, Binding binding);
  // Null, and an error, if it is not bound.
  const Binding* Find(llvm::StringRef symbol);
  Value Use(llvm::StringRef symbol);
  Value Use(const Binding& binding, std::optional<uint32_t> index);
  Value ResultGroup(Value handle, const OpDefinition& op, uint32_t index);
  // Of the op that a DAG names.
  std::vector<Member> MembersOf(Node node);
  Value TypeOf(Value handle);
  Value Dummy() { return out_.Integer(0); }

  // code.cc: constants, and C++ as natives.
  // Empty if the leaf is no constant. If it is one that graft cannot build, the code that does.
  std::optional<std::variant<Attribute, Code>> ConstantOf(Node leaf, const Member* declared);
  static Code PredicateOf(const Record* constraint);
  void Require(const Code& predicate, Value self, llvm::ArrayRef<Value> arguments = {});
  // `is_statement` says that nothing uses its results.
  Binding Invoke(const Code& code, Value self, llvm::ArrayRef<Value> arguments,
                 const CodeReader::Place& place, int64_t num_returns = 1,
                 bool is_statement = false);
  // What an absent attribute of `op` stands for. If the value `is_needed`, a default that only C++
  // knows is a call of a native.
  Value DefaultOf(const Member& declared, Value op, bool is_needed);
  // Has C++ see the handle as what the Attr or Property declares.
  void NoteCppType(Value handle, const Record* constraint);
  // Writes the ops for what `read` finds, and gives its result. Empty, with nothing done, unless
  // graft can run that with the natives that there are.
  std::optional<Value> Run(const Code& code, llvm::ArrayRef<Value> handles,
                           llvm::function_ref<std::optional<CodeReader::Step>(CodeReader&)> read);
  bool IsRegistered(const std::string& native) const;
  // Prepares the error for a native that may turn out to be missing.
  std::string Link(const Code& code, const CodeReader* reader = nullptr);

  // source_pattern.cc
  Value MatchOp(Node node);
  static Layout LayOut(llvm::ArrayRef<Member> members, OperationName name,
                       llvm::ArrayRef<Node> arguments);
  std::vector<Node> ExpandEithers(Node node, llvm::ArrayRef<Member> members,
                                  std::vector<size_t>& swapped);
  llvm::SmallVector<Value, 2> MatchResults(const OpDefinition& op, OperationName name);
  void MatchGroup(Node node, const Member& group, Layout layout, PdlBuilder::OpParts& parts);
  void CheckGroup(Node node, const Member& group, Layout layout, Value op, uint32_t index,
                  Value entry);
  Value MatchValue(Node node, const Member* group);
  Value MatchNative(Node node);
  // Constrains and binds a leaf whose handle exists already.
  void CheckValue(Node leaf, const Member* group, Value handle);
  void CheckAttribute(Node leaf, const Member* declared, Value handle);
  // Null if the attribute is not an entry of the op, and is left to CheckOptional.
  Value MatchAttribute(Node leaf, const Member& declared);
  void CheckOptional(Node leaf, const Member& declared, Value op);
  void ApplyConstraint(Node node);

  // result_pattern.cc
  void Rewrite();
  int64_t CountValues(Node node);
  void NoteUses(Node node);
  // `replaces` is the first result of the root that the node's values replace, if any.
  Value Build(Node node, std::optional<EntityKind> wanted, const Member* declared = nullptr,
              std::optional<uint32_t> replaces = std::nullopt);
  Value BuildLeaf(Node leaf, std::optional<EntityKind> wanted, const Member* declared);
  Value BuildCall(Node node, std::optional<EntityKind> wanted, const Member* declared);
  Value BuildOp(Node node, std::optional<uint32_t> replaces);
  void DeduceTypes(const OpDefinition& op, llvm::ArrayRef<Member> members,
                   std::optional<uint32_t> replaces, PdlBuilder::OpParts& parts);
  Value BuildLocation(Node directive);

  const Record& record_;
  RuleFile& file_;
  PdlBuilder& out_;
  Fault fault_;
  uint32_t depth_ = 0;
  llvm::StringMap<Binding> symbols_;
  // What the result patterns take each symbol for, which is all that tells what a call gives.
  llvm::StringMap<EntityKind> used_as_;
  // Of the handles of which more is known than their kind.
  absl::flat_hash_map<Value, CppType> cpp_types_;
  Value root_;
  const OpDefinition* root_op_ = nullptr;
  // One for each result group, or just one for all.
  llvm::SmallVector<Value, 2> root_types_;
};

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_TRANSLATOR_H_
