commeval_module(core LINKS OpenMP::OpenMP_CXX fmt::fmt)
target_compile_definitions(commeval_core PRIVATE $<$<BOOL:${COMMEVAL_SANITIZE}>:COMMEVAL_SANITIZED>)
