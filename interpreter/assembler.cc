#include "interpreter/assembler.h"

#include <array>
#include <bit>
#include <iterator>

namespace graft::internal {
namespace {

// The bytecode verifier rejects a jump to this.
constexpr uint32_t kUnbound = UINT32_MAX;

}  // namespace

Assembler::Assembler(Context& context) {
  program_.context = &context;
  Bind(NewLabel());
  Emit<Opcode::kFinish>();
}

Label Assembler::NewLabel() { return {static_cast<uint32_t>(Add(label_pcs_, kUnbound))}; }

void Assembler::Append(llvm::ArrayRef<Word> words) {
  Append(words.size());
  llvm::append_range(program_.code, words);
}

void Assembler::Append(llvm::ArrayRef<GroupEntry> entries) {
  Append(entries.size());
  for (const GroupEntry entry : entries) Append(entry.Encode());
}

void Assembler::Append(llvm::ArrayRef<Case> cases) {
  llvm::SmallVector<SwitchTable::Case, 16> by_label;
  for (const auto& [key, target] : cases) by_label.push_back({key, target.id});
  const uint32_t count = pc();
  Append(0);
  SwitchTable::Write(by_label, program_.code, label_uses_);
  program_.code[count] = pc() - count - 1;
}

void Assembler::EmitRecord(Word pattern, llvm::ArrayRef<Word> recorded, Label if_best,
                           Label otherwise) {
  const auto [start, creation] = rewrites_[pattern];
  RewriteHint hint;
  if (creation < program_.creations.size()) {
    hint = {creation, program_.creations[creation].name.storage()};
  }
  const auto [a, b, c] = std::bit_cast<std::array<Word, 3>>(hint);
  Emit<Opcode::kRecord>(pattern, start, a, b, c, recorded, if_best, otherwise);
}

void Assembler::PrependCalls(std::vector<NativeCallSite> calls) {
  if (calls.empty()) return;
  std::vector<Word>& code = program_.code;
  for (uint32_t pc = 0; pc < code.size();) {
    pc = DecodeInstruction(code, pc, [&](char letter, llvm::ArrayRef<Word> words) {
      if (letter == 'f') code[words.data() - code.data()] += calls.size();
    });
  }
  program_.calls.insert(program_.calls.begin(), std::move_iterator(calls.begin()),
                        std::move_iterator(calls.end()));
}

void Assembler::EmitCheckResultType(Word type, Word index, Word op, Label fail) {
  std::vector<Word>& code = program_.code;
  auto& [start, end] = last_type_check_;
  if (end == pc() && code[start + 1] == type && code[start + 2] == index &&
      static_cast<uint32_t>(code.back()) == fail.id) {
    ++code[start + 3];
    code.back() = op;
    label_uses_.pop_back();
    Append(fail);
  } else {
    start = pc();
    Emit<Opcode::kCheckResultTypes>(type, index, llvm::ArrayRef<Word>(op), fail);
  }
  end = pc();
}

Word Assembler::AddConstant(const void* identity, const Constant& constant) {
  Word& index = constant_registers_[identity];
  if (!index) index = -1 - Add(program_.constants, constant);
  return index;
}

Word Assembler::ConstantTypes(ArrayAttr types) {
  llvm::SmallVector<Type, 4> list;
  for (const Attribute type : types.elements()) list.push_back(type.As<TypeAttr>().value());
  // A tuple is a list of types that the context keeps alive.
  const TypeRange range = TupleType::Get(context(), list).types();
  const void* identity = static_cast<const char*>(range.items().base) - 1;
  return AddConstant(identity, {EntityKind::kTypeRange, range.items()});
}

Program Assembler::Finish() && {
  for (const uint32_t use : label_uses_) program_.code[use] = label_pcs_[program_.code[use]];
  for (size_t i = 0; i < rewrites_.size(); ++i) {
    program_.patterns[i].rewrite = label_pcs_[rewrites_[i].start.id];
  }
  program_.default_entry = label_pcs_[default_entry_.id];
  for (const auto& [root, entry] : entries_) {
    if (root.id() >= program_.entries.size()) {
      program_.entries.resize(root.id() + 1, program_.default_entry);
    }
    program_.entries[root.id()] = label_pcs_[entry.id];
    program_.roots.push_back(root);
  }
  return std::move(program_);
}

}  // namespace graft::internal
