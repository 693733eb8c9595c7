// Reads the attributes that hold bulk data.
//
// A literal comes before its type. It is skipped at first, and read once the type is known, so that
// its elements go straight into raw data.

#include <cstring>
#include <string>

#include "ir/context.h"
#include "ir/elements.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/support/str_cat.h"
#include "ir/text/builtin_parsers.h"
#include "ir/text/file_scope.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal {
namespace {

std::string ShapeText(llvm::ArrayRef<int64_t> shape) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::interleave(shape, out, "x");
  return text;
}

bool IsBool(Type type) { return type.Is<IntegerType>() && type.BitWidth() == 1; }

// Appends a number or a truth value, which takes `size` bytes.
bool ParseScalar(AttributeParser& parser, Type type, size_t size, std::string& raw) {
  const char* start = parser.position();
  if (raw.size() + size > kMaxExpandedSize) {
    return parser.Error(start,
                        StrCat("the data is past the limit of ", kMaxExpandedSize, " bytes"));
  }
  raw.append(size, '\0');
  if (parser.ConsumeKeyword("true") || parser.ConsumeKeyword("false")) {
    raw.back() = static_cast<char>(*start == 't');
    return IsBool(type) || parser.Error(start, StrCat("expected a number for ", type));
  }
  Lexer::Number number;
  return parser.ParseNumber(number) && EncodeNumber(parser, number, type, &raw[raw.size() - size]);
}

bool BuildFromDigits(AttributeParser& parser, const char* start, ShapedType type, DataView digits,
                     ElementsAttr& attribute) {
  std::string problem;
  attribute = ElementsFromFile(type, digits, problem);
  return attribute || parser.Error(start, problem);
}

// One element, nested lists of elements, or a string of hexadecimal raw data.
class Literal {
 public:
  Literal(AttributeParser& parser, Type element_type)
      : parser_(parser),
        element_type_(element_type),
        element_size_(ElementByteSize(element_type)) {}

  bool Parse() {
    start_ = parser_.position();
    is_hex_ = element_size_ > 0 && parser_.AtString();
    return is_hex_ ? ParseHex() : ParseLevel(0);
  }
  // Empty unless it is a list.
  llvm::ArrayRef<int64_t> shape() const { return shape_; }

  bool Build(ShapedType type, ElementsAttr& attribute) {
    if (!shape_.empty() && shape() != type.shape()) {
      return parser_.Error(start_, StrCat("the elements have the shape ", ShapeText(shape_),
                                          ", which is not that of ", type));
    }
    if (is_hex_) return BuildFromDigits(parser_, start_, type, digits_, attribute);
    attribute = element_size_ > 0 ? ElementsAttr(DenseElementsAttr::Get(type, raw_))
                                  : DenseStringElementsAttr::Get(type, strings_);
    return true;
  }

 private:
  static constexpr size_t kUnknownRank = SIZE_MAX;

  bool ParseElement() {
    if (element_size_ == 0) {
      std::string_view value;
      if (!parser_.ParseString(value)) return false;
      strings_.push_back(StringAttr::Get(parser_.context(), value));
      return true;
    }
    const auto complex = element_type_.As<ComplexType>();
    if (!complex) return ParseScalar(parser_, element_type_, element_size_, raw_);
    const auto parse_part = [&] {
      return ParseScalar(parser_, complex.element_type(), element_size_ / 2, raw_);
    };
    return parser_.Expect('(') && parse_part() && parser_.Expect(',') && parse_part() &&
           parser_.Expect(')');
  }

  // The first list at each depth sets the extent for the others, and the first element the rank.
  bool ParseLevel(size_t depth) {
    const char* start = parser_.position();
    const auto uneven = [&] { return parser_.Error(start, "the nested lists differ in shape"); };
    if (!parser_.At('[')) {
      if (rank_ == kUnknownRank) rank_ = depth;
      return depth == rank_ ? ParseElement() : uneven();
    }
    if (depth >= rank_) return uneven();
    const bool is_first = depth == shape_.size();
    if (is_first) shape_.push_back(0);
    int64_t count = 0;
    if (!parser_.Nested([&] {
          return parser_.ParseList('[', ']', [&] {
            ++count;
            return ParseLevel(depth + 1);
          });
        })) {
      return false;
    }
    if (rank_ == kUnknownRank) rank_ = depth + 1;
    if (is_first) shape_[depth] = count;
    return shape_[depth] == count || uneven();
  }

  bool ParseHex() {
    std::string_view text;
    if (!parser_.ParseString(text)) return false;
    if (text.starts_with("0x")) digits_ = DataView::OfLeadingDigits(text.substr(2));
    return (text.starts_with("0x") && digits_.stored().size() == text.size() - 2) ||
           parser_.Error(start_, "the data must be \"0x\" followed by pairs of hexadecimal digits");
  }

  AttributeParser& parser_;
  Type element_type_;
  size_t element_size_;  // 0 for strings.
  const char* start_ = nullptr;
  bool is_hex_ = false;
  // Lasts until the parser reads another string.
  DataView digits_;
  size_t rank_ = kUnknownRank;
  llvm::SmallVector<int64_t, 4> shape_;
  std::string raw_;
  llvm::SmallVector<StringAttr, 0> strings_;
};

// Moves to the `>` that ends a literal, or to what cannot be part of one.
bool SkipLiteral(AttributeParser& parser) {
  while (true) {
    parser.MoveTo(parser.position() + std::strcspn(parser.position(), "<>\"/:{}"));
    if (parser.AtString()) {
      const char* after = parser.EndOfString(parser.position());
      if (!after) return false;
      parser.MoveTo(after);
    } else if (parser.AtEnd() || std::strchr("<>/:{}", parser.Peek())) {
      return true;
    }
  }
}

bool ParseElementsType(AttributeParser& parser, Type given, ShapedType& type) {
  if (!given && !parser.Expect(':')) return false;
  const char* start = parser.position();
  if (!given && !parser.ParseType(given)) return false;
  type = given.As<ShapedType>();
  return (type && type.HasStaticShape()) ||
         parser.Error(start, StrCat("elements need a type with a static shape, not ", given));
}

// Parses `<...> : type`, with `parse_inside` called last for what is between the brackets.
bool ParseTypeFirst(AttributeParser& parser, Type given,
                    llvm::function_ref<bool(ShapedType)> parse_inside) {
  if (!parser.Expect('<')) return false;
  const char* inside = parser.position();
  ShapedType type;
  if (!SkipLiteral(parser) || !parser.Expect('>') || !ParseElementsType(parser, given, type)) {
    return false;
  }
  const char* after = parser.position();
  parser.MoveTo(inside);
  if (!parse_inside(type) || !parser.Expect('>')) return false;
  parser.MoveTo(after);
  return true;
}

bool AreInBounds(DenseElementsAttr indices, llvm::ArrayRef<int64_t> shape) {
  const std::string_view raw = indices.raw_data();
  const size_t count = indices.type().NumElements();
  for (size_t i = 0; i < count; ++i) {
    const auto index = Load<int64_t>(&raw[indices.is_splat() ? 0 : i * sizeof(int64_t)]);
    if (index < 0 || index >= shape[i % shape.size()]) return false;
  }
  return true;
}

bool ParseSparseBody(AttributeParser& parser, ShapedType type, Attribute& attribute) {
  const char* start = parser.position();
  const Type i64 = IntegerType::Get(parser.context(), 64);
  Literal indices(parser, i64), values(parser, type.element_type());
  const bool is_empty = parser.At('>');
  if (parser.AtString()) return parser.Expected("indices");
  if (!is_empty && !(indices.Parse() && parser.Expect(',') && values.Parse())) return false;

  const auto rank = static_cast<int64_t>(type.rank());
  llvm::SmallVector<int64_t, 2> shape(indices.shape());
  if (shape.empty()) shape = {is_empty ? 0 : 1, rank};
  if (shape.size() == 2 ? shape[1] != rank : shape.size() != 1 || rank != 1) {
    return parser.Error(start, StrCat("each index into ", type, " needs ", Count(rank, "number")));
  }
  ElementsAttr index_data, value_data;
  if (!indices.Build(RankedTensorType::Get(shape, i64), index_data) ||
      !values.Build(RankedTensorType::Get(shape[0], type.element_type()), value_data)) {
    return false;
  }
  if (!AreInBounds(index_data.As<DenseElementsAttr>(), type.shape())) {
    return parser.Error(start, StrCat("an index is outside ", type));
  }
  attribute = SparseElementsAttr::Get(type, index_data.As<DenseElementsAttr>(), value_data);
  return true;
}

}  // namespace

bool ParseDenseArray(AttributeParser& parser, Attribute& attribute) {
  if (!parser.Expect('<')) return false;
  const char* start = parser.position();
  Type type;
  if (!parser.ParseType(type)) return false;
  const uint32_t width = type.BitWidth();
  if (width == 0 || (width % 8 != 0 && width != 1)) {
    return parser.Error(start, StrCat("an array holds i1, or numbers of whole bytes, not ", type));
  }
  std::string raw;
  const auto parse_element = [&] {
    if (width == 1 && parser.PeekKeyword().empty()) return parser.Expected("'true' or 'false'");
    return ParseScalar(parser, type, (width + 7) / 8, raw);
  };
  if (parser.Consume(':') && !parser.ParseList(parse_element)) return false;
  attribute = DenseArrayAttr::Get(type, raw);
  return parser.Expect('>');
}

std::optional<DataView> ConsumeDigits(AttributeParser& parser) {
  // A mapped file is released behind the scan, in steps of this many digits.
  constexpr size_t kStep = size_t{2} << 20;
  if (!parser.At("\"0x")) return std::nullopt;
  const std::string_view rest(parser.position() + 3, parser.end());
  DataView digits, step;
  do {
    step = DataView::OfLeadingDigits(rest.substr(digits.stored().size(), kStep));
    digits = digits.JoinedWith(step);
    ReleaseBehind(parser.context(), step);
  } while (step.stored().size() == kStep);
  if (*digits.stored().end() != '"') return std::nullopt;
  parser.MoveTo(digits.stored().end() + 1);
  return digits;
}

bool ParseDenseElements(AttributeParser& parser, Attribute& attribute, Type type) {
  // Weights make up most of a model's text, and are looked at only once.
  const char* bracket = parser.position();
  if (!parser.Expect('<')) return false;
  const char* start = parser.position();
  if (const std::optional<DataView> digits = ConsumeDigits(parser); digits && parser.Consume('>')) {
    ShapedType shaped;
    if (!ParseElementsType(parser, type, shaped)) return false;
    if (ElementsAttr elements; ElementByteSize(shaped.element_type()) > 0) {
      if (!BuildFromDigits(parser, start, shaped, *digits, elements)) return false;
      attribute = elements;
      return true;
    }
  }
  parser.MoveTo(bracket);
  return ParseTypeFirst(parser, type, [&](ShapedType shaped) {
    Literal literal(parser, shaped.element_type());
    ElementsAttr elements;
    const bool is_empty = parser.At('>') && shaped.NumElements() == 0;
    if (!(is_empty || literal.Parse()) || !literal.Build(shaped, elements)) return false;
    attribute = elements;
    return true;
  });
}

bool ParseSparseElements(AttributeParser& parser, Attribute& attribute, Type type) {
  return ParseTypeFirst(
      parser, type, [&](ShapedType shaped) { return ParseSparseBody(parser, shaped, attribute); });
}

bool ParseResourceKey(AttributeParser& parser, std::string_view& key) {
  if (!parser.ParseKeywordOrString(key)) return false;
  FileScope& file = parser.file();
  auto found = file.resource_keys.find(key);
  if (found == file.resource_keys.end()) {
    if (file.is_shared) return false;
    found = file.resource_keys.emplace(key, parser.context().resources().AddKey(key)).first;
  }
  key = found->second;
  return true;
}

bool ParseDenseResource(AttributeParser& parser, Attribute& attribute, Type type) {
  std::string_view key;
  if (!parser.Expect('<') || !ParseResourceKey(parser, key) || !parser.Expect('>')) return false;
  const char* start = parser.position();
  if (!type && !parser.ParseColonType(type)) return false;
  if (!type.Is<ShapedType>()) {
    return parser.Error(start, StrCat("a resource needs a shaped type, not ", type));
  }
  attribute = DenseResourceElementsAttr::Get(type.As<ShapedType>(), key);
  return true;
}

}  // namespace graft::internal
