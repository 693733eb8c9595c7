#include <string>
#include <vector>

#include "interpreter/program.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

bool IsLoopHead(Opcode opcode) { return InfoOf(opcode).mnemonic.starts_with("next_"); }

bool FallsThrough(Opcode opcode) {
  return opcode != Opcode::kFinish && opcode != Opcode::kJump && opcode != Opcode::kRecord &&
         opcode != Opcode::kReturn && !InfoOf(opcode).layout.ends_with("S");
}

class BytecodeVerifier {
 public:
  explicit BytecodeVerifier(const Program& program)
      : program_(program), is_start_(program.code.size()) {}

  std::string Run() {
    const std::vector<Word>& code = program_.code;
    if (code.empty() || Opcode{code[Program::kFinish]} != Opcode::kFinish) {
      return "the code does not start with finish";
    }
    for (uint32_t pc = 0; pc < code.size();) {
      is_start_[pc] = true;
      const uint32_t next = DecodeInstruction(code, pc, [](char, llvm::ArrayRef<Word>) {});
      if (!next) return StrCat("the instruction at ", pc, " is unknown or cut short");
      if (next == code.size() && FallsThrough(Opcode{code[pc]})) return "the code runs off its end";
      pc = next;
    }
    for (uint32_t pc = 0; pc < code.size();) {
      char bad = 0;
      const uint32_t next =
          DecodeInstruction(code, pc, [&](char letter, llvm::ArrayRef<Word> words) {
            if (letter == 'S') {
              if (!IsValid(pc, SwitchTable(words))) bad = letter;
              return;
            }
            for (const Word word : words) bad = IsValid(pc, letter, word) ? bad : letter;
          });
      const bool records_too_much = Opcode{code[pc]} == Opcode::kRecord &&
                                    static_cast<uint32_t>(code[pc + 6]) > program_.num_registers;
      if (records_too_much) bad = 'R';
      if (bad) return StrCat("the instruction at ", pc, " has a bad operand of class ", bad);
      pc = next;
    }
    const bool entries_hold =
        IsStart(program_.default_entry) &&
        llvm::all_of(program_.functions,
                     [&](const FunctionInfo& f) {
                       return IsStart(f.entry) &&
                              f.first_register + f.parameters.size() <= program_.num_registers;
                     }) &&
        llvm::all_of(program_.entries, [&](uint32_t pc) { return IsStart(pc); }) &&
        llvm::all_of(program_.patterns, [&](const PatternInfo& p) { return IsStart(p.rewrite); });
    return entries_hold ? "" : "an entry point is not an instruction";
  }

 private:
  bool IsStart(uint32_t pc) const { return pc < is_start_.size() && is_start_[pc]; }

  bool IsTarget(uint32_t from, uint32_t to) const {
    return IsStart(to) &&
           (to > from || to == Program::kFinish || IsLoopHead(Opcode{program_.code[to]}));
  }

  bool IsReadable(int64_t index) const {
    return index < program_.num_registers && -index <= std::ssize(program_.constants);
  }

  bool IsValid(uint32_t pc, SwitchTable table) const {
    return table.IsWellFormed() &&
           llvm::all_of(table.cases(), [&](const auto& each) { return IsTarget(pc, each.target); });
  }

  bool IsValid(uint32_t pc, char letter, Word word) const {
    const auto index = static_cast<uint32_t>(word);
    switch (letter) {
      case 'w':
      case 'W':
        return index < program_.num_registers;
      case 'r':
      case 'R':
        return IsReadable(word);
      case 'G':
        return IsReadable(GroupEntry::Decode(word).index);
      case 't':
        return IsTarget(pc, index);
      case 'e':
        return IsStart(index);
      case 'c':
        return index < program_.creations.size();
      case 'f':
        return index < program_.calls.size();
      case 'p':
        return index < program_.patterns.size();
      case 'm':
        return index < program_.messages.size();
      default:
        return true;
    }
  }

  const Program& program_;
  std::vector<bool> is_start_;
};

}  // namespace

std::string VerifyBytecode(const Program& program) { return BytecodeVerifier(program).Run(); }

}  // namespace graft::internal
