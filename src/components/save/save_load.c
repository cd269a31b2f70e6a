// SaveLoad: saves by itself, and when events ask.
#include "components/shared.h"

#include <stdio.h>
#include <string.h>

#define COMPONENT seam_save_load

static const seam_field fields[] = {
    {SEAM_ROW(auto_save_enabled, "autoSaveEnabled", BOOL),
     .help = "Whether the game saves by itself at intervals."},
    {SEAM_ROW(auto_save_interval, "autoSaveInterval", FLOAT), .minimum = 0.01, .maximum = SEAM_HUGE,
     .help = "The seconds between two automatic saves."},
    {SEAM_ROW(auto_save_slot, "autoSaveSlot", STRING),
     .help = "The slot that automatic saves go to, and that is saved or loaded when an event "
             "names none."},
    {SEAM_ROW(max_slots, "maxSlots", INT), .minimum = 0, .maximum = INT32_MAX,
     .help = "The most slots that there may be. A new one beyond that is refused."},
    {SEAM_ROW(storage_key, "storageKey", STRING),
     .help = "The name of the folder that holds the slots."},
    {SEAM_ROW(progress_only, "progressOnly", BOOL),
     .help = "Whether a slot holds only the level's path and the entities that are Lasting."},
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
    .help = "Saves the game in named slots, by itself or when an event asks.",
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

typedef struct request {
    bool is_waiting;
    /// One byte longer than a name may be, so that a long one is refused and not cut short.
    char name[SEAM_MAX_SLOT_NAME + 2];
} request;

typedef struct save_load_state {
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
    return SEAM_PAYLOAD(message, seam_slot_payload)->slot_name;
}

/// So a Save and a Continue button need no payload.
static const char *slot_or_usual(const seam_system *system, const seam_message *message)
{
    return slot_of(message) != NULL ? slot_of(message)
                                    : seam_save_load_settings(system)->auto_save_slot;
}

static void on_save(void *system, const seam_message *message)
{
    save_load_state *state = seam_system_state(system);
    const request save = make_request(slot_or_usual(system, message));
    for (uint32_t i = 0; i < state->save_count; i++) {
        if (seam_same_text(state->saves[i].name, save.name)) {
            return;
        }
    }
    if (seam_reserve(seam_world_allocator(seam_system_world(system)), &state->saves,
                     &state->save_capacity, state->save_count + 1, sizeof save)) {
        state->saves[state->save_count++] = save;
    } else {
        SEAM_SYSTEM_EMIT(system, "saveload.error", (seam_entity){0}, seam_slot_payload,
                         &(seam_slot_payload){save.name, .error = "out of memory"});
    }
}

static void on_load(void *system, const seam_message *message)
{
    save_load_state *state = seam_system_state(system);
    state->load = make_request(slot_or_usual(system, message));
}

static void on_delete(void *system, const seam_message *message)
{
    seam_slot_delete(seam_system_world(system), slot_of(message));
}

static void on_find(void *system, const seam_message *message)
{
    const char *name = slot_or_usual(system, message);
    const bool is_there = seam_slot_exists(seam_system_world(system), name);
    SEAM_SYSTEM_EMIT(system, is_there ? "saveload.found" : "saveload.missing", message->entity,
                     seam_slot_payload, &(seam_slot_payload){name});
}

// ---- The system ----

static void save_when_due(seam_system *system)
{
    save_load_state *state = seam_system_state(system);
    const seam_save_load *settings = seam_save_load_settings(system);
    if (settings->auto_save_enabled && state->seconds_unsaved >= settings->auto_save_interval &&
        seam_world_oldest_tagged(seam_system_world(system), SEAM_NO_AUTOSAVE_TAG).id == 0) {
        state->seconds_unsaved = 0;
        const request slot = make_request(settings->auto_save_slot);
        SEAM_SYSTEM_EMIT(system, "saveload.autosave", (seam_entity){0}, seam_slot_payload,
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
    .update = update,
    .shutdown = shut_down,
};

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

static bool capture(seam_world *world, void *seconds, const seam_allocator *scratch)
{
    (void)scratch;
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

static const seam_saved_state saved_state = {&timer_type, capture, restore};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_save_load *settings = value;
    if (!settings->auto_save_enabled &&
        settings->auto_save_interval != defaults.auto_save_interval) {
        seam_check_warn(check, "autoSaveInterval", "it has no effect without \"autoSaveEnabled\"");
    }
}

const seam_registration seam_save_load_registration = {
    &seam_save_load_type,
    {&save_load_system},
    SEAM_EMITS({"saveload.saving", &seam_slot_payload_type, "The world is about to be written.",
                .fields = "slotName"},
               {"saveload.saved", &seam_slot_payload_type, "The slot is on the disk.",
                .fields = "slotName timestamp entityCount"},
               {"saveload.slot.created", &seam_slot_payload_type,
                "A save or an import has made a new slot.", .fields = "slotName"},
               {"saveload.autosave", &seam_slot_payload_type,
                "An automatic save is about to be made.", .fields = "slotName"},
               {"saveload.loading", &seam_slot_payload_type, "A slot is about to be read.",
                .fields = "slotName"},
               {"saveload.loaded", &seam_slot_payload_type, "The world is now that of the slot.",
                .fields = "slotName timestamp entityCount"},
               {"saveload.slot.deleted", &seam_slot_payload_type, "The slot is gone.",
                .fields = "slotName"},
               {"saveload.found", &seam_slot_payload_type, "The slot that was asked for is there.",
                .fields = "slotName"},
               {"saveload.missing", &seam_slot_payload_type,
                "The slot that was asked for is not there.", .fields = "slotName"},
               {"saveload.error", &seam_slot_payload_type, "Saving, loading or deleting failed.",
                .fields = "slotName error"}),
    SEAM_HEARS(
        {"saveload.save", &seam_slot_payload_type, "Saves to the slot as the step ends.", on_save,
         "slotName"},
        {"saveload.load", &seam_slot_payload_type,
         "Loads the slot as the step ends, after any save. The last request counts.", on_load,
         "slotName"},
        {"saveload.find", &seam_slot_payload_type,
         "Asks whether the slot is there. The answer is about the same entity.", on_find,
         "slotName"},
        {"saveload.delete", &seam_slot_payload_type, "Deletes the slot.", on_delete, "slotName"}),
    .saved_state = &saved_state,
    .check = check_value,
    .is_unique = true,
    .area = "saves",
    .example = SEAM_JSON({"SaveLoad": {"autoSaveEnabled": true, "autoSaveInterval": 30}}),
};
