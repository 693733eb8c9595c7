// Reads what stands at the top of a file: aliases, ops and resources.

#include "ir/text/parser.h"

#include <algorithm>

#include "ir/context.h"
#include "ir/mutate.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "ir/text/builtin_parsers.h"
#include "ir/text/file_scope.h"
#include "ir/text/op_parser.h"
#include "ir/text/parse_listener.h"
#include "ir/verifier.h"
#include "llvm/Support/MathExtras.h"

namespace graft {
namespace {

using internal::kUnnamedSource;
using internal::Mutate;
using internal::StrCat;

constexpr std::string_view kModule = "builtin.module";

class FileParser {
 public:
  FileParser(const internal::SourceText& text, internal::FileScope& scope, uint32_t jobs,
             internal::ParseListener* listener = nullptr)
      : scope_(scope), listener_(listener), parser_(text, scope, jobs, listener) {
    Mutate::Insert(Mutate::CreateBlock(), top_level_, nullptr);
  }

  // Null after an error.
  OwningOp Parse(std::string_view file_name) {
    while (!parser_.AtEnd()) {
      const bool is_declaration = parser_.At('#') || parser_.At('!') || parser_.At("{-#");
      if (!(is_declaration ? ParseDeclaration() : parser_.ParseOperations(top_level_.front()))) {
        return nullptr;
      }
    }
    if (!parser_.Finish()) return nullptr;
    OwningOp module = TakeModule(file_name);
    if (scope_.is_scratch) return module;
    internal::Resources& resources = context().resources();
    if (!groups_.empty()) resources.SetGroups(module->location(), std::move(groups_));
    resources.SetText(module->location(),
                      {parser_.source().text, parser_.source().first_offset,
                       std::move(scope_.distinct), std::move(scope_.resource_keys)});
    return module;
  }

  const Fault& fault() const { return parser_.fault(); }

 private:
  Context& context() const { return parser_.context(); }

  OwningOp TakeModule(std::string_view file_name) {
    Operation* first = top_level_.front()->front();
    if (first && !first->next() && first->name().str() == kModule) {
      Mutate::Remove(first);
      return OwningOp(first);
    }
    Location::Written* record;
    OwningOp module(Mutate::Create({
        .name = OperationName::Get(context(), kModule),
        .location = Location::FromWritten(context(), parser_.LocationAt(parser_.begin()), record),
        .num_regions = 1,
    }));
    record->attribute = FileLineColLoc::Get(StringAttr::Get(context(), file_name), 0, 0);
    Mutate::MoveBlocks(top_level_, module->region(0));
    return module;
  }

  bool ParseDeclaration() {
    const char* start = parser_.position();
    if (!(parser_.Consume("{-#") ? ParseMetadata() : ParseAlias())) return false;
    if (listener_) listener_->OnDeclaration({start, parser_.position()});
    return true;
  }

  bool ParseAlias() {
    std::string_view name;
    if (!parser_.ParseSigilName(name)) return false;
    if (name.find('.') != name.npos) {
      return parser_.Error(name.data(),
                           "an alias cannot have a '.', which marks a dialect's names");
    }
    const internal::AliasTable::Key key = scope_.aliases.AddKey(name);
    if (const internal::AliasTable::Alias* earlier = scope_.aliases.Find(key)) {
      return parser_.Error(
          Diagnostic::Error(parser_.LocationAt(name.data()),
                            StrCat("the alias ", name, " is already defined"))
              .AddNote(parser_.LocationAt(earlier->position), "its first definition is here"));
    }
    Type type;
    Attribute attribute;
    if (!parser_.Expect('=') ||
        !(name[0] == '!' ? parser_.ParseType(type) : parser_.ParseAttribute(attribute))) {
      return false;
    }
    scope_.aliases.Define(key, {type ? type.storage() : attribute.storage(), name.data()},
                          parser_.end() - parser_.begin());
    parser_.ReleaseSomeText();
    return true;
  }

  bool ParseMetadata() {
    const auto parse_section = [&] {
      const bool is_external = parser_.ConsumeKeyword("external_resources");
      if (!is_external && !parser_.ConsumeKeyword("dialect_resources")) {
        return parser_.Expected("'dialect_resources' or 'external_resources'");
      }
      return parser_.Expect(':') &&
             parser_.ParseList('{', '}', [&] { return ParseResourceGroup(is_external); });
    };
    return parser_.Consume("#-}") || (parser_.ParseList(parse_section) && parser_.Expect("#-}"));
  }

  bool ParseResourceGroup(bool is_external) {
    std::string_view name;
    if (!parser_.ParseKeyword(name) || !parser_.Expect(':')) return false;
    if (!is_external && name == "builtin") {
      return parser_.ParseList('{', '}', [&] { return ParseBlob(); });
    }
    internal::ResourceGroup group = {is_external, std::string(name)};
    if (!parser_.ParseList('{', '}', [&] { return ParseForeignResource(group); })) return false;
    if (!group.entries.empty()) groups_.push_back(std::move(group));
    return true;
  }

  bool ParseForeignResource(internal::ResourceGroup& group) {
    std::string_view key;
    if (!parser_.ParseKeywordOrString(key) || !parser_.Expect(':')) return false;
    const char* start = parser_.position();
    const bool is_bool = parser_.AtKeyword("true") || parser_.AtKeyword("false");
    if (!is_bool && !parser_.AtString()) return parser_.Expected("a string, 'true' or 'false'");
    const char* end = is_bool ? start + parser_.PeekKeyword().size() : parser_.EndOfString(start);
    if (!end) return false;
    group.entries.emplace_back(key, std::string_view(start, end));
    parser_.MoveTo(end);
    return true;
  }

  bool ParseBlob() {
    std::string_view key;
    if (!internal::ParseResourceKey(parser_, key) || !parser_.Expect(':')) return false;
    const char* start = parser_.position();
    const std::optional<internal::DataView> digits = internal::ConsumeDigits(parser_);
    const auto blob = digits ? internal::BlobFromText(*digits) : std::nullopt;
    if (std::string_view other; !blob) {
      if (!digits && !parser_.ParseString(other)) return false;
      return parser_.Error(start,
                           "a resource must be \"0x\", four bytes of alignment and then its data, "
                           "in pairs of hexadecimal digits");
    }
    if (!llvm::isPowerOf2_32(blob->alignment)) {
      return parser_.Error(start, StrCat("the alignment ", blob->alignment, " is no power of two"));
    }
    internal::ReleaseBehind(context(), *digits);
    if (!scope_.is_scratch) context().resources().SetBlob(key, *blob);
    return true;
  }

  internal::FileScope& scope_;
  internal::ParseListener* listener_;
  OpParser parser_;
  // Destroyed before the parser, whose placeholders it may use.
  Region top_level_;
  std::vector<internal::ResourceGroup> groups_;
};

// The lexer relies on a NUL byte at the end, so a part that lacks one is copied.
internal::SourceText TextOf(const Source& source, std::string_view part) {
  const uint64_t first_offset = source.LocationAt(part.data()).SourceOffset();
  if (part.data() + part.size() != source.text().data() + source.text().size()) {
    auto* copy = static_cast<char*>(source.context().Allocate(part.size() + 1));
    *std::ranges::copy(part, copy).out = '\0';
    part = {copy, part.size()};
  }
  return {source.context(), part, first_offset};
}

template <typename T, typename Parse>
absl::StatusOr<T> ParseAlone(Context& context, std::string_view text, Parse parse) {
  const Source& source = context.AddSource(text, kUnnamedSource);
  internal::FileScope scope;
  AttributeParser parser(TextOf(source, source.text()), scope);
  T result;
  if (parse(parser, result) && (parser.AtEnd() || parser.Expected("nothing more"))) return result;
  return Report(context, *parser.fault());
}

}  // namespace

OwningOp internal::ParseAgain(const SourceText& text, FileScope& file, ParseListener* listener) {
  file.is_scratch = true;
  return FileParser(text, file, /*jobs=*/1, listener).Parse(kUnnamedSource);
}

absl::StatusOr<OwningOp> internal::ParseText(const Source& source, const ParseOptions& options) {
  OwningOp module;
  {
    internal::FileScope scope;
    FileParser parser(TextOf(source, options.part.value_or(source.text())), scope, options.jobs);
    module = parser.Parse(source.name());
    if (!module) return Report(source.context(), *parser.fault());
  }
  if (options.verify) {
    if (absl::Status status = Verify(module.get(), options.jobs); !status.ok()) return status;
  }
  return module;
}

absl::StatusOr<Type> ParseType(Context& context, std::string_view text) {
  return ParseAlone<Type>(
      context, text, [](AttributeParser& parser, Type& type) { return parser.ParseType(type); });
}

absl::StatusOr<Attribute> ParseAttribute(Context& context, std::string_view text) {
  return ParseAlone<Attribute>(context, text, [](AttributeParser& parser, Attribute& attribute) {
    return parser.ParseAttribute(attribute);
  });
}

}  // namespace graft
