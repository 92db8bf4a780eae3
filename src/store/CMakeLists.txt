pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

commeval_module(store USES model LINKS HDF5::HDF5 PkgConfig::ISAL PkgConfig::XXHASH)
target_compile_definitions(commeval_store PRIVATE COMMEVAL_VERSION="${PROJECT_VERSION}")
