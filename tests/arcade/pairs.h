// Every ready component with no fields given, alone and beside every other, on one kind of entity.
#ifndef TESTS_ARCADE_PAIRS_H
#define TESTS_ARCADE_PAIRS_H

typedef enum test_host {
    HOST_PRIMITIVE,
    HOST_MODEL,
    HOST_SPRITE,
    HOST_EMPTY,
} test_host;

/// Runs the tests for one host, and returns the exit status.
int test_pairs_on(test_host chosen);

#endif
