// Holds graft's bytecode against that of mlir-opt and JAX, and against files that no writer makes.

#include <gtest/gtest.h>

#include <random>

#include "ir/bytecode/byte_writer.h"
#include "ir/bytecode/writer.h"
#include "ir/elements.h"
#include "ir/mutate.h"
#include "ir/resources.h"
#include "ir/source.h"
#include "ir/support/limits.h"
#include "ir/support/str_cat.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "pdl/dialect/dialects.h"
#include "tests/support/ir_test.h"
#include "tests/support/shell.h"

namespace graft::test {
namespace {

namespace fs = std::filesystem;
using internal::StrCat;

constexpr std::string_view kAsText = "--mlir-print-op-generic --mlir-print-debuginfo";

std::string MlirOpt(const std::string& input, std::string_view flags) {
  static const auto* const kFolder = new std::string(
      llvm::StringRef(RunShell("${LLVM_CONFIG:-llvm-config-22} --bindir").output).trim());
  const fs::path folder = testing::TempDir();
  WriteFile(folder / "input", input);
  const ShellResult result = RunShell(
      StrCat(*kFolder, "/mlir-opt --allow-unregistered-dialect ", flags, " <input -o output"),
      folder);
  EXPECT_EQ(result.exit_code, 0) << result.output;
  return result.exit_code == 0 ? ReadFile(folder / "output") : "";
}

std::string MlirBytecode(const std::string& input, uint32_t version) {
  return MlirOpt(input, StrCat("--emit-bytecode --emit-bytecode-version=", version));
}

std::string BytecodeOf(const Operation& op, uint32_t version = kBytecodeVersion) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  const absl::Status status = WriteBytecode(op, out, {version});
  EXPECT_TRUE(status.ok()) << status;
  return bytes;
}

std::string ErrorOf(std::string_view input) {
  Context context;
  return std::string(ParseModule(context, input).status().message());
}

#define EXPECT_HOLDS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

// Reads what mlir-opt makes of the file, and writes that for mlir-opt.
void ExpectAgreement(const fs::path& path, uint32_t version) {
  SCOPED_TRACE(StrCat(path.string(), " in version ", version));
  const std::string theirs = MlirBytecode(ReadFile(path), version);
  const std::string expected = MlirOpt(theirs, kAsText);
  Context context;
  RegisterPdlDialects(context);
  const auto module = ParseModule(context, theirs);
  ASSERT_TRUE(module.ok()) << module.status();
  EXPECT_EQ(MlirOpt(BytecodeOf(**module, version), kAsText), expected);
  // mlir-opt's verifier adds an attribute to some ops, and its parser merges some locations.
  const std::string text = ToString(**module, {.generic = true, .debug_info = true});
  if (text != expected) EXPECT_EQ(MlirOpt(text, kAsText), MlirOpt(expected, kAsText));
}

TEST(Bytecode, AgreesWithMlirOptInEachVersion) {
  for (const fs::path& path : FilesUnder("tests/ir/bytecode/samples")) {
    for (uint32_t version = 0; version <= kBytecodeVersion; ++version) {
      ExpectAgreement(path, version);
    }
  }
}

// The corpus has every op of the core dialects. Segment sizes moved in the last version.
TEST(Bytecode, AgreesWithMlirOptOnTheDialects) {
  for (const char* folder : {"tests/ir/dialects/corpus", "tests/ir/dialects/upstream"}) {
    for (const fs::path& path : FilesUnder(folder)) {
      for (const uint32_t version : {5, 6}) ExpectAgreement(path, version);
    }
  }
}

// tests/jax_bytecode writes that file.
TEST(Bytecode, ReadsTheEncodingsOfJax) {
  Context context;
  const auto theirs = ParseFile(context, "tests/fuzz/corpus/bytecode/jax.mlirbc");
  ASSERT_TRUE(theirs.ok()) << theirs.status();
  const OwningOp expected = MustParse(context, ReadFile("tests/ir/bytecode/jax.mlir"));
  EXPECT_EQ(ToString(**theirs), ToString(*expected));
  EXPECT_EQ((*theirs)->discardable_attributes(), expected->discardable_attributes());
  // Though it lacks the dialects.
  EXPECT_HOLDS(MlirOpt(BytecodeOf(**theirs), ""), "strides = array<i64: 2>");
}

// For each use in the order of the text, the place of the next in its list.
std::vector<ptrdiff_t> OrderOfUses(Operation* root) {
  std::vector<const Use*> uses;
  for (const Operation* op : OpsIn(root)) {
    for (const Use& use : op->operand_uses()) uses.push_back(&use);
  }
  std::vector<ptrdiff_t> places;
  places.reserve(uses.size());
  for (const Use* use : uses) places.push_back(llvm::find(uses, use->next()) - uses.begin());
  return places;
}

TEST(Bytecode, KeepsTheOrderOfUses) {
  Context context;
  const std::string text = ReadFile("tests/ir/bytecode/samples/uses.mlir");
  const OwningOp module = MustParse(context, MlirOpt(text, kAsText));
  EXPECT_EQ(OrderOfUses(MustParse(context, MlirBytecode(MlirOpt(text, kAsText), 6)).get()),
            OrderOfUses(module.get()));
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    for (Operation* op : OpsIn(module.get())) {
      for (Use& use : op->operand_uses()) {
        if (random() % 8 != 0) continue;
        internal::Mutate::Unlink(&use);
        internal::Mutate::Link(&use, use.value());
      }
    }
    EXPECT_EQ(OrderOfUses(MustParse(context, BytecodeOf(*module)).get()),
              OrderOfUses(module.get()));
  }
}

TEST(Bytecode, CarriesTheResourcesOfOthers) {
  Context context;
  const OwningOp module = MustParse(context, R"(module {} {-#
    dialect_resources: {demo: {data: "0x0800000001020304"}},
    external_resources: {tool: {on: true, off: false, text: "a\0Ab", short: "0x01"}} #-})");
  EXPECT_HOLDS(ToString(*module), "a\\0Ab");
  EXPECT_EQ(ToString(*MustParse(context, BytecodeOf(*module))), ToString(*module));
}

TEST(Bytecode, RefusesToLoseAProperty) {
  Context context;
  const OwningOp module = MustParse(context, R"(%x = "demo.x"() : () -> i32
    %y = llvm.add %x, %x overflow<nsw> : i32)");
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  EXPECT_HOLDS(WriteBytecode(*module, out, {4}).ToString(),
               "version 4 cannot hold the property 'overflowFlags' of 'llvm.add'");
  EXPECT_HOLDS(WriteBytecode(*module, out, {7}).ToString(), "up to version 6");
  EXPECT_HOLDS(WriteBytecode(*FindOp(module.get(), "llvm.add"), out).ToString(), "is tied to");
  EXPECT_EQ(bytes, "");
}

// Weights.

std::string RandomBytes(size_t size) {
  std::mt19937 random(1);
  std::string bytes(size, 0);
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

std::string DenseText(std::string_view bytes, bool in_small_letters = false) {
  return StrCat("dense<\"0x", llvm::toHex(bytes, in_small_letters), "\"> : tensor<",
                bytes.size() / 4, "xi32>");
}

DenseElementsAttr ValueIn(const OwningOp& module) {
  return FindOp(module.get(), "demo.weights")->GetAttribute("value").As<DenseElementsAttr>();
}

TEST(Weights, AreOneAttributeHoweverTheyAreWritten) {
  // On both sides of the size from which data stays in its file.
  for (const size_t size : {1020, 1024, 40000}) {
    Context context;
    const std::string bytes = RandomBytes(size);
    const auto parse = [&](const std::string& value) {
      return MustParse(context, StrCat("\"demo.weights\"() {value = ", value, "} : () -> ()"));
    };
    const OwningOp small_letters = parse(DenseText(bytes, true));
    const DenseElementsAttr value = ValueIn(small_letters);
    EXPECT_EQ(StrCat(value), DenseText(bytes));
    EXPECT_EQ(value.raw_data(), bytes);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(value.raw_data().data()) % 8, 0U);
    EXPECT_EQ(ValueIn(parse(DenseText(bytes))), value);
    EXPECT_EQ(ValueIn(MustParse(context, BytecodeOf(*small_letters))), value);
    EXPECT_EQ(DenseElementsAttr::Get(value.type(), bytes), value);
    const std::string list = llvm::join(
        llvm::map_range(
            llvm::seq(size / 4),
            [&](size_t i) { return StrCat(value.Element(i).As<IntegerAttr>().ToInt64()); }),
        ", ");
    EXPECT_EQ(ValueIn(parse(StrCat("dense<[", list, "]> : ", value.type()))), value);
    EXPECT_TRUE(ValueIn(parse(DenseText(std::string(size, '\xAB'), true))).is_splat());
  }
}

TEST(Weights, ThatDifferOnlyInTheMiddleAreNotTheSame) {
  Context context;
  std::vector<Attribute> first;
  for (int pass = 0; pass < 2; ++pass) {
    for (size_t i = 0; i < 4; ++i) {
      std::string bytes = RandomBytes(40000);
      ++bytes[20000 + i];
      const Attribute value = *ParseAttribute(context, DenseText(bytes, pass == 1));
      EXPECT_EQ(value.As<DenseElementsAttr>().raw_data(), bytes);
      if (pass == 0) first.push_back(value);
      EXPECT_EQ(value, first[i]);
    }
  }
}

TEST(Weights, StayInTheirFileAndKeepTheirAlignment) {
  const std::string bytes = RandomBytes(4096);
  std::string input = StrCat("\"demo.weights\"() {value = ", DenseText(bytes),
                             ", blob = dense_resource<w> : tensor<2xi8>} : () -> ()\n",
                             "{-# dialect_resources: {builtin: {w: \"0x000100001234\"}} #-}");
  for (const bool is_bytecode : {false, true}) {
    Context context;
    const Source& source = context.AddSource(input, "input");
    const OwningOp module = *ParseModule(source);
    const internal::Blob blob = *context.resources().FindBlob("w");
    EXPECT_EQ(internal::SourceHolding(context, ValueIn(module).data().stored()), &source);
    EXPECT_EQ(internal::SourceHolding(context, blob.data.stored()), &source);
    EXPECT_EQ(blob.alignment, 256U);
    if (is_bytecode) EXPECT_EQ((blob.data.stored().data() - source.text().data()) % 256, 0);
    input = BytecodeOf(*module);
  }
}

// Files that no writer makes.

TEST(BadBytecode, IsRefusedWhereverItIsCut) {
  Context context;
  const std::string whole =
      BytecodeOf(*MustParse(context, ReadFile("tests/ir/bytecode/samples/builtin.mlir")));
  for (size_t size = 4; size < whole.size(); ++size) {
    const absl::Status status = ParseModule(context, whole.substr(0, size)).status();
    ASSERT_PRED_FORMAT2(testing::IsSubstring, StrCat("cut short: it ends at offset ", size),
                        status.ToString());
  }
}

std::string Numbers(std::initializer_list<uint64_t> numbers) {
  internal::bytecode::ByteWriter out;
  for (const uint64_t number : numbers) out.WriteNumber(number);
  return std::string(out.bytes());
}

// A file of version 0 with one op name. Attribute 0 is the unknown location, and `attributes`
// follow it.
std::string FileWith(const std::string& ops, const std::vector<std::string>& attributes = {},
                     const std::string& dialect = "builtin") {
  const auto section = [](char id, const std::string& data) {
    return id + Numbers({data.size()}) + data;
  };
  std::string sizes = Numbers({attributes.size() + 1, 0, 0, 1, 3, 1, attributes.size()});
  for (const std::string& attribute : attributes) sizes += Numbers({attribute.size() * 2 + 1});
  if (attributes.empty()) sizes.resize(sizes.size() - 2);
  const std::string strings = StrCat("builtin", '\0', dialect, '\0', "demo", '\0');
  return StrCat(
      "ML\xEFR", Numbers({0}), '\0', section(0, Numbers({3, 5, dialect.size() + 1, 8}) + strings),
      section(1, Numbers({3, 0, 1, 2, 2, 1, 2})),
      section(2, Numbers({15}) + llvm::join(attributes, "")), section(3, sizes), section(4, ops));
}

// The start of an op with these parts and that location.
std::string Op(char parts, uint64_t location = 0) {
  return Numbers({0}) + parts + Numbers({location});
}

TEST(BadBytecode, SaysWhatIsWrong) {
  constexpr char kOperands = 4, kRegions = 16;
  constexpr uint64_t kHuge = uint64_t{1} << 40, kCallSite = 10;
  const std::string one_op = Numbers({2});
  EXPECT_EQ(ErrorOf(FileWith(one_op + Op(0))), "");
  const std::string stray = FileWith(one_op + Op(0, 7));
  EXPECT_HOLDS(ErrorOf(stray), StrCat("at offset ", stray.size(), ": there is no attribute 7"));
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(kOperands) + Numbers({kHuge}))), "cannot fit");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(kOperands) + Numbers({1, 0}))), "no value 0");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(kRegions) + Numbers({2, kHuge}))), "cannot fit");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(kRegions) + Numbers({2, 1, 1, 0}))), "fewer values");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(0, 1), {Numbers({kCallSite, 1, 1})})), "itself");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(0, 1), {Numbers({99})})), "with the code 99");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(0, 1), {Numbers({1})}, "mhlo")),
               "graft lacks the encoding that the dialect 'mhlo' has");
  EXPECT_HOLDS(ErrorOf(FileWith(one_op + Op(0), {}, "vhlo")), "portable artifact");
  EXPECT_HOLDS(ErrorOf("ML\xEFR" + Numbers({7})), "of version 7, and graft reads up to version 6");
  EXPECT_HOLDS(ErrorOf(MlirBytecode("emitc.include \"a.h\"", 6)),
               "--dialect=mlir/Dialect/EmitC/IR/EmitC.td");
}

TEST(BadBytecode, StopsAtTheLimits) {
  constexpr uint64_t kCallSite = 10;
  std::vector<std::string> chain, doubling;
  std::string nest = Numbers({2});
  for (uint64_t i = 0; i <= kMaxNesting; ++i) {
    chain.push_back(Numbers({kCallSite, i, 0}));
    if (i < 40) doubling.push_back(Numbers({kCallSite, i, i}));
    nest += Op(16) + Numbers({2, 1, 0, 2});
  }
  EXPECT_HOLDS(ErrorOf(FileWith(Numbers({2}) + Op(0, chain.size()), chain)), "nest past the limit");
  EXPECT_HOLDS(ErrorOf(FileWith(Numbers({2}) + Op(0, 40), doubling)), "written out, this is past");
  EXPECT_HOLDS(ErrorOf(FileWith(nest + Op(0))), "regions nest past the limit");
}

}  // namespace
}  // namespace graft::test
