find_package(CLI11 REQUIRED)

set(uses)
foreach(module comm measures input results generate study)
  if(TARGET commeval_${module})
    list(APPEND uses ${module})
  endif()
endforeach()
commeval_module(cli USES ${uses} LINKS CLI11::CLI11)
target_compile_definitions(commeval_cli PRIVATE COMMEVAL_VERSION="${PROJECT_VERSION}")
# This file runs once on a few words, and takes half a minute to optimise.
set_source_files_properties(parse.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(commeval main.cpp)
target_include_directories(commeval PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(commeval PRIVATE commeval_cli)
set_target_properties(commeval PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
