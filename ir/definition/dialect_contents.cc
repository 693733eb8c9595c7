#include "ir/definition/dialect_contents.h"

#include <mutex>
#include <utility>

#include "ir/context.h"
#include "ir/definition/enum_definition.h"
#include "ir/definition/node_format.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

bool HaveSameCases(const AttributeDefinition& a, const AttributeDefinition& b) {
  if (!a.enumeration || !b.enumeration) return !a.enumeration && !b.enumeration;
  return llvm::equal(a.enumeration->cases, b.enumeration->cases,
                     [](const auto& x, const auto& y) { return x.spelling == y.spelling; });
}

bool HaveSameParameters(const NodeDefinition& a, const NodeDefinition& b) {
  return llvm::equal(a.parameters, b.parameters, [](const auto& x, const auto& y) {
    return x.name == y.name && (!x.enumeration || !y.enumeration || HaveSameCases(x, y));
  });
}

template <typename Declared>
bool HaveSameGroups(const std::vector<Declared>& a, const std::vector<Declared>& b) {
  return llvm::equal(a, b, [](const auto& x, const auto& y) { return x.arity == y.arity; });
}

// Hooks may rely on all that their own definition demands, so that is demanded of `op` too.
template <typename Declared>
void InheritConstraints(const std::vector<Declared>& from, std::vector<Declared>& to) {
  for (const auto [model, declared] : llvm::zip(from, to)) {
    if (declared.constraint.accepts_all()) declared.constraint = model.constraint;
  }
}

void InheritHooks(const OpDefinition& from, OpDefinition& to) {
  constexpr Trait kEffects =
      Trait::kPure | Trait::kReadsOrAllocates | Trait::kOnlyReads | Trait::kRecursiveEffects;
  const auto copy = [&](auto OpDefinition::*... hooks) {
    ((from.*hooks ? void(to.*hooks = from.*hooks) : void()), ...);
  };
  copy(&OpDefinition::name_results, &OpDefinition::name_block_arguments, &OpDefinition::has_effects,
       &OpDefinition::verify_regions, &OpDefinition::verify_symbol_uses,
       &OpDefinition::infer_results, &OpDefinition::build_regions, &OpDefinition::fold);
  if (from.verify) AddVerifier(to, from.verify);
  InheritConstraints(from.attributes, to.attributes);
  InheritConstraints(from.operands, to.operands);
  InheritConstraints(from.results, to.results);
  if (from.has_effects) to.traits = to.traits | (from.traits & kEffects);
  to.traits = to.traits | (from.traits & (Trait::kInspectsOperands | Trait::kInspectsNestedOps |
                                          Trait::kCarriesValues));
  if (from.verify_symbol_uses) to.traits = to.traits | Trait::kSymbolUser;
  if (to.default_dialect.empty()) to.default_dialect = from.default_dialect;
  for (const auto [model, declared] : llvm::zip(from.attributes, to.attributes)) {
    if (!declared.default_value) declared.default_value = model.default_value;
  }
  llvm::append_range(to.same_types, from.same_types);
  llvm::append_range(to.derived_types, from.derived_types);
  // The file's own format wins. Where it has none, graft's names must mean the same in it.
  if (!to.format.empty()) return;
  to.parse = from.parse;
  to.print = from.print;
  to.can_print = from.can_print;
  const auto rename = [](const auto& models, auto& groups) {
    for (const auto [model, group] : llvm::zip(models, groups)) {
      if (group.name.empty()) group.name = model.name;
    }
  };
  rename(from.results, to.results);
  to.format = from.format;
}

void Register(NodeDefinition& definition) {
  const auto child = [&](const std::string& name) -> uint32_t {
    const std::optional<uint32_t> index = definition.FindParameter(name);
    return index ? kFirstParameter + *index : 0;
  };
  NodeClass places = {&definition, child(definition.shape_parameter),
                      child(definition.element_parameter)};
  if (!places.shape_child) places.element_child = 0;
  const Kind kind = definition.alias.empty() ? Kind::kClass : Kind::kAliasedClass;
  definition.class_node =
      Unique(definition.dialect->context(), kind, {}, AsBytes<NodeClass>(places));
}

}  // namespace

void AddVerifier(OpDefinition& op, std::function<std::string(const Operation&)> verify) {
  if (!op.verify) {
    op.verify = std::move(verify);
    return;
  }
  op.verify = [first = std::move(op.verify), second = std::move(verify)](const Operation& checked) {
    std::string problem = first(checked);
    return problem.empty() ? second(checked) : problem;
  };
}

void DialectContents::AddSource(std::shared_ptr<DefinitionSource> source, Origin origin) {
  sources_[static_cast<int>(origin)].push_back(std::move(source));
  for (llvm::StringMap<Class>& classes : classes_) {
    for (auto entry = classes.begin(); entry != classes.end();) {
      const auto current = entry++;
      if (!current->second.definition) classes.erase(current);
    }
  }
}

OpDefinition& DialectContents::Keep(OpDefinition definition) {
  OpDefinition& added = ops_.emplace_back(std::move(definition));
  added.dialect = &dialect_;
  ops_by_name_[added.name] = &added;
  const auto [first, last] = amendments_.equal_range(added.name);
  for (auto entry = first; entry != last; ++entry) entry->second(added);
  amendments_.erase(first, last);
  return added;
}

void DialectContents::AddOp(OpDefinition definition) {
  const bool displaces = standing_ > Standing::kCore && !has_user_source();
  if (displaces ? !ops_by_name_.contains(definition.name) : !FindOp(definition.name)) {
    Keep(std::move(definition));
  }
}

void DialectContents::AmendOp(std::string_view name, std::function<void(OpDefinition&)> amend) {
  OpDefinition* found = ops_by_name_.lookup(name);
  if (!found) {
    amendments_.emplace(name, std::move(amend));
    return;
  }
  found->prepared.Clear();
  amend(*found);
}

std::optional<OpDefinition> DialectContents::DefineOp(Origin origin, std::string_view name) {
  for (const auto& source : sources_[static_cast<int>(origin)]) {
    std::optional<OpDefinition> op = source->DefineOp(name.substr(dialect_.name().size() + 1));
    if (!op) continue;
    op->name = name;
    op->dialect = &dialect_;
    return op;
  }
  return std::nullopt;
}

// The built-in hooks find an op's parts by their places, and its attributes' parameters by name.
bool DialectContents::FitsHooksOf(const OpDefinition& op, const OpDefinition& built_in) {
  const auto is_alike = [&](const auto& pair) {
    const auto& [declared, model] = pair;
    if (model.mnemonic.dialect == dialect_.name() &&
        FindNode(Family::kAttribute, model.mnemonic.name) &&
        classes_[static_cast<int>(Family::kAttribute)][model.mnemonic.name].displaces_built_in) {
      return false;
    }
    return declared.name == model.name && (model.optional || !declared.optional) &&
           (declared.syntax == AttributeSyntax::kDenseArray) ==
               (model.syntax == AttributeSyntax::kDenseArray);
  };
  return HaveSameGroups(op.operands, built_in.operands) &&
         HaveSameGroups(op.results, built_in.results) &&
         HaveSameGroups(op.regions, built_in.regions) &&
         HaveSameGroups(op.successors, built_in.successors) &&
         op.attributes.size() >= built_in.attributes.size() &&
         llvm::all_of(llvm::zip(op.attributes, built_in.attributes), is_alike);
}

const OpDefinition* DialectContents::FindOp(std::string_view name) {
  const std::scoped_lock lock(dialect_.context().mutex());
  if (const OpDefinition* known = ops_by_name_.lookup(name)) return known;
  if (!name.starts_with(dialect_.name()) || !name.substr(dialect_.name().size()).starts_with('.')) {
    return nullptr;
  }
  std::optional<OpDefinition> built_in = DefineOp(Origin::kBuiltIn, name);
  const bool is_final = built_in && standing_ <= Standing::kCore;
  std::optional<OpDefinition> own = is_final ? std::nullopt : DefineOp(Origin::kUser, name);
  if (!built_in && !own) return nullptr;
  // An amendment of graft's format is one of the same format in a user's file too.
  const bool has_same_format = built_in && own && built_in->format == own->format;
  for (const auto& source : sources_[static_cast<int>(Origin::kBuiltIn)]) {
    source->Amend(built_in ? *built_in : *own);
  }
  if (built_in && own && FitsHooksOf(*own, *built_in)) {
    if (has_same_format) own->format.clear();
    InheritHooks(*built_in, *own);
  }
  return &Keep(own ? *std::move(own) : *std::move(built_in));
}

std::vector<std::string> DialectContents::OpNames() const {
  const std::scoped_lock lock(dialect_.context().mutex());
  std::vector<std::string> names;
  names.reserve(ops_.size());
  for (const OpDefinition& op : ops_) names.push_back(op.name);
  for (const auto& sources : sources_) {
    for (const auto& source : sources) {
      source->ListOps(
          [&](std::string_view name) { names.push_back(StrCat(dialect_.name(), ".", name)); });
    }
  }
  return names;
}

const std::deque<OpDefinition>& DialectContents::AllOps() {
  for (const std::string& name : OpNames()) FindOp(name);
  return ops_;
}

void DialectContents::ForgetPreparation() {
  for (OpDefinition& op : ops_) op.prepared.Clear();
}

// Empty unless it has syntax that graft can run.
std::optional<NodeDefinition> DialectContents::DefineNode(Origin origin, Family family,
                                                          std::string_view mnemonic,
                                                          bool is_amended) {
  for (const auto& source : sources_[static_cast<int>(origin)]) {
    std::optional<NodeDefinition> node = source->DefineNode(family, mnemonic);
    if (!node) continue;
    node->family = family;
    node->mnemonic = {std::string(dialect_.name()), std::string(mnemonic)};
    node->dialect = &dialect_;
    for (const auto& hooks : sources_[static_cast<int>(Origin::kBuiltIn)]) {
      if (is_amended) hooks->Amend(*node);
    }
    if (node->parse || CompileNodeFormat(*node)) return node;
  }
  return std::nullopt;
}

const NodeDefinition* DialectContents::FindNode(Family family, std::string_view mnemonic) {
  const std::scoped_lock lock(dialect_.context().mutex());
  const auto [entry, is_new] = classes_[static_cast<int>(family)].try_emplace(mnemonic);
  Class& found = entry->second;
  if (is_new && !FindNormalizer(family, mnemonic)) {
    auto built_in = DefineNode(Origin::kBuiltIn, family, mnemonic, /*is_amended=*/true);
    const bool is_final = built_in && standing_ <= Standing::kCore;
    auto own = is_final ? std::nullopt : DefineNode(Origin::kUser, family, mnemonic, !built_in);
    found.displaces_built_in = own && built_in && !HaveSameParameters(*own, *built_in);
    found.definition = built_in && !found.displaces_built_in ? std::move(built_in) : std::move(own);
    if (found.definition) Register(*found.definition);
  }
  return found.definition ? &*found.definition : nullptr;
}

void DialectContents::AddNormalizer(Family family, std::string_view mnemonic,
                                    Dialect::Normalizer normalize) {
  if (standing_ == Standing::kCore && FindNode(family, mnemonic)) return;
  normalizers_[static_cast<int>(family)].try_emplace(mnemonic, std::move(normalize));
}

const Dialect::Normalizer* DialectContents::FindNormalizer(Family family,
                                                           std::string_view mnemonic) const {
  const auto& normalizers = normalizers_[static_cast<int>(family)];
  const auto found = normalizers.find(mnemonic);
  return found == normalizers.end() ? nullptr : &found->second;
}

}  // namespace graft::internal
