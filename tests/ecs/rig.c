#include "rig.h"

#include <stdio.h>
#include <string.h>

static const seam_field number_fields[] = {{"points", SEAM_KIND_INT}};
static const seam_field label_fields[] = {{SEAM_FIELD(label, text, "text", SEAM_KIND_STRING)}};
static const int32_t full_health = 100;

const seam_type health_type = {SEAM_TYPE(int32_t, "Health", number_fields), &full_health};
const seam_type armour_type = {SEAM_TYPE(int32_t, "Armour", number_fields)};
const seam_type mana_type = {SEAM_TYPE(int32_t, "Mana", number_fields)};
const seam_type label_type = {SEAM_TYPE(label, "Label", label_fields)};

test_probe probe;
seam_world *world;
static char journal[4096];

int open_world(void **state)
{
    (void)state;
    probe = (test_probe){0};
    journal[0] = '\0';
    world = seam_world_create(&(seam_world_desc){test_context(&probe)}, NULL);
    return world != NULL ? 0 : -1;
}

int close_world(void **state)
{
    (void)state;
    seam_world_destroy(world);
    world = NULL;
    if (probe.errors != 0) {
        fail_msg("unexpected errors:\n%s", probe.log);
    }
    assert_int_equal(probe.live_bytes, 0);
    return 0;
}

seam_entity spawn_named(const char *name, int32_t health)
{
    return seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS({&health_type, &health}), .name = name});
}

bool set_number(seam_entity entity, const seam_type *type, int32_t number)
{
    return seam_entity_set(world, entity, type, &number);
}

int32_t number_of(seam_entity entity, const seam_type *type)
{
    const int32_t *number = seam_entity_get(world, entity, type);
    return number != NULL ? *number : -1;
}

uint32_t count_visits(seam_query *query)
{
    uint32_t count = 0;
    seam_loop *loop = seam_query_loop(query);
    while (seam_loop_next(loop)) {
        count += loop->count;
    }
    return count;
}

void note(const char *format, ...)
{
    char word[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    const size_t used = strlen(journal);
    snprintf(journal + used, sizeof journal - used, "%s%s", used != 0 ? " " : "", word);
}

const char *take_journal(void)
{
    static char taken[sizeof journal];
    memcpy(taken, journal, sizeof taken);
    journal[0] = '\0';
    return taken;
}

void note_event(void *user, const seam_message *message)
{
    (void)user;
    const seam_bus *bus = seam_world_bus(world);
    const char *event = seam_bus_event_name(bus, message->event);
    if (seam_bus_event_type(bus, message->event) == &seam_name_payload_type) {
        note("%s:%s", event, ((const seam_name_payload *)message->payload)->name);
    } else {
        note("%s", event);
    }
}

static void note_member(const seam_system *system, char sign, seam_entity entity)
{
    const char *name = seam_entity_name(world, entity);
    note("%s%c%s(%d)", seam_system_name(system), sign, name != NULL ? name : "",
         number_of(entity, &health_type));
}

void note_added(seam_system *system, seam_entity entity)
{
    note_member(system, '+', entity);
}

void note_removed(seam_system *system, seam_entity entity)
{
    note_member(system, '-', entity);
}

void check_reported(const char *part, const char *file, int line)
{
    test_check_contains(probe.log, part, file, line);
    _assert_int_equal(probe.errors, 1, file, line);
    probe.errors = 0;
    probe.log[0] = '\0';
}
