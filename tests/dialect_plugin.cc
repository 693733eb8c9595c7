// Adds an op to a dialect, and syntax to ops that a .td file defines.

#include "ir/dialect.h"
#include "ir/text/directive.h"
#include "rewrite/plugin.h"

namespace {

// A number, as that many stars.
bool ParseStars(graft::OpParser& parser, llvm::MutableArrayRef<graft::ParsedArgument> arguments) {
  int64_t count = 0;
  while (parser.Consume('*')) ++count;
  arguments[0].attribute =
      graft::IntegerAttr::Get(graft::IntegerType::Get(parser.context(), 64), count);
  return true;
}

void PrintStars(graft::OpPrinter& printer, llvm::ArrayRef<graft::PrintedArgument> arguments) {
  printer << std::string(arguments[0].attribute.As<graft::IntegerAttr>().ToInt64(), '*');
}

}  // namespace

GRAFT_PLUGIN(patterns) {
  patterns.context().RegisterDialect("my", [](graft::Dialect& dialect) {
    dialect.AddOp({.name = "my.identity",
                   .operands = {{.name = "input"}},
                   .results = {{.name = "output"}},
                   .traits = graft::Trait::kPure | graft::Trait::kSameOperandsAndResultType,
                   .format = "$input attr-dict `:` type($input)"});
    dialect.AddDirective("Stars", {.signature = "a", .parse = ParseStars, .print = PrintStars});
    dialect.AmendOp("my.shout", [](graft::OpDefinition& op) {
      op.parse = [](graft::OpParser& parser, graft::ParsedOp&) {
        return parser.ExpectKeyword("loudly");
      };
      op.print = [](const graft::Operation&, graft::OpPrinter& printer) { printer << " loudly"; };
    });
  });
}
