// One short game about one entity, the subject, on a stage that gives any component something to
// do.
#ifndef TESTS_ARCADE_TRIAL_H
#define TESTS_ARCADE_TRIAL_H

#include "pairs.h"

#include <seam/seam.h>

typedef struct test_trial {
    test_host host;
    const seam_type *types[2]; ///< What the subject has besides its host's. Either may be NULL.
    const seam_type *absent;   ///< What neither the subject nor the stage has. May be NULL.
    bool disables_first;
    bool reloads; ///< Also saves halfway, and plays the rest in another game.
} test_trial;

typedef struct test_outcome {
    /// Of all that a player could notice: the pictures, where things are, and what happens.
    uint64_t hash;
    bool is_named[2];   ///< Whether checking the scene warns of each type.
    bool lost_subject;  ///< It was destroyed before the end.
    bool reloads_alike; ///< The other game ended with the same world.
} test_outcome;

/// Fails the test after an error, a leak, or a warning that checking did not foresee.
test_outcome trial_play(const test_trial *trial);

/// Whether the host is this component, and whether the stage has one unless the subject does.
bool trial_host_has(test_host host, const seam_type *type);
bool trial_stage_has(const seam_type *type);

#endif
