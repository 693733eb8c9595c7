// Rules in TableGen, and IR for them.

#include <string>

#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/rules.h"

namespace {

// Just the classes and fields that graft reads. MLIR's own files would take most of each run.
constexpr std::string_view kPrelude = R"td(
class CPred<string c> { string predExpr = c; }
class Constraint<CPred p> { CPred predicate = p; }
class TypeConstraint<CPred p> : Constraint<p>;
class AttrConstraint<CPred p> : Constraint<p>;
class Attr<CPred p, bit o = 0> : AttrConstraint<p> {
  bit isOptional = o;
  string constBuilderCall = "$_builder.getI32IntegerAttr($0)";
}
class ConstantAttr<Attr a, string v> : AttrConstraint<a.predicate> { Attr attr = a; string value = v; }
def Any : TypeConstraint<CPred<"true">>;
class Variadic : TypeConstraint<CPred<"true">>;
def Many : Variadic;
def Int : Attr<CPred<"isa<IntegerAttr>($_self)">>;
def Maybe : Attr<CPred<"true">, 1>;
class Dialect { string name = "t"; }
def T : Dialect;
def ins;
class Op<string n, dag i, dag o> {
  string opName = n;
  dag arguments = i;
  dag results = o;
  Dialect opDialect = T;
}
class NativeCodeCall<string c, int n = 1> { string expression = c; int numReturns = n; }
def addBenefit; def either; def location; def replaceWithValue; def returnType; def variadic;
class Pattern<dag s, list<dag> r, list<dag> c = [], list<dag> m = [], dag b = (addBenefit 0)> {
  dag sourcePattern = s;
  list<dag> resultPatterns = r;
  list<dag> constraints = c;
  list<dag> supplementalPatterns = m;
  dag benefitDelta = b;
}
def A : Op<"a", (ins Any:$x, Any:$y), (ins Any)>;
def B : Op<"b", (ins Any:$x, Int:$n, Maybe:$m), (ins Any, Any)>;
def V : Op<"v", (ins Any:$x, Many:$y), (ins Many)>;
def Z : Op<"z", (ins Many:$x, Many:$y), (ins)>;
)td";

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // These would test the file system and TableGen's evaluator.
  for (const std::string_view word : {"include", "foreach", "!"}) {
    if (input.substr(0, input.find("// -----")).find(word) != std::string_view::npos) return 0;
  }
  graft::test::ApplyRules(std::string(kPrelude).append(input), "fuzz.td");
  return 0;
}
