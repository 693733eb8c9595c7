#include "tools/opt/in_place.h"

#include "ir/walk.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::opt {

Comments FindComments(const Source& source, std::string_view marker) {
  Comments comments;
  bool is_in_header = true;
  for (const llvm::StringRef line : llvm::split(source.text(), '\n')) {
    const llvm::StringRef text = line.trim();
    const bool is_comment = text.starts_with("//") && text != llvm::StringRef(marker);
    is_in_header &= is_comment || text.empty();
    if (is_in_header && (is_comment || !comments.header.empty())) {
      comments.header.append(line.rtrim()).push_back('\n');
    } else if (is_comment) {
      comments.other = source.LocationAt(text.data());
      break;
    }
  }
  return comments;
}

bool HasWrittenLocations(Operation* module) {
  // The parser puts a module that is only implied at line 0.
  const auto own = module->location().Resolve(module->context()).As<FileLineColLoc>();
  const Operation* implied = own && own.line() == 0 ? module : nullptr;
  return !WalkPreOrder(module, [&](const Operation* op) {
    const uint64_t offset = op->location().SourceOffset();
    const bool is_written =
        op != implied && offset && op->location() != Location::FromSourceOffset(offset);
    return is_written ? WalkResult::kInterrupt : WalkResult::kAdvance;
  });
}

}  // namespace graft::opt
