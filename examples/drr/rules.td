include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;

// (x ^ y) ^ y is x, in any order of the operands.
def XorTwice : Pat<(Arith_XOrIOp (either (Arith_XOrIOp (either $x, $y)), $y)),
                   (replaceWithValue $x)>;

// Widening a value and narrowing it back changes nothing.
def WidenThenNarrow : Pat<(Arith_TruncIOp:$narrow (Arith_ExtUIOp $x), $_),
                          (replaceWithValue $x), [(SameType $narrow, $x)]>;
