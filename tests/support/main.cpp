#include <gtest/gtest.h>

#include "commeval/comm/runtime.hpp"

/// Runs every test on every rank. Ranks other than 0 print only their failures.
int main(int argc, char** argv) {
  const commeval::comm::Runtime runtime;
  GTEST_FLAG_SET(brief, commeval::comm::world().rank() != 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
