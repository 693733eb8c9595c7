// Holds graft's dialects against MLIR's own .td files and against mlir-opt.

#include <gtest/gtest.h>

#include <set>

#include "ir/definition/dialect_contents.h"
#include "ir/definition/enum_definition.h"
#include "ir/dialect.h"
#include "ir/ods/converter.h"
#include "ir/ods/loader.h"
#include "ir/ods/records.h"
#include "ir/ods/tablegen.h"
#include "ir/status.h"
#include "ir/support/str_cat.h"
#include "ir/text/directive.h"
#include "ir/text/format/format.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/walk.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/dialect/dialects.h"
#include "tests/support/shell.h"

namespace graft::test {
namespace {

namespace fs = std::filesystem;
using internal::StrCat;
using llvm::StringRef;

std::string AskLlvmConfig(const std::string& flag) {
  return StringRef(RunShell("${LLVM_CONFIG:-llvm-config-22} " + flag).output).trim().str();
}

const std::string& IncludeDir() {
  static const auto* const kFolder = new std::string(AskLlvmConfig("--includedir"));
  return *kFolder;
}

// `name` is as in "Arith/IR/ArithOps".
std::string DialectFile(StringRef name) {
  return StrCat(IncludeDir(), "/mlir/Dialect/", name, ".td");
}

ShellResult RunMlirOpt(const std::string& text, std::string_view flags) {
  static const auto* const kTool = new std::string(AskLlvmConfig("--bindir") + "/mlir-opt");
  const fs::path input = fs::path(testing::TempDir()) / "input.mlir";
  WriteFile(input, text);
  return RunShell(StrCat(*kTool, " --allow-unregistered-dialect <", input.string(), " ", flags));
}

std::string MlirOpt(const std::string& text, bool is_generic) {
  const auto [exit_code, output] = RunMlirOpt(text, is_generic ? "--mlir-print-op-generic" : "");
  EXPECT_EQ(exit_code, 0) << output;
  return output;
}

OwningOp Parse(Context& context, const std::string& text) {
  absl::StatusOr<OwningOp> module = ParseModule(context, text);
  EXPECT_TRUE(module.ok()) << module.status();
  return module.ok() ? *std::move(module) : *ParseModule(context, "");
}

// Those of MLIR's dialects that graft has tables for.
std::vector<const Dialect*> CoreDialects(Context& context) {
  std::vector<const Dialect*> dialects;
  for (const std::string_view name : context.RegisteredDialects()) {
    const Dialect* dialect = context.LoadDialect(name);
    if (dialect->contents().standing() == internal::Standing::kCore || name.starts_with("pdl")) {
      dialects.push_back(dialect);
    }
  }
  return dialects;
}

// The ops that graft adds to a core dialect.
bool IsExtension(std::string_view op) {
  return op == "pdl.function" || op == "pdl.return" || op == "pdl.match";
}

TEST(CoreDialects, PrintEveryOpAsMlirOptDoes) {
  Context context;
  RegisterPdlDialects(context);
  std::set<std::string_view> seen;
  for (const fs::path& path : FilesUnder("tests/ir/dialects/corpus")) {
    SCOPED_TRACE(path);
    const std::string text = ReadFile(path);
    const std::string custom = MlirOpt(text, false);
    const std::string generic = MlirOpt(text, true);
    for (const std::string& form : {text, custom, generic}) {
      const OwningOp module = Parse(context, form);
      EXPECT_EQ(ToString(*module), custom);
      EXPECT_EQ(ToString(*module, {.generic = true}), generic);
      WalkPreOrder(module.get(), [&](Operation* op) { seen.insert(op->name().str()); });
    }
  }
  for (const Dialect* dialect : CoreDialects(context)) {
    for (const OpDefinition& op : dialect->ops()) {
      EXPECT_TRUE(seen.contains(op.name) || IsExtension(op.name)) << "the corpus lacks " << op.name;
    }
  }
}

TEST(AllDialects, PrintLocationsWhereMlirOptDoes) {
  Context context;
  RegisterPdlDialects(context);
  for (const char* folder : {"tests/ir/dialects/corpus", "tests/ir/dialects/upstream"}) {
    for (const fs::path& path : FilesUnder(folder)) {
      SCOPED_TRACE(path);
      // The generic form has a place for every location.
      const std::string located =
          RunMlirOpt(ReadFile(path), "--mlir-print-debuginfo --mlir-print-op-generic").output;
      EXPECT_EQ(ToString(*Parse(context, located), {.debug_info = true}),
                RunMlirOpt(located, "--mlir-print-debuginfo").output);
    }
  }
}

TEST(ConvertedDialects, PrintAsMlirOptDoes) {
  Context context;
  for (const fs::path& path : FilesUnder("tests/ir/dialects/upstream")) {
    SCOPED_TRACE(path);
    const std::string text = ReadFile(path);
    const std::string custom = MlirOpt(text, false);
    const std::string generic = MlirOpt(text, true);
    for (const std::string& form : {text, custom, generic}) {
      const OwningOp module = Parse(context, form);
      EXPECT_EQ(ToString(*module), custom);
      // Upstream's verifier adds this attribute to named linalg ops.
      const std::string printed = ToString(*module, {.generic = true});
      const bool is_memoized = StringRef(generic).contains("linalg.memoized_indexing_maps");
      EXPECT_EQ(is_memoized ? MlirOpt(printed, true) : printed, generic);
    }
  }
}

TEST(ConvertedDialects, UseGenericFormWhereTheirSyntaxWouldLoseSomething) {
  Context context;
  const std::string text = ReadFile("tests/ir/dialects/generic_only.mlir");
  EXPECT_EQ(MlirOpt(ToString(*Parse(context, text)), true), MlirOpt(text, true));
}

TEST(ConvertedDialects, RefuseWhatMlirOptRefuses) {
  const std::string text = ReadFile("tests/ir/dialects/invalid.mlir");
  const size_t body = text.find("{\n") + 2;
  std::string all_cases;
  for (const StringRef line : llvm::split(StringRef(text).substr(body), '\n')) {
    const StringRef reason = line.split("// ").second;
    if (reason.empty()) continue;
    const std::string program = StrCat(text.substr(0, body), line, "\nreturn }\n");
    all_cases += all_cases.empty() ? program : "// -----\n" + program;
    Context context;
    const absl::Status status = ParseModule(context, program).status();
    EXPECT_TRUE(StringRef(status.ToString()).split('\n').first.contains(reason))
        << line.str() << "\n"
        << status;
  }
  const std::string accepted = RunMlirOpt(all_cases, "--split-input-file 2>/dev/null").output;
  EXPECT_FALSE(StringRef(accepted).contains("module {\n")) << accepted;
}

TEST(LoadedDialects, ShareDirectivesWithBuiltInOnes) {
  Context context;
  ASSERT_TRUE(
      LoadDialectFile(context, DialectFile("Linalg/TransformOps/LinalgTransformOps"), IncludeDir())
          .ok());
  const std::string text = R"(func.func @f(%op: !transform.any_op) {
    %0 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    return
  })";
  EXPECT_EQ(ToString(*Parse(context, text)), MlirOpt(text, false));
}

// The op files are those that MLIR's build made a header of op classes from.
TEST(LoadedDialects, IncludeAllOfMlir) {
  size_t num_ops = 0;
  size_t num_readable = 0;
  for (const fs::path& path : FilesUnder(IncludeDir() + "/mlir/Dialect")) {
    const fs::path header = fs::path(path).replace_extension(".h.inc");
    if (path.extension() != ".td" || !StringRef(ReadFile(header)).contains("GET_OP_CLASSES"))
      continue;
    Context context;
    const std::vector<std::string_view> built_in = context.RegisteredDialects();
    const absl::Status status = LoadDialectFile(context, path.string(), IncludeDir());
    EXPECT_TRUE(status.ok()) << status;
    for (const std::string_view name : context.RegisteredDialects()) {
      if (llvm::is_contained(built_in, name)) continue;
      const auto& ops = context.LoadDialect(name)->ops();
      num_ops += ops.size();
      num_readable += llvm::count_if(ops, internal::HasCustomSyntax);
    }
  }
  EXPECT_GT(num_ops, 1500U);
  EXPECT_GT(num_readable, num_ops * 7 / 10);
}

// As a plugin would.
TEST(LoadedDialects, TakeDirectivesAndOpsFromCpp) {
  Context context;
  ASSERT_TRUE(
      LoadDialectFile(context, DialectFile("MLProgram/IR/MLProgramOps"), IncludeDir()).ok());
  const std::string text = "module {\n  ml_program.extra twice 4\n}\n\n";
  EXPECT_FALSE(ParseModule(context, text).ok());
  context.RegisterDialect("ml_program", [](Dialect& dialect) {
    dialect.AddOp({.name = "ml_program.extra",
                   .attributes = {{.name = "count"}},
                   .format = "`twice` custom<Half>($count) attr-dict"});
    const auto parse = [](OpParser& parser, llvm::MutableArrayRef<ParsedArgument> arguments) {
      int64_t half = 0;
      if (!parser.ParseInteger(half)) return false;
      arguments[0].attribute = IntegerAttr::Get(IndexType::Get(parser.context()), 2 * half);
      return true;
    };
    const auto print = [](OpPrinter& printer, llvm::ArrayRef<PrintedArgument> arguments) {
      printer << arguments[0].attribute.As<IntegerAttr>().ToInt64() / 2;
    };
    dialect.AddDirective("Half", {"a", parse, print});
  });
  const OwningOp module = Parse(context, text);
  EXPECT_EQ(ToString(*module), text);
  EXPECT_TRUE(StringRef(ToString(*module, {.generic = true})).contains("<{count = 8 : index}>"));
}

// What a table and a .td file must agree on, as text.
std::string Describe(const OpDefinition& op) {
  std::string text = op.name;
  const auto add_all = [&](const auto& members) {
    text += "\n";
    for (const auto& member : members)
      text += StrCat(" ", member.name, "1?*"[static_cast<int>(member.arity)]);
  };
  add_all(op.operands);
  add_all(op.results);
  add_all(op.regions);
  add_all(op.successors);
  for (const AttributeDefinition& attribute : op.attributes) {
    text += StrCat("\n ", attribute.name, attribute.optional ? "?" : "", " syntax ",
                   static_cast<int>(attribute.syntax));
    if (attribute.value_type) text += StrCat(" : ", attribute.value_type);
    // Only C++ can build the default of ub.poison.
    if (attribute.default_value && op.name != "ub.poison") {
      text += StrCat(attribute.stores_default ? " = " : " assumed ", attribute.default_value);
    }
    if (!attribute.enumeration) continue;
    for (const auto& [spelling, value] : attribute.enumeration->cases)
      text += StrCat(" ", spelling, "=", value);
  }
  return StrCat(text, "\n traits ", static_cast<uint32_t>(op.traits), "\n in ",
                llvm::join(op.parents, " "), "\n ends with ", op.implicit_terminator);
}

std::string WithoutSpaces(std::string format) {
  llvm::erase_if(format, llvm::isSpace);
  return format;
}

// Whatever a .td file says that graft understands, the table must say too.
void ExpectSameConstraints(Context& context, const std::vector<ValueDefinition>& table,
                           const std::vector<ValueDefinition>& file) {
  for (const StringRef text :
       llvm::split("i1 i8 si32 index f32 ()->() vector<2xi1> vector<2xf16> tensor<f32> "
                   "tensor<?xindex> tensor<*xi8> "
                   "tensor<2x2xui8> memref<f32> memref<4xi8> memref<2x2xindex> memref<*xf32>",
                   ' ')) {
    const Type type = *ParseType(context, text);
    for (const auto& [ours, theirs] : llvm::zip(table, file)) {
      if (theirs.fixed_type) EXPECT_EQ(ours.fixed_type, theirs.fixed_type);
      if (theirs.constraint.accepts_all()) continue;
      EXPECT_EQ(ours.constraint.Accepts(type), theirs.constraint.Accepts(type))
          << ours.name << " and " << text.str();
    }
  }
}

TEST(CoreDialects, AgreeWithTheirOdsFiles) {
  Context context;
  RegisterPdlDialects(context);
  std::set<std::string> described;
  for (const StringRef name :
       {"../IR/BuiltinOps", "Arith/IR/ArithOps", "ControlFlow/IR/ControlFlowOps", "Func/IR/FuncOps",
        "Index/IR/IndexOps", "Math/IR/MathOps", "MemRef/IR/MemRefOps", "PDL/IR/PDLOps",
        "PDLInterp/IR/PDLInterpOps", "SCF/IR/SCFOps", "Tensor/IR/TensorOps", "UB/IR/UBOps"}) {
    const auto file =
        internal::ParseTableGen(**ReadSource(context, DialectFile(name)), IncludeDir());
    ASSERT_TRUE(file.ok()) << file.status();
    internal::OdsConverter converter(context, (*file)->records());
    for (const internal::Record* record : internal::Derived((*file)->records(), "Op")) {
      const OpDefinition theirs = converter.ConvertOp(*record);
      SCOPED_TRACE(theirs.name);
      described.insert(theirs.name);
      const OpDefinition* ours = OperationName::Get(context, theirs.name).definition();
      ASSERT_NE(ours, nullptr);
      OpDefinition compared = *ours;
      // These describe verifiers, which a .td file leaves to C++.
      const Trait of_hooks = Trait::kSymbolUser | Trait::kInspectsOperands |
                             Trait::kInspectsNestedOps | Trait::kCarriesValues;
      compared.traits = static_cast<Trait>(static_cast<uint32_t>(ours->traits) &
                                           ~static_cast<uint32_t>(of_hooks));
      std::erase_if(compared.parents, IsExtension);
      EXPECT_EQ(Describe(compared), Describe(theirs));
      EXPECT_TRUE(internal::HasCustomSyntax(*ours));
      if (!ours->format.empty() && !theirs.format.empty() &&
          !StringRef(ours->format + theirs.format).contains("custom<")) {
        EXPECT_EQ(WithoutSpaces(ours->format), WithoutSpaces(theirs.format));
      }
      ExpectSameConstraints(context, ours->operands, theirs.operands);
      ExpectSameConstraints(context, ours->results, theirs.results);
    }
  }
  for (const Dialect* dialect : CoreDialects(context)) {
    for (const OpDefinition& op : dialect->ops()) {
      EXPECT_NE(described.contains(op.name), IsExtension(op.name)) << op.name;
    }
  }
}

}  // namespace
}  // namespace graft::test
