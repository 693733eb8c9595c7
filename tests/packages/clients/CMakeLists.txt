# ../archive copies lowering.cc here from the examples, and runs the tests beside those.
cmake_minimum_required(VERSION 3.20)
project(client CXX)
find_package(graft 0.1 REQUIRED)
add_compile_options(-Wall -Werror)

add_library(lowering MODULE lowering.cc)
target_link_libraries(lowering PRIVATE graft::plugin)

# One compilation serves both ways to link.
add_library(headers OBJECT headers.cc)
target_link_libraries(headers PRIVATE graft::graft)
add_executable(plain $<TARGET_OBJECTS:headers>)
target_link_libraries(plain PRIVATE graft::graft)
add_executable(host $<TARGET_OBJECTS:headers>)
target_link_libraries(host PRIVATE graft::host)

add_executable(blocks blocks.cc)
target_link_libraries(blocks PRIVATE graft::graft)

# A client whose own headers have the same paths as graft's.
add_library(clash OBJECT clash/clash.cc)
target_include_directories(clash PRIVATE clash)
target_link_libraries(clash PRIVATE graft::graft)

enable_testing()
set(example ${CMAKE_SOURCE_DIR}/../examples/lowering)
add_test(NAME plain COMMAND plain)
add_test(NAME blocks COMMAND blocks)
add_test(NAME host COMMAND host $<TARGET_FILE:lowering>)
add_test(NAME plugin COMMAND graft::opt ${example}/input.mlir --patterns=${example}/rules.mlir
                             --plugin=$<TARGET_FILE:lowering>)
set_tests_properties(plugin PROPERTIES PASS_REGULAR_EXPRESSION "arith.mulf.*arith.addf")
