#include "ir/ods/records.h"

namespace graft::internal {
namespace {

// Predicates are built by nesting and substitution, so a short file could ask for any amount.
constexpr size_t kMaxPredicateNesting = 64;
constexpr size_t kMaxPredicateSize = size_t{1} << 18;
constexpr const char* kNotUnderstood = "(?)";

template <typename T>
const T* Field(const llvm::Record* record, llvm::StringRef field) {
  const llvm::RecordVal* value = record ? record->getValue(field) : nullptr;
  return value ? llvm::dyn_cast_or_null<T>(value->getValue()) : nullptr;
}

class PredicateWriter {
 public:
  std::string Write(const llvm::Record* predicate, size_t depth) {
    if (!predicate || depth > kMaxPredicateNesting || size_ > kMaxPredicateSize)
      return kNotUnderstood;
    ++size_;
    if (!IsA(predicate, "CombinedPred")) {
      std::string code = Substitute(Text(predicate, "predExpr"));
      size_ += code.size();
      return code;
    }
    const llvm::Record* kind_record = Def(predicate, "kind");
    const llvm::StringRef kind = kind_record ? kind_record->getName() : "";
    const bool is_or = kind == "PredCombinerOr";
    const bool substitutes = kind == "PredCombinerSubstLeaves";
    if (substitutes) {
      substitutions_.emplace_back(Text(predicate, "pattern"), Text(predicate, "replacement"));
    }
    std::string code;
    for (const llvm::Record* child : Defs(predicate, "children")) {
      code += (code.empty() ? "" : is_or ? "||" : "&&") + Write(child, depth + 1);
    }
    if (substitutes) substitutions_.pop_back();
    if (code.empty()) return is_or ? "false" : "true";
    if (kind == "PredCombinerConcat") {
      return "(" + Substitute(Text(predicate, "prefix")) + " " + code + " " +
             Substitute(Text(predicate, "suffix")) + ")";
    }
    return (kind == "PredCombinerNot" ? "(!" : "(") + code + ")";
  }

 private:
  std::string Substitute(llvm::StringRef text) const {
    std::string code = text.str();
    for (const auto& [from, to] : llvm::reverse(substitutions_)) {
      if (code.size() <= kMaxPredicateSize) code = ReplaceAll(code, from, to);
    }
    return code;
  }

  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> substitutions_;
  size_t size_ = 0;
};

}  // namespace

bool IsA(const llvm::Record* record, llvm::StringRef class_name) {
  const llvm::Record* wanted = record ? record->getRecords().getClass(class_name) : nullptr;
  return wanted && record->isSubClassOf(wanted);
}

llvm::StringRef Text(const llvm::Record* record, llvm::StringRef field) {
  const auto* text = Field<llvm::StringInit>(record, field);
  return text ? text->getValue().trim() : "";
}

int64_t Number(const llvm::Record* record, llvm::StringRef field, int64_t otherwise) {
  if (const auto* bit = Field<llvm::BitInit>(record, field)) return bit->getValue();
  const auto* number = Field<llvm::IntInit>(record, field);
  return number ? number->getValue() : otherwise;
}

const llvm::Record* Def(const llvm::Record* record, llvm::StringRef field) {
  const auto* def = Field<llvm::DefInit>(record, field);
  return def ? def->getDef() : nullptr;
}

std::vector<const llvm::Record*> Defs(const llvm::Record* record, llvm::StringRef field) {
  std::vector<const llvm::Record*> defs;
  if (const auto* list = Field<llvm::ListInit>(record, field)) {
    for (const llvm::Init* item : *list) {
      if (const auto* def = llvm::dyn_cast<llvm::DefInit>(item)) defs.push_back(def->getDef());
    }
  }
  return defs;
}

std::vector<std::string> Texts(const llvm::Record* record, llvm::StringRef field) {
  std::vector<std::string> texts;
  if (const auto* list = Field<llvm::ListInit>(record, field)) {
    for (const llvm::Init* item : *list) {
      if (const auto* text = llvm::dyn_cast<llvm::StringInit>(item))
        texts.emplace_back(text->getValue());
    }
  }
  return texts;
}

std::vector<std::pair<const llvm::Record*, std::string>> Arguments(const llvm::Record* record,
                                                                   llvm::StringRef field) {
  std::vector<std::pair<const llvm::Record*, std::string>> arguments;
  const auto* dag = Field<llvm::DagInit>(record, field);
  for (unsigned i = 0; dag && i < dag->getNumArgs(); ++i) {
    if (const auto* def = llvm::dyn_cast<llvm::DefInit>(dag->getArg(i))) {
      arguments.emplace_back(def->getDef(), dag->getArgNameStr(i));
    }
  }
  return arguments;
}

std::string OpNameOf(const llvm::Record& op) {
  const llvm::StringRef name = Text(&op, "opName");
  return (Text(Def(&op, "opDialect"), "name") + "." + (name.empty() ? op.getName() : name)).str();
}

llvm::StringRef Unqualified(llvm::StringRef cpp_name) {
  return cpp_name.substr(cpp_name.rfind(':') + 1).trim();
}

bool MayName(llvm::StringRef written, llvm::StringRef qualified) {
  const std::string a = "::" + written.trim().ltrim(':').str();
  const std::string b = "::" + qualified.trim().ltrim(':').str();
  return a.ends_with(b) || b.ends_with(a);
}

std::string PredicateCode(const llvm::Record* predicate) {
  return PredicateWriter().Write(predicate, 0);
}

std::string ReplaceAll(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  std::string result;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != llvm::StringRef::npos;) {
    result.append(text.take_front(at)).append(to);
    text = text.drop_front(at + from.size());
  }
  return result.append(text);
}

}  // namespace graft::internal
