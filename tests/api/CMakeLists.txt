commeval_test(api USES api RANKS 3)
