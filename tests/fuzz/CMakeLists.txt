# The libFuzzer targets need Clang and COMMEVAL_SANITIZE=address,undefined,fuzzer-no-link; see docs/formats.md.
if(COMMEVAL_SANITIZE MATCHES "fuzzer-no-link")
  foreach(kind graphs communities)
    add_executable(fuzz_${kind} ${kind}.cpp)
    target_include_directories(fuzz_${kind} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${kind} PRIVATE commeval_input)
    target_link_options(fuzz_${kind} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
