// A watched world, a few component types, and a journal of the callbacks that ran.
#ifndef TESTS_ECS_RIG_H
#define TESTS_ECS_RIG_H

#include "support/support.h"

#include <seam/ecs.h>

typedef struct label {
    const char *text;
} label;

/// Each of the first three is one int32_t. Health is 100 by default.
extern const seam_type health_type, armour_type, mana_type, label_type;

static const seam_entity nobody = {0};

extern test_probe probe;
extern seam_world *world;

int open_world(void **state);

/// Fails the test when memory is left, or when an error was logged that it did not expect.
int close_world(void **state);

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

seam_entity spawn_named(const char *name, int32_t health);
bool set_number(seam_entity entity, const seam_type *type, int32_t number);

/// -1 when the entity lacks the component.
int32_t number_of(seam_entity entity, const seam_type *type);

/// How many entities a loop over the query visits.
uint32_t count_visits(seam_query *query);

/// Adds a word to the journal.
void note(const char *format, ...) SEAM_PRINTF(1);

/// The words since the last call, separated by spaces.
const char *take_journal(void);

/// Notes `event`, or `event:name` for one that carries a name.
void note_event(void *user, const seam_message *message);

/// Each notes `system+entity` or `system-entity`, with the entity's health as it can be read.
void note_added(seam_system *system, seam_entity entity);
void note_removed(seam_system *system, seam_entity entity);

#define assert_journal(words) assert_string_equal(take_journal(), words)

/// Checks that exactly one error was logged since the last check, and that it holds `part`.
#define assert_reported(part) check_reported(part, __FILE__, __LINE__)
void check_reported(const char *part, const char *file, int line);

#endif
