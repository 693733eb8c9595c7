def : Pattern<(A:$r (either (B:$b__1 $x, Int:$n, $m), $y)),
              [(B:$c $y, ConstantAttr<Int, "2">, $m, (returnType $x, "$_builder.getI8Type()")),
               (V $c__0, (variadic $x, $y), (location "l", $r))],
              [(Constraint<CPred<"$0.getType() == $1.getType()">> $x, $y)]>;
def : Pattern<(V $x, (variadic:$all $x, (A $_, $y))), [(replaceWithValue $y)], [],
              [(Z $all, $all)], (addBenefit 1)>;
def : Pattern<(B $x, $n, $_), [(A $x, $x), (NativeCodeCall<"$0"> $x)],
              [(Constraint<CPred<"$_self.use_empty()">>:$x)]>;
// -----
%0 = "s.x"() : () -> i8
%1:2 = "t.b"(%0) <{n = 1 : i32}> : (i8) -> (i8, i8)
%2 = "t.a"(%0, %1#1) : (i8, i8) -> i8
%3 = "t.v"(%2, %2, %2) : (i8, i8, i8) -> i8
