#include "tools/lsp/assistance.h"

#include <set>

#include "ir/definition/fields.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/pdll/lexer.h"

namespace graft::lsp {
namespace {

namespace pdll = internal::pdll;
using internal::StrCat;

// A fence that is longer than any in the text keeps it from being read as markup.
std::string Fenced(llvm::StringRef text, std::string_view language) {
  std::string fence = "```";
  while (text.contains(fence)) fence += '`';
  return StrCat(fence, language, "\n", text, "\n", fence, "\n");
}

std::string GroupsOf(llvm::ArrayRef<ValueDefinition> groups, std::string_view kind) {
  return llvm::join(
      llvm::map_range(groups,
                      [&](const ValueDefinition& group) {
                        return StrCat(group.name, group.arity == Arity::kOptional ? "?: " : ": ",
                                      kind, group.arity == Arity::kVariadic ? "Range" : "");
                      }),
      ", ");
}

std::string SignatureOf(const OpDefinition& op) {
  const auto names = llvm::map_range(op.attributes, [](const AttributeDefinition& each) {
    return each.name + (each.optional ? "?" : "");
  });
  std::string text = StrCat("op<", op.name, ">(", GroupsOf(op.operands, "Value"), ")");
  if (!op.successors.empty()) {
    text += StrCat(
        " [",
        llvm::join(llvm::map_range(op.successors, std::mem_fn(&SuccessorDefinition::name)), ", "),
        "]");
  }
  if (!op.attributes.empty()) text += StrCat(" {", llvm::join(names, ", "), "}");
  return StrCat(text, " -> (", GroupsOf(op.results, "Type"), ")");
}

std::string DemandOn(Context& context, const AttributeDefinition& declared) {
  const std::vector<std::string> cases = internal::CasesOf(context, declared);
  return cases.empty() ? std::string(declared.constraint.summary())
                       : "one of " + llvm::join(cases, ", ");
}

std::string PartsOf(Context& context, const OpDefinition& op) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view name, std::string_view demand) {
    if (!demand.empty()) lines.push_back(StrCat(name, ": ", demand));
  };
  for (const ValueDefinition& each : op.operands) add(each.name, each.constraint.summary());
  for (const AttributeDefinition& each : op.attributes) add(each.name, DemandOn(context, each));
  for (const ValueDefinition& each : op.results) add(each.name, each.constraint.summary());
  for (const RegionDefinition& each : op.regions) add(each.name, "a region");
  return llvm::join(lines, "\n");
}

// The `//` lines just above the declaration.
std::string CommentAbove(Context& context, Location location) {
  const Source* source =
      location.SourceOffset() ? context.FindSource(location.SourceOffset()) : nullptr;
  if (!source) return "";
  std::string comment;
  for (uint32_t line = source->PointAt(location.SourceOffset()).line; --line > 0;) {
    const llvm::StringRef text = llvm::StringRef(source->Line(line)).trim();
    if (!text.starts_with("//")) break;
    comment.insert(0, StrCat(text.ltrim('/').trim(), comment.empty() ? "" : "\n"));
  }
  return comment;
}

std::string PurposeOf(Analysis& analysis, const pdll::Callable& callable) {
  std::string comment = CommentAbove(analysis.context(), callable.location);
  if (callable.body || !comment.empty()) return comment;
  const auto native = analysis.natives().Find(callable.native, callable.is_constraint);
  return StrCat("The native '", callable.native, "'", native ? ": " + native->options.summary : "");
}

struct Description {
  std::vector<std::string> signatures;
  std::string text;
};

Description DescriptionOf(Analysis& analysis, const Occurrence& name) {
  Context& context = analysis.context();
  switch (name.kind) {
    case Occurrence::Kind::kCallable:
      return {{ToString(*name.callable)}, PurposeOf(analysis, *name.callable)};
    case Occurrence::Kind::kOp:
      if (name.op) return {{SignatureOf(*name.op)}, PartsOf(context, *name.op)};
      return {{StrCat("op<", name.text, ">")}, "graft has no definition of this op"};
    case Occurrence::Kind::kBuiltIn:
      return {pdll::SignaturesOfBuiltIn(name.text)};
    case Occurrence::Kind::kPattern:
      return {{StrCat("Pattern ", name.text)}, CommentAbove(context, name.definition)};
    case Occurrence::Kind::kVariable:
    case Occurrence::Kind::kField:
      return {{StrCat(name.text, ": ", ToString(name.type))},
              name.type.declared ? DemandOn(context, *name.type.declared) : ""};
    case Occurrence::Kind::kInclude:
      break;
  }
  return {};
}

// Those between the first `(` and its `)`.
std::vector<protocol::ParameterInformation> ParametersIn(llvm::StringRef signature) {
  std::vector<protocol::ParameterInformation> parameters;
  const llvm::StringRef list = signature.split('(').second.split(')').first;
  if (list.empty()) return parameters;
  for (const llvm::StringRef each : llvm::split(list, ", ")) {
    const auto start = static_cast<unsigned>(each.data() - signature.data());
    parameters.push_back(
        {each.str(), std::pair(start, start + static_cast<unsigned>(each.size()))});
  }
  return parameters;
}

protocol::CompletionItemKind KindOf(pdll::Candidate::Kind kind) {
  using enum protocol::CompletionItemKind;
  constexpr protocol::CompletionItemKind kKinds[] = {Keyword, Variable,   Function, Constructor,
                                                     Field,   EnumMember, Module};
  return kKinds[static_cast<int>(kind)];
}

}  // namespace

std::optional<protocol::Hover> Describe(Analysis& analysis, const Occurrence& name) {
  const Description description = DescriptionOf(analysis, name);
  if (description.signatures.empty()) return std::nullopt;
  protocol::Hover hover(analysis.RangeOf(name.text));
  hover.contents.value = AsUtf8(Fenced(llvm::join(description.signatures, "\n"), "pdll") +
                                (description.text.empty() ? "" : Fenced(description.text, "text")));
  return hover;
}

protocol::SignatureHelp FindSignature(Analysis& analysis, const char* place) {
  struct Open {
    // Where the name before a `(` is. Null for another bracket.
    const char* callee = nullptr;
    int num_commas = 0;
    bool is_brace = false;
  };
  std::vector<Open> open;
  const std::string_view text = analysis.source().text();
  pdll::Token previous, before;
  for (pdll::Token token = pdll::Lex(text); token.kind != pdll::Token::kEnd && token.end() <= place;
       before = std::exchange(previous, token),
                   token = pdll::Lex(text.substr(token.end() - text.data()))) {
    if (token.kind != pdll::Token::kPunctuation) continue;
    if (token.text == "(") {
      open.push_back({(previous.text == ">" ? before : previous).text.data()});
    } else if (token.text == "[" || token.text == "{") {
      open.push_back({.is_brace = token.text == "{"});
    } else if (token.text == ";") {
      while (!open.empty() && !open.back().is_brace) open.pop_back();
    } else if (!open.empty() && token.text == ",") {
      ++open.back().num_commas;
    } else if (!open.empty() && llvm::is_contained({")", "]", "}"}, token.text)) {
      open.pop_back();
    }
  }
  protocol::SignatureHelp help;
  for (const Open& each : llvm::reverse(open)) {
    if (each.is_brace) break;
    const Occurrence* name = each.callee ? analysis.OccurrenceAt(each.callee) : nullptr;
    if (!name || (!name->callable && !name->op && name->kind != Occurrence::Kind::kBuiltIn))
      continue;
    const Description description = DescriptionOf(analysis, *name);
    for (const std::string& signature : description.signatures) {
      if (!help.signatures.empty() &&
          std::ssize(help.signatures.back().parameters) <= each.num_commas) {
        help.activeSignature = static_cast<int>(help.signatures.size());
      }
      help.signatures.push_back(
          {AsUtf8(signature), AsUtf8(description.text), ParametersIn(signature)});
    }
    help.activeParameter = each.num_commas;
    break;
  }
  return help;
}

protocol::CompletionList Complete(const Workspace& workspace, const Document& document,
                                  protocol::Position position) {
  const size_t cursor = Positions(document.text).OffsetOf(position);
  const llvm::StringRef text = document.text;
  const llvm::StringRef line = text.slice(text.find_last_of("\r\n", cursor) + 1, cursor);
  const bool is_quoted = line.count('"') % 2 == 1;
  if (!is_quoted && line.contains("//")) return {};
  // A string that is being typed has no end yet.
  Document closed = document;
  if (is_quoted && text.slice(cursor, text.find_first_of("\r\n", cursor)).count('"') % 2 == 0) {
    closed.text.insert(cursor, "\"");
  }
  Analysis analysis(workspace, closed, cursor);
  const pdll::Index& index = analysis.index();
  protocol::CompletionList list;
  if (index.candidates.empty()) return list;
  const protocol::Range range = analysis.RangeOf({index.candidate_start, index.cursor});
  std::set<std::string_view> seen;
  for (const auto& [kind, label, detail] : index.candidates) {
    if (!seen.insert(label).second) continue;
    protocol::CompletionItem& item = list.items.emplace_back(AsUtf8(label), KindOf(kind));
    item.detail = AsUtf8(detail);
    item.textEdit = {range, item.label};
  }
  return list;
}

}  // namespace graft::lsp
