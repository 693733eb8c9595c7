// Seeded random IR, and random patterns that often match it.

#ifndef GRAFT_TESTS_SUPPORT_GENERATORS_H_
#define GRAFT_TESTS_SUPPORT_GENERATORS_H_

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "ir/operation.h"

namespace graft::test {

// The same on every platform, which the standard distributions are not.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  uint32_t Below(size_t limit) { return engine_() % limit; }
  bool Percent(uint32_t chance) { return Below(100) < chance; }
  template <typename List>
  auto Pick(const List& list) {
    return *std::next(list.begin(), Below(list.size()));
  }
  std::string Pick(std::initializer_list<const char*> list) {
    return list.begin()[Below(list.size())];
  }

 private:
  std::mt19937 engine_;
};

// A valid module of functions that mix defined and undefined ops, regions, branches and calls.
std::string RandomModule(Random& random, int num_functions);

// The match of a pattern, and the handles that it declares.
struct RandomMatch {
  std::string text;
  // The first is the root.
  std::vector<std::string> ops;
  std::vector<std::string> values;
  std::vector<std::string> value_ranges;
  std::vector<std::string> types;
  std::vector<std::string> attributes;
};

// Describes `op` and some of its neighbours: loosely, and now and then wrongly.
RandomMatch DescribeRandomly(Random& random, const Operation* op);

// The statements of a rewrite, which may well be faulty.
std::string RandomRewrite(Random& random, RandomMatch match);

}  // namespace graft::test

#endif  // GRAFT_TESTS_SUPPORT_GENERATORS_H_
