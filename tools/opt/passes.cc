#include "tools/opt/passes.h"

#include "llvm/ADT/StringExtras.h"

namespace graft::opt {
namespace {

struct Advice {
  // Separated by spaces. One that ends in `*` stands for all that start so.
  std::string_view passes;
  std::string_view text;
};

constexpr Advice kAdvice[] = {
    {"canonicalize",
     "the nearest is --fold, which folds and removes what is dead, but applies only the patterns "
     "that --patterns gives"},
    {"sccp test-constant-fold test-single-fold test-greedy-patterns",
     "the nearest is --fold, which folds constants"},
    {"remove-dead-values symbol-dce trivial-dce",
     "the nearest is --fold, which removes dead ops and block arguments, but no symbol"},
    {"pass-pipeline p",
     "give each step as --stage=NAME, followed by its --patterns, --fold and --cse"},
    {"test-pdl-bytecode-pass test-pdll-pass transform-interpreter",
     "the nearest is --patterns=FILE, which applies the patterns in a file"},
    {"convert-pdl-to-pdl-interp", "the nearest is --emit=bytecode, which shows the matcher"},
    {"strip-debuginfo", "locations are left out unless --mlir-print-debuginfo is given"},
    {"mlir-timing", "the nearest is --timing"},
    {"mlir-pass-statistics", "the nearest is --stats"},
    {"debug debug-only", "the nearest is --trace"},
    {"mlir-print-ir-before*", "the nearest is --print-after=STAGE"},
    {"load-pass-plugin load-dialect-plugin", "the nearest is --plugin=LIB"},
    {"inline mem2reg sroa loop-invariant-* convert-* lower-* reconcile-* finalize-* one-shot-* "
     "test-* affine-* arith-* linalg-* scf-* tosa-* stablehlo-* chlo-*",
     "its passes are --patterns=FILE, which applies your rules, --fold and --cse"},
};

}  // namespace

std::string_view AdviseOnPass(std::string_view name) {
  for (const auto& [passes, text] : kAdvice) {
    for (llvm::StringRef pass : llvm::split(passes, ' ')) {
      if (pass.consume_back("*") ? name.starts_with(pass) : name == std::string_view(pass))
        return text;
    }
  }
  return {};
}

}  // namespace graft::opt
