#include "interpreter/bytecode.h"

#include <iterator>

namespace graft::internal {

uint32_t DecodeInstruction(llvm::ArrayRef<Word> code, uint32_t pc,
                           llvm::function_ref<void(char, llvm::ArrayRef<Word>)> visit) {
  if (static_cast<uint32_t>(code[pc]) >= std::size(kInstructions)) return 0;
  for (const char letter : kInstructions[code[pc++]].layout) {
    if (pc == code.size()) return 0;
    const bool is_list = letter <= 'Z';
    const uint32_t count = is_list ? code[pc++] : 1;
    if (count > code.size() - pc) return 0;
    visit(letter, code.slice(pc, count));
    pc += count;
  }
  return pc;
}

}  // namespace graft::internal
