/* A check that reports and counts its failure, so that the test goes on. */
#ifndef OCU_TEST_EXPECT_H
#define OCU_TEST_EXPECT_H

#include <stdbool.h>
#include <stdio.h>

#include "core/status.h"

static int failures;

static void expect(bool holds, const char *what) {
  if (!holds)
    fprintf(stderr, "failed: %s (%s)\n", what, ocu_message());
  failures += !holds;
}

#endif
