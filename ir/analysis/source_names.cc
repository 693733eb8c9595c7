#include "ir/analysis/source_names.h"

#include <algorithm>

#include "ir/context.h"
#include "ir/source.h"
#include "ir/support/characters.h"
#include "ir/support/str_cat.h"

namespace graft::internal {

std::string NameInSource(Value value) {
  const uint64_t offset = value.location().SourceOffset();
  if (offset == 0) return {};
  const Source& source = *value.type().context().FindSource(offset);
  if (source.is_bytecode()) return {};
  const char* position = source.text().data() + (offset - source.first_offset());
  if (value.is_block_argument()) {
    return *position == '%' ? std::string(position, EndOfSigilName(position)) : "";
  }

  // An op's location is that of its name. Read `%a, %b:2 =` backwards from there.
  llvm::StringRef before(source.text().data(), position - source.text().data());
  uint32_t end = value.defining_op()->num_results();
  for (const char* separator = "="; (before = before.rtrim()).consume_back(separator);
       separator = ",") {
    const size_t sigil = before.rfind('%');
    if (sigil == before.npos) break;
    const auto [name, count_text] = before.substr(sigil).split(':');
    uint32_t count = 1;
    if ((!count_text.empty() && count_text.trim().getAsInteger(10, count)) || count > end) break;
    end -= count;
    if (value.index() >= end) {
      return count == 1 ? name.rtrim().str() : StrCat(name.rtrim(), "#", value.index() - end);
    }
    before = before.take_front(sigil);
  }
  return {};
}

}  // namespace graft::internal
