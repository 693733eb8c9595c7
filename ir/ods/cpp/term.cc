#include "ir/ods/cpp/term.h"

#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace graft::internal::cpp {
namespace {

enum class Form : uint8_t {
  kOpaque,
  kConstant,
  kVariable,
  kLocal,
  kCall,
  kList,
  kLogic,
  kForEach,
  kCount,
  kLet,
  kChoice,
};

const Term* FindUnknown(llvm::ArrayRef<Term> terms) {
  const Term* found = llvm::find_if(terms, [](const Term& term) { return !term; });
  return found == terms.end() ? nullptr : found;
}

}  // namespace

struct Term::Node {
  Form form;
  CppType type;
  std::vector<Term> parts;
  // Of a call, or the obstacle.
  std::string name;
  Datum constant;
  // Of a variable, or the slot that a local reads or a lambda fills.
  uint32_t index = 0;
  bool is_any = false;
  Function function;
};

class Term::Evaluator {
 public:
  Evaluator(Context& context, llvm::function_ref<Datum(uint32_t)> variable)
      : context_(context), variable_(variable) {}

  Datum Evaluate(const Term& term) {
    const Node& node = *term.node_;
    switch (node.form) {
      case Form::kOpaque:
        return Unknown{node.name};
      case Form::kConstant:
        return node.constant;
      case Form::kVariable:
        return variable_(node.index);
      case Form::kLocal:
        return locals_[node.index];
      case Form::kCall:
      case Form::kList:
        return Call(node);
      case Form::kLogic:
        return Combine(node.is_any, node.parts, [&](const Term& part) { return Evaluate(part); });
      default:
        return Continue(node, Evaluate(node.parts[0]));
    }
  }

 private:
  Datum Call(const Node& node) {
    Datum::List arguments;
    arguments.reserve(node.parts.size());
    for (const Term& part : node.parts) {
      if (!arguments.emplace_back(Evaluate(part)).is_known()) return arguments.back();
    }
    if (node.form == Form::kList) return arguments;
    Datum result = node.function(context_, arguments);
    return result.is_known() ? std::move(result) : Unknown{node.name};
  }

  // Of the forms whose first part decides how the others are evaluated.
  Datum Continue(const Node& node, const Datum& first) {
    if (!first.is_known()) return first;
    if (node.form == Form::kChoice) return Evaluate(node.parts[first.is_true() ? 1 : 2]);
    const auto apply = [&](const Datum& argument) {
      if (locals_.size() <= node.index) locals_.resize(node.index + 1);
      locals_[node.index] = argument;
      return Evaluate(node.parts[1]);
    };
    if (node.form == Form::kLet) return apply(first);
    if (node.form == Form::kForEach) return Combine(node.is_any, *first.list(), apply);
    int64_t count = 0;
    for (const Datum& element : *first.list()) {
      Datum truth = apply(element);
      if (!truth.is_known()) return truth;
      count += truth.is_true();
    }
    return count;
  }

  template <typename Items, typename Judge>
  static Datum Combine(bool is_any, const Items& items, Judge judge) {
    Datum result = Datum::Bool(!is_any);
    for (const auto& item : items) {
      Datum truth = judge(item);
      if (truth.is_known() && truth.is_true() == is_any) return truth;
      if (!truth.is_known() && result.is_known()) result = std::move(truth);
    }
    return result;
  }

  Context& context_;
  llvm::function_ref<Datum(uint32_t)> variable_;
  Datum::List locals_;
};

Term::Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Term Term::Opaque(const llvm::Twine& obstacle) {
  return Term({.form = Form::kOpaque, .name = obstacle.str()});
}

Term Term::Constant(CppType type, Datum value) {
  return Term({.form = Form::kConstant, .type = std::move(type), .constant = std::move(value)});
}

Term Term::Variable(CppType type, uint32_t index) {
  return Term({.form = Form::kVariable, .type = std::move(type), .index = index});
}

Term Term::Local(CppType type, uint32_t slot) {
  return Term({.form = Form::kLocal, .type = std::move(type), .index = slot});
}

Term Term::Call(llvm::StringRef name, CppType type, Function function,
                std::vector<Term> arguments) {
  if (const Term* unknown = FindUnknown(arguments)) return *unknown;
  if (!type || !function) return Opaque(name);
  return Term({.form = Form::kCall,
               .type = std::move(type),
               .parts = std::move(arguments),
               .name = name.str(),
               .function = std::move(function)});
}

Term Term::List(CppType type, std::vector<Term> elements) {
  if (const Term* unknown = FindUnknown(elements)) return *unknown;
  return Term({.form = Form::kList, .type = std::move(type), .parts = std::move(elements)});
}

Term Term::Logic(bool is_any, std::vector<Term> parts) {
  return Term(
      {.form = Form::kLogic, .type = CppType::Bool(), .parts = std::move(parts), .is_any = is_any});
}

Term Term::ForEach(bool is_any, const Term& local, const Term& list, const Term& body) {
  if (!list || !body) return list ? body : list;
  return Term({.form = Form::kForEach,
               .type = CppType::Bool(),
               .parts = {list, body},
               .index = local.node_->index,
               .is_any = is_any});
}

Term Term::Count(const Term& local, const Term& list, const Term& body) {
  if (!list || !body) return list ? body : list;
  return Term({.form = Form::kCount,
               .type = CppType::Number(NumberType::Of<int64_t>()),
               .parts = {list, body},
               .index = local.node_->index});
}

Term Term::Let(const Term& local, const Term& value, const Term& body) {
  if (!value || !body) return value ? body : value;
  return Term({.form = Form::kLet,
               .type = body.type(),
               .parts = {value, body},
               .index = local.node_->index});
}

Term Term::Choice(const Term& condition, const Term& if_true, const Term& if_false) {
  std::vector<Term> parts = {condition, if_true, if_false};
  if (const Term* unknown = FindUnknown(parts)) return *unknown;
  return Term({.form = Form::kChoice, .type = if_true.type(), .parts = std::move(parts)});
}

const CppType& Term::type() const { return node_->type; }

llvm::ArrayRef<Term> Term::elements() const { return node_->parts; }

Term Term::As(CppType type) const {
  if (!*this || type == node_->type) return *this;
  Node node = *node_;
  node.type = std::move(type);
  return Term(std::move(node));
}

llvm::StringRef Term::obstacle() const {
  if (node_->form == Form::kOpaque) return node_->name;
  for (const Term& part : node_->parts) {
    if (const llvm::StringRef found = part.obstacle(); !found.empty()) return found;
  }
  return {};
}

bool Term::IsVacuous() const {
  const auto is_vacuous = std::mem_fn(&Term::IsVacuous);
  if (node_->form == Form::kLogic) {
    return node_->is_any ? llvm::any_of(node_->parts, is_vacuous)
                         : llvm::all_of(node_->parts, is_vacuous);
  }
  return node_->form == Form::kOpaque ||
         (node_->form == Form::kConstant && !node_->constant.is_false());
}

bool Term::IsVariable() const {
  return node_->form == Form::kVariable ||
         llvm::any_of(node_->parts, std::mem_fn(&Term::IsVariable));
}

Datum Term::Evaluate(Context& context, llvm::function_ref<Datum(uint32_t)> variable) const {
  return Evaluator(context, variable).Evaluate(*this);
}

}  // namespace graft::internal::cpp
