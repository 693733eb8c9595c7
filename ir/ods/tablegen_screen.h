// Keeps TableGen's parser, which has no limits of its own, from what would overflow its stack.

#ifndef GRAFT_IR_ODS_TABLEGEN_SCREEN_H_
#define GRAFT_IR_ODS_TABLEGEN_SCREEN_H_

#include <string_view>

#include "ir/diagnostics.h"
#include "ir/source.h"
#include "llvm/ADT/StringRef.h"

namespace graft::internal {

// For one run of the parser.
class TableGenScreen {
 public:
  explicit TableGenScreen(Context& context) : context_(context) {}

  // Call this just before the parser reads `text`. Its `source` may be null.
  //
  // Only running a recursive class tells whether it ends, and the parser cannot be stopped. So at
  // the first one this forks, and waits while the copy of the process finishes the run as a trial.
  Fault Check(llvm::StringRef text, std::string_view name, const Source* source);
  // Call this when the parser is done. The copy ends here.
  void EndTrial() const;

 private:
  bool SurvivesTrial();

  Context& context_;
  bool has_tried_ = false;
  bool is_trial_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_TABLEGEN_SCREEN_H_
