# Makes the library commeval_<name> from every source under the calling folder.
# USES names lower modules, LINKS third-party targets.
function(commeval_module name)
  cmake_parse_arguments(module "" "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM module_USES PREPEND commeval_)
  add_library(commeval_${name} STATIC ${sources})
  target_include_directories(commeval_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(commeval_${name} PUBLIC ${module_USES} ${module_LINKS})
endfunction()
