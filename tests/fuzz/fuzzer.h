// What a fuzz target defines and uses.

#ifndef GRAFT_TESTS_FUZZ_FUZZER_H_
#define GRAFT_TESTS_FUZZ_FUZZER_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace graft::test {

inline void Require(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::fwrite(otherwise.data(), 1, otherwise.size(), stderr);
  std::abort();
}

}  // namespace graft::test

#endif  // GRAFT_TESTS_FUZZ_FUZZER_H_
