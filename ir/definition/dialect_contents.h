// The definitions of one dialect, each made when it is first asked for.

#ifndef GRAFT_IR_DEFINITION_DIALECT_CONTENTS_H_
#define GRAFT_IR_DEFINITION_DIALECT_CONTENTS_H_

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/definition/cpp_names.h"
#include "ir/definition/node_definition.h"
#include "ir/dialect.h"
#include "llvm/ADT/StringMap.h"

namespace graft::internal {

struct DialectEncoding;

// Makes definitions from a table or a .td file. It is called with the context locked. Ops go by
// their names without the dialect.
class DefinitionSource {
 public:
  virtual ~DefinitionSource() = default;

  virtual std::optional<OpDefinition> DefineOp(std::string_view name) = 0;
  virtual void ListOps(llvm::function_ref<void(std::string_view)> add) const = 0;
  virtual std::optional<NodeDefinition> DefineNode(Family family, std::string_view mnemonic) = 0;

  // Adds what it knows to a definition from any source.
  virtual void Amend(OpDefinition& /*op*/) {}
  virtual void Amend(NodeDefinition& /*node*/) {}
};

// Whose definitions a source holds. A user's win, since users have other versions of a dialect.
enum class Origin : uint8_t { kBuiltIn, kUser };

// How a dialect that ships with graft stands to others' definitions and tools.
enum class Standing : uint8_t {
  kNotBuiltIn,
  // graft's definitions are the only ones.
  kCore,
  kUpstream,
  // `mlir-opt` lacks it.
  kForeign,
};

// Finding is thread-safe. Adding is for the functions given to Context::RegisterDialect.
class DialectContents {
 public:
  explicit DialectContents(const Dialect& dialect) : dialect_(dialect) {}

  Standing standing() const { return standing_; }
  void set_standing(Standing standing) { standing_ = standing; }
  bool is_of_mlir() const {
    return standing_ == Standing::kCore || standing_ == Standing::kUpstream;
  }
  // Whether its ops are printed in no higher form than they were read in, which keeps pipes into
  // `mlir-opt` working. That is so if `mlir-opt` may lack it, unless the user asked for it by name.
  bool prints_as_read() const {
    return !is_requested_ && (standing_ == Standing::kForeign ||
                              (standing_ == Standing::kNotBuiltIn && has_user_source()));
  }
  void set_requested() { is_requested_ = true; }
  bool has_user_source() const { return !sources_[static_cast<int>(Origin::kUser)].empty(); }

  // It has no say on what has been asked for and found already.
  void AddSource(std::shared_ptr<DefinitionSource> source, Origin origin);

  // As Dialect's.
  void AddOp(OpDefinition definition);
  void AmendOp(std::string_view name, std::function<void(OpDefinition&)> amend);
  const OpDefinition* FindOp(std::string_view name);
  const std::deque<OpDefinition>& AllOps();
  // Without making their definitions.
  std::vector<std::string> OpNames() const;
  // Has formats compiled again, as for a new directive.
  void ForgetPreparation();

  // Null unless it has syntax that graft can run.
  const NodeDefinition* FindNode(Family family, std::string_view mnemonic);

  // For a class that is kept as text. Null if there is none.
  void AddNormalizer(Family family, std::string_view mnemonic, Dialect::Normalizer normalize);
  const Dialect::Normalizer* FindNormalizer(Family family, std::string_view mnemonic) const;

  // Whether ops may run code from outside graft. graft's own syntax gives the same for the same
  // text, and the same for ops with the same attributes and types, so its results can be reused.
  bool has_outside_hooks = false;
  // Whether graft's `verify` hooks look only at the attributes and types of an op, unless it has a
  // terminator's place or Trait::kInspectsOperands.
  bool verifies_by_signature = false;
  llvm::StringMap<std::shared_ptr<const Directive>> directives;
  llvm::StringMap<NodeDirective> node_directives;
  CppNames cpp_names;
  // Null if MLIR bytecode holds its types and attributes only as text. See ir/bytecode/encoding.h.
  const DialectEncoding* encoding = nullptr;

 private:
  struct Class {
    std::optional<NodeDefinition> definition;
    // Whether it took the place of a built-in class with other parameters.
    bool displaces_built_in = false;
  };

  std::optional<OpDefinition> DefineOp(Origin origin, std::string_view name);
  std::optional<NodeDefinition> DefineNode(Origin origin, Family family, std::string_view mnemonic,
                                           bool is_amended);
  bool FitsHooksOf(const OpDefinition& op, const OpDefinition& built_in);
  OpDefinition& Keep(OpDefinition definition);

  const Dialect& dialect_;
  Standing standing_ = Standing::kNotBuiltIn;
  bool is_requested_ = false;
  // By Origin.
  std::vector<std::shared_ptr<DefinitionSource>> sources_[2];
  std::deque<OpDefinition> ops_;
  llvm::StringMap<OpDefinition*> ops_by_name_;
  std::multimap<std::string, std::function<void(OpDefinition&)>, std::less<>> amendments_;
  // By Family.
  llvm::StringMap<Class> classes_[2];
  llvm::StringMap<Dialect::Normalizer> normalizers_[2];
};

// Has `verify` run on `op` once the checks that it has already have passed.
void AddVerifier(OpDefinition& op, std::function<std::string(const Operation&)> verify);

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_DIALECT_CONTENTS_H_
