#include "ir/place.h"

#include "ir/context.h"
#include "ir/source.h"
#include "llvm/Support/raw_ostream.h"

namespace graft {
namespace {

FileLineColLoc FirstFileLocation(LocationAttr location) {
  while (true) {
    if (const auto named = location.As<NameLoc>()) {
      location = named.inner();
    } else if (const auto call = location.As<CallSiteLoc>()) {
      location = call.callee();
    } else if (const auto fused = location.As<FusedLoc>()) {
      location = fused.locations().front();
    } else {
      return location.As<FileLineColLoc>();
    }
  }
}

}  // namespace

Place PlaceOf(Context& context, Location location) {
  const uint64_t offset = location.SourceOffset();
  const Source* source = offset ? context.FindSource(offset) : nullptr;
  // An op of bytecode is better known by the location that it carries.
  FileLineColLoc place;
  if (!source || source->is_bytecode()) place = FirstFileLocation(location.Resolve(context));
  if (!place && source) place = source->Resolve(offset);
  return place ? Place{place.file().value(), place.line(), place.column()} : Place();
}

llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const Place& place) {
  if (place.file.empty()) return out << "<unknown>";
  internal::WriteInert(out, place.file);
  return out << ':' << place.line << ':' << place.column;
}

void internal::WriteInert(llvm::raw_ostream& out, std::string_view text) {
  for (const char c : text) {
    const bool is_control = (c >= 0 && c < ' ' && c != '\t' && c != '\n') || c == '\x7F';
    out << (is_control ? '?' : c);
  }
}

}  // namespace graft
