#include "rewrite/stubs.h"

#include <map>
#include <set>

#include "ir/place.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace graft::internal {
namespace {

using llvm::StringRef;

struct Spelling {
  std::string_view pdll, python, cpp;
};

Spelling Spell(EntityKind kind) {
  switch (ElementOf(kind)) {
    case EntityKind::kOperation:
      return {"Op", "ir.Operation", "graft::Operation*"};
    case EntityKind::kValue:
      return {"Value", "ir.Value", "graft::Value"};
    case EntityKind::kType:
      return {"Type", "ir.Type", "graft::Type"};
    case EntityKind::kBlock:
      return {"Block", "ir.Block", "graft::Block*"};
    case EntityKind::kRegion:
      return {"Region", "ir.Region", "graft::Region*"};
    default:
      return {"Attr", "ir.Attribute", "graft::Attribute"};
  }
}

std::string TypeName(EntityKind kind, StubLanguage language, bool is_result) {
  const Spelling single = Spell(kind);
  if (language == StubLanguage::kPdll) return StrCat(single.pdll, IsRange(kind) ? "Range" : "");
  if (language == StubLanguage::kPython) {
    return IsRange(kind) ? StrCat("list[", single.python, "]") : std::string(single.python);
  }
  if (!IsRange(kind)) return std::string(single.cpp);
  if (is_result) return StrCat("std::vector<", single.cpp, ">");
  return kind == EntityKind::kValueRange || kind == EntityKind::kTypeRange
             ? StrCat(single.cpp, "Range")
             : StrCat("llvm::ArrayRef<", single.cpp, ">");
}

std::string Parameters(const Native& native, StubLanguage language) {
  std::vector<std::string> parameters;
  if (language == StubLanguage::kCpp && !native.is_constraint) {
    parameters.emplace_back("graft::Rewriter& rewriter");
  }
  for (const auto [i, kind] : llvm::enumerate(native.bound.signature->parameters)) {
    const std::string type = TypeName(*kind, language, /*is_result=*/false);
    parameters.push_back(language == StubLanguage::kCpp ? StrCat(type, " arg", i)
                                                        : StrCat("arg", i, ": ", type));
  }
  return llvm::join(parameters, ", ");
}

// Several go between `open` and `close`. Empty if there are none.
std::string Results(const Native& native, StubLanguage language, StringRef open, StringRef close) {
  std::vector<std::string> types;
  for (const std::optional<EntityKind> kind : native.bound.signature->results) {
    types.push_back(TypeName(*kind, language, /*is_result=*/true));
  }
  const std::string list = llvm::join(types, ", ");
  return types.size() > 1 ? StrCat(open, list, close) : list;
}

// As all three languages read it.
std::string Quoted(StringRef text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
    quoted += c == '\n' ? 'n' : c;
  }
  return quoted + '"';
}

// The name itself if that will do.
std::string Identifier(StringRef name, size_t index) {
  constexpr StringRef kTaken =
      " and as assert attr class def del else erase for from graft if import in ir is lambda let "
      "not "
      "op or pass patterns replace return rewrite type while with Attr Constraint Op Pattern "
      "Rewrite Type Value None True False ";
  const bool is_word = !name.empty() && !llvm::isDigit(name[0]) &&
                       llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return is_word && !kTaken.contains((" " + name + " ").str()) ? name.str()
                                                               : StrCat("native_", index);
}

void WritePdll(const Native& native, const std::string& identifier, llvm::raw_ostream& out) {
  const std::string results = Results(native, StubLanguage::kPdll, "(", ")");
  out << "// " << native.options.summary << "\nexport "
      << (identifier == native.name ? "" : Quoted(native.name) + " ")
      << (native.is_constraint ? "Constraint " : "Rewrite ") << identifier << "("
      << Parameters(native, StubLanguage::kPdll) << ")" << (results.empty() ? "" : " -> ")
      << results << " {\n  " << (results.empty() ? "" : "return ") << "NotWrittenYet();\n}\n";
}

void WritePython(const Native& native, const std::string& identifier, llvm::raw_ostream& out) {
  std::string results = Results(native, StubLanguage::kPython, "tuple[", "]");
  if (results.empty()) results = native.is_constraint ? "bool" : "None";
  out << "\n\n# " << native.options.summary << "\n@patterns."
      << (native.is_constraint ? "constraint" : "rewrite")
      << (identifier == native.name ? "" : "(" + Quoted(native.name) + ")") << "\ndef "
      << identifier << "(" << Parameters(native, StubLanguage::kPython) << ") -> " << results
      << ":\n    raise NotImplementedError\n";
}

void WriteCpp(const Native& native, llvm::raw_ostream& out) {
  std::string results = Results(native, StubLanguage::kCpp, "std::tuple<", ">");
  if (results.empty() && native.is_constraint) results = "bool";
  out << "  // " << native.options.summary << "\n  patterns.natives().Add"
      << (native.is_constraint ? "Constraint" : "Rewrite") << "(\n      " << Quoted(native.name)
      << ",\n      [](" << Parameters(native, StubLanguage::kCpp) << ") -> "
      << (results.empty() ? "absl::Status" : "absl::StatusOr<" + results + ">")
      << " {\n        return absl::UnimplementedError(\"it is not written yet\");\n      });\n";
}

std::string DescribeUse(Context& context, const NativeCallSite& call, const NativeNotes& notes) {
  const Place place = PlaceOf(context, call.location);
  std::string text = StrCat("Called at ", llvm::sys::path::filename(place.file), ":", place.line);
  if (const auto note = notes.find(call.name.value()); note != notes.end()) {
    const StringRef remark = StringRef(note->second.message)
                                 .split(", where graft cannot")
                                 .first.split("it is enough")
                                 .first.rtrim("; ");
    text += remark.empty() ? StrCat(" in '", call.name.value(), "'") : StrCat("; ", remark);
  }
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text + ".";
}

}  // namespace

std::vector<Native> FindMissing(const Program& program, const Natives& natives,
                                const NativeNotes& notes, const MissingHelpers& helpers) {
  std::vector<const NativeCallSite*> calls;
  std::set<std::string_view> called;
  for (const NativeCallSite& call : program.calls) {
    called.insert(call.name.value());
    if (!natives.Find(call.name.value(), call.is_constraint)) calls.push_back(&call);
  }
  std::ranges::stable_sort(calls, {},
                           [](const auto* call) { return call->location.SourceOffset(); });

  std::map<std::string, Native> missing;
  // C++ may overload a function, but a name has one native. A constraint also serves in a rewrite.
  const auto is_free = [&](const Native& helper) {
    const auto other = missing.find(helper.name);
    return !natives.Find(helper.name, helper.is_constraint) && !called.contains(helper.name) &&
           (other == missing.end() || other->second.signature == helper.signature);
  };
  for (const NativeCallSite* call : calls) {
    const NativeSignature signature = {{call->arguments.begin(), call->arguments.end()},
                                       {call->results.begin(), call->results.end()}};
    std::vector<Native> needed = {
        {{std::string(call->name.value()), call->is_constraint, ToString(signature)}, {signature}}};
    const auto instead = helpers.find(call->name.value());
    if (instead != helpers.end() && llvm::all_of(instead->second, is_free))
      needed = instead->second;
    for (Native& native : needed) {
      native.options.summary = DescribeUse(*program.context, *call, notes);
      missing.try_emplace(native.name, native).first->second.is_constraint |= native.is_constraint;
    }
  }
  std::vector<Native> sorted;
  sorted.reserve(missing.size());
  for (auto& [name, native] : missing) sorted.push_back(std::move(native));
  return sorted;
}

void WriteStubs(llvm::ArrayRef<Native> missing, StubLanguage language, llvm::raw_ostream& out) {
  if (language == StubLanguage::kPython) {
    out << "import graft\nfrom graft import ir\n\npatterns = graft.PatternSet()\n";
  } else if (language == StubLanguage::kCpp) {
    out << "#include \"rewrite/plugin.h\"\n\nGRAFT_PLUGIN(patterns) {\n";
  }
  for (const auto [i, native] : llvm::enumerate(missing)) {
    if (language == StubLanguage::kPython) {
      WritePython(native, Identifier(native.name, i), out);
      continue;
    }
    if (i > 0) out << "\n";
    language == StubLanguage::kCpp ? WriteCpp(native, out)
                                   : WritePdll(native, Identifier(native.name, i), out);
  }
  if (language == StubLanguage::kCpp) out << "}\n";
}

}  // namespace graft::internal
