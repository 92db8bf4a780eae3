find_package(GTest REQUIRED)

add_library(test_support STATIC support/main.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC commeval_comm GTest::gmock GTest::gtest)

# For suites that run the executable: LINKS test_program.
add_library(test_program STATIC support/program.cpp)
target_include_directories(test_program PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(test_program PRIVATE -O0)
target_compile_definitions(test_program PRIVATE COMMEVAL_PROGRAM="$<TARGET_FILE:commeval>"
                           COMMEVAL_MPIEXEC="${MPIEXEC_EXECUTABLE}" COMMEVAL_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(test_program commeval)

# Lets Open MPI run as root and with more ranks than cores. Other MPI libraries ignore it.
set(COMMEVAL_TEST_ENVIRONMENT
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_hwloc_base_binding_policy=none
    OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_odls_base_sigkill_timeout=0 OMP_WAIT_POLICY=passive)

# Makes test_<name> from the sources in the calling folder. It runs alone, and under MPI at each of RANKS.
function(commeval_test name)
  cmake_parse_arguments(test "" "" "USES;LINKS;RANKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM test_USES PREPEND commeval_)
  add_executable(test_${name} ${sources})
  target_compile_options(test_${name} PRIVATE -O0) # Tests spend their time in the modules; this builds faster.
  target_link_libraries(test_${name} PRIVATE test_support ${test_USES} ${test_LINKS})
  add_test(NAME ${name} COMMAND test_${name})
  set(entries ${name})
  foreach(ranks IN LISTS test_RANKS)
    add_test(NAME ${name}.${ranks}-ranks COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name}.${ranks}-ranks PROPERTIES PROCESSORS ${ranks})
    list(APPEND entries ${name}.${ranks}-ranks)
  endforeach()
  set_tests_properties(${entries} PROPERTIES TIMEOUT 900 ENVIRONMENT "${COMMEVAL_TEST_ENVIRONMENT}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/consumer/CMakeLists.txt$") # A project of its own.
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
