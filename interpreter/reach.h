// What the matches of a program may read of the ops that feed their roots, before they look around.

#ifndef GRAFT_INTERPRETER_REACH_H_
#define GRAFT_INTERPRETER_REACH_H_

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/operation.h"

namespace graft::internal {

// An answer may be a false yes, but never a false no.
//
// Looking only at an operand's new value is enough for two reasons. No test of structure is
// negated, and each operand that a match passes through below its root is also a test. So when the
// last operand that a match needs changes, the chain to the root is already whole.
class Reach {
 public:
  // One operand of a matched op. A null name stands for any.
  struct Step {
    static constexpr uint32_t kAnyOperand = UINT32_MAX;

    OperationName user;
    uint32_t operand = 0;
    OperationName producer;
    // Of the user from the root.
    uint32_t distance = 0;
  };

  // The match goes on to read the operands of the producer.
  void AddPassage(const Step& step);
  // The outcome depends on which value the operand is. The user is not the root.
  void AddTest(const Step& step);

  // The most steps from a root to an op whose operands are read.
  uint32_t max_distance() const { return max_distance_; }
  // Whether a match may read the operands of such an op when it is not the root.
  bool Includes(OperationName name) const {
    return has_any_name_ || (name.id() < names_.size() && names_[name.id()]);
  }
  // Whether a match may get to such an op through `use`.
  bool Passes(const Use& use, OperationName producer) const {
    return is_vague_ || passages_[Hash(use.owner()->name(), use.operand_index(), producer)];
  }
  // Whether a match that gets to the owner of `use` may succeed thanks to the value that it holds.
  bool Accepts(const Use& use) const {
    const OperationName user = use.owner()->name();
    const Operation* producer = use.value().defining_op();
    const OperationName source = producer ? producer->name() : user;
    // One branch on the sum is mispredicted less often than one on each.
    return int{is_vague_} + tests_[Hash(user, use.operand_index(), {})] +
           tests_[Hash(user, use.operand_index(), source)];
  }

 private:
  static constexpr int kHashBits = 15;

  // Ids, unlike addresses, are the same in every run.
  static size_t Hash(OperationName user, uint32_t operand, OperationName producer) {
    const uint64_t key =
        uint64_t{user.id()} << 40 ^ uint64_t { operand } << 28 ^ (producer ? producer.id() + 1 : 0);
    return key * 0x9E3779B97F4A7C15 >> (64 - kHashBits);
  }

  uint32_t max_distance_ = 0;
  bool has_any_name_ = false;
  // Whether some step is missing from the sets below, for want of a name or an index.
  bool is_vague_ = false;
  std::vector<uint8_t> names_;
  std::bitset<size_t{1} << kHashBits> passages_;
  std::bitset<size_t{1} << kHashBits> tests_;
};

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_REACH_H_
