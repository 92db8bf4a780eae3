add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with_cluster.sh ${CMAKE_CURRENT_SOURCE_DIR}/jobs_test.sh
                            $<TARGET_FILE:commeval>)
set_tests_properties(slurm PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77 COST 100 ENVIRONMENT "${COMMEVAL_TEST_ENVIRONMENT}")
