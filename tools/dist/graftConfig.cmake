# graft::graft    the library
# graft::plugin   for a MODULE library, which takes graft and Abseil from the program that loads it
# graft::host     the library, for a program that loads plugins
# graft::opt      graft-opt
if(TARGET graft::graft)
  return()
endif()
get_filename_component(_graft_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(graft::plugin INTERFACE IMPORTED)
set_target_properties(graft::plugin PROPERTIES
  INTERFACE_COMPILE_FEATURES cxx_std_20
  INTERFACE_INCLUDE_DIRECTORIES "${_graft_prefix}/include;${_graft_prefix}/include/graft"
  INTERFACE_LINK_LIBRARIES "${_graft_prefix}/lib/libgraft_llvm.a;-pthread;${CMAKE_DL_LIBS}")

add_library(graft::graft STATIC IMPORTED)
set_target_properties(graft::graft PROPERTIES
  IMPORTED_LOCATION "${_graft_prefix}/lib/libgraft.a"
  INTERFACE_LINK_LIBRARIES "${_graft_prefix}/lib/libgraft_abseil.a;graft::plugin")

add_library(graft::host INTERFACE IMPORTED)
set_property(TARGET graft::host PROPERTY INTERFACE_LINK_LIBRARIES
  -Wl,--export-dynamic,--whole-archive
  "${_graft_prefix}/lib/libgraft.a" "${_graft_prefix}/lib/libgraft_abseil.a"
  -Wl,--no-whole-archive graft::plugin)

add_executable(graft::opt IMPORTED)
set_target_properties(graft::opt PROPERTIES IMPORTED_LOCATION "${_graft_prefix}/bin/graft-opt")
unset(_graft_prefix)
