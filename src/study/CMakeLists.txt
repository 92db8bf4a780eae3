pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
commeval_module(study USES comm measures store results LINKS PkgConfig::xxhash)
