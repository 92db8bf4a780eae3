commeval_module(results USES measures store)
