commeval_test(generate USES generate LINKS test_program RANKS 3)
