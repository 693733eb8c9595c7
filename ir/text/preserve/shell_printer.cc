#include "ir/text/preserve/shell_printer.h"

#include <utility>

#include "ir/context.h"
#include "ir/elements.h"
#include "ir/source.h"
#include "ir/support/str_cat.h"
#include "ir/text/aliases.h"
#include "ir/text/builtin_printers.h"

namespace graft::internal::preserve {
namespace {

// The name and the value of an alias. The latter is null if the item is something else.
std::pair<std::string_view, const Storage*> AliasIn(const Item& item, const Layout& layout) {
  if (!item.is_declaration() || item.text.starts_with('{')) return {};
  return {item.name(), layout.scope().aliases.Find(item.name())->value};
}

// Numbers, strings, lists and dictionaries also stand where a syntax takes no alias.
bool MayUseAlias(const Storage* node) {
  const Attribute attribute(node);
  return Type(node).Is<Type>() || attribute.Is<OpaqueAttr>() || attribute.Is<ElementsAttr>() ||
         attribute.Is<StridedLayoutAttr>() || (KindSet(node->kind) & Aliases::kKinds);
}

// A fusion has a place in the source for each op that had no `loc(...)`. That would go out of date,
// and hold the path that the file was opened by.
LocationAttr WithoutPlacesInSource(LocationAttr resolved, Location location) {
  const auto fused = resolved.As<FusedLoc>();
  const Source* source = resolved.context().FindSource(location.SourceOffset());
  if (!fused || !source) return resolved;
  llvm::SmallVector<LocationAttr, 4> written(fused.locations());
  llvm::erase_if(written, [&](LocationAttr part) {
    return part.Is<FileLineColLoc>() && part.As<FileLineColLoc>().file().value() == source->name();
  });
  return written.empty() ? resolved : FusedLoc::Get(resolved.context(), written, fused.metadata());
}

}  // namespace

ShellPrinter::ShellPrinter(const Operation& root, const Layout& layout, const Lineage& lineage,
                           LocalNames& names, bool prints_all_locations)
    : context_(root.context()),
      layout_(layout),
      lineage_(lineage),
      names_(names),
      prints_all_locations_(prints_all_locations),
      resource_keys_(layout.scope().resource_keys),
      printer_(std::make_unique<OpPrinter>(stream_, root,
                                           prints_all_locations || layout.has_locations(),
                                           static_cast<PrintDelegate&>(*this))) {
  for (const Item* item : layout.file().items) {
    const auto [name, node] = AliasIn(*item, layout);
    if (Attribute(node).Is<LocationAttr>()) location_aliases_.try_emplace(node, name);
  }
  next_location_number_ = location_aliases_.size();
  for (const auto& [number, attribute] : layout.scope().distinct) {
    distinct_numbers_[attribute.storage()] = number;
  }
  for (const auto& [spelling, key] : resource_keys_) key_spellings_[key] = spelling;
}

void ShellPrinter::Declare(const Item& declaration) {
  const auto [name, node] = AliasIn(declaration, layout_);
  if (node) aliases_.try_emplace(node, name);
}

Shell ShellPrinter::Print(const Operation& op, bool generic, std::string_view default_dialect) {
  *printer_ << names_.ResultsText(op);
  const bool is_custom = printer_->PrintShell(op, generic, default_dialect);
  return {TakeText(), std::exchange(holes_, {}), !is_custom};
}

std::string ShellPrinter::PrintLabel(const Block& block) {
  printer_->PrintBlockHeader(block);
  return TakeText();
}

std::string ShellPrinter::PrintDeclarations() {
  for (const auto& [node, name] : new_location_aliases_) {
    *printer_ << name << " = ";
    printer_->PrintInFull(node);
    *printer_ << '\n';
  }
  for (const std::string_view key : new_keys_) {
    const std::optional<Blob> blob = context_.resources().FindBlob(key);
    if (!blob) continue;
    *printer_ << "{-# dialect_resources: { builtin: { ";
    printer_->WriteKeywordOrString(key_spellings_[key]);
    *printer_ << ": ";
    PrintBlob(*printer_, context_, *blob);
    *printer_ << " } } #-}\n";
  }
  return TakeText();
}

std::string_view ShellPrinter::AliasOf(const Storage* node) {
  if (node->kind == Kind::kAliasedPart) return aliases_.lookup(node->children()[0]);
  return MayUseAlias(node) ? aliases_.lookup(node) : "";
}

uint64_t ShellPrinter::NumberOf(DistinctAttr attribute) {
  const auto [entry, is_new] = distinct_numbers_.try_emplace(attribute.storage());
  if (!is_new) return entry->second;
  while (layout_.scope().distinct.contains(next_distinct_number_)) ++next_distinct_number_;
  return entry->second = next_distinct_number_++;
}

std::string_view ShellPrinter::SpellKey(std::string_view key) {
  const auto [entry, is_new] = key_spellings_.try_emplace(key);
  if (!is_new) return entry->second;
  new_keys_.push_back(key);
  auto added = resource_keys_.try_emplace(std::string(key), key);
  for (uint64_t n = 1; !added.second; ++n)
    added = resource_keys_.try_emplace(StrCat(key, "_", n), key);
  return entry->second = added.first->first;
}

// What comes from an op without a `loc(...)` gets none.
void ShellPrinter::PrintLocation(Location location) {
  const Item* origin = layout_.OpAt(location);
  if (!prints_all_locations_ && !IsExplicit(origin ? origin->op->location() : location)) return;
  LocationAttr resolved = location.Resolve(context_);
  if (!prints_all_locations_) resolved = WithoutPlacesInSource(resolved, location);
  if (location_aliases_.empty()) {
    *printer_ << ' ';
    printer_->PrintInFull(resolved.storage());
  } else {
    *printer_ << " loc(" << AliasForEnd(resolved) << ')';
  }
}

std::string_view ShellPrinter::AliasForEnd(LocationAttr location) {
  const std::string_view known = location_aliases_.lookup(location.storage());
  if (!known.empty()) return known;
  std::string& name = new_location_aliases_[location.storage()];
  while (name.empty() || layout_.scope().aliases.Find(std::string_view(name))) {
    name = StrCat("#loc", next_location_number_++);
  }
  return name;
}

// A terminator that the source has stays, even where it could be left out.
void ShellPrinter::PrintRegion(const Region& region, const RegionStyle& style) {
  const Operation* last = region.empty() ? nullptr : region.front()->back();
  const bool hides_last =
      !style.terminator && last && last->HasTrait(Trait::kTerminator) && !lineage_.ItemOf(last);
  printer_->Flush();
  holes_.push_back({&region, style.entry_arguments, style.empty_block, hides_last ? last : nullptr,
                    text_.size()});
}

std::string ShellPrinter::TakeText() {
  printer_->Flush();
  return std::exchange(text_, {});
}

}  // namespace graft::internal::preserve
