pkg_check_modules(inflaters REQUIRED IMPORTED_TARGET GLOBAL libisal libzstd)
pkg_check_modules(parsers REQUIRED IMPORTED_TARGET GLOBAL pugixml)
find_package(simdjson REQUIRED)
commeval_module(input USES model comm LINKS PkgConfig::inflaters PkgConfig::parsers simdjson::simdjson HDF5::HDF5)
