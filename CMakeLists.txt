cmake_minimum_required(VERSION 3.22)
# FindHDF5 needs the C language.
project(commeval VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Batch evaluator of community-detection results")

option(COMMEVAL_TESTS "Build the tests" ON)
option(COMMEVAL_WERROR "Treat warnings as errors" OFF)
set(COMMEVAL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-adds would make scores differ from one processor to the next.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-semantic-interposition
                    $<$<BOOL:${COMMEVAL_WERROR}>:-Werror>)
# GCC 12 wrongly reports overlapping copies in `"text" + std::string`.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
# Popcount and SSE4.2, which every x86 processor since 2011 has. Wider vector code is chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.2 -mpopcnt)
endif()
if(COMMEVAL_SANITIZE)
  add_compile_options(-fsanitize=${COMMEVAL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${COMMEVAL_SANITIZE})
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
if(HDF5_IS_PARALLEL) # Its headers include mpi.h.
  target_link_libraries(HDF5::HDF5 INTERFACE MPI::MPI_CXX)
endif()
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
include(cmake/Modules.cmake)

foreach(module core model comm input tally measures store distribute results generate study api cli)
  add_subdirectory(src/${module})
endforeach()
include(cmake/Install.cmake)

if(COMMEVAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
