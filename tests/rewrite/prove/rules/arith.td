// Each name starts with the verdict that the pattern must get.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

defvar NoFlags = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

def ProvedJoin : Pat<
  (Arith_AddIOp (Arith_AddIOp $x, (ConstantLikeMatcher APIntAttr:$a), $_), (ConstantLikeMatcher APIntAttr:$b), $_),
  (Arith_AddIOp $x, (Arith_ConstantOp (NativeCodeCall<"int.add"> $a, $b)), NoFlags)>;
def RefutedJoinWithFlags : Pat<
  (Arith_AddIOp (Arith_AddIOp $x, (Arith_ConstantOp $a), $_), (Arith_ConstantOp $b), $flags),
  (Arith_AddIOp $x, (Arith_ConstantOp (NativeCodeCall<"int.add"> $a, $b)), $flags)>;
def ProvedZero : Pat<(Arith_OrIOp $x, (Arith_ConstantOp ConstantAttr<I32Attr, "0">)), (replaceWithValue $x)>;
def ProvedSelf : Pat<(Arith_XOrIOp I16:$x, $x),
                     (Arith_ConstantOp (NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), 0)"> $x))>;
def ProvedRepeatedResult : Pat<(Arith_AndIOp (Arith_OrIOp:$either $_, $_), $either), (replaceWithValue $either)>;

def IsOdd : Constraint<CPred<"cast<IntegerAttr>($0).getInt() % 2 != 0">>;
def RefutedOdd : Pat<(Arith_MulIOp $x, (Arith_ConstantOp $n), $_), (replaceWithValue $x), [(IsOdd $n)]>;
def UnknownWideCode : Pat<(Arith_AndIOp I32:$x, (Arith_ConstantOp $n)), (replaceWithValue $x), [(IsOdd $n)]>;

class Matches<string matcher> : Constraint<CPred<"matchPattern($0, m_" # matcher # "())">>;
class Drops<Op op, string matcher> : Pat<(op $x, $n, $_), (replaceWithValue $x), [(Matches<matcher> $n)]>;
def ProvedAddZero : Drops<Arith_AddIOp, "Zero">;
def RefutedAddOne : Drops<Arith_AddIOp, "One">;
def ProvedTimesOne : Drops<Arith_MulIOp, "One">;
def RefutedTimesNonZero : Drops<Arith_MulIOp, "NonZero">;
def ProvedAddNegativeZero : Drops<Arith_AddFOp, "NegZeroFloat">;
def RefutedAddAnyZero : Drops<Arith_AddFOp, "AnyZeroFloat">;
def ProvedMinusZero : Drops<Arith_SubFOp, "PosZeroFloat">;
def ProvedDivideByOne : Drops<Arith_DivFOp, "OneFloat">;
def ProvedAboveInfinity : Drops<Arith_MaximumFOp, "NegInfFloat">;
def RefutedAboveInfinity : Drops<Arith_MaximumFOp, "PosInfFloat">;
def ProvedNumberOverNan : Drops<Arith_MaxNumFOp, "NaNFloat">;
def ProvedZeroAttribute : Pat<(Arith_XOrIOp $x, (Arith_ConstantOp $n)), (replaceWithValue $x), [(Matches<"Zero"> $n)]>;
