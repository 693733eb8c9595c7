#include "ir/text/remedies.h"

#include <string>

#include "ir/context.h"
#include "ir/definition/dialect_contents.h"
#include "ir/definition/spelling.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/format_program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

struct Project {
  // The folders that its .td files are under, and the ones they include.
  std::string_view includes;
  std::string_view generic_form;
};

constexpr Project kMlir = {"-I \"$(llvm-config-22 --includedir)\"",
                           "mlir-opt --mlir-print-op-generic input.mlir | graft-opt"};
constexpr Project kJax = {
    "-I for its project's sources and one for MLIR's include folder",
    "in JAX, lowered.compiler_ir().operation.get_asm(print_generic_op_form=True)"};
constexpr Project kTorch = {"-I for torch-mlir's include folder and one for MLIR's",
                            "in Python, module.operation.get_asm(print_generic_op_form=True), or "
                            "torch-mlir-opt --mlir-print-op-generic input.mlir"};
constexpr Project kIree = {"-I for IREE's compiler/src and one for MLIR's include folder",
                           "iree-opt --mlir-print-op-generic input.mlir | graft-opt"};
constexpr Project kOnnx = {"-I for onnx-mlir's sources and one for MLIR's include folder",
                           "onnx-mlir-opt --mlir-print-op-generic input.mlir | graft-opt"};
constexpr Project kCirct = {"-I for CIRCT's include folder and one for MLIR's",
                            "circt-opt --mlir-print-op-generic input.mlir | graft-opt"};
constexpr Project kUnknown = {"-I for the folders of its includes",
                              "pass --mlir-print-op-generic to the program that wrote this file"};

struct Known {
  // Separated by spaces.
  std::string_view dialects;
  const Project& project;
  // Empty for a built-in dialect, or where graft does not know it.
  std::string_view file;
};

constexpr Known kKnown[] = {
    {"acc", kMlir, "mlir/Dialect/OpenACC/OpenACCOps.td"},
    {"amx", kMlir, "mlir/Dialect/AMX/AMX.td"},
    {"arm_neon", kMlir, "mlir/Dialect/ArmNeon/ArmNeon.td"},
    {"arm_sme", kMlir, "mlir/Dialect/ArmSME/IR/ArmSMEOps.td"},
    {"arm_sve", kMlir, "mlir/Dialect/ArmSVE/IR/ArmSVE.td"},
    {"emitc", kMlir, "mlir/Dialect/EmitC/IR/EmitC.td"},
    {"irdl", kMlir, "mlir/Dialect/IRDL/IR/IRDLOps.td"},
    {"mpi", kMlir, "mlir/Dialect/MPI/IR/MPIOps.td"},
    {"nvvm", kMlir, "mlir/Dialect/LLVMIR/NVVMOps.td"},
    {"omp", kMlir, "mlir/Dialect/OpenMP/OpenMPOps.td"},
    {"ptr", kMlir, "mlir/Dialect/Ptr/IR/PtrOps.td"},
    {"rocdl", kMlir, "mlir/Dialect/LLVMIR/ROCDLOps.td"},
    {"shape", kMlir, "mlir/Dialect/Shape/IR/ShapeOps.td"},
    {"shard", kMlir, "mlir/Dialect/Shard/IR/ShardOps.td"},
    {"sparse_tensor", kMlir, "mlir/Dialect/SparseTensor/IR/SparseTensorOps.td"},
    {"spirv", kMlir, "mlir/Dialect/SPIRV/IR/SPIRVOps.td"},
    {"transform", kMlir, "mlir/Dialect/Transform/IR/TransformOps.td"},
    {"x86vector", kMlir, "mlir/Dialect/X86Vector/X86Vector.td"},
    {"xegpu", kMlir, "mlir/Dialect/XeGPU/IR/XeGPUOps.td"},
    {"affine amdgpu arith async bufferization builtin cf complex func gpu index linalg llvm math "
     "memref ml_program nvgpu pdl pdl_interp quant scf smt tensor tosa ub vector xevm",
     kMlir},
    {"chlo mhlo mpmd sdy stablehlo vhlo", kJax},
    {"tm_tensor torch torch_c", kTorch},
    {"flow hal iree_linalg_ext iree_tensor_ext stream util", kIree},
    {"onnx", kOnnx, "src/Dialect/ONNX/ONNX.td"},
    {"krnl zhigh zlow", kOnnx},
    {"comb", kCirct, "circt/Dialect/Comb/Comb.td"},
    {"hw", kCirct, "circt/Dialect/HW/HW.td"},
    {"seq", kCirct, "circt/Dialect/Seq/Seq.td"},
    {"arc calyx datapath dbg emit firrtl fsm handshake llhd ltl moore om sim sv synth verif",
     kCirct},
};

// Null if there is none.
const Known* FindKnown(llvm::StringRef dialect) {
  const Known* known = llvm::find_if(kKnown, [&](const Known& each) {
    return llvm::is_contained(llvm::split(each.dialects, ' '), dialect);
  });
  return known == std::end(kKnown) ? nullptr : known;
}

std::string HowToLoad(const Known* known) {
  return StrCat("to load its definition, pass --dialect=",
                known && !known->file.empty() ? known->file : "FILE.td", " with ",
                (known ? known->project : kUnknown).includes);
}

// What follows "does not know the custom syntax of 'op'".
std::string Reason(OperationName name) {
  if (const OpDefinition* definition = name.definition()) {
    if (definition->format.empty()) return ": its definition leaves that to C++";
    std::string obstacle;
    CompileFormat(Prepare(*definition), &obstacle);
    return ": its format " + obstacle;
  }
  const std::string problem = DescribeUnknownOp(name);
  return problem.empty() ? "" : ": " + problem;
}

}  // namespace

std::string HowToLoadDialect(std::string_view dialect) { return HowToLoad(FindKnown(dialect)); }

bool ComesWithMlirOrJax(std::string_view dialect) {
  const Known* known = FindKnown(dialect);
  return known && (&known->project == &kMlir || &known->project == &kJax);
}

Diagnostic NoCustomSyntax(Location location, std::string_view written, OperationName name) {
  const Known* known = written.find('.') == written.npos ? nullptr : FindKnown(name.dialect());
  const Project& project = known ? known->project : kUnknown;
  Diagnostic error = Diagnostic::Error(
      location, StrCat("graft does not know the custom syntax of '", written, "'", Reason(name)));
  const Dialect* dialect = name.context().LoadDialect(name.dialect());
  if (!dialect && Context().IsDialectRegistered(name.dialect())) {
    error.AddNote(location, StrCat("the built-in dialect '", name.dialect(), "' is switched off"));
  }
  if (!name.definition() && (!dialect || dialect->contents().standing() != Standing::kCore)) {
    error.AddNote(location, HowToLoad(known));
  }
  return error.AddNote(location,
                       StrCat("any op can be read in generic form: ", project.generic_form));
}

}  // namespace graft::internal
