// Shared libraries that add natives, C++ patterns or dialects at run time.
//
//   GRAFT_PLUGIN(patterns) {
//     patterns.natives().AddConstraint("is_even", [](int64_t n) { return n % 2 == 0; });
//   }
//
// Build one with Bazel's `graft_plugin` or CMake's `graft::plugin`. It takes graft from its host.

#ifndef GRAFT_REWRITE_PLUGIN_H_
#define GRAFT_REWRITE_PLUGIN_H_

#include <cstdint>
#include <string_view>

#include "absl/base/config.h"
#include "absl/status/status.h"
#include "llvm/Config/llvm-config.h"
#include "rewrite/pattern_set.h"

namespace graft {

// The library stays loaded until the program ends.
absl::Status LoadPlugin(std::string_view path, PatternSet& patterns);

namespace internal {

// A plugin shares the layout of graft's, LLVM's and Abseil's classes with its host. Raise this
// whenever a public header changes one, or an inline function.
inline constexpr uint32_t kPluginVersion = 2;

#ifdef ABSL_LTS_RELEASE_VERSION
inline constexpr uint32_t kAbseilVersion = ABSL_LTS_RELEASE_VERSION;
#else
inline constexpr uint32_t kAbseilVersion = 0;
#endif

struct PluginInfo {
  uint32_t plugin_version;
  uint32_t llvm_version;
  uint32_t abseil_version;
  void (*initialize)(PatternSet&);
};

}  // namespace internal
}  // namespace graft

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name.
#define GRAFT_PLUGIN(patterns)                                                                   \
  static void GraftInitializePlugin(::graft::PatternSet& patterns);                              \
  extern "C" [[gnu::visibility("default")]] const ::graft::internal::PluginInfo graft_plugin = { \
      ::graft::internal::kPluginVersion, LLVM_VERSION_MAJOR, ::graft::internal::kAbseilVersion,  \
      GraftInitializePlugin};                                                                    \
  static void GraftInitializePlugin(::graft::PatternSet& patterns)
// NOLINTEND(bugprone-macro-parentheses)

#endif  // GRAFT_REWRITE_PLUGIN_H_
