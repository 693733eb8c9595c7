// What the custom syntax of an operation is printed with. Its base classes, in text_writer.h and
// attribute_printer.h, write plain text, types and attributes.
//
// If internal::CanPrintCustom (format.h) agrees, the printer writes the result names and the op's
// name, calls internal::PrintCustom for the rest, and adds the location. It may do so twice for one
// op, the first time only to see which aliases are needed. Values are named by the definition's
// `name_results` and `name_block_arguments`, before the op is printed.

#ifndef GRAFT_IR_TEXT_OP_PRINTER_H_
#define GRAFT_IR_TEXT_OP_PRINTER_H_

#include <array>
#include <concepts>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/analysis/signature_map.h"
#include "ir/operation.h"
#include "ir/text/attribute_printer.h"
#include "ir/text/prefetcher.h"
#include "ir/text/printer.h"
#include "ir/text/value_names.h"

namespace graft {

// What PrintRegion shows.
struct RegionStyle {
  // Whether an entry block with arguments gets a label that lists them.
  bool entry_arguments = true;
  // Whether the entry block keeps its terminator.
  bool terminator = true;
  // Whether an entry block without ops gets a label.
  bool empty_block = false;
};

class OpPrinter : public AttributePrinter {
 public:
  OpPrinter(llvm::raw_ostream& out, const PrintOptions& options, internal::Aliases* aliases)
      : AttributePrinter(out, aliases), options_(options), names_(options) {
    elide_elements_above = options.elide_elements_above;
    hex_elements_above = options.hex_elements_above;
  }
  // Internal. For PrintShell and PrintBlockHeader on what is in `root`.
  OpPrinter(llvm::raw_ostream& out, const Operation& root, bool debug_info,
            internal::PrintDelegate& delegate);

  void PrintOperand(Value value);
  // Separated by commas.
  void PrintOperands(ValueRange values);
  // The results of `map`, without brackets; `operands` are its dimensions, then its symbols.
  void PrintAffineMapOfOperands(AffineMapAttr map, ValueRange operands);
  void PrintAffineExprOfOperands(AffineExpr expr, ValueRange dimensions, ValueRange symbols);

  // `%arg0: type {attributes} loc(...)`, for an argument of one of the op's regions.
  void PrintArgument(Value argument, llvm::ArrayRef<NamedAttribute> attributes = {},
                     bool with_type = true);
  // From `{` to `}`.
  void PrintRegion(const Region& region, RegionStyle style = {});
  // An op of one of its regions, on the same line, without the names of its results or a location.
  void PrintWithoutResults(const Operation& op);
  void PrintSuccessor(const Block* block);
  // ` loc(...)`, if locations are being printed.
  void PrintOptionalLocation(Location location);
  bool prints_locations() const { return options_.debug_info; }

  // Starts a line, indented as the op is.
  void PrintNewline() {
    Write('\n');
    WriteSpaces(indent_);
  }
  void IncreaseIndent() { indent_ += 2; }
  void DecreaseIndent() { indent_ -= 2; }

  OpPrinter& operator<<(char c) { return Write(c), *this; }
  OpPrinter& operator<<(std::string_view text) { return Write(text), *this; }
  OpPrinter& operator<<(std::signed_integral auto value) { return WriteInteger(value), *this; }
  OpPrinter& operator<<(std::unsigned_integral auto value) { return WriteUnsigned(value), *this; }
  OpPrinter& operator<<(Type type) { return PrintType(type), *this; }
  OpPrinter& operator<<(TypeRange types) { return PrintTypes(types), *this; }
  OpPrinter& operator<<(Attribute attribute) { return PrintAttribute(attribute), *this; }
  OpPrinter& operator<<(Value value) { return PrintOperand(value), *this; }
  OpPrinter& operator<<(ValueRange values) { return PrintOperands(values), *this; }
  OpPrinter& operator<<(const Block* successor) { return PrintSuccessor(successor), *this; }

  // The rest is internal.

  // Names the values that `op` can see, and prints it.
  void PrintRoot(const Operation& op);
  internal::ValueNames& names() { return names_; }
  // Prints an op from its name on, and leaves its regions to the delegate. Returns whether that was
  // in custom syntax.
  bool PrintShell(const Operation& op, bool generic, std::string_view default_dialect);
  // `^bb1(%a: type):`
  void PrintBlockHeader(const Block& block);
  // Whether `value` prints as `%name`, or for an empty name as a number.
  bool IsNamed(Value value, std::string_view name) const;
  // The op whose custom syntax was last begun.
  const Operation& custom_op() const { return *custom_op_; }

 private:
  // What is worked out once for each op name.
  struct NameInfo {
    // In quotes, and followed by `(`. Empty if too long, or not filled in yet.
    Padded<31> generic = {};
    Padded<31> custom = {};
    // The dialect, if a region that has it for its default may leave it out.
    std::string_view removable_dialect;
    // Whether ops with one signature have one text, but for the names in it.
    bool may_repeat = false;
    bool may_be_custom = false;
    // Whether the generic form has them among the other attributes.
    bool hides_properties = false;
    bool is_filled = false;
  };
  // A value or a block in the text of an op that is being remembered.
  struct Hole {
    uint32_t start;
    uint32_t end;
    const void* named;
  };

  // About the op whose regions are being printed.
  struct Enclosing {
    internal::ValueNames::Mark names_outside;
    std::string_view default_dialect;
  };

  void PrintValue(Value value);
  void PrintOtherValue(Value value);
  void PrintBlock(const Block* block);
  void PrintLabel(internal::ValueLabel label);
  const NameInfo& InfoFor(OperationName name);
  void FillInfo(OperationName name);
  void PrintOperation(const Operation& op);
  void PrintWithRegions(const Operation& op, bool is_custom);
  void PrintGeneric(const Operation& op);
  void PrintGenericExtras(const Operation& op);
  void CollectGeneric(const Operation& op);
  void PrintCustomName(OperationName name, const NameInfo& info);
  void PrintCustom(const Operation& op);
  void PrintKnown(const Operation& op, const void* known);
  void PrintAndRemember(const Operation& op, const internal::Signature& signature);
  void CollectOperation(const Operation& op);
  void PrintBySyntax(const Operation& op, const NameInfo& info);
  void PrintResultGroups(const Operation& op);
  void PrintBlockLabel(const Block& block);
  void PrintLaterBlocks(const Region& region);
  // Each on a new line, from `first` up to but without `end`.
  void PrintOperations(const Operation* first, const Operation* end);
  // print_parallel.cc. False, with nothing printed, if threads would not pay or not be exact.
  bool PrintInParallel(const Operation* first, const Operation* end);

  PrintOptions options_;
  internal::ValueNames names_;
  Context* context_ = nullptr;
  // Of the outermost op, which tells what text it was read from.
  Location origin_;
  Enclosing enclosing_;
  const Operation* custom_op_ = nullptr;
  // By OperationName::id.
  std::vector<NameInfo> name_infos_;
  // The text of each op without regions, from its name up to its location.
  internal::SignatureMap known_texts_;
  llvm::SmallVector<Hole, 8> holes_;
  // Cleared by whatever makes an op's text depend on more than its signature.
  mutable bool is_remembering_ = false;
  internal::Prefetcher prefetcher_;
  uint32_t indent_ = 0;
  // The prefix that ops leave out here.
  std::string_view default_dialect_ = "builtin";
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_OP_PRINTER_H_
