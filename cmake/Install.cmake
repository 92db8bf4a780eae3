# What `cmake --install` and CPack put on a machine.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Libraries that a cluster's modules provided at build time are then found without those modules.
set_target_properties(commeval PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS commeval)
install(DIRECTORY jobs configs DESTINATION ${CMAKE_INSTALL_DATADIR}/commeval USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)

# The program writes its own manual and completion, so they follow its options.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/commeval.1 ${generated}/commeval
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND $<TARGET_FILE:commeval> man > ${generated}/commeval.1
  COMMAND $<TARGET_FILE:commeval> completion bash > ${generated}/commeval
  DEPENDS commeval VERBATIM)
add_custom_target(manual ALL DEPENDS ${generated}/commeval.1 ${generated}/commeval)
install(FILES ${generated}/commeval.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/commeval DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# find_package(commeval): one shared library with the modules inside, so that its users need only MPI.
add_library(commeval_library SHARED $<TARGET_OBJECTS:commeval_api>)
target_link_libraries(commeval_library PRIVATE commeval_api PUBLIC MPI::MPI_CXX)
target_link_options(commeval_library PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
target_compile_features(commeval_library PUBLIC cxx_std_20)
set_target_properties(commeval_library PROPERTIES OUTPUT_NAME commeval EXPORT_NAME commeval
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      INSTALL_RPATH_USE_LINK_PATH ON)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/commeval)
install(TARGETS commeval_library EXPORT commevalTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/commeval/api DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/commeval)
install(EXPORT commevalTargets NAMESPACE commeval:: DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/commevalConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/commevalConfig.cmake.in ${generated}/commevalConfig.cmake @ONLY)
install(FILES ${generated}/commevalConfig.cmake ${generated}/commevalConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR commeval)
set(CPACK_PACKAGE_CONTACT "The commeval project")
set(CPACK_PACKAGE_DESCRIPTION "Scores partitions and covers against a graph and a ground truth, with MPI and OpenMP.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mpi-default-bin)
include(CPack)
