pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
commeval_module(study USES comm measures input store distribute results LINKS PkgConfig::xxhash)
