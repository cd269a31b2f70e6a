// InputMap: a scene's actions, which are handed to the input port whenever they change.
#include "components/shared.h"
#include "input/internal.h"

#define COMPONENT seam_input_map

static const seam_field control_list = {"controls", SEAM_KIND_LIST, .element = &seam_text_element};
static const seam_field one_deadzone = {"deadzone", SEAM_KIND_FLOAT, .minimum = 0, .maximum = 1};

static const seam_field fields[] = {
    {SEAM_ROW(actions, "actions", MAP), .element = &control_list,
     .help = "The keys, buttons and directions of sticks of each action. A usual action that is "
             "left out keeps its own."},
    {SEAM_ROW(deadzone, "deadzone", FLOAT), .minimum = 0, .maximum = 1,
     .help = "How far a stick must move before it counts."},
    {SEAM_ROW(deadzones, "deadzones", MAP), .element = &one_deadzone,
     .help = "The actions that have a dead zone of their own."},
    {SEAM_ROW(touch, "touch", LIST), .element = &seam_text_element, SEAM_IF_SET(touch),
     .help = "The actions that get a stick or a button on a touch screen; unset, they are those "
             "that the game uses."},
};

static const seam_input_map defaults = {.deadzone = SEAM_DEFAULT_DEADZONE};

const seam_type seam_input_map_type = {
    SEAM_TYPE(seam_input_map, "InputMap", fields),
    .defaults = &defaults,
    .help = "Adds actions, and binds the usual ones to other controls.",
};

// ---- Applying one ----

/// Where mistakes are told: to a check, or else of an entity.
typedef struct audience {
    seam_check *check;
    const seam_world *world;
    seam_entity entity;
} audience;

static void tell(const audience *to, const char *field, const char *action, const seam_error *error)
{
    if (to->check != NULL) {
        seam_check_warn(to->check, field, "\"%.60s\": %s", action, error->message);
    } else {
        seam_entity_warn(to->world, to->entity, "InputMap.%s: \"%.60s\": %s", field, action,
                         error->message);
    }
}

/// A control that is wrong is left out, and the others still work.
static void apply_action(seam_input *input, const char *action, seam_list controls,
                         const audience *to)
{
    seam_error error;
    seam_bindings bindings = {.is_set = true};
    for (uint32_t i = 0; i < controls.count; i++) {
        if (!seam_bindings_add(&bindings, ((const char *const *)controls.items)[i], &error)) {
            tell(to, "actions", action, &error);
        }
    }
    if (!seam_input_set_scene_action(input, action, bindings, &error)) {
        tell(to, "actions", action, &error);
    }
}

static void apply(seam_input *input, const seam_input_map *map, const audience *to)
{
    seam_input_clear_scene_actions(input, seam_clamp(map->deadzone, 0, 1));
    for (uint32_t i = 0; i < map->actions.count; i++) {
        apply_action(input, map->actions.keys[i], ((const seam_list *)map->actions.values)[i], to);
    }
    for (uint32_t i = 0; i < map->deadzones.count; i++) {
        seam_error error;
        const float deadzone = seam_clamp(((const float *)map->deadzones.values)[i], 0, 1);
        if (!seam_input_set_deadzone(input, map->deadzones.keys[i], deadzone, &error)) {
            tell(to, "deadzones", map->deadzones.keys[i], &error);
        }
    }
    for (uint32_t i = 0; i < map->touch.count; i++) {
        const char *action = ((const char *const *)map->touch.items)[i];
        seam_error error;
        if (seam_input_own_name(input, action) == NULL) {
            seam_actions_refuse(input, action != NULL ? action : "", &error);
            tell(to, "touch", action != NULL ? action : "", &error);
        }
    }
}

// ---- The system. Its state is a copy of the map that it last applied. ----

static bool initialize(seam_system *system)
{
    *(seam_input_map *)seam_system_state(system) = defaults;
    return true;
}

static void forget(seam_system *system)
{
    seam_value_release(&seam_input_map_type, seam_system_state(system),
                       seam_world_allocator(seam_system_world(system)));
}

static void catch_up(seam_system *system)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = seam_query_oldest(seam_system_query(system));
    const seam_input_map *map = seam_entity_get(world, entity, &seam_input_map_type);
    seam_input_map *applied = seam_system_state(system);
    map = map != NULL ? map : &defaults;
    if (seam_world_input(world) == NULL || seam_value_equal(&seam_input_map_type, applied, map)) {
        return;
    }
    apply(seam_world_input(world), map, &(audience){NULL, world, entity});
    forget(system);
    if (!seam_value_copy(&seam_input_map_type, applied, map, seam_world_allocator(world))) {
        *applied = (seam_input_map){.deadzone = -1}; // So it is applied again in the next step.
    }
}

static void update(seam_system *system, float dt)
{
    (void)dt;
    catch_up(system);
}

/// So that the actions are there as soon as their scene is.
static void entity_added(seam_system *system, seam_entity entity)
{
    (void)entity;
    catch_up(system);
}

static const seam_system_desc input_map_system = {
    .name = "InputMap",
    .query.terms = {{&seam_input_map_type}},
    // Before the step's input is taken in.
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = INT32_MAX,
    .unpausable = true,
    .state_size = sizeof(seam_input_map),
    .initialize = initialize,
    .update = update,
    .entity_added = entity_added,
    .shutdown = forget,
};

// ---- Registration ----

static void check_case(seam_check *check, const seam_input *input, const char *action)
{
    const char *known = NULL;
    for (uint32_t i = 0; (known = seam_input_action_name(input, i)) != NULL; i++) {
        if (strcmp(known, action) != 0 && seam_equal_ignoring_case(known, action, strlen(action))) {
            seam_check_warn(check, "actions", "\"%s\" is a new action; did you mean \"%s\"?",
                            action, known);
        }
    }
}

/// It is applied to an input of its own, which has the actions that the game has defined.
static void check_value(seam_check *check, const void *value)
{
    const seam_input_map *map = value;
    const seam_world *world = seam_check_world(check);
    const seam_input *game = seam_world_input(world);
    seam_input *trial = seam_input_create(&(seam_input_desc){*seam_world_context(world)}, NULL);
    if (trial == NULL) {
        return;
    }
    const char *name = NULL;
    for (uint32_t i = 0; (name = seam_input_action_name(game, i)) != NULL; i++) {
        if (seam_input_is_defined(game, name)) {
            seam_input_define_action(trial, name, NULL, 0);
        }
    }
    for (uint32_t i = 0; i < map->actions.count; i++) {
        check_case(check, trial, map->actions.keys[i]);
    }
    apply(trial, map, &(audience){check});
    seam_input_destroy(trial);
}

const seam_registration seam_input_map_registration = {
    &seam_input_map_type,
    {&input_map_system},
    SEAM_EMITS({"input.actionPressed", &seam_action_name_payload_type,
                "An action began. A game emits this with or without an InputMap."},
               {"input.actionReleased", &seam_action_name_payload_type,
                "Nothing holds an action any more."}),
    .check = check_value,
    .is_unique = true,
    .area = "movement",
    .example = SEAM_JSON({"InputMap": {"actions": {"dash": ["ShiftLeft", "PadEast"]}}}),
};
