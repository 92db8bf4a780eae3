commeval_module(model USES core)
