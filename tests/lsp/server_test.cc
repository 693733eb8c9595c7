#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "tests/lsp/client.h"

namespace graft::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Json = Client::Json;
using Object = Client::Object;

constexpr char kUri[] = "file:///nowhere/rules.pdll";

class ServerTest : public testing::Test {
 protected:
  // Gives its URI.
  std::string Save(const std::string& name, const std::string& text) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
    return "file://" + (folder_ / name).string();
  }

  // The reply to a request at the `|` in one line of ASCII.
  static Json At(const std::string& method, std::string text, Object more = {}) {
    const size_t cursor = text.find('|');
    Client client;
    client.Open(kUri, "#include \"graft.pdll\"\n" + text.erase(cursor, 1));
    const int request = client.Ask(method, kUri, 1, static_cast<int>(cursor), std::move(more));
    client.Run();
    return client.Reply(request);
  }

  static std::vector<std::string> Offers(const std::string& text) {
    const Json list = At("completion", text);
    std::vector<std::string> labels;
    for (const Json& item : *list.getAsObject()->getArray("items")) {
      labels.push_back(item.getAsObject()->getString("label")->str());
    }
    return labels;
  }

  // "FILE:LINE:CHARACTER" for each location.
  static std::vector<std::string> Places(const Json& locations) {
    std::vector<std::string> places;
    for (const Json& each : *locations.getAsArray()) {
      places.push_back(each.getAsObject()->getString("uri")->rsplit('/').second.str() + ":" +
                       Client::StartOf(each));
    }
    return places;
  }

  const fs::path folder_ =
      fs::path(testing::TempDir()) / testing::UnitTest::GetInstance()->current_test_info()->name();
  Client client_;
};

TEST_F(ServerTest, ReportsErrorsAndTheWarningsOfTheCheckAsOneTypes) {
  client_.Open(kUri,
               "Pattern A => erase nothing;\n"
               "Pattern B => erase op<arith.addii>;\n"
               "Pattern C with benefit(2) => erase op<t.a>;\n"
               "Pattern D => erase op<t.a>;\n");
  const Object range{{"start", Object{{"line", 0}, {"character", 0}}},
                     {"end", Object{{"line", 3}, {"character", 0}}}};
  client_.Notify("textDocument/didChange",
                 Object{{"textDocument", Object{{"uri", kUri}, {"version", 2}}},
                        {"contentChanges", {Object{{"range", Object(range)}, {"text", ""}}}}});
  client_.Run();
  EXPECT_THAT(
      client_.Diagnostics(kUri),
      ElementsAre(AllOf(HasSubstr("0:19 'nothing' is not declared"),
                        HasSubstr("did you mean 'arith.addi'"), HasSubstr("3:0 pattern @D")),
                  ""));
}

TEST_F(ServerTest, ServesABufferThatWasNeverSaved) {
  for (const std::string uri : {"untitled:Untitled-1", "untitled:/new%20one.pdll", "file://"}) {
    Client client;
    client.Open(uri, "Pattern { let r = op<t.a>; erase r; }\nPattern => erase q;");
    const int definition = client.Ask("definition", uri, 0, 33);
    const int rename = client.Ask("rename", uri, 0, 33, Object{{"newName", "s"}});
    client.Notify("textDocument/didClose", Object{{"textDocument", Object{{"uri", uri}}}});
    client.Run();
    EXPECT_THAT(client.Diagnostics(uri), ElementsAre(HasSubstr("1:17 'q' is not declared"), ""));
    EXPECT_THAT(Client::Text(client.Reply(definition)), HasSubstr("\"uri\":\"" + uri + "\""));
    EXPECT_THAT(Client::Text(client.Reply(rename)), HasSubstr("{\"" + uri + "\":["));
  }
}

TEST_F(ServerTest, RefusesARenameThatWouldMissAUseBehindAnError) {
  const auto rename = [](const std::string& text) {
    return Client::Text(At("rename", text, Object{{"newName", "fresh"}}));
  };
  EXPECT_THAT(rename("Pattern { let r = op<t.a>(|x: Value); Nope(x); replace r with x; }"),
              HasSubstr("an error hides what 'x' means on line 2 of rules.pdll"));
  EXPECT_THAT(rename("Constraint |K(v: Value) {} Pattern with benefit(q) => erase op<t.a>(_: K);"),
              HasSubstr("an error hides what 'K' means"));
  EXPECT_THAT(rename("Pattern => replace op<t.a>(|x: Value) with x; Pattern => erase Nope(x);"),
              HasSubstr("changes"));
}

TEST_F(ServerTest, CountsUtf16UnitsAndAnyLineEnding) {
  client_.Open(kUri,
               "// é\r\nPattern { let r = op<t.a> {s = \"é😀\"}; erase q; }\rPattern => erase p;");
  const int definition = client_.Ask("definition", kUri, 1, 14);
  client_.Run();
  EXPECT_THAT(client_.Diagnostics(kUri),
              ElementsAre(AllOf(HasSubstr("1:45 'q'"), HasSubstr("2:17 'p'"))));
  EXPECT_EQ(Client::StartOf(client_.Reply(definition).getAsArray()->front()), "1:14");
}

TEST_F(ServerTest, FollowsNamesThroughIncludesAndTheWorkspace) {
  const std::string shared =
      Save("lib/shared.pdll", "// Any one.\nConstraint One() => op<t.one>;\n");
  Save("other.pdll", "#include \"shared.pdll\"\nPattern => erase One();\n");
  Save("unrelated.pdll", "Constraint One() => op<t.uno>;\nPattern => erase One();\n");
  const std::string uri = Save("main.pdll", "");
  client_.Request("initialize",
                  Object{{"rootUri", "file://" + folder_.string()},
                         {"initializationOptions", Object{{"includeDirs", {"lib"}}}}});
  client_.Open(uri, "#include \"shared.pdll\"\nPattern P => erase op<t.a>(One());\n");
  const int definition = client_.Ask("definition", uri, 1, 28);
  const int include = client_.Ask("definition", uri, 0, 12);
  const int hover = client_.Ask("hover", uri, 1, 28);
  const int references = client_.Ask("references", uri, 1, 28,
                                     Object{{"context", Object{{"includeDeclaration", true}}}});
  const int rename = client_.Ask("rename", uri, 1, 28, Object{{"newName", "Unit"}});
  const int clash = client_.Ask("rename", uri, 1, 28, Object{{"newName", "P"}});
  const int outline = client_.Ask("documentSymbol", uri, 0, 0);
  // What is not yet saved counts.
  client_.Open(shared, "Constraint One( => op<t.one>;\n");
  client_.Run();

  EXPECT_THAT(Places(client_.Reply(definition)), ElementsAre("shared.pdll:1:11"));
  EXPECT_THAT(Places(client_.Reply(include)), ElementsAre("shared.pdll:0:0"));
  EXPECT_THAT(Client::Text(client_.Reply(hover)),
              AllOf(HasSubstr("Constraint One() -> Op<t.one>"), HasSubstr("Any one.")));
  EXPECT_THAT(Places(client_.Reply(references)),
              ElementsAre("shared.pdll:1:11", "main.pdll:1:27", "other.pdll:1:17"));
  EXPECT_EQ(client_.Reply(rename).getAsObject()->getObject("changes")->size(), 3);
  EXPECT_THAT(Client::Text(client_.Reply(clash)), HasSubstr("'P' is already in use"));
  EXPECT_THAT(Client::Text(client_.Reply(outline)), HasSubstr(R"("name":"P")"));
  EXPECT_THAT(client_.Diagnostics(uri), ElementsAre("", HasSubstr("0:9 in shared.pdll: expected")));
}

TEST_F(ServerTest, FindsTableGenThroughTheCompilationDatabase) {
  Save("td/ops.td",
       "class Dialect { string name; string cppNamespace = \"\"; }\nclass Type;\n\ndef Wide : "
       "Type;\n");
  const std::string uri = Save("src/main.pdll", "");
  Save("build/pdll_compile_commands.yml",
       "--- !FileInfo:\n  filepath: \"" + (folder_ / "src/main.pdll").string() +
           "\"\n  includes: \"/nowhere;" + (folder_ / "td").string() + "\"\n");
  client_.Open(uri, "#include \"ops.td\"\nPattern => erase op<t.a> -> (_: Wide);\n");
  const int definition = client_.Ask("definition", uri, 1, 33);
  const int rename = client_.Ask("rename", uri, 1, 33, Object{{"newName", "Broad"}});
  client_.Run();
  EXPECT_THAT(client_.Diagnostics(uri), ElementsAre(""));
  EXPECT_THAT(Places(client_.Reply(definition)), ElementsAre("ops.td:3:4"));
  EXPECT_THAT(Client::Text(client_.Reply(rename)), HasSubstr("not declared in a PDLL file"));
}

TEST_F(ServerTest, RenamesOnlyWhereTheRulesKeepTheirMeaning) {
  const auto rename = [](const std::string& text, const char* name) {
    return Client::Text(At("rename", text, Object{{"newName", name}}));
  };
  const std::string two =
      "Pattern { let |r = op<t.a>(x: Value); erase r; } Pattern => erase y: Op;";
  EXPECT_THAT(rename(two, "y"), HasSubstr("changes"));
  EXPECT_THAT(rename(two, "x"), HasSubstr("already in use"));
  EXPECT_THAT(rename(two, "IntAdd"), HasSubstr("already in use"));
  EXPECT_THAT(rename(two, "let"), HasSubstr("not a name"));
  EXPECT_THAT(rename("Constraint |Mine(v: Value);", "Other"), HasSubstr("name of a native"));
}

TEST_F(ServerTest, DescribesOpsConstraintsAndNatives) {
  const auto hover = [](const std::string& text) { return Client::Text(At("hover", text)); };
  EXPECT_THAT(hover("Pattern => erase op<arith.c|mpi>;"),
              AllOf(HasSubstr("(lhs: Value, rhs: Value) {predicate}"), HasSubstr("one of eq, ne")));
  EXPECT_THAT(hover("Constraint C(a: Attr) => Int|Log2(a);"), HasSubstr("base-2 logarithm"));
  EXPECT_THAT(hover("Constraint C(v: Value) => v.o|p;"), HasSubstr("op: Op"));

  const auto help = [](const std::string& text) { return Client::Text(At("signatureHelp", text)); };
  EXPECT_THAT(help("Pattern { op<arith.select>(a: Value, |"),
              AllOf(HasSubstr("true_value: Value"), HasSubstr(R"("activeParameter":1)")));
  EXPECT_THAT(help("Constraint C(a: Attr) => IntAdd(len([1, 2]), |"),
              HasSubstr("IntAdd(a: Attr, b: Attr)"));
  EXPECT_THAT(help("Constraint C(a: Attr) => compose([1, |"),
              AllOf(HasSubstr("compose(List, Attr)"), HasSubstr(R"("activeParameter":0)")));
}

TEST_F(ServerTest, CompletesHalfTypedRules) {
  EXPECT_THAT(Offers("Pattern => erase op<|"), Contains("stablehlo"));
  EXPECT_THAT(Offers("Pattern => erase op<stablehlo.tr|"), Contains("stablehlo.transpose"));
  EXPECT_THAT(Offers("Pattern => erase x: Op<arith.|>;"), Contains("arith.addi"));
  EXPECT_THAT(Offers("Pattern => erase op<arith.cmpi> {|};"), ElementsAre("predicate"));
  EXPECT_THAT(Offers("Pattern => erase op<arith.cmpi> {predicate = \"s|"), Contains("slt"));
  EXPECT_THAT(Offers("Constraint C(c: Op<stablehlo.compare>) => c.comparison_direction == |;"),
              Contains("\"LT\""));
  EXPECT_THAT(Offers("Pattern { bad bad; let d = op<stablehlo.dot_general>; d.|\n erase d; }"),
              AllOf(Contains("dot_dimension_numbers"), Contains("lhs"), Contains("shape")));
  EXPECT_THAT(
      Offers("Constraint C(d: Op<stablehlo.dot_general>) => d.dot_dimension_numbers.with {l|"),
      Contains("lhs_batching_dimensions"));
  EXPECT_THAT(Offers("Constraint C(a: Attr) = \"int.|\";"), Contains("int.is_pow2"));
  EXPECT_THAT(
      Offers("Constraint C(mine: Attr) { m| }"),
      AllOf(Contains("mine"), Contains("IntIsPow2"), Contains("max"), Not(Contains("inline"))));
  EXPECT_THAT(Offers("Constraint C(v: |"), Contains("ValueRange"));
  EXPECT_THAT(Offers("Constraint C(v: Value) => v is type<|"), Contains("memref"));
  EXPECT_THAT(Offers("|"), Contains("Pattern"));
  EXPECT_THAT(Offers("// op<|"), IsEmpty());
}

TEST_F(ServerTest, OutlivesMalformedMessages) {
  for (const std::string& body :
       {std::string("{"), std::string("[]"), std::string(R"({"jsonrpc":"1"})"),
        std::string("\"\xFF\""), std::string(100'000, '[')}) {
    client_.SendRaw(body);
  }
  const int unknown = client_.Request("no/such", nullptr);
  const int shapeless = client_.Request("textDocument/hover", 7);
  const int closed = client_.Ask("definition", kUri, 0, 0);
  client_.Open(kUri, "#include \"missing.pdll\"");
  const int outside = client_.Ask("completion", kUri, 99, -5);
  client_.Request("shutdown", nullptr);
  client_.Notify("exit", nullptr);
  const int late = client_.Request("shutdown", nullptr);
  EXPECT_EQ(client_.Run(), 0);
  EXPECT_THAT(Client::Text(client_.Reply(unknown)), HasSubstr("-32601"));
  EXPECT_THAT(Client::Text(client_.Reply(shapeless)), HasSubstr("-32602"));
  EXPECT_EQ(Client::Text(client_.Reply(closed)), "[]");
  EXPECT_THAT(Client::Text(client_.Reply(outside)), HasSubstr("items"));
  EXPECT_THAT(client_.Diagnostics(kUri), ElementsAre(HasSubstr("cannot find 'missing.pdll'")));
  EXPECT_EQ(client_.Reply(late), nullptr);
}

TEST_F(ServerTest, AnswersOnDamagedCopiesOfRealRules) {
  std::mt19937 random(1);
  std::vector<int> requests;
  for (const char* name : {"jax/softmax", "jax/bfloat16", "kernels/matmul", "scf_to_cf/lower"}) {
    std::stringstream file;
    file << std::ifstream("examples/" + std::string(name) + ".pdll").rdbuf();
    ASSERT_THAT(file.str(), Not(IsEmpty()));
    for (int round = 0; round < 40; ++round) {
      std::string text = file.str();
      const size_t cut = random() % text.size();
      text.erase(cut, round % 4 == 0 ? text.size() : random() % 12);
      client_.Open(kUri, text);
      const auto place = lsp::Positions(text).At(cut);
      for (const char* method : {"completion", "signatureHelp", "references", "documentSymbol"}) {
        requests.push_back(
            client_.Ask(method, kUri, place.line, place.character, Object{{"context", Object()}}));
      }
    }
  }
  client_.Run();
  for (const int request : requests) EXPECT_NE(client_.Reply(request), nullptr);
}

}  // namespace
}  // namespace graft::test
