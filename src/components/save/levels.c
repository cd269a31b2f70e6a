// Lasting, and the change of level that such an entity outlasts.
#include "components/shared.h"
#include "ecs/internal.h"
#include "scene/internal.h"

#include <math.h>

const seam_type seam_lasting_type = {
    "Lasting",
    .help = "Keeps the entity and its descendants when the level changes, and puts them in a save "
            "that holds only progress.",
};

bool seam_entity_lasts(void *unused, const seam_world *world, seam_entity entity)
{
    (void)unused;
    return seam_entity_is_enabled(world, entity, &seam_lasting_type);
}

#define COMPONENT seam_level_payload

static const seam_field payload_fields[] = {
    {SEAM_ROW(level, "level", ASSET), .asset = SEAM_ASSET_SCENE},
    {SEAM_ROW(slot, "slot", STRING)},
    {SEAM_ROW(fresh, "fresh", BOOL)},
    {SEAM_AMOUNT(fade, "fade")},
    {SEAM_ROW(color, "color", RGB)},
    {SEAM_ROW(error, "error", STRING)},
};

static const seam_level_payload payload_defaults = {.fade = 0.3F};

const seam_type seam_level_payload_type = {
    SEAM_TYPE(seam_level_payload, "LevelPayload", payload_fields), .defaults = &payload_defaults};

// ---- The change ----

typedef struct level_change {
    seam_level_payload request;
    bool is_leaving;
    float cover; ///< How much of the frame the fade hides, from 0 to 1.
} level_change;

#undef COMPONENT
#define COMPONENT level_change

static const seam_field change_fields[] = {
    {SEAM_ROW(request, "request", STRUCT), .type = &seam_level_payload_type},
    {SEAM_ROW(is_leaving, "leaving", BOOL)},
    {SEAM_ROW(cover, "cover", FLOAT), .minimum = 0, .maximum = 1},
};
static const seam_type change_type = {SEAM_TYPE(level_change, "Levels", change_fields)};

typedef struct levels_state {
    level_change change;
    seam_canvas_node curtain;
} levels_state;

static bool set_change(seam_system *system, const level_change *change)
{
    const seam_allocator *allocator = seam_world_allocator(seam_system_world(system));
    levels_state *state = seam_system_state(system);
    level_change copy;
    if (!seam_value_copy(&change_type, &copy, change, allocator)) {
        return false;
    }
    seam_value_release(&change_type, &state->change, allocator);
    state->change = copy;
    return true;
}

/// A goal may be touched again while the fade goes on, so the first request counts.
static void on_load(void *system, const seam_message *message)
{
    const level_change *change = &((levels_state *)seam_system_state(system))->change;
    const seam_level_payload *request = SEAM_PAYLOAD(message, seam_level_payload);
    if (!change->is_leaving && set_change(system, &(level_change){*request, true, change->cover})) {
        SEAM_SYSTEM_EMIT(system, "level.leaving", (seam_entity){0}, seam_level_payload, request);
    }
}

static void warn_of_parents(seam_world *world)
{
    seam_loop *loop =
        seam_world_loop(world, &(seam_query_desc){{{&seam_lasting_type}}, .skip_disabled = true});
    while (seam_loop_next_entity(loop)) {
        seam_entity root = loop->entities[0];
        while (seam_entity_parent(world, root).id != 0) {
            root = seam_entity_parent(world, root);
        }
        if (!seam_entity_lasts(NULL, world, root)) {
            seam_entity_warn(world, loop->entities[0],
                             "it is Lasting, but leaves with the entity that it hangs from");
        }
    }
}

/// Returns why it failed, or NULL.
static const char *go_to(seam_world *world, const seam_level_payload *request)
{
    seam_loader *loader = seam_world_loader(world);
    if (loader == NULL) {
        return "the world has no loader";
    }
    if (!seam_same_text(request->slot, NULL)) {
        return seam_slot_load(world, request->slot) ? NULL : "the slot cannot be loaded";
    }
    const seam_instantiate_desc desc = {.keep = request->fresh ? NULL : seam_entity_lasts};
    if (!request->fresh) {
        warn_of_parents(world);
    }
    const char *level = !seam_same_text(request->level, NULL) ? request->level : NULL;
    // The pause ends first, so that the new level may begin with one.
    const bool was_paused = seam_world_get_moment(world).paused;
    seam_world_set_paused(world, false);
    if (seam_loader_change_level(loader, level, &desc) == NULL) {
        seam_world_set_paused(world, was_paused);
        return seam_loader_error(loader)->message;
    }
    return NULL;
}

static void arrive(seam_system *system)
{
    seam_world *world = seam_system_world(system);
    levels_state *state = seam_system_state(system);
    // Loading a slot brings a change of its own, which may be under way.
    level_change done = state->change;
    state->change = (level_change){.cover = 1};
    done.is_leaving = false;
    seam_level_payload result = done.request;
    result.error = go_to(world, &done.request);
    if (!state->change.is_leaving) {
        set_change(system, &done);
    }
    SEAM_SYSTEM_EMIT(system, result.error == NULL ? "level.loaded" : "level.error",
                     (seam_entity){0}, seam_level_payload, &result);
    seam_value_release(&change_type, &done, seam_world_allocator(world));
}

static void update(seam_system *system, float dt)
{
    level_change *change = &((levels_state *)seam_system_state(system))->change;
    seam_loader *loader = seam_world_loader(seam_system_world(system));
    const float fade = change->request.fade;
    const float stride = fade > dt ? dt / fade : 1;
    const float goal = change->is_leaving;
    change->cover = seam_approach(change->cover, goal, stride);
    change->cover = fabsf(change->cover - goal) < stride / 4 ? goal : change->cover;
    if (change->is_leaving && change->cover == 1 &&
        (loader == NULL || !seam_loader_awaits(loader, change->request.level))) {
        arrive(system);
    }
}

static void shut_down(seam_system *system)
{
    levels_state *state = seam_system_state(system);
    seam_value_release(&change_type, &state->change,
                       seam_world_allocator(seam_system_world(system)));
}

static const seam_system_desc levels_system = {
    .name = "Levels.change",
    // Only saving comes later, so a save on level.loaded is made before the level has played.
    .phase = SEAM_PHASE_AFTER_STEP,
    .priority = INT32_MIN + 2,
    .unpausable = true,
    .state_size = sizeof(levels_state),
    .update = update,
    .shutdown = shut_down,
};

// ---- The fade ----

static void draw(seam_system *system, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_system *levels = seam_system_find(world, levels_system.name);
    seam_canvas *canvas = seam_world_canvas(world);
    if (levels == NULL || canvas == NULL) {
        return;
    }
    levels_state *state = seam_system_state(levels);
    const level_change *change = &state->change;
    const bool shows = change->cover > 0 && change->request.fade > 0;
    if (shows && state->curtain.id == 0) {
        state->curtain = seam_canvas_add_container(canvas, seam_canvas_root(canvas, "hud"));
    }
    if (shows && state->curtain.id != 0) {
        const seam_layer_size size = seam_canvas_size(canvas);
        const seam_rgb color = change->request.color;
        // It reaches past the edges, however the HUD is scaled.
        const seam_canvas_rectangle curtain = {{4 * size.width, 4 * size.height},
                                               {{color.r, color.g, color.b, change->cover}},
                                               .anchor = {0.5F, 0.5F}};
        seam_canvas_set_rectangle(canvas, state->curtain, &curtain);
        seam_canvas_set_pin(canvas, state->curtain, (seam_vec2){0.5F, 0.5F});
        seam_canvas_set_z(canvas, state->curtain, (float)SEAM_HUGE);
    } else if (state->curtain.id != 0) {
        seam_canvas_remove(canvas, state->curtain);
        state->curtain = (seam_canvas_node){0};
    }
}

static const seam_system_desc fade_system = {
    .name = "Levels.fade", .phase = SEAM_PHASE_RENDER, .unpausable = true, .update = draw};

// ---- In a saved game ----

static bool capture(seam_world *world, void *value, const seam_allocator *scratch)
{
    (void)scratch;
    const seam_system *system = seam_system_find(world, levels_system.name);
    const levels_state *state = system != NULL ? seam_system_state(system) : NULL;
    if (state != NULL && (state->change.is_leaving || state->change.cover > 0)) {
        *(level_change *)value = state->change;
    }
    return true;
}

static bool restore(seam_world *world, const void *value)
{
    seam_system *system = seam_system_find(world, levels_system.name);
    return system == NULL || set_change(system, value);
}

static const seam_saved_state saved_state = {&change_type, capture, restore};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    if (seam_check_has_parent(check)) {
        seam_check_warn(check, NULL, "it counts only on an entity that has no parent");
    }
}

#define REQUEST "level slot fresh fade color"

const seam_registration seam_lasting_registration = {
    &seam_lasting_type,
    {&levels_system, &fade_system},
    SEAM_EMITS({"level.leaving", &seam_level_payload_type, "The frame has begun to fade out.",
                .fields = REQUEST},
               {"level.loaded", &seam_level_payload_type,
                "The new level is in the world, and begins to fade in.", .fields = REQUEST},
               {"level.error", &seam_level_payload_type,
                "The level or the slot cannot be loaded, and the old level fades in again."}),
    SEAM_HEARS({"level.load", &seam_level_payload_type,
                "Fades out for fade seconds, and loads the level or the slot; with neither, the "
                "same level again. With fresh, no entity lasts.",
                on_load, REQUEST}),
    .saved_state = &saved_state,
    .check = check_value,
    .area = "saves",
    .example = SEAM_JSON({"Score": {}, "Lasting": {}}),
};
