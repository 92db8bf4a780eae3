commeval_test(tally USES tally)
