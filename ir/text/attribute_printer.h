// The middle layer of the printer: types, attributes and locations.

#ifndef GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_
#define GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_

#include <array>
#include <concepts>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ir/affine.h"
#include "ir/attributes.h"
#include "ir/text/text_writer.h"
#include "ir/value.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace graft {
namespace internal {
class Aliases;
class PrintDelegate;
struct Alias;
}  // namespace internal

class AttributePrinter : public TextWriter {
 public:
  explicit AttributePrinter(llvm::raw_ostream& out, internal::Aliases* aliases = nullptr,
                            internal::PrintDelegate* delegate = nullptr);

  void PrintType(Type type) { Print(type.storage(), TypeSuffix::kAlways); }
  // Separated by commas.
  void PrintTypes(TypeRange types);
  // What follows `->`: in parentheses, unless it is one type and no function type.
  void PrintResultTypes(TypeRange types);
  // `(inputs) -> results`.
  void PrintSignature(TypeRange inputs, TypeRange results);

  void PrintAttribute(Attribute attribute) { Print(attribute.storage(), TypeSuffix::kAlways); }
  // For where the parser is told the type.
  void PrintAttributeWithoutType(Attribute attribute) {
    Print(attribute.storage(), TypeSuffix::kNever);
  }
  // Only the `<...>` of `#dialect.mnemonic<...>`; anything else in full.
  void PrintStrippedAttribute(Attribute attribute);
  void PrintStrippedType(Type type);
  // ` {a = 1, b}` with the entries that are not `elided`, in the given order; nothing if none is
  // left. The leading space is included.
  void PrintOptionalAttributeDict(llvm::ArrayRef<NamedAttribute> entries,
                                  llvm::ArrayRef<std::string_view> elided = {});
  // The same as ` attributes {...}`.
  void PrintOptionalAttributeDictWithKeyword(llvm::ArrayRef<NamedAttribute> entries,
                                             llvm::ArrayRef<std::string_view> elided = {});

  AttributePrinter& operator<<(char c) { return Write(c), *this; }
  AttributePrinter& operator<<(std::string_view text) { return Write(text), *this; }
  AttributePrinter& operator<<(std::signed_integral auto n) { return WriteInteger(n), *this; }
  AttributePrinter& operator<<(std::unsigned_integral auto n) { return WriteUnsigned(n), *this; }
  AttributePrinter& operator<<(Type type) { return PrintType(type), *this; }
  AttributePrinter& operator<<(TypeRange types) { return PrintTypes(types), *this; }
  AttributePrinter& operator<<(Attribute attribute) { return PrintAttribute(attribute), *this; }

  // The rest is internal.

  // As in PrintOptions.
  uint64_t elide_elements_above = UINT64_MAX;
  uint64_t hex_elements_above = 100;

  // Whether a number or the like is followed by `: type`. The defaults are i64 and f64.
  enum class TypeSuffix : uint8_t { kAlways, kUnlessDefault, kNever };

  // By its alias if it has one.
  [[gnu::always_inline]] void Print(const internal::Storage* node, TypeSuffix suffix) {
    const uintptr_t key = reinterpret_cast<uintptr_t>(node) + static_cast<uintptr_t>(suffix) + 1;
    Spelling& known = spellings_[key * 0x9E3779B97F4A7C15 >> (64 - kSpellingBits)];
    known.key == key ? Write(known.text) : PrintAndRemember(node, suffix, key, known);
  }
  // Not by its alias, though its parts may be.
  void PrintInFull(const internal::Storage* node, TypeSuffix suffix = TypeSuffix::kAlways);
  void PrintName(const internal::Alias& alias);
  // Of a dialect's type or attribute.
  void PrintAfterMnemonic(const internal::Storage* node);
  // The keys that have been written, in order.
  const std::vector<std::string_view>& resource_keys() const { return resource_keys_; }

 protected:
  internal::Aliases* aliases() const { return aliases_; }
  internal::PrintDelegate* delegate() const { return delegate_; }
  // Whether this is the run whose text is dropped, and which tells `aliases` what is printed.
  bool is_collecting() const { return is_collecting_; }

 private:
  struct Spelling {
    uintptr_t key = 0;
    Padded<31> text;
  };
  static constexpr int kSpellingBits = 8;

  void PrintAndRemember(const internal::Storage* node, TypeSuffix suffix, uintptr_t key,
                        Spelling& slot);
  // False if it has none.
  bool PrintAlias(const internal::Storage* node);
  void PrintTypeInFull(Type type);
  void PrintAttributeInFull(Attribute attribute, TypeSuffix suffix);
  void PrintLocationBody(LocationAttr location);
  void PrintEntries(std::string_view opening, llvm::ArrayRef<NamedAttribute> entries,
                    llvm::ArrayRef<std::string_view> elided);
  void PrintDialectSymbol(char sigil, const internal::Storage* node);
  void PrintStripped(const internal::Storage* node);
  void PrintResourceKey(std::string_view key);
  // Whether nothing is too long to print, since its parts have aliases.
  bool has_aliases() const { return aliases_ || delegate_; }

  internal::Aliases* aliases_;
  internal::PrintDelegate* delegate_;
  bool is_collecting_;
  std::array<Spelling, 1 << kSpellingBits> spellings_;
  llvm::DenseMap<uintptr_t, std::string_view> long_spellings_;
  llvm::BumpPtrAllocator long_text_;
  llvm::DenseMap<const internal::Storage*, uint64_t> distinct_numbers_;
  std::set<std::string, std::less<>> resources_seen_;
  std::vector<std::string_view> resource_keys_;
};

}  // namespace graft

#endif  // GRAFT_IR_TEXT_ATTRIBUTE_PRINTER_H_
