// A plugin as one built for another version of graft would look.

#include <cstdint>

struct StaleInfo {
  uint32_t plugin_version;
  uint32_t llvm_version;
  uint32_t abseil_version;
};

extern "C" const StaleInfo graft_plugin = {0, 21, 0};
