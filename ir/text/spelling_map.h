// A hash table for the short strings that the parser looks up once or more per operation.

#ifndef GRAFT_IR_TEXT_SPELLING_MAP_H_
#define GRAFT_IR_TEXT_SPELLING_MAP_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace graft::internal {

static_assert(std::endian::native == std::endian::little, "text is scanned a word at a time");

template <typename T>
T Load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

// A non-empty string with its first and last bytes at hand. They decide equality for up to 16.
struct Spelling {
  Spelling() = default;
  [[gnu::always_inline]] Spelling(std::string_view view) : text(view) {
    const char* end = text.data() + text.size();
    if (text.size() >= 8) {
      head = Load<uint64_t>(text.data());
      tail = Load<uint64_t>(end - 8);
    } else if (text.size() >= 4) {
      head = Load<uint32_t>(text.data());
      tail = Load<uint32_t>(end - 4);
    } else {
      head = static_cast<uint8_t>(text[0]) << 8 | static_cast<uint8_t>(text[text.size() / 2]);
      tail = static_cast<uint8_t>(end[-1]);
    }
  }

  [[gnu::always_inline]] uint64_t Hash() const {
    const auto mix = [](uint64_t word) {
      const __uint128_t product = static_cast<__uint128_t>(word) * 0x9E3779B97F4A7C15;
      return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    };
    uint64_t hash = mix(head + text.size());
    for (size_t i = 8; i + 8 < text.size(); i += 8) hash = mix(hash ^ Load<uint64_t>(&text[i]));
    return mix(hash ^ tail);
  }
  bool operator==(const Spelling& other) const {
    return head == other.head && tail == other.tail && text.size() == other.text.size() &&
           (text.size() <= 16 || text == other.text);
  }

  std::string_view text;
  uint64_t head = 0;
  uint64_t tail = 0;
};

// Keys are views, whose text must outlive the map.
template <typename T>
class SpellingMap {
 public:
  // Null if absent. Valid until the next Add.
  [[gnu::always_inline]] const T* Find(const Spelling& key) const {
    const Slot& slot = slots_[Probe(key)];
    return slot.key.text.empty() ? nullptr : &slot.value;
  }
  size_t size() const { return size_; }
  // The key must be absent.
  [[gnu::noinline]] void Add(const Spelling& key, T value) {
    // A small table is kept sparse, since each collision is a mispredicted branch.
    if (++size_ * (mask_ < 1024 ? 8 : 2) > mask_) {
      mask_ = 2 * mask_ + 1;
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask_ + 1))) {
        if (!slot.key.text.empty()) slots_[Probe(slot.key)] = slot;
      }
    }
    slots_[Probe(key)] = {key, value};
  }

 private:
  struct Slot {
    Spelling key;
    T value;
  };

  [[gnu::always_inline]] size_t Probe(const Spelling& key) const {
    size_t index = key.Hash() & mask_;
    while (!(slots_[index].key == key) && !slots_[index].key.text.empty()) {
      index = (index + 1) & mask_;
    }
    return index;
  }

  size_t size_ = 0;
  size_t mask_ = 15;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_SPELLING_MAP_H_
