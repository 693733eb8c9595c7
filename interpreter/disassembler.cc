#include <map>
#include <string>

#include "interpreter/program.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::internal {
namespace {

class Disassembler {
 public:
  Disassembler(const Program& program, llvm::raw_ostream& out) : program_(program), out_(out) {}

  void Run() {
    std::multimap<uint32_t, std::string> headings;
    for (const OperationName root : program_.roots) {
      headings.emplace(program_.EntryFor(root), StrCat("match ", Quoted(root.str())));
    }
    if (program_.default_entry != Program::kFinish) {
      headings.emplace(program_.default_entry, "match any op");
    }
    for (const PatternInfo& pattern : program_.patterns) {
      headings.emplace(pattern.rewrite, StrCat("rewrite ", Label(pattern), ", benefit ",
                                               pattern.benefit, ", rank ", pattern.rank));
    }
    for (const FunctionInfo& function : program_.functions) {
      headings.emplace(function.entry, StrCat("function ", function.name));
    }
    out_ << "// " << Count(program_.patterns.size(), "pattern") << ", "
         << Count(program_.code.size(), "word") << ", " << Count(program_.num_registers, "register")
         << "\n";
    auto heading = headings.begin();
    for (uint32_t pc = 0; pc < program_.code.size();) {
      for (; heading != headings.end() && heading->first == pc; ++heading) {
        out_ << "\n" << heading->second << ":\n";
      }
      pc = WriteInstruction(pc);
    }
  }

 private:
  StringAttr Quoted(std::string_view text) const {
    return StringAttr::Get(*program_.context, text);
  }

  std::string Label(const PatternInfo& pattern) const {
    return pattern.name ? StrCat(SymbolRefAttr::Get(pattern.name))
                        : StrCat("#", &pattern - program_.patterns.data());
  }

  uint32_t WriteInstruction(uint32_t pc) {
    const Opcode opcode{program_.code[pc]};
    out_ << llvm::format_decimal(pc, 6) << "  " << InfoOf(opcode).mnemonic;
    std::vector<SwitchTable::Case> cases;
    std::string_view separator = " ";
    const uint32_t next =
        DecodeInstruction(program_.code, pc, [&](char letter, llvm::ArrayRef<Word> words) {
          if (letter == 'S') cases = SwitchTable(words).cases();
          if (letter == 'S' || letter == 'e' || letter == 'h') return;
          const bool is_list = llvm::isUpper(letter);
          out_ << std::exchange(separator, ", ") << (is_list ? "(" : "");
          llvm::interleaveComma(words, out_, [&](Word word) { WriteOperand(letter, word); });
          out_ << (is_list ? ")" : "");
        });
    out_ << "\n";
    for (const auto& [key, target] : cases) {
      out_.indent(10);
      WriteKey(opcode, key);
      out_ << " -> " << target << "\n";
    }
    return next;
  }

  void WriteOperand(char letter, Word word) {
    switch (llvm::toLower(letter)) {
      case 'w':
      case 'r':
        return WriteRegister(word);
      case 'g':
        WriteRegister(GroupEntry::Decode(word).index);
        out_ << (GroupEntry::Decode(word).is_range ? "..." : "");
        return;
      case 't':
        out_ << "-> " << word;
        return;
      case 'c':
        return WriteCreation(program_.creations[word]);
      case 'f':
        out_ << program_.calls[word].name;
        return;
      case 'p':
        out_ << Label(program_.patterns[word]);
        return;
      case 'm':
        out_ << Quoted(program_.messages[word]);
        return;
      default:
        out_ << word;
    }
  }

  void WriteCreation(const Creation& creation) {
    out_ << Quoted(creation.name.str()) << (creation.infers_types ? " inferred" : "");
    if (creation.attribute_names.empty()) return;
    out_ << " {" << llvm::interleaved(creation.attribute_names) << "}";
  }

  void WriteRegister(Word index) {
    if (index >= 0) {
      out_ << "r" << index;
      return;
    }
    const auto& [kind, content] = program_.constants[-1 - index];
    if (!kind) {
      WriteName(content.base);
    } else if (kind == EntityKind::kTypeRange) {
      out_ << llvm::interleaved_array(TypeRange(content));
    } else {
      WriteEntity(content.base);
    }
  }

  void WriteName(const void* word) { out_ << static_cast<const OperationNameStorage*>(word)->name; }

  void WriteEntity(const void* word) {
    if (const auto type = FromWord<Type>(word)) {
      out_ << type;
    } else {
      out_ << FromWord<Attribute>(word);
    }
  }

  void WriteKey(Opcode opcode, SwitchKey key) {
    if (opcode == Opcode::kSwitchEntity) return WriteEntity(key.word);
    if (key.word) WriteName(key.word);
    if (opcode == Opcode::kSwitchName) return;
    out_ << (key.word ? ", " : "") << static_cast<uint32_t>(key.number);
    if (opcode != Opcode::kSwitchCount) out_ << ", " << (key.number >> 32);
  }

  const Program& program_;
  llvm::raw_ostream& out_;
};

}  // namespace

void Disassemble(const Program& program, llvm::raw_ostream& out) {
  Disassembler(program, out).Run();
}

}  // namespace graft::internal
