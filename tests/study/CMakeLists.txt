commeval_test(study USES study LINKS test_program)
