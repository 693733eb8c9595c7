// Finds how the C++ of one `CPred` or `NativeCodeCall` can run without a compiler. Each part of it
// is evaluated, or else creates or changes an op, or else calls a function of the project's: a
// helper, which a native of its name supplies.

#ifndef GRAFT_PDL_DRR_CODE_READER_H_
#define GRAFT_PDL_DRR_CODE_READER_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pdl/drr/code_text.h"
#include "pdl/drr/rule_file.h"
#include "pdl/front_end/code_natives.h"
#include "pdl/front_end/pdl_builder.h"

namespace graft::internal::drr {

// What C++ gives, going by the name of the last function that it calls at its top level.
EntityKind GuessKind(llvm::StringRef code);

// Reading writes no ops, so that code which cannot run leaves no trace.
class CodeReader {
 public:
  struct Step {
    // Writes the ops, and returns the result, if any. The reader must still live.
    std::function<Value()> emit;
    // Of the result.
    std::optional<EntityKind> kind;
    CppType type;
  };

  // Where a result goes.
  struct Place {
    // One value and a range of them fit the same places, and so does an op.
    std::optional<EntityKind> kind;
    // If it is an attribute or a property of a new op.
    const Member* member = nullptr;
    // Whether a number, a string or a list of them will do, as an attribute.
    bool takes_data = false;
  };

  // `handles` are the variables, with `$_self` first, and `types` what C++ sees of them.
  CodeReader(RuleFile& file, PdlBuilder& out, bool has_self, llvm::ArrayRef<Value> handles,
             std::vector<CppType> types);

  // Each is empty if graft could not run the code with any helpers. Use one, once.
  std::optional<Step> Condition(llvm::StringRef code);
  std::optional<Step> Result(llvm::StringRef code, const Place& place);
  std::optional<Step> Effects(llvm::StringRef code);

  // The helpers that the step needs, and that no native fits.
  llvm::ArrayRef<Native> missing() const { return missing_; }
  // The first name or operator that graft cannot evaluate.
  const std::string& obstacle() const { return obstacle_; }

 private:
  using Steps = std::vector<Step>;
  enum class Use : uint8_t { kCondition, kResult, kEffect };

  static llvm::SmallVector<Value, 4> EmitAll(const Steps& steps);
  EvaluatedCode Type(llvm::StringRef code, const CppType& wanted = {});
  std::string NameOfEvaluation(llvm::StringRef code) const;
  std::optional<Step> Evaluation(llvm::StringRef code, const Place& place);
  std::optional<Step> Effect(llvm::StringRef code);
  std::optional<Step> Helper(const CallText& call, Use use, EntityKind result = {},
                             bool is_negated = false);

  // code_edits.cc
  // The op class that the call creates, or null.
  const Record* CreatedClass(const CallText& call) const;
  std::optional<Step> Creation(const Record* op, llvm::ArrayRef<llvm::StringRef> arguments);
  // Whether a builder that is written in C++ could take the arguments, too.
  bool HasRivalBuilder(const Record* op, llvm::ArrayRef<llvm::StringRef> arguments);
  std::optional<Step> Change(const CallText& call);
  std::optional<Step> AttributeArgument(llvm::StringRef code, const Member& member);

  RuleFile& file_;
  PdlBuilder& out_;
  const bool has_self_;
  const llvm::ArrayRef<Value> handles_;
  const std::vector<CppType> types_;
  std::vector<Expression::Variable> variables_;
  std::vector<Native> missing_;
  std::string obstacle_;
  uint32_t depth_ = 0;
};

}  // namespace graft::internal::drr

#endif  // GRAFT_PDL_DRR_CODE_READER_H_
