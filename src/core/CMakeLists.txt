commeval_module(core LINKS OpenMP::OpenMP_CXX fmt::fmt)
if(COMMEVAL_SANITIZE)
  target_compile_definitions(commeval_core PRIVATE COMMEVAL_SANITIZED)
endif()
