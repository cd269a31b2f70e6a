// Field tables, and the copying and comparing that they drive.
#include "support/support.h"

#include <seam/types.h>

#include <math.h>

typedef struct badge {
    const char *title;
    char not_described[200]; ///< Too large for a copy that is made on the stack.
} badge;

typedef struct quest {
    const char *name;
    float reward;
    bool has_limit;
    int32_t limit;
    badge badge;
    seam_list steps; ///< Of quests.
    seam_map notes;  ///< Of strings.
} quest;

static const seam_field badge_fields[] = {{SEAM_FIELD(badge, title, "title", SEAM_KIND_STRING)}};
static const seam_type badge_type = {SEAM_TYPE(badge, "Badge", badge_fields)};

static const seam_type quest_type;
static const seam_field step = {.kind = SEAM_KIND_STRUCT, .type = &quest_type};
static const seam_field note = {.kind = SEAM_KIND_STRING};
static const seam_field quest_fields[] = {
    {SEAM_FIELD(quest, name, "name", SEAM_KIND_STRING)},
    {SEAM_FIELD(quest, reward, "reward", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(quest, limit, "limit", SEAM_KIND_INT), .presence = SEAM_PRESENCE(quest, has_limit)},
    {SEAM_FIELD(quest, badge, "badge", SEAM_KIND_STRUCT), .type = &badge_type},
    {SEAM_FIELD(quest, steps, "steps", SEAM_KIND_LIST), .element = &step},
    {SEAM_FIELD(quest, notes, "notes", SEAM_KIND_MAP), .element = &note},
};
static const quest quest_defaults = {.name = "untitled", .reward = 5};
static const seam_type quest_type = {SEAM_TYPE(quest, "Quest", quest_fields),
                                     .defaults = &quest_defaults};

static const char *const note_keys[] = {"who", "where"};
static const char *const note_values[] = {"smith", NULL};
static const quest steps[] = {{.name = "ore", .notes = {note_keys, note_values, 2}}, {.name = ""}};
static const quest sword = {
    .name = "sword",
    .reward = NAN,
    .has_limit = true,
    .limit = 3,
    .badge = {"armed"},
    .steps = {steps, 2},
    .notes = {note_keys, note_values, 2},
};

// ---- Tables ----

static void a_table_answers_questions(void **state)
{
    assert_true(seam_type_check(&quest_type, NULL));
    assert_ptr_equal(seam_type_find_field(&quest_type, "limit"), &quest_fields[2]);
    assert_null(seam_type_find_field(&quest_type, "Limit"));
    assert_true(seam_type_was_given(&quest_type, 1 << 2, "limit"));
    assert_false(seam_type_was_given(&quest_type, 1 << 2, "name"));
    assert_false(seam_type_was_given(&quest_type, UINT64_MAX, "absent"));
    assert_int_equal(seam_field_size(&quest_fields[3]), sizeof(badge));
    assert_true(seam_type_owns_memory(&(seam_type){"Nested", sizeof(quest), &quest_fields[3], 1}));
    assert_false(seam_type_owns_memory(&(seam_type){"Plain", sizeof(quest), &quest_fields[1], 2}));
}

static void each_mistake_in_a_table_is_named(void **state)
{
    static const seam_field shifted = {.kind = SEAM_KIND_INT, .offset = 4};
    static const struct {
        seam_field field;
        const char *cause;
    } mistakes[] = {
        {{NULL, SEAM_KIND_INT}, "has no name"},
        {{"first", SEAM_KIND_INT}, "\"first\" of type \"Bad\" is listed twice"},
        {{"x", SEAM_KIND_JSON + 1}, "unknown kind"},
        {{"x", SEAM_KIND_ENUM}, "needs `choices`"},
        {{"x", SEAM_KIND_STRUCT}, "needs a `type`"},
        {{"x", SEAM_KIND_LIST}, "needs an `element`"},
        {{"x", SEAM_KIND_MAP, .element = &shifted}, "with offset 0"},
        {{"x", SEAM_KIND_VEC3, 24}, "does not fit"},
        {{"x", SEAM_KIND_INT, UINT32_MAX}, "does not fit"},
        {{"x", SEAM_KIND_INT, .presence = 33}, "does not fit"},
        {{"x", SEAM_KIND_VEC3, .role = SEAM_ROLE_ROTATION}, "has a role"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(mistakes); i++) {
        const seam_field fields[] = {{"first", SEAM_KIND_BOOL}, mistakes[i].field};
        seam_error error;
        assert_false(seam_type_check(&(seam_type){"Bad", 32, fields, 2}, &error));
        assert_int_equal(error.code, SEAM_ERROR_ARGUMENT);
        assert_contains(error.message, mistakes[i].cause);
    }
}

static void a_struct_field_needs_a_type_of_its_size(void **state)
{
    const seam_type short_type = {"Short", sizeof(seam_vec2)};
    const seam_field field = {SEAM_FIELD(seam_transform, position, "position", SEAM_KIND_STRUCT),
                              .type = &short_type};
    seam_error error;
    assert_false(seam_type_check(&(seam_type){"Bad", sizeof(seam_transform), &field, 1}, &error));
    assert_string_equal(
        error.message,
        "field \"position\" of type \"Bad\" has a `type` of another size than its member");
}

static void a_type_cannot_hold_itself_by_value(void **state)
{
    seam_type endless = {"Endless", 8, NULL, 1};
    endless.fields = &(seam_field){"again", SEAM_KIND_STRUCT, .type = &endless};
    seam_error error;
    assert_false(seam_type_check(&endless, &error));
    assert_int_equal(error.code, SEAM_ERROR_LIMIT);
}

// ---- Copying ----

static void a_copy_shares_nothing_with_its_source(void **state)
{
    quest first;
    quest second;
    assert_true(seam_value_copy(&quest_type, &first, &sword, NULL));
    assert_true(seam_value_copy(&quest_type, &second, &first, NULL));
    seam_value_release(&quest_type, &first, NULL);
    assert_true(seam_value_equal(&quest_type, &second, &sword));
    assert_string_equal(((const quest *)second.steps.items)->notes.keys[1], "where");
    seam_value_release(&quest_type, &second, NULL);

    assert_true(seam_value_copy(&quest_type, &first, NULL, NULL));
    assert_string_equal(first.name, "untitled");
    seam_value_release(&quest_type, &first, NULL);
}

static void a_failed_copy_owns_nothing(void **state)
{
    bool copied = false;
    for (size_t fail_at = 1; !copied; fail_at++) {
        test_probe probe = {.fail_at = fail_at};
        const seam_allocator allocator = test_context(&probe).allocator;
        quest copy;
        copied = seam_value_copy(&quest_type, &copy, &sword, &allocator);
        assert_int_equal(copied, !test_probe_failed(&probe));
        assert_int_equal(copied, probe.live_bytes != 0);
        seam_value_release(&quest_type, &copy, &allocator);
        assert_int_equal(probe.live_bytes, 0);
    }
}

/// Returns whether the assignment got past the failure.
static bool assign_failing_at(const seam_field *field, size_t failure)
{
    test_probe probe = {0};
    const seam_allocator allocator = test_context(&probe).allocator;
    quest value;
    assert_true(seam_value_copy(&quest_type, &value, &steps[0], &allocator));
    probe.fail_at = probe.allocations + failure;
    const bool assigned = seam_field_assign(field, &value, &sword, &allocator);
    assert_int_equal(assigned, !test_probe_failed(&probe));
    for (const seam_field *each = quest_fields; each < quest_fields + quest_type.field_count;
         each++) {
        assert_true(seam_field_equal(each, &value, assigned && each == field ? &sword : &steps[0]));
    }
    seam_value_release(&quest_type, &value, &allocator);
    assert_int_equal(probe.live_bytes, 0);
    return assigned;
}

static void assigning_changes_one_field_or_nothing(void **state)
{
    for (uint32_t i = 0; i < quest_type.field_count; i++) {
        size_t failure = 1;
        while (!assign_failing_at(&quest_fields[i], failure)) {
            failure++;
        }
    }
}

static void a_field_can_be_assigned_to_itself(void **state)
{
    quest value;
    assert_true(seam_value_copy(&quest_type, &value, &sword, NULL));
    for (uint32_t i = 0; i < quest_type.field_count; i++) {
        assert_true(seam_field_assign(&quest_fields[i], &value, &value, NULL));
    }
    assert_true(seam_value_equal(&quest_type, &value, &sword));
    seam_value_release(&quest_type, &value, NULL);
}

// ---- Comparing ----

static void comparing_sees_each_difference(void **state)
{
    quest changed[9];
    for (uint32_t i = 0; i < SEAM_COUNT(changed); i++) {
        changed[i] = sword;
    }
    changed[0].name = NULL;
    changed[1].reward = 0;
    changed[2].has_limit = false;
    changed[3].limit = 4;
    changed[4].badge.title = "Armed";
    changed[5].steps.count = 1;
    changed[6].steps.items = (const quest[]){steps[0], {.name = NULL}};
    changed[7].notes.keys = (const char *const[]){"who", "when"};
    changed[8].notes.values = (const char *const[]){"smith", ""};
    for (uint32_t i = 0; i < SEAM_COUNT(changed); i++) {
        assert_false(seam_value_equal(&quest_type, &changed[i], &sword));
        assert_false(seam_value_equal(&quest_type, &sword, &changed[i]));
    }
}

static void comparing_ignores_what_has_no_meaning(void **state)
{
    quest same = steps[0];
    same.limit = 99;
    same.badge.not_described[0] = 'x';
    same.notes.keys = (const char *const[]){"where", "who"};
    same.notes.values = (const char *const[]){NULL, "smith"};
    assert_true(seam_value_equal(&quest_type, &same, &steps[0]));

    const seam_type bytes = {"Bytes", sizeof(badge)};
    assert_false(seam_value_equal(&bytes, &same.badge, &steps[0].badge));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_answers_questions),
        cmocka_unit_test(each_mistake_in_a_table_is_named),
        cmocka_unit_test(a_struct_field_needs_a_type_of_its_size),
        cmocka_unit_test(a_type_cannot_hold_itself_by_value),
        cmocka_unit_test(a_copy_shares_nothing_with_its_source),
        cmocka_unit_test(a_failed_copy_owns_nothing),
        cmocka_unit_test(assigning_changes_one_field_or_nothing),
        cmocka_unit_test(a_field_can_be_assigned_to_itself),
        cmocka_unit_test(comparing_sees_each_difference),
        cmocka_unit_test(comparing_ignores_what_has_no_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
