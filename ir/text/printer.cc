// Writes what stands at the top of a file: aliases, the op and resources.

#include "ir/text/printer.h"

#include <memory>

#include "ir/context.h"
#include "ir/resources.h"
#include "ir/support/limits.h"
#include "ir/text/aliases.h"
#include "ir/text/builtin_printers.h"
#include "ir/text/op_printer.h"
#include "ir/text/preserve/preserve.h"
#include "ir/verifier.h"
#include "ir/walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

using internal::Aliases;
using internal::ResourceGroup;

// Each step of fetching needs what the one before it fetched.
void FetchAhead(llvm::ArrayRef<const internal::Storage*> nodes) {
  constexpr size_t kStep = 8;
  if (nodes.size() <= 2 * kStep) return;
  __builtin_prefetch(nodes[2 * kStep]);
  __builtin_prefetch(nodes[2 * kStep] + 1);
  for (const internal::Storage* child : nodes[kStep]->children()) {
    if (child) __builtin_prefetch(&child->serial);
  }
}

void PrintAliases(OpPrinter& printer, const Aliases& aliases, bool deferred) {
  for (const llvm::ArrayRef<const internal::Storage*> group : aliases.groups()) {
    for (const auto [index, node] : llvm::enumerate(group)) {
      const internal::Alias& alias = *aliases.Find(node);
      FetchAhead(group.drop_front(index));
      if (alias.is_deferred != deferred) continue;
      printer.PrintName(alias);
      printer << " = ";
      printer.PrintInFull(node);
      printer << '\n';
    }
  }
}

// Writes `{-# ... #-}`, opening each level when its first entry comes.
class MetadataPrinter {
 public:
  explicit MetadataPrinter(OpPrinter& out) : out_(out) {}

  // Up to the entry's value.
  void StartEntry(std::string_view section, std::string_view group, std::string_view key) {
    const bool is_new_section = section != section_;
    if (is_new_section) {
      out_ << (section_.empty() ? "\n{-#\n  " : "\n    }\n  },\n  ") << section << ": {\n";
    }
    if (is_new_section || group != group_) {
      out_ << (is_new_section ? "    " : "\n    },\n    ") << group << ": {\n      ";
    } else {
      out_ << ",\n      ";
    }
    section_ = section;
    group_ = group;
    out_.WriteKeywordOrString(key);
    out_ << ": ";
  }

  // Whether to leave out an entry of this size. As upstream, the brackets stay.
  bool Elides(size_t num_characters, uint64_t most) {
    has_elided_ |= num_characters > most;
    return num_characters > most;
  }

  void Finish() {
    if (!section_.empty()) {
      out_ << "\n    }\n  }\n#-}\n";
    } else if (has_elided_) {
      out_ << "\n{-#\n\n#-}\n";
    }
  }

 private:
  OpPrinter& out_;
  std::string_view section_;
  std::string_view group_;
  bool has_elided_ = false;
};

size_t NumCharacters(const internal::Blob& blob) {
  return std::string_view(R"("0x")").size() + 2 * (sizeof(uint32_t) + blob.data.size());
}

void PrintResources(OpPrinter& printer, const Operation& root, uint64_t most_characters) {
  const internal::Resources& resources = root.context().resources();
  MetadataPrinter metadata(printer);
  for (const std::string_view key : printer.resource_keys()) {
    const std::optional<internal::Blob> blob = resources.FindBlob(key);
    if (!blob || metadata.Elides(NumCharacters(*blob), most_characters)) continue;
    metadata.StartEntry("dialect_resources", "builtin", key);
    internal::PrintBlob(printer, root.context(), *blob);
  }
  const std::vector<ResourceGroup> groups = resources.Groups(root.location());
  for (const bool external : {false, true}) {
    for (const ResourceGroup& group : groups) {
      if (group.is_external != external) continue;
      for (const auto& [key, value] : group.entries) {
        const auto* blob = std::get_if<internal::Blob>(&value);
        const size_t size = blob ? NumCharacters(*blob) : std::get<std::string_view>(value).size();
        if (metadata.Elides(size, most_characters)) continue;
        metadata.StartEntry(external ? "external_resources" : "dialect_resources", group.name, key);
        blob ? internal::PrintBlob(printer, root.context(), *blob)
             : printer.Write(std::get<std::string_view>(value));
      }
    }
  }
  metadata.Finish();
}

// The verifier may assume what this checks.
bool IsWhole(const Operation& root) {
  return WalkPreOrder(const_cast<Operation*>(&root), [](const Operation* op) {
    const bool has_hole = llvm::is_contained(op->operands(), Value()) ||
                          llvm::is_contained(op->results().types(), Type()) ||
                          llvm::is_contained(op->successors(), nullptr);
    return has_hole ? WalkResult::kInterrupt : WalkResult::kAdvance;
  });
}

}  // namespace

void Print(const Operation& op, llvm::raw_ostream& out, const PrintOptions& options) {
  if (options.preserve_text && internal::HasTextToPreserve(op)) {
    std::string text;
    Fault fault = internal::PrintPreserving(op, options, text);
    out << text;
    if (!fault) return;
    fault->severity = Severity::kWarning;
    op.context().diagnostics().Emit(*fault);
  }
  constexpr uint64_t kShared =
      internal::KindSet(internal::Kind::kAliasedClass, internal::Kind::kAliasedPart);
  // What only locations hold is not among the kinds in use, but its class is.
  const uint64_t kinds = op.context().KindsInUse();
  Aliases aliases;
  if (!op.block() &&
      (options.local_scope ? kinds & kShared : options.debug_info || (kinds & Aliases::kKinds))) {
    llvm::raw_null_ostream nowhere;
    std::make_unique<OpPrinter>(nowhere, options, &aliases)->PrintRoot(op);
  }
  aliases.Settle();
  const auto needs_aliases = [](llvm::ArrayRef<const internal::Storage*> group) {
    return llvm::any_of(group, [](const internal::Storage* node) {
      return node->is_aliased && node->unaliased_size > kMaxInlineSize;
    });
  };
  if (op.block() || (options.local_scope && llvm::none_of(aliases.groups(), needs_aliases))) {
    std::make_unique<OpPrinter>(out, options, nullptr)->PrintRoot(op);
    if (!op.block()) out << '\n';
    return;
  }
  const auto printer = std::make_unique<OpPrinter>(out, options, &aliases);
  PrintAliases(*printer, aliases, /*deferred=*/false);
  printer->PrintRoot(op);
  *printer << '\n';
  PrintAliases(*printer, aliases, /*deferred=*/true);
  PrintResources(*printer, op, options.elide_resources_above);
  *printer << '\n';
}

std::string ToString(const Operation& op, const PrintOptions& options) {
  std::string text;
  llvm::raw_string_ostream out(text);
  Print(op, out, options);
  return text;
}

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const Operation& op) {
  // Custom syntax needs the op to be valid, and custom names the ops around it.
  const Operation* scope = &op;
  while (scope->parent_op() && !scope->HasTrait(Trait::kIsolatedFromAbove)) {
    scope = scope->parent_op();
  }
  const bool is_valid = IsWhole(*scope) && !internal::FindFault(const_cast<Operation*>(scope));
  std::make_unique<OpPrinter>(out, PrintOptions{.generic = !is_valid}, nullptr)->PrintRoot(op);
  return out;
}

}  // namespace graft
