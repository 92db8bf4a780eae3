commeval_test(store USES store LINKS test_program)
