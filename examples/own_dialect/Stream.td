// A small dialect of signal processing, written as for any MLIR project.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Stream_Dialect : Dialect {
  let name = "stream";
  let useDefaultTypePrinterParser = 1;
}

def Signal : TypeDef<Stream_Dialect, "Signal"> {
  let mnemonic = "signal";
  let summary = "a signal";
  let parameters = (ins "::mlir::Type":$sample);
  let assemblyFormat = "`<` $sample `>`";
}

def Rounding : I32EnumAttr<"Rounding", "how to round", [
  I32EnumAttrCase<"Nearest", 0, "nearest">,
  I32EnumAttrCase<"Down", 1, "down">
]>;

class Stream_Op<string name, list<Trait> traits = []> : Op<Stream_Dialect, name, traits>;

def Stream_DelayOp : Stream_Op<"delay", [Pure, AllTypesMatch<["input", "output"]>]> {
  let arguments = (ins Signal:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$samples);
  let results = (outs Signal:$output);
  let assemblyFormat = "$input `by` $samples attr-dict `:` type($input)";
}

def Stream_MixOp : Stream_Op<"mix", [Pure, Commutative, AllTypesMatch<["a", "b", "output"]>]> {
  let arguments = (ins Signal:$a, Signal:$b,
                       DefaultValuedAttr<Rounding, "Rounding::Nearest">:$rounding);
  let results = (outs Signal:$output);
  let assemblyFormat = "$a `,` $b (`round` $rounding^)? attr-dict `:` type($output)";
}

def Stream_PlayOp : Stream_Op<"play"> {
  let arguments = (ins Signal:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
