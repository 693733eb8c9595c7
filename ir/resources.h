// What files say beside their ops: in `{-# ... #-}` sections, and by how they spell dialects.

#ifndef GRAFT_IR_RESOURCES_H_
#define GRAFT_IR_RESOURCES_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ir/location.h"
#include "ir/support/bulk_data.h"

namespace graft::internal {

struct Blob {
  // A power of two.
  uint32_t alignment;
  DataView data;
};

// Text writes one as four bytes of alignment, which this does not check, and then the data. Empty
// if there are too few.
std::optional<Blob> BlobFromText(DataView digits);

// Resources of another dialect or of a tool, which graft only carries along.
struct ResourceGroup {
  bool is_external;
  std::string name;
  // Each key, and its value: as text writes it, or a blob that was read from bytecode.
  std::vector<std::pair<std::string, std::variant<std::string_view, Blob>>> entries;
};

// From a resource's key as a file writes it to its key in the context.
using ResourceKeys = std::map<std::string, std::string_view, std::less<>>;

// What it takes to read a module's text again, and get the same attributes.
struct ParsedText {
  // Followed by a NUL byte.
  std::string_view text;
  uint64_t first_offset;
  std::map<uint64_t, DistinctAttr> distinct;
  ResourceKeys resource_keys;
};

// How much of its definitions a file needs a dialect's reader to have.
enum class Form : uint8_t { kAttributes, kProperties, kCustom };

// One per context. Thread-safe. All views are of text that the context keeps.
class Resources {
 public:
  // Reserves a key for `dense_resource`: `wanted`, with a suffix if another file has taken that.
  std::string_view AddKey(std::string_view wanted);
  bool HasKeys() const;
  size_t num_keys() const;
  // Frees all but the first `count` keys for other files. No IR that has them may be left.
  void KeepKeys(size_t count);
  void SetBlob(std::string_view key, Blob blob);
  std::optional<Blob> FindBlob(std::string_view key) const;

  // A parsed module is known by its location, which its clones share.
  void SetGroups(Location module, std::vector<ResourceGroup> groups);
  std::vector<ResourceGroup> Groups(Location module) const;
  void SetText(Location module, ParsedText text);
  std::optional<ParsedText> FindText(Location module) const;

  // Notes that the text with these source offsets has an op of `dialect` in this form.
  void NoteForm(uint64_t first, uint64_t end, std::string_view dialect, Form form);
  // The highest form in the text around `place`: of the dialect, or if that is not in it, of any.
  Form FormOf(Location place, std::string_view dialect) const;

  // See ir/text/labels.h.
  std::atomic_flag spare_words_are_held;
  // The large data of dense elements.
  BulkTable bulk;

 private:
  struct Entry {
    std::optional<Blob> blob;
    uint64_t last_suffix = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> blobs_;
  // Oldest first.
  std::vector<std::string> keys_;
  std::map<uint64_t, std::vector<ResourceGroup>> groups_;
  std::map<uint64_t, ParsedText> texts_;
  struct Forms {
    uint64_t first = 0;
    std::map<std::string_view, Form> by_dialect;
  };
  // By the offset where the text ends.
  std::map<uint64_t, Forms> forms_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_RESOURCES_H_
