#include "pdl/rule/dump.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

std::string Text(const Rule::Handle* handle) {
  return StrCat("%", handle->id, handle->is_range() ? "..." : "");
}

std::string Text(Rule::Handles handles) {
  std::string text;
  for (const Rule::Handle* handle : handles) text += (text.empty() ? "" : ", ") + Text(handle);
  return text;
}

std::string TypesOf(const Rule::Op& op) {
  std::string written = StrCat("(", Text(op.types), ")");
  const std::string bound = op.types.empty() ? "" : ", which gives " + written;
  switch (op.type_source) {
    case Rule::Op::TypeSource::kDefinition:
      return "inferred" + bound;
    case Rule::Op::TypeSource::kReplacedOp:
      return "as " + Text(op.replaced) + bound;
    default:
      return written;
  }
}

std::string Text(const Rule::Op& op) {
  std::string attributes;
  for (const auto [name, value] : llvm::zip(op.attribute_names, op.attributes)) {
    attributes += StrCat(attributes.empty() ? " {" : ", ", name, " = ", Text(value));
  }
  return StrCat(op.in_match ? "op " : "create ", op.name ? op.name.str() : "*", "(",
                Text(op.operands), ")", attributes, attributes.empty() ? "" : "}", " -> ",
                TypesOf(op));
}

std::string Text(const Rule::Pick& pick) {
  const std::string which = pick.extent == Rule::Pick::Extent::kAll ? "all results"
                            : pick.is_any                           ? "any result"
                            : pick.extent == Rule::Pick::Extent::kOne
                                ? StrCat("result ", pick.index)
                                : StrCat("result group ", pick.index);
  return StrCat(which, " of ", Text(pick.op()));
}

std::string Text(const Rule::Statement& statement) {
  switch (statement.kind) {
    case Rule::Statement::kVariable: {
      const auto& variable = *statement.As<Rule::Variable>();
      return StrCat(variable.is_optional ? "optional " : "any ", NameOf(variable.result()->kind),
                    variable.type() ? " : " + Text(variable.type()) : "");
    }
    case Rule::Statement::kConstant:
      return StrCat(statement.result()->constant());
    case Rule::Statement::kOp:
      return Text(*statement.As<Rule::Op>());
    case Rule::Statement::kPick:
      return Text(*statement.As<Rule::Pick>());
    case Rule::Statement::kRange:
      return StrCat("(", Text(statement.arguments), ")");
    case Rule::Statement::kCall: {
      const auto& call = *statement.As<Rule::Call>();
      return StrCat(call.is_negated ? "not " : "", call.name, "(", Text(call.arguments), ")");
    }
    case Rule::Statement::kReplace: {
      const auto& replace = *statement.As<Rule::Replace>();
      return StrCat("replace ", Text(replace.op()), " with ",
                    replace.new_op ? Text(replace.new_op) : StrCat("(", Text(replace.values), ")"));
    }
    case Rule::Statement::kErase:
      return "erase " + Text(statement.arguments);
    case Rule::Statement::kMatch:
      return StrCat(Text(statement.arguments[0]), " is ", Text(statement.arguments[1]));
    case Rule::Statement::kReturn:
      return StrCat("return (", Text(statement.arguments), ")");
  }
  llvm_unreachable("each kind returns");
}

void Dump(llvm::ArrayRef<const Rule::Statement*> statements, llvm::raw_ostream& out) {
  for (const Rule::Statement* statement : statements) {
    out << "  " << Text(statement->results) << (statement->results.empty() ? "" : " = ")
        << Text(*statement) << "\n";
  }
}

}  // namespace

void Dump(const Rule& rule, llvm::raw_ostream& out) {
  if (rule.is_clause) {
    out << "function " << rule.name << " of (" << Text(rule.parameters) << ")\n";
    Dump(rule.match, out);
    out << "then\n";
    return Dump(rule.rewrite, out);
  }
  llvm::SmallVector<const Rule::Handle*, 2> roots;
  for (const Rule::Op* root : rule.roots) roots.push_back(root->result());
  if (rule.named_root) roots = {rule.named_root};
  out << (rule.is_variant ? "variant" : "rule");
  if (rule.name) out << " @" << rule.name.value();
  out << ", benefit " << rule.benefit << (rule.is_in_order ? ", in order" : "") << "\n";
  out << "match from " << Text(roots) << "\n";
  Dump(rule.match, out);
  out << "rewrite" << (rule.exports.empty() ? "" : " with ") << Text(rule.exports) << "\n";
  Dump(rule.rewrite, out);
}

}  // namespace graft::internal
