#include "ir/support/bulk_data.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "ir/support/byte_scan.h"
#include "ir/support/effort.h"
#include "llvm/Support/xxhash.h"

namespace graft::internal {
namespace {

// Stays in the first-level cache while it is decoded.
constexpr size_t kPieceSize = 8192;
constexpr size_t kSampleSize = 256;

// As FindByte, for runs of megabytes: it branches once for four vectors.
[[gnu::always_inline]] inline const char* FindFarByte(const char* next, const char* end,
                                                      auto is_stop) {
  constexpr ptrdiff_t kStep = ptrdiff_t{4} * kVectorSize;
  for (; end - next >= kStep; next += kStep) {
    const auto stops = [&](ptrdiff_t i) { return is_stop(LoadVector(next + i * kVectorSize)); };
    if (MaskOf(stops(0) | stops(1) | stops(2) | stops(3))) break;
  }
  return FindByte(next, end, is_stop);
}

// It has no branch, so it is vectorised.
void Decode(const char* __restrict digits, size_t size, char* __restrict bytes) {
  const auto value_of = [](uint8_t c) -> uint8_t { return (c & 15) + (c >> 6) * 9; };
  for (size_t i = 0; i < size; ++i) {
    bytes[i] = static_cast<char>(value_of(digits[2 * i]) << 4 | value_of(digits[2 * i + 1]));
  }
}

uint64_t Hash(uint64_t hash, DataView data) {
  std::string buffer;
  for (size_t done = 0; done < data.size(); done += kPieceSize) {
    hash = hash * 0x9E3779B97F4A7C15 + llvm::xxh3_64bits(data.Slice(done, kPieceSize).Read(buffer));
  }
  return hash;
}

uint64_t HashOfEnds(DataView data) {
  const size_t size = std::min(data.size(), kSampleSize);
  return Hash(Hash(data.size(), data.Slice(0, size)), data.Slice(data.size() - size));
}

}  // namespace

DataView DataView::OfLeadingDigits(std::string_view text) {
  // Subtraction wraps round, so one comparison tests a range.
  const char* capitals_end = FindFarByte(text.begin(), text.end(), [](auto c) {
    const decltype(c) number = c - '0', letter = c - 'A';
    return (number > 9) & (letter > 5);
  });
  const char* end = FindFarByte(capitals_end, text.end(), [](auto c) {
    const decltype(c) number = c - '0', letter = (c | 0x20) - 'a';
    return (number > 9) & (letter > 5);
  });
  return {text.substr(0, (end - text.begin()) / 2 * 2),
          end == capitals_end ? Form::kCapitalDigits : Form::kMixedDigits};
}

std::string_view DataView::Read(std::string& buffer) const {
  if (form_ == Form::kBytes) return stored_;
  buffer.resize(size());
  CopyTo(buffer.data());
  return buffer;
}

void DataView::CopyTo(char* bytes) const {
  if (form_ != Form::kBytes) return Decode(stored_.data(), size(), bytes);
  std::ranges::copy(stored_, bytes);
}

bool operator==(DataView a, DataView b) {
  if (a.size() != b.size()) return false;
  if (a.form_ == b.form_ && a.stored_.data() == b.stored_.data()) return true;
  if (a.form_ == b.form_ && a.form_ != DataView::Form::kMixedDigits) return a.stored_ == b.stored_;
  std::string buffers[2];
  for (size_t done = 0, step = 16; done < a.size(); done += std::exchange(step, kPieceSize)) {
    if (a.Slice(done, step).Read(buffers[0]) != b.Slice(done, step).Read(buffers[1])) return false;
  }
  return true;
}

BulkData::BulkData(DataView data, bool is_lasting) : view_(data) {
  if (is_lasting) return;
  copy_ = std::make_unique_for_overwrite<char[]>(data.size());
  data.CopyTo(copy_.get());
  view_ = DataView({copy_.get(), data.size()});
}

std::string_view BulkData::bytes() const {
  const bool is_aligned = reinterpret_cast<uintptr_t>(view_.stored().data()) % 8 == 0;
  if (view_.form() == DataView::Form::kBytes && is_aligned) return view_.stored();
  std::call_once(is_copied_, [this] {
    copy_ = std::make_unique_for_overwrite<char[]>(view_.size());
    view_.CopyTo(copy_.get());
  });
  return {copy_.get(), view_.size()};
}

struct BulkTable::State {
  std::mutex mutex;
  std::deque<BulkData> records;
  // Null once different data has had the same ends. All such is hashed in full, and only once.
  std::unordered_map<uint64_t, const BulkData*> by_ends;
  std::unordered_multimap<uint64_t, const BulkData*> by_contents;
};

BulkTable::BulkTable() : state_(std::make_unique<State>()) {}

BulkTable::~BulkTable() = default;

const BulkData* BulkTable::Intern(DataView data, bool is_lasting) {
  SpendEffort(data.size() / 2);
  const uint64_t ends = HashOfEnds(data);
  const std::scoped_lock lock(state_->mutex);
  const auto add = [&] { return &state_->records.emplace_back(data, is_lasting); };
  const auto [alike, is_first] = state_->by_ends.try_emplace(ends);
  if (is_first) return alike->second = add();
  if (const BulkData* only = alike->second) {
    if (only->view() == data) return only;
    state_->by_contents.emplace(Hash(0, only->view()), std::exchange(alike->second, nullptr));
  }
  const uint64_t hash = Hash(0, data);
  for (auto [each, end] = state_->by_contents.equal_range(hash); each != end; ++each) {
    if (each->second->view() == data) return each->second;
  }
  return state_->by_contents.emplace(hash, add())->second;
}

}  // namespace graft::internal
