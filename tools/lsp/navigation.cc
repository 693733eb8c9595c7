#include "tools/lsp/navigation.h"

#include <set>

#include "ir/support/str_cat.h"
#include "llvm/Support/Path.h"
#include "pdl/pdll/lexer.h"
#include "pdl/pdll/prelude.h"

namespace graft::lsp {
namespace {

using internal::StrCat;
using enum Occurrence::Kind;

// Calls `visit` with each occurrence of the same thing, in each analysis that sees it, and
// `inspect` with each analysis that is searched.
void ForEachUse(const Workspace& workspace, Analysis& analysis, const Occurrence& name,
                llvm::function_ref<void(Analysis&, const Occurrence&)> visit,
                llvm::function_ref<void(Analysis&)> inspect = nullptr) {
  const auto key_of = [](Analysis& owner, const Occurrence& each) {
    const std::optional<std::string_view> token = owner.TokenAt(each.definition);
    return token && each.kind != kOp ? owner.KeyOf(*token) : "";
  };
  const std::string key = key_of(analysis, name);
  const auto search = [&](Analysis& owner) {
    if (inspect) inspect(owner);
    std::map<uint64_t, bool> is_it;
    for (const Occurrence& each : owner.index().occurrences) {
      if (each.kind != name.kind || each.text != name.text) continue;
      const auto [known, is_new] = is_it.try_emplace(each.definition.SourceOffset());
      if (is_new) known->second = key_of(owner, each) == key;
      if (known->second) visit(owner, each);
    }
  };
  search(analysis);
  if (name.kind != kCallable && name.kind != kOp) return;
  for (const Document& other : workspace.RuleFilesWith(name.text)) {
    if (std::string_view(other.uri.file()) == analysis.source().name()) continue;
    Analysis theirs(workspace, other);
    search(theirs);
  }
}

// The declaration of the main file that holds `place`.
std::string_view DeclarationAround(const Analysis& analysis, const char* place) {
  for (const auto& each : analysis.index().outline) {
    if (each.text.data() <= place && place < each.text.data() + each.text.size()) return each.text;
  }
  return {};
}

// No name may hide another, and a declared one would take the place of a built-in function.
bool Clashes(const Analysis& analysis, const Occurrence& renamed, std::string_view new_name) {
  const std::string_view rule = DeclarationAround(analysis, renamed.text.data());
  const bool is_taken = llvm::any_of(analysis.index().occurrences, [&](const Occurrence& each) {
    if (each.text != new_name || each.kind == kField || each.kind == kOp) return false;
    const bool is_global = each.kind == kCallable || each.kind == kPattern;
    return is_global || renamed.kind != kVariable ||
           DeclarationAround(analysis, each.text.data()).data() == rule.data();
  });
  return is_taken || llvm::any_of(analysis.index().module.callables,
                                  [&](const auto& each) { return each.name == new_name; });
}

// What the parser skips after an error is not in the index. Gives a word there that may be a use of
// the name, or nothing.
std::string_view FindSkippedUse(const Analysis& analysis, const Occurrence& name) {
  namespace pdll = internal::pdll;
  if (!analysis.HasErrors()) return {};
  const std::string_view text = name.kind == kVariable
                                    ? DeclarationAround(analysis, name.text.data())
                                    : analysis.source().text();
  if (text.empty() || analysis.index().outline.empty()) return {};
  std::set<const char*> indexed;
  for (const Occurrence& each : analysis.index().occurrences) indexed.insert(each.text.data());
  for (pdll::Token token = pdll::Lex(text), previous; token.kind != pdll::Token::kEnd;
       previous = std::exchange(token, pdll::Lex(text.substr(token.end() - text.data())))) {
    if (token.text == name.text && previous.text != "." && !indexed.contains(token.text.data())) {
      return token.text;
    }
  }
  return {};
}

std::string WhyFixed(Analysis& analysis, const Occurrence& name) {
  if (name.kind != kVariable && name.kind != kCallable && name.kind != kPattern) {
    return "only what a PDLL file declares can be renamed";
  }
  const Source* home = analysis.context().FindSource(name.definition.SourceOffset());
  if (!home || home->name() == internal::pdll::kPreludeName || home->name().ends_with(".td")) {
    return StrCat("'", name.text, "' is not declared in a PDLL file of yours");
  }
  if (!name.callable) return "";
  const bool is_exported = llvm::any_of(analysis.index().module.clauses, [&](const auto& clause) {
    return clause.function == name.text;
  });
  if (!is_exported && (name.callable->body || name.callable->is_bound)) return "";
  return StrCat("'", name.text, "' is also the name of a native; first write ",
                is_exported ? "'export \"" : "'= \"", name.text, "\"' in its declaration");
}

}  // namespace

std::vector<protocol::Location> FindDefinition(Analysis& analysis, const Occurrence& name) {
  std::optional<std::string_view> token = analysis.TokenAt(name.definition);
  const std::optional<protocol::Location> place = token ? analysis.Locate(*token) : std::nullopt;
  return place ? std::vector{*place} : std::vector<protocol::Location>();
}

std::vector<protocol::Location> FindReferences(const Workspace& workspace, Analysis& analysis,
                                               const Occurrence& name, bool with_declaration) {
  std::set<protocol::Location> places;
  ForEachUse(workspace, analysis, name, [&](Analysis& owner, const Occurrence& each) {
    if (const auto place = owner.Locate(each.text)) places.insert(*place);
  });
  for (const protocol::Location& declaration : FindDefinition(analysis, name)) {
    places.erase(declaration);
    if (with_declaration) places.insert(declaration);
  }
  return {places.begin(), places.end()};
}

llvm::Expected<protocol::WorkspaceEdit> Rename(const Workspace& workspace, Analysis& analysis,
                                               const Occurrence& name, std::string_view new_name) {
  const internal::pdll::Token token = internal::pdll::Lex(new_name);
  std::string problem = WhyFixed(analysis, name);
  if (token.kind != internal::pdll::Token::kIdentifier || token.text != new_name) {
    problem = StrCat("'", new_name, "' is not a name that PDLL allows");
  }
  std::set<protocol::Location> places;
  const Analysis* last = nullptr;
  const auto add = [&](Analysis& owner, const Occurrence& each) {
    if (const auto place = owner.Locate(each.text)) places.insert(*place);
    const bool is_first = std::exchange(last, &owner) != &owner ||
                          each.text.data() == owner.TokenAt(each.definition)->data();
    if (is_first && new_name != name.text && Clashes(owner, each, new_name)) {
      problem = StrCat("'", new_name, "' is already in use in ", owner.source().name());
    }
  };
  const auto inspect = [&](Analysis& owner) {
    const std::string_view skipped = FindSkippedUse(owner, name);
    if (skipped.empty()) return;
    problem = StrCat("an error hides what '", skipped, "' means on line ",
                     owner.RangeOf(skipped).start.line + 1, " of ",
                     llvm::sys::path::filename(owner.source().name()), "; mend that first");
  };
  if (problem.empty()) ForEachUse(workspace, analysis, name, add, inspect);
  if (!problem.empty()) {
    return llvm::make_error<protocol::LSPError>(AsUtf8(problem),
                                                protocol::ErrorCode::RequestFailed);
  }
  protocol::WorkspaceEdit edit;
  for (const protocol::Location& place : places) {
    edit.changes[place.uri.uri().str()].push_back({place.range, std::string(new_name)});
  }
  return edit;
}

std::vector<protocol::DocumentSymbol> Outline(Analysis& analysis) {
  std::vector<protocol::DocumentSymbol> symbols;
  for (const auto& [keyword, name, text] : analysis.index().outline) {
    const llvm::StringRef first_line = llvm::StringRef(text).take_until(
        [](char c) { return c == '\n' || c == '\r' || c == '{' || c == ';'; });
    symbols.emplace_back(
        name.empty() ? AsUtf8(first_line.rtrim()) : std::string(name),
        keyword == "Pattern" ? protocol::SymbolKind::Class : protocol::SymbolKind::Function,
        analysis.RangeOf(text), analysis.RangeOf(name.empty() ? keyword : name));
    symbols.back().detail = keyword;
  }
  return symbols;
}

}  // namespace graft::lsp
