"""`commeval-detect`: runs detectors from their own libraries, and writes files that `commeval score` reads."""
