find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)

commeval_module(cli USES comm measures input results generate study LINKS CLI11::CLI11 tomlplusplus::tomlplusplus)
target_compile_definitions(commeval_cli PRIVATE COMMEVAL_VERSION="${PROJECT_VERSION}")
# These files run once on a few words, and are slow to optimise.
set_source_files_properties(parse.cpp study_file.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(commeval main.cpp)
target_include_directories(commeval PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(commeval PRIVATE commeval_cli)
set_target_properties(commeval PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
