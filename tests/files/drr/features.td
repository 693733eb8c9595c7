// One rule for each feature. They are not meant to preserve meaning. The expected output, locations
// included, is also what MLIR gives with the C++ that mlir-tblgen makes of this file.
include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Dialect/MemRef/IR/MemRefOps.td"
include "mlir/Dialect/Tensor/IR/TensorOps.td"

defvar NoWrap = ConstantEnumCase<Arith_IntegerOverflowAttr, "nsw|nuw">;
def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def TypeOf : NativeCodeCall<"$0.getType()">;

def RepeatedSymbol : Pat<(Arith_MaxSIOp $x, $x), (replaceWithValue $x)>;

defvar Nsw = ConstantEnumCase<Arith_IntegerOverflowAttr, "nsw">;
def NestedSymbol : Pat<(Arith_SubIOp (Arith_AddIOp $x, $y, $_), $y, Nsw), (replaceWithValue $x)>;

def Either : Pat<(Arith_OrIOp (either $x, (Arith_ConstantOp ConstantAttr<I32Attr, "0">))),
                 (replaceWithValue $x)>;

def TypeConstraints : Pat<(Arith_MinSIOp I64:$x, $y), (Arith_MinUIOp $y, $x)>;
def ShapeConstraints : Pat<(Arith_MaxUIOp 1DTensorOf<[I8, I16]>:$x, $_), (replaceWithValue $x)>;

def AttributeConstraint : Pat<
    (Arith_RemSIOp $x, (Arith_ConstantOp:$c ConfinedAttr<I32Attr, [IntMinValue<8>]>)),
    (Arith_RemUIOp $x, $c)>;

def EnumCases : Pat<
    (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "sgt">, $a, $b),
    (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $b, $a)>;

def ExtraConstraints : Pat<(Arith_TruncIOp:$narrow (Arith_ExtSIOp:$wide $x), $_),
                           (replaceWithValue $x), [(SameType $narrow, $x), (OneUse $wide)]>;
def TypeAsExtraConstraint : Pat<(Math_AbsIOp $x), (replaceWithValue $x), [(I1 $x)]>;

// One op with two results is replaced by two ops.
def UnusedResult : Pattern<(Arith_MulSIExtendedOp:$both $x, $y),
                           [(Arith_MulIOp $x, $y, NoWrap), (replaceWithValue $x)],
                           [(HasNoUseOf:$both__1)]>;

// The operand may be either result of the inner op.
def AnyResult : Pat<(Math_CtPopOp (Arith_MulUIExtendedOp:$both $_, $_)),
                    (replaceWithValue $both__0)>;

def PartialResult : Pat<(Arith_CeilDivUIOp $x, $y), (Arith_MulUIExtendedOp:$both__1 $x, $y)>;

def Auxiliary : Pattern<(Math_CountLeadingZerosOp $x),
                        [(Arith_XOrIOp:$mixed $x, $x), (Arith_AndIOp $mixed, $mixed)]>;

def Supplemental : Pattern<(Math_CountTrailingZerosOp (LoadOp:$x $buffer, $_, $_, $_)),
                           [(Arith_AndIOp $x, $x)], [], [(MemRef_DeallocOp $buffer)]>;

def ReturnTypes : Pat<
    (Arith_FloorDivSIOp $x, $y),
    (Arith_AndIOp
        (Arith_ExtUIOp (Arith_IndexCastOp
                           (Arith_IndexCastOp $x, (returnType "$_builder.getIndexType()")),
                           (returnType "$_builder.getI8Type()")),
                       (returnType $y)),
        (Arith_BitcastOp $y, (returnType (TypeOf $x))))>;

def Locations : Pat<
    (Arith_CeilDivSIOp:$outer (Arith_ShRSIOp:$inner $x, $_, $_), $y),
    (Arith_AndIOp (Arith_AndIOp $x, $y, (location "named")),
                  (Arith_AndIOp $y, $x, (location $inner)), (location "why", $outer, $x))>;

def Variadic : Pat<(Tensor_FromElementsOp (variadic $a, (Arith_NegFOp $b, $_))),
                   (Tensor_FromElementsOp (variadic $b, $a))>;
def NamedVariadic : Pat<(Tensor_ExtractOp (Tensor_CastOp $source), (variadic:$all $i, $i)),
                        (Tensor_ExtractOp $source, $all)>;

// Two variadic groups and an optional attribute are carried over.
def Segments : Pat<(MemRef_AllocOp $sizes, $symbols, $alignment),
                   (MemRef_AllocaOp $sizes, $symbols, $alignment)>;

def NoResults : Pattern<(CopyOp $x, $x), []>;

def ConstantMatcher : Pat<(Arith_DivUIOp:$root $_, (ConstantLikeMatcher I32Attr:$value), $_),
                          (Arith_ConstantOp $value, (location $root))>;

// The larger source pattern wins, unless a benefit is added, and then the earlier name.
def BenefitSmall : Pat<(Math_SinOp $x, $flags), (Math_TanOp $x, $flags)>;
def BenefitLarge : Pat<(Math_SinOp (Math_AsinOp $x, $_), $_), (replaceWithValue $x)>;
def BenefitOutranked : Pat<(Math_CosOp (Math_AcosOp $x, $_), $_), (replaceWithValue $x)>;
def BenefitAdded : Pat<(Math_CosOp $x, $f), (Math_CoshOp $x, $f), [], [], (addBenefit 2)>;
def TieB : Pat<(Math_ExpOp $x, $f), (Math_Exp2Op $x, $f)>;
def TieA : Pat<(Math_ExpOp $x, $f), (Math_ExpM1Op $x, $f)>;
