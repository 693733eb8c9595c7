// Bytes that are left where a file has them, in binary or as hexadecimal digits.

#ifndef GRAFT_IR_SUPPORT_BULK_DATA_H_
#define GRAFT_IR_SUPPORT_BULK_DATA_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "ir/support/storage.h"

namespace graft::internal {

// Owns nothing. Sizes and places count the bytes that it stands for, whatever its form.
class DataView {
 public:
  enum class Form : uint8_t { kBytes, kCapitalDigits, kMixedDigits };

  DataView() = default;
  explicit DataView(std::string_view bytes) : stored_(bytes) {}
  // The pairs of hexadecimal digits that `text` starts with.
  static DataView OfLeadingDigits(std::string_view text);

  Form form() const { return form_; }
  std::string_view stored() const { return stored_; }
  size_t size() const { return stored_.size() / stride(); }
  DataView Slice(size_t first, size_t count = SIZE_MAX / 2) const {
    return {stored_.substr(first * stride(), count * stride()), form_};
  }
  // Both are digits, and unless this is empty `next` lies directly after it.
  DataView JoinedWith(DataView next) const {
    return {{next.stored_.begin() - stored_.size(), next.stored_.end()},
            std::max(form_, next.form_)};
  }

  // The bytes, which are decoded into `buffer` if they must be.
  std::string_view Read(std::string& buffer) const;
  void CopyTo(char* bytes) const;

  // Of the bytes. It reads no further than the first difference.
  friend bool operator==(DataView a, DataView b);

 private:
  DataView(std::string_view stored, Form form) : stored_(stored), form_(form) {}
  size_t stride() const { return form_ == Form::kBytes ? 1 : 2; }

  std::string_view stored_;
  Form form_ = Form::kBytes;
};

// The one record of a run of bytes in a context.
class BulkData {
 public:
  // Copies the data unless it `is_lasting`.
  BulkData(DataView data, bool is_lasting);

  DataView view() const { return view_; }
  // Aligned to 8. If the view is not that already, the first call makes a copy. Thread-safe.
  std::string_view bytes() const;

 private:
  DataView view_;
  mutable std::once_flag is_copied_;
  mutable std::unique_ptr<char[]> copy_;
};

// Dense elements of many bytes have a null second child, and as their bytes a BulkReference.
constexpr bool HoldsBulkData(Kind kind, size_t num_children) {
  return kind == Kind::kDenseElementsAttr && num_children == 2;
}

struct BulkReference {
  uint64_t size;
  const BulkData* data;
};

// Makes equal data one record, as a rule without reading more than its two ends. Thread-safe.
class BulkTable {
 public:
  BulkTable();
  ~BulkTable();

  // `is_lasting` tells whether the data outlives the table.
  const BulkData* Intern(DataView data, bool is_lasting);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_SUPPORT_BULK_DATA_H_
