commeval_test(cli LINKS test_program)
