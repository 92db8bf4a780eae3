commeval_test(core USES core)
