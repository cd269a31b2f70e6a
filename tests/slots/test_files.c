// Slots as files, on whatever file system this runs on.
#include "support/support.h"

#include "base/internal.h"
#include "components/internal.h"

#include <string.h>

static const seam_allocator heap;
static char root[SEAM_MAX_PATH];

static seam_slot_folder shelf_in(const char *folder, const char *key)
{
    snprintf(root, sizeof root, "%s", test_scratch_path(folder));
    return (seam_slot_folder){root, key, &heap};
}

/// Valid until the next call.
static char *path_of(const seam_slot_folder *folder, const char *name)
{
    static char kept[SEAM_MAX_PATH];
    seam_bytes path;
    seam_error error;
    assert_true(seam_slot_path(folder, name, &path, &error));
    snprintf(kept, sizeof kept, "%s", path.data);
    seam_free(&heap, path.data);
    return kept;
}

static const char *write_slot(const seam_slot_folder *folder, const char *name, char *text)
{
    seam_error error;
    char *path = path_of(folder, name);
    assert_true(seam_slot_write(path, &(seam_bytes){text, strlen(text)}, &error));
    return path + strlen(root) + 1;
}

static void a_name_is_plain_unless_some_system_would_mistake_it(void **state)
{
    seam_slot_folder folder = shelf_in("plain", "Key");
    assert_string_equal(write_slot(&folder, "Bob", "1"), "Key/Bob.json");
    assert_string_equal(write_slot(&folder, "bob", "2"), "Key/%62ob.json");
    assert_string_equal(write_slot(&folder, "bOB", "3"), "Key/%62%4FB.json");
    assert_string_equal(write_slot(&folder, "bob", "4"), "Key/%62ob.json");
    assert_string_equal(write_slot(&folder, "con", "5"), "Key/%63on.json");
    assert_string_equal(write_slot(&folder, "COM1", "6"), "Key/%43OM1.json");
    assert_string_equal(write_slot(&folder, "com10", "7"), "Key/com10.json");
    assert_string_equal(write_slot(&folder, "console", "8"), "Key/console.json");
    assert_string_equal(write_slot(&folder, "猫 1", "9"), "Key/猫%201.json");
    folder.key = "key";
    assert_string_equal(write_slot(&folder, "Bob", "10"), "%6Bey/Bob.json");
    folder.key = "nul";
    assert_string_equal(write_slot(&folder, "a", "11"), "%6Eul/a.json");
}

#ifndef _WIN32
static void files_that_1_0_named_keep_their_names(void **state)
{
    const seam_slot_folder folder = shelf_in("old", "k");
    write_slot(&folder, "Bob", "");
    test_write_file("old/k/bob.json", "");
    test_write_file("old/k/con.json", "");
    assert_string_equal(write_slot(&folder, "bob", "1"), "k/bob.json");
    assert_string_equal(write_slot(&folder, "con", "2"), "k/con.json");
}
#endif

// ---- Against a table of what each slot holds ----

static const char *const keys[] = {"saves", "Saves", "aux"};
static const char *const names[] = {"bob", "Bob", "BOB",  "bOb",  "%62ob", "con", "CON", "nul",
                                    "é",   "É",   "com1", "com¹", "lpt9",  "a.b", "..",  "a "};

typedef struct listing {
    char entries[SEAM_COUNT(names) + 2][256];
    uint32_t count;
} listing;

static void note_entry(void *user, const char *entry)
{
    listing *list = user;
    for (uint32_t i = 0; i < list->count; i++) {
        assert_false(seam_equal_ignoring_case(list->entries[i], entry, strlen(entry)));
    }
    assert_true(list->count < SEAM_COUNT(list->entries));
    snprintf(list->entries[list->count++], sizeof list->entries[0], "%s", entry);
}

static bool note_name(void *mask, const char *name, const char *path)
{
    uint32_t i = 0;
    while (i < SEAM_COUNT(names) && strcmp(names[i], name) != 0) {
        i++;
    }
    assert_true(i < SEAM_COUNT(names) && (*(uint32_t *)mask >> i & 1) == 0);
    *(uint32_t *)mask |= 1U << i;
    return true;
}

static void assert_holds(const seam_slot_folder *folder, char texts[][12])
{
    uint32_t listed = 0;
    seam_error error;
    assert_true(seam_slot_visit_names(folder, note_name, &listed, &error));
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        seam_bytes text = {0};
        const bool is_there = seam_file_read(path_of(folder, names[i]), &heap, &text, &error);
        assert_string_equal(is_there ? text.data : "", texts[i]);
        assert_int_equal(listed >> i & 1, is_there);
        seam_free(&heap, text.data);
    }
    seam_folder_list(path_of(folder, NULL), note_entry, &(listing){0});
    seam_folder_list(root, note_entry, &(listing){0});
}

static void slots_act_as_a_table_of_names(void **state)
{
    static char texts[SEAM_COUNT(keys)][SEAM_COUNT(names)][12];
    seam_random random = {7};
    for (uint32_t turn = 0; turn < 200; turn++) {
        const uint32_t key = seam_random_below(&random, SEAM_COUNT(keys));
        const uint32_t name = seam_random_below(&random, SEAM_COUNT(names));
        const seam_slot_folder folder = shelf_in("model", keys[key]);
        char *text = texts[key][name];
        seam_error error;
        if (seam_random_below(&random, 3) == 0) {
            assert_int_equal(seam_slot_remove(path_of(&folder, names[name]), &error),
                             *text != '\0');
            *text = '\0';
        } else {
            snprintf(text, sizeof texts[0][0], "%u", turn);
            write_slot(&folder, names[name], text);
        }
        assert_holds(&folder, texts[key]);
    }
}

static void the_program_knows_its_file(void **state)
{
    char path[SEAM_MAX_PATH];
    assert_true(seam_path_of_program(path) && seam_path_exists(path));
    assert_contains(path, "/test_slots_files");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_plain_unless_some_system_would_mistake_it),
#ifndef _WIN32
        cmocka_unit_test(files_that_1_0_named_keep_their_names),
#endif
        cmocka_unit_test(slots_act_as_a_table_of_names),
        cmocka_unit_test(the_program_knows_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
