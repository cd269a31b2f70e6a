// SaveLoad: saves by itself, and when events ask.
#include "components/save/save_load.h"

#include "components/checks.h"
#include "components/save/keepers.h"

#include <stdio.h>
#include <string.h>

#define COMPONENT seam_save_load

static const seam_field fields[] = {
    {SEAM_ROW(auto_save_enabled, "autoSaveEnabled", BOOL), .help = "Saves now and then"},
    {SEAM_ROW(auto_save_interval, "autoSaveInterval", FLOAT), .minimum = 0.01,
     .maximum = SEAM_ARCADE_HUGE, .help = "Seconds between those saves"},
    {SEAM_ROW(auto_save_slot, "autoSaveSlot", STRING), .help = "The slot that they go to"},
    {SEAM_ROW(max_slots, "maxSlots", INT), .minimum = 0, .maximum = INT32_MAX,
     .help = "A new slot beyond this many is refused"},
    {SEAM_ROW(storage_key, "storageKey", STRING), .help = "Names the folder of the slots"},
    {SEAM_ROW(slots, "slots", JSON), .has_no_effect = true, .help = "No effect: slots are files"},
};

static const seam_save_load defaults = {
    .auto_save_interval = 60,
    .auto_save_slot = "autosave",
    .max_slots = 10,
    .storage_key = "saveload",
};

const seam_type seam_save_load_type = {
    SEAM_TYPE(seam_save_load, "SaveLoad", fields),
    .defaults = &defaults,
    .help = "Saves the game in named slots",
};

const seam_save_load *seam_save_load_settings(const seam_system *system)
{
    const seam_entity oldest = seam_query_oldest(seam_system_query(system));
    const seam_save_load *settings =
        seam_entity_get(seam_system_world(system), oldest, &seam_save_load_type);
    return settings != NULL ? settings : &defaults;
}

// ---- Events ----

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_slot_payload, slot_name, "slotName", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_slot_payload, timestamp, "timestamp", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_slot_payload, entity_count, "entityCount", SEAM_KIND_INT)},
    {SEAM_FIELD(seam_slot_payload, error, "error", SEAM_KIND_STRING)},
};

const seam_type seam_slot_payload_type = {
    SEAM_TYPE(seam_slot_payload, "SlotPayload", payload_fields)};

#define SLOT_EVENT(name, help)                                                                     \
    {                                                                                              \
        "saveload." name, &seam_slot_payload_type, help                                            \
    }

static const seam_event_info emits[SEAM_SLOT_EVENT_COUNT + 1] = {
    [SEAM_SLOT_SAVING] = SLOT_EVENT("saving", "The world is about to be written"),
    [SEAM_SLOT_SAVED] = SLOT_EVENT("saved", "The file is on the disk"),
    [SEAM_SLOT_CREATED] = SLOT_EVENT("slot.created", "After a save or import, if the slot is new"),
    [SEAM_SLOT_AUTOSAVE] = SLOT_EVENT("autosave", "Before a save that nobody asked for"),
    [SEAM_SLOT_LOADING] = SLOT_EVENT("loading", "A slot is about to be read"),
    [SEAM_SLOT_LOADED] = SLOT_EVENT("loaded", "The world is the slot's"),
    [SEAM_SLOT_DELETED] = SLOT_EVENT("slot.deleted", "The file is gone"),
    [SEAM_SLOT_ERROR] = SLOT_EVENT("error", "Any of these failed"),
};

typedef struct request {
    bool is_waiting;
    /// One byte longer than a name may be, so that a long one is refused and not cut short.
    char name[SEAM_MAX_SLOT_NAME + 2];
} request;

typedef struct save_load_state {
    seam_event events[SEAM_SLOT_EVENT_COUNT];
    request load;
    request *saves;
    uint32_t save_count, save_capacity;
    double seconds_unsaved;
} save_load_state;

static request make_request(const char *name)
{
    request made = {.is_waiting = true};
    (void)snprintf(made.name, sizeof made.name, "%s", name != NULL ? name : "");
    return made;
}

static const char *slot_of(const seam_message *message)
{
    return ((const seam_slot_payload *)message->payload)->slot_name;
}

static void on_save(void *system, const seam_message *message)
{
    save_load_state *state = seam_system_state(system);
    const request save = make_request(slot_of(message));
    for (uint32_t i = 0; i < state->save_count; i++) {
        if (seam_arcade_same_text(state->saves[i].name, save.name)) {
            return;
        }
    }
    if (seam_reserve(seam_world_allocator(seam_system_world(system)), &state->saves,
                     &state->save_capacity, state->save_count + 1, sizeof save)) {
        state->saves[state->save_count++] = save;
    } else {
        seam_arcade_emit(system, SEAM_SLOT_ERROR, (seam_entity){0},
                         &(seam_slot_payload){save.name, .error = "out of memory"});
    }
}

static void on_load(void *system, const seam_message *message)
{
    save_load_state *state = seam_system_state(system);
    state->load = make_request(slot_of(message));
}

static void on_delete(void *system, const seam_message *message)
{
    seam_slot_delete(seam_system_world(system), slot_of(message));
}

static const seam_event_info hears[] = {
    SLOT_EVENT("save", "Saves to slotName as the step ends"),
    SLOT_EVENT("load", "Loads slotName as the step ends, after any save; the last request counts"),
    SLOT_EVENT("delete", "Deletes slotName"),
    {NULL},
};

static const seam_listener listeners[] = {on_save, on_load, on_delete};

// ---- The system ----

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void save_when_due(seam_system *system)
{
    save_load_state *state = seam_system_state(system);
    const seam_save_load *settings = seam_save_load_settings(system);
    if (settings->auto_save_enabled && state->seconds_unsaved >= settings->auto_save_interval) {
        state->seconds_unsaved = 0;
        const request slot = make_request(settings->auto_save_slot);
        seam_arcade_emit(system, SEAM_SLOT_AUTOSAVE, (seam_entity){0},
                         &(seam_slot_payload){slot.name});
        seam_slot_save(seam_system_world(system), slot.name, "{\"autoSave\": true}");
    }
}

/// What a listener asks for meanwhile waits for the next step.
static void save_as_asked(seam_system *system)
{
    save_load_state *state = seam_system_state(system);
    for (uint32_t due = state->save_count; due > 0; due--) {
        const request save = state->saves[0];
        memmove(state->saves, state->saves + 1, --state->save_count * sizeof save);
        seam_slot_save(seam_system_world(system), save.name, NULL);
    }
}

static void shut_down(seam_system *system)
{
    seam_free(seam_world_allocator(seam_system_world(system)),
              ((save_load_state *)seam_system_state(system))->saves);
}

static void update(seam_system *system, float dt)
{
    save_load_state *state = seam_system_state(system);
    const request load = state->load;
    state->load.is_waiting = false;
    state->seconds_unsaved =
        seam_save_load_settings(system)->auto_save_enabled ? state->seconds_unsaved + dt : 0;
    save_as_asked(system);
    if (load.is_waiting) {
        seam_slot_load(seam_system_world(system), load.name);
    }
    save_when_due(system);
}

static const seam_system_desc save_load_system = {
    .name = SEAM_SAVE_LOAD_SYSTEM,
    .query.terms = {{&seam_save_load_type}},
    // Last in the step, so that a save holds whole steps.
    .phase = SEAM_PHASE_AFTER_STEP,
    .priority = INT32_MIN + 1,
    .unpausable = true,
    .state_size = sizeof(save_load_state),
    .initialize = initialize,
    .update = update,
    .shutdown = shut_down,
};

const seam_registration seam_save_load_registration = {&seam_save_load_type,
                                                       {&save_load_system},
                                                       .emits = emits,
                                                       .hears = hears,
                                                       .check = seam_checks_alone};

// ---- In a saved game ----

static const seam_field timer_fields[] = {
    {"secondsUnsaved", SEAM_KIND_DOUBLE, .minimum = 0, .maximum = 1e300}};
static const seam_type timer_type = {SEAM_TYPE(double, SEAM_SAVE_LOAD_SYSTEM, timer_fields)};

/// Returns `spare` when the game has removed the system.
static save_load_state *state_in(const seam_world *world, save_load_state *spare)
{
    const seam_system *system = seam_system_find(world, SEAM_SAVE_LOAD_SYSTEM);
    return system != NULL ? seam_system_state(system) : spare;
}

static bool capture(seam_world *world, void *seconds, seam_arena *arena)
{
    (void)arena;
    const save_load_state *state = state_in(world, &(save_load_state){0});
    *(double *)seconds = state->seconds_unsaved;
    return true;
}

static bool restore(seam_world *world, const void *seconds)
{
    save_load_state *state = state_in(world, &(save_load_state){0});
    state->seconds_unsaved = seconds != NULL ? *(const double *)seconds : 0;
    return true;
}

const seam_keeper seam_autosave_keeper = {&timer_type, capture, restore};
