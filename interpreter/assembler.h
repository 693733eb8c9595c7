// Writes a Program.

#ifndef GRAFT_INTERPRETER_ASSEMBLER_H_
#define GRAFT_INTERPRETER_ASSEMBLER_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/program.h"
#include "llvm/ADT/DenseMap.h"

namespace graft::internal {

// A place in the code, which may be used before it is bound. The default one is `finish`.
struct Label {
  friend bool operator==(Label, Label) = default;
  uint32_t id = 0;
};

class Assembler {
 public:
  struct Case {
    SwitchKey key;
    Label target;
  };

  explicit Assembler(Context& context);

  Context& context() const { return *program_.context; }

  Label NewLabel();
  void Bind(Label label) {
    label_pcs_[label.id] = pc();
    last_type_check_ = {};
  }

  // Takes one argument for each letter of the opcode's layout: a Word, a Label, or a list of Words,
  // GroupEntries or Cases.
  template <Opcode kOpcode, typename... Operands>
  void Emit(const Operands&... operands) {
    static_assert(InfoOf(kOpcode).layout.size() == sizeof...(Operands));
    program_.code.push_back(static_cast<Word>(kOpcode));
    (Append(operands), ...);
  }

  // It is quickest at run time if the rewrite was emitted just after its pattern was added.
  void EmitRecord(Word pattern, llvm::ArrayRef<Word> recorded, Label if_best, Label otherwise);
  // Joins the instruction before it, if that is the same test of other ops.
  void EmitCheckResultType(Word type, Word index, Word op, Label fail);

  // Errors in the code that follows will point to `location`.
  void SetLocation(Location location) { program_.source_map.push_back({pc(), location}); }
  // Notes that the registers below `count` are in use.
  void UseRegisters(uint32_t count) {
    program_.num_registers = std::max(program_.num_registers, count);
  }

  // Each returns the register that holds the constant.
  Word ConstantName(OperationName name) {
    return AddConstant(name.storage(), {{}, {name.storage()}});
  }
  Word ConstantType(Type type) {
    return AddConstant(type.storage(), {EntityKind::kType, {type.storage()}});
  }
  Word ConstantAttribute(Attribute attribute) {
    return AddConstant(attribute.storage(), {EntityKind::kAttribute, {attribute.storage()}});
  }
  // From an array of type attributes.
  Word ConstantTypes(ArrayAttr types);

  // Each returns the operand that refers to what it adds.
  Word AddCreation(Creation creation) { return Add(program_.creations, std::move(creation)); }
  Word AddCall(NativeCallSite call) { return Add(program_.calls, std::move(call)); }
  Word AddMessage(std::string message) { return Add(program_.messages, std::move(message)); }
  Word AddPattern(const PatternInfo& pattern, Label rewrite) {
    rewrites_.push_back({rewrite, static_cast<uint32_t>(program_.creations.size())});
    return Add(program_.patterns, pattern);
  }
  // Its code and its registers start here. Functions must be added in the order of their names, and
  // after all other code.
  Word BeginFunction(FunctionInfo function) {
    function.entry = pc();
    function.first_register = program_.num_registers;
    return program_.functions.emplace_back(std::move(function)).first_register;
  }
  // Gives these the first indexes, and renumbers the calls in the code so far.
  void PrependCalls(std::vector<NativeCallSite> calls);
  PatternInfo& pattern(Word index) { return program_.patterns[index]; }

  void SetEntry(OperationName root, Label entry) { entries_.emplace_back(root, entry); }
  void SetDefaultEntry(Label entry) { default_entry_ = entry; }

  // All labels that were used must be bound.
  Program Finish() &&;

 private:
  struct Rewrite {
    Label start;
    uint32_t first_creation;
  };

  template <typename T>
  static Word Add(std::vector<T>& table, T entry) {
    table.push_back(std::move(entry));
    return table.size() - 1;
  }

  uint32_t pc() const { return program_.code.size(); }
  Word AddConstant(const void* identity, const Constant& constant);

  void Append(Word word) { program_.code.push_back(word); }
  void Append(Label label) {
    label_uses_.push_back(pc());
    Append(label.id);
  }
  void Append(llvm::ArrayRef<Word> words);
  void Append(llvm::ArrayRef<GroupEntry> entries);
  void Append(llvm::ArrayRef<Case> cases);

  Program program_;
  std::vector<uint32_t> label_pcs_;
  std::vector<uint32_t> label_uses_;
  llvm::DenseMap<const void*, Word> constant_registers_;
  std::vector<Rewrite> rewrites_;
  std::vector<std::pair<OperationName, Label>> entries_;
  Label default_entry_;
  // Where the last `check_result_types` starts and ends, unless a label has been bound since.
  std::pair<uint32_t, uint32_t> last_type_check_;
};

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_ASSEMBLER_H_
