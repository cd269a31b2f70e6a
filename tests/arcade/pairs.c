// A component has an effect when the game with it can be told from the game without it.
#include "pairs.h"

#include "arena.h"
#include "trial.h"

#include <string.h>

enum {
    MOST_TYPES = 128
};

static test_host host;
static const seam_type *types[MOST_TYPES];
static bool stays_single[MOST_TYPES];
static uint32_t type_count;
static test_outcome bare, singles[MOST_TYPES];
static uint32_t faults;

/// What is known to be wrong. NULL is any component.
typedef struct known_fault {
    const char *name, *beside;
    uint32_t hosts; ///< A bit for each.
    bool was_met;
} known_fault;

static known_fault known_faults[] = {
    // The model is a triangle that wobbles on its edge. These take a direction from a tiny part of
    // that, and so magnify what a load changes in it.
    {"Physics", "Obstacle", 1 << HOST_MODEL},
    {"Physics", "LineOfSight", 1 << HOST_MODEL},
};

/// With no fields given, these say what holds without them too.
static bool is_only_settings(const seam_type *type)
{
    return type == &seam_transform_type || type == &seam_physics_world_type ||
           type == &seam_save_load_type || type == &seam_lasting_type ||
           type == &seam_input_map_type || type == &seam_ui_style_type;
}

/// Widgets use nothing else of their entity, and a Menu pauses all the rest. tests/ui puts them
/// together.
static bool is_widget(const seam_registration *registration)
{
    return registration->area != NULL && strcmp(registration->area, "ui") == 0;
}

/// A Character brings a Physics with it, and a body that is fixed to the world stays as if it had
/// none.
static bool is_implied(const seam_type *type, const seam_type *beside)
{
    return type == &seam_rigid_body_type &&
           (beside == &seam_character_type || beside == &seam_entity_joint_type);
}

static bool matches(const char *pattern, const seam_type *type)
{
    return pattern == NULL || (type != NULL && strcmp(pattern, type->name) == 0);
}

static void report(const seam_type *type, const seam_type *beside, const char *fault)
{
    for (uint32_t i = 0; i < SEAM_COUNT(known_faults); i++) {
        known_fault *known = &known_faults[i];
        if ((known->hosts >> host & 1) && matches(known->name, type) &&
            matches(known->beside, beside)) {
            known->was_met = true;
            return;
        }
    }
    print_error("%s beside %s %s\n", type->name, beside != NULL ? beside->name : "nothing", fault);
    faults++;
}

/// `usual` is the outcome without the component, unless the stage then has one in its place.
static void judge(const seam_type *type, const seam_type *beside, bool is_named,
                  const test_outcome *with, const test_outcome *usual)
{
    if (is_named || is_only_settings(type) || is_implied(type, beside) || usual->lost_subject) {
        return;
    }
    const test_outcome without =
        trial_stage_has(type) ? trial_play(&(test_trial){host, {beside}, type}) : *usual;
    if (with->hash == without.hash) {
        report(type, beside, "has no effect, and checking does not name it");
    }
}

static int list_types(void **state)
{
    test_arena *arena = test_malloc(sizeof *arena);
    arena_open(arena, NULL);
    uint32_t count = 0;
    const seam_registration *all = seam_loader_registrations(seam_game_loader(arena->game), &count);
    assert_in_range(count, 50, MOST_TYPES);
    for (uint32_t i = 0; i < count; i++) {
        if (!trial_host_has(host, all[i].type)) {
            stays_single[type_count] = is_widget(&all[i]);
            types[type_count++] = all[i].type;
        }
    }
    arena_close(arena);
    test_free(arena);
    arena_write_model();
    bare = trial_play(&(test_trial){host});
    return 0;
}

static void each_works_alone_or_is_named(void **state)
{
    faults = 0;
    for (uint32_t i = 0; i < type_count; i++) {
        singles[i] = trial_play(&(test_trial){host, {types[i]}, .reloads = true});
        judge(types[i], NULL, singles[i].is_named[0], &singles[i], &bare);
        if (!singles[i].reloads_alike) {
            report(types[i], NULL, "goes on otherwise after a save and a load");
        }
    }
    assert_int_equal(faults, 0);
}

static void each_does_nothing_while_disabled(void **state)
{
    faults = 0;
    for (uint32_t i = 1; i < type_count; i++) {
        const test_outcome off =
            trial_play(&(test_trial){host, {types[i]}, .disables_first = true});
        const test_outcome without = trial_play(&(test_trial){host, .absent = types[i]});
        if (off.hash != without.hash) {
            report(types[i], NULL, "has an effect while it is disabled");
        }
    }
    assert_int_equal(faults, 0);
}

static void each_works_beside_every_other_or_is_named(void **state)
{
    faults = 0;
    for (uint32_t i = 0; i < type_count; i++) {
        for (uint32_t j = i + 1; j < type_count; j++) {
            if (stays_single[i] || stays_single[j]) {
                continue;
            }
            const test_outcome both =
                trial_play(&(test_trial){host, {types[i], types[j]}, .reloads = true});
            // One that needs the other is named through it, when the other cannot work.
            judge(types[i], types[j],
                  both.is_named[0] || (singles[i].is_named[0] && both.is_named[1]), &both,
                  &singles[j]);
            judge(types[j], types[i],
                  both.is_named[1] || (singles[j].is_named[0] && both.is_named[0]), &both,
                  &singles[i]);
            if (!both.reloads_alike) {
                report(types[i], types[j], "goes on otherwise after a save and a load");
            }
        }
    }
    assert_int_equal(faults, 0);
}

static void no_known_fault_has_been_mended(void **state)
{
    for (uint32_t i = 0; i < SEAM_COUNT(known_faults); i++) {
        if ((known_faults[i].hosts >> host & 1) && !known_faults[i].was_met) {
            fail_msg("%s works now; take it off the list", known_faults[i].name);
        }
    }
}

int test_pairs_on(test_host chosen)
{
    host = chosen;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_works_alone_or_is_named),
        cmocka_unit_test(each_does_nothing_while_disabled),
        cmocka_unit_test(each_works_beside_every_other_or_is_named),
        cmocka_unit_test(no_known_fault_has_been_mended),
    };
    return cmocka_run_group_tests(tests, list_types, NULL);
}
