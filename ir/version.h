// The version of graft.

#ifndef GRAFT_IR_VERSION_H_
#define GRAFT_IR_VERSION_H_

#include <string_view>

namespace graft {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace graft

#endif  // GRAFT_IR_VERSION_H_
