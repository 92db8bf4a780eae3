"""`commeval-report`: every figure of a results file, and one page that says which candidate to pick."""
