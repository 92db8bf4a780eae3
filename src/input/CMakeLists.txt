pkg_check_modules(inflaters REQUIRED IMPORTED_TARGET GLOBAL libisal libzstd)
commeval_module(input USES model comm LINKS PkgConfig::inflaters)
