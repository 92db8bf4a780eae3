commeval_test(export USES input LINKS test_program)
