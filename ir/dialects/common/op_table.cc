#include "ir/dialects/common/op_table.h"

#include <utility>

#include "ir/analysis/op_completion.h"
#include "ir/dialects/common/fold_rules.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/table_contents.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

std::vector<std::string> Words(std::string_view text) {
  std::vector<std::string> words;
  for (const llvm::StringRef word : llvm::split(text, ' ')) words.emplace_back(word);
  return words;
}

void AddFolder(OpDefinition& op, std::function<bool(Folding&)> fold) {
  if (op.fold) {
    fold = [first = std::move(op.fold), second = std::move(fold)](Folding& folding) {
      return first(folding) || second(folding);
    };
  }
  op.fold = std::move(fold);
}

}  // namespace

OpEntry& OpEntry::Parents(std::string_view names) {
  return Edit([names](OpDefinition& op) { op.parents = Words(names); });
}

OpEntry& OpEntry::BlockArguments(uint32_t per_operand, int32_t extra) {
  return Edit([per_operand, extra](OpDefinition& op) {
    if (op.regions.empty()) return;
    op.regions[0].arguments_per_operand = per_operand;
    op.regions[0].extra_arguments = extra;
  });
}

OpEntry& OpEntry::ImplicitTerminator(std::string_view name) {
  return Edit([name](OpDefinition& op) {
    op.implicit_terminator = name;
    op.traits = op.traits | Trait::kSingleBlock;
  });
}

OpEntry& OpEntry::DefaultDialect(std::string_view name) {
  return Edit([name](OpDefinition& op) { op.default_dialect = name; });
}

OpEntry& OpEntry::SameTypes(std::string_view names) {
  return Edit([names](OpDefinition& op) { op.same_types.push_back(Words(names)); });
}

OpEntry& OpEntry::Derive(std::string_view from, std::string_view to, Type (*derive)(Type)) {
  return Edit([=](OpDefinition& op) {
    op.derived_types.push_back({std::string(from), std::string(to),
                                [derive](Type type, llvm::SmallVectorImpl<Type>& types) {
                                  return static_cast<bool>(types.emplace_back(derive(type)));
                                }});
  });
}

OpEntry& OpEntry::Derive(std::string_view from, std::string_view to,
                         bool (*derive)(Type, llvm::SmallVectorImpl<Type>&)) {
  return Edit([=](OpDefinition& op) {
    op.derived_types.push_back({std::string(from), std::string(to), derive});
  });
}

OpEntry& OpEntry::Syntax(bool (*parse)(OpParser&, ParsedOp&),
                         void (*print)(const Operation&, OpPrinter&)) {
  return Edit([=](OpDefinition& op) {
    op.parse = parse;
    op.print = print;
  });
}

OpEntry& OpEntry::Parse(bool (*parse)(OpParser&, ParsedOp&)) {
  return Edit([=](OpDefinition& op) { op.parse = parse; });
}

OpEntry& OpEntry::CanPrint(bool (*can_print)(const Operation&)) {
  return Edit([=](OpDefinition& op) { op.can_print = can_print; });
}

OpEntry& OpEntry::NameResult(const char* name) {
  return Edit([=](OpDefinition& op) {
    op.name_results = [name](const Operation& named, ValueNamer set_name) {
      if (named.num_results() > 0) set_name(named.result(0), name);
    };
  });
}

OpEntry& OpEntry::NameResults(void (*name)(const Operation&, ValueNamer)) {
  return Edit([=](OpDefinition& op) { op.name_results = name; });
}

OpEntry& OpEntry::NameBlockArguments(void (*name)(const Operation&, const Region&, ValueNamer)) {
  return Edit([=](OpDefinition& op) { op.name_block_arguments = name; });
}

OpEntry& OpEntry::Verify(std::string (*verify)(const Operation&)) {
  return Edit([=](OpDefinition& op) { AddVerifier(op, verify); });
}

OpEntry& OpEntry::VerifyRegions(Fault (*verify)(const Operation&)) {
  return Edit([=](OpDefinition& op) { op.verify_regions = verify; });
}

OpEntry& OpEntry::VerifySymbolUses(std::string (*verify)(const Operation&, SymbolTables&)) {
  return Edit([=](OpDefinition& op) {
    op.verify_symbol_uses = verify;
    op.traits = op.traits | Trait::kSymbolUser;
  });
}

OpEntry& OpEntry::Infer(bool (*infer)(const OperationParts&, llvm::SmallVectorImpl<Type>&)) {
  return Edit([=](OpDefinition& op) {
    op.infer_results = infer;
    op.traits = op.traits | Trait::kDeclaresInference;
  });
}

OpEntry& OpEntry::BuildRegions(void (*build)(Operation&)) {
  return Edit([=](OpDefinition& op) { op.build_regions = build; });
}

OpEntry& OpEntry::HasEffectsIf(bool (*has_effects)(const Operation&)) {
  return Edit([=](OpDefinition& op) {
    op.has_effects = has_effects;
    op.traits = op.traits | Trait::kReadsOrAllocates | Trait::kOnlyReads;
  });
}

OpEntry& OpEntry::Format(std::string_view format) {
  format_ = format;
  return *this;
}

OpEntry& OpEntry::AddTraits(Trait traits) {
  traits_ = traits_ | traits;
  return *this;
}

OpEntry& OpEntry::Fold(std::string_view rules) {
  return Edit([=](OpDefinition& op) { AddFolder(op, FoldRules(*op.dialect, rules)); });
}

OpEntry& OpEntry::Fold(bool (*fold)(Folding&)) {
  return Edit([=](OpDefinition& op) { AddFolder(op, fold); });
}

OpEntry& OpEntry::Forwards(std::string_view operands) {
  return Edit([=](OpDefinition& op) {
    const std::vector<std::string> groups = Words(operands);
    for (const auto [successor, group] : llvm::zip(op.successors, groups)) {
      successor.operands = group;
    }
  });
}

OpEntry& OpEntry::Edit(std::function<void(OpDefinition&)> edit) {
  edits_.push_back(std::move(edit));
  return *this;
}

NodeEntry& NodeEntry::Syntax(bool (*parse)(AttributeParser&, NodeParts&),
                             void (*print)(AttributePrinter&, DialectNode), bool is_bracketed) {
  return Edit([=](NodeDefinition& node) {
    node.parse = parse;
    node.print = print;
    node.is_bracketed = is_bracketed;
  });
}

NodeEntry& NodeEntry::ParameterSyntax(std::string_view parameter,
                                      bool (*parse)(AttributeParser&, Attribute&),
                                      void (*print)(AttributePrinter&, Attribute)) {
  return Edit([=](NodeDefinition& node) {
    const std::optional<uint32_t> index = node.FindParameter(parameter);
    if (!index) return;
    node.parameters[*index].parse = parse;
    node.parameters[*index].print = print;
  });
}

NodeEntry& NodeEntry::Verify(std::string (*verify)(DialectNode)) {
  return Edit([=](NodeDefinition& node) { node.verify = verify; });
}

NodeEntry& NodeEntry::Shaped(std::string_view shape_parameter, std::string_view element_parameter) {
  return Edit([=](NodeDefinition& node) {
    node.shape_parameter = shape_parameter;
    node.element_parameter = element_parameter;
  });
}

NodeEntry& NodeEntry::Aliased() {
  return Edit([](NodeDefinition& node) { node.alias = node.mnemonic.name; });
}

NodeEntry& NodeEntry::Edit(std::function<void(NodeDefinition&)> edit) {
  edits_.push_back(std::move(edit));
  return *this;
}

OpTable::OpTable(Dialect& dialect)
    : dialect_(dialect), contents_(std::make_shared<TableContents>(dialect)) {
  dialect.contents().AddSource(contents_, Origin::kBuiltIn);
}

OpEntry& OpTable::Op(std::string_view names, std::string_view signature, Trait traits,
                     std::string_view format) {
  OpEntry& entry = contents_->ops.emplace_back();
  entry.names_ = names;
  entry.signature_ = signature;
  return entry.AddTraits(traits).Format(format);
}

OpEntry& OpTable::Amend(std::string_view names, std::string_view groups) {
  OpEntry& entry = contents_->op_amendments.emplace_back();
  entry.names_ = names;
  entry.signature_ = groups;
  return entry;
}

NodeEntry& OpTable::TypeClass(std::string_view mnemonics, std::string_view signature,
                              std::string_view format) {
  NodeEntry& entry = contents_->classes.emplace_back();
  entry.names_ = mnemonics;
  entry.signature_ = signature;
  entry.format_ = format;
  return entry;
}

NodeEntry& OpTable::AttributeClass(std::string_view mnemonics, std::string_view signature,
                                   std::string_view format) {
  NodeEntry& entry = TypeClass(mnemonics, signature, format);
  entry.family_ = Family::kAttribute;
  return entry;
}

void OpTable::EnumClass(std::string_view mnemonic, EnumDefinition (*enumeration)()) {
  AttributeClass(mnemonic).enumeration_ = enumeration;
}

NodeEntry& OpTable::AmendType(std::string_view mnemonics) {
  NodeEntry& entry = contents_->class_amendments.emplace_back();
  entry.names_ = mnemonics;
  return entry;
}

NodeEntry& OpTable::AmendAttribute(std::string_view mnemonics) {
  NodeEntry& entry = AmendType(mnemonics);
  entry.family_ = Family::kAttribute;
  return entry;
}

void OpTable::DefineType(std::string_view word, std::string_view summary, bool (*accepts)(Type)) {
  DefineType(word, {.constraint = {std::string(summary), accepts}});
}

void OpTable::DefineType(std::string_view word, ValueDefinition kind) {
  contents_->types.try_emplace(word, std::move(kind));
}

void OpTable::DefineAttribute(std::string_view word, AttributeDefinition kind) {
  contents_->attributes.try_emplace(word, std::move(kind));
}

void OpTable::DefineType(std::string_view word, ValueDefinition (*make)(Context&)) {
  contents_->type_makers.emplace_back(word, make);
}

void OpTable::DefineAttribute(std::string_view word, AttributeDefinition (*make)(Context&)) {
  contents_->attribute_makers.emplace_back(word, make);
}

void NameResultsByGroup(const Operation& op, ValueNamer set_name) {
  const std::vector<ValueDefinition>& groups = op.name().definition()->results;
  for (size_t i = 0; i < groups.size(); ++i) {
    const ValueRange results = ResultGroup(op, i);
    if (!results.empty() && !groups[i].name.empty()) set_name(results[0], groups[i].name);
  }
}

std::string VerifyInferredResults(const Operation& op) {
  llvm::SmallVector<Type, 4> types;
  if (!InferResultTypes(InputsOf(op), types))
    return "has operands from which no result types follow";
  return CompareTypes(op.results().types(), "result", types, "its operands imply");
}

}  // namespace graft::internal
