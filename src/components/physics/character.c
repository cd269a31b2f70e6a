// Character: a body that walks.
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "physics/internal.h"

#include <math.h>

#define COMPONENT seam_character

static const seam_field fields[] = {
    {SEAM_AMOUNT(step_height, "stepHeight"), SEAM_IF_SET(step_height),
     .help = "The highest step that it walks up; unless given, a quarter of its height."},
    {SEAM_ROW(max_slope, "maxSlope", FLOAT), .minimum = 0, .maximum = 1.5708,
     .help = "The steepest slope that it stands on and walks up, in radians."},
    {SEAM_AMOUNT(coyote_time, "coyoteTime"),
     .help = "The seconds after it leaves the ground in which it can still jump."},
    {SEAM_AMOUNT(jump_buffer, "jumpBuffer"),
     .help = "The seconds for which a jump that is asked for in the air waits for the ground."},
    {SEAM_ROW(jump_cut, "jumpCut", FLOAT), .minimum = 0, .maximum = 1,
     .help = "The share of its rising speed that a jump keeps when its key is let go; with 1, all "
             "jumps are equally high."},
    {SEAM_AMOUNT(braking, "braking"),
     .help = "How fast the ground stops it after an impulse, in units a second squared."},
    {SEAM_ROW(gravity_scale, "gravityScale", FLOAT),
     .help = "Multiplies the gravity that it falls by. With none, a sprite walks as if seen from "
             "above."},
    {SEAM_ROW(walk, "walk", VEC2), .help = "The speed at which it walks along X and Z, or for a "
                                           "sprite X and Y. The components that walk write it."},
    {SEAM_STATE(velocity, "velocity", VEC3), .help = "How it moved in the last step."},
    {SEAM_STATE(drift, "drift", VEC3), .help = "Its speed from falls, jumps and impulses."},
    {SEAM_STATE(is_grounded, "isGrounded", BOOL), .help = "Whether it stands on something."},
    {SEAM_STATE(ground_normal, "groundNormal", VEC3), .help = "The normal of what it stands on."},
    {SEAM_STATE(air_seconds, "airSeconds", FLOAT), .help = "How long it has been in the air."},
    {SEAM_STATE(is_jumping, "isJumping", BOOL),
     .help = "Whether it has jumped and not yet landed."},
    {SEAM_STATE(wants_jump, "wantsJump", BOOL),
     .help = "Whether a jump is waiting for the ground."},
    {SEAM_STATE(ends_jump, "endsJump", BOOL), .help = "Whether that jump is to be cut short."},
    {SEAM_STATE(jump_speed, "jumpSpeed", FLOAT), .help = "The speed at which that jump starts."},
    {SEAM_STATE(jump_gravity, "jumpGravity", FLOAT),
     .help = "The gravity of that jump; 0 is the world's."},
    {SEAM_STATE(jump_wait, "jumpWait", FLOAT),
     .help = "The seconds that the jump will still wait."},
    {SEAM_STATE(has_floor, "hasFloor", BOOL), .help = "Whether floorY holds it up."},
    {SEAM_STATE(floor_y, "floorY", FLOAT),
     .help = "The height at which a FirstPersonCamera walks where no body is below it."},
};

const seam_type seam_character_type = {
    SEAM_TYPE(seam_character, "Character", fields),
    .defaults = &seam_usual_character,
    .help = "Makes the entity's body walk: along walls, up steps and slopes, and with what it "
            "stands on. A component that walks a dynamic body adds one.",
};

/// The defaults suit a walker of two units, and a sprite may be measured in pixels.
static float times_usual_size(const seam_world *world, seam_entity entity)
{
    return seam_entity_is_flat(world, entity) ? fmaxf(seam_entity_radius(world, entity), 1) : 1;
}

seam_character *seam_entity_character(seam_world *world, seam_entity entity)
{
    const seam_rigid_body *body = seam_entity_dynamic_body(world, entity);
    if (body == NULL || body->is_trigger) {
        return NULL;
    }
    if (!seam_entity_has(world, entity, &seam_character_type)) {
        seam_character character = seam_character_defaults();
        // The speed that it has along the ground is that of its walking, and no impulse.
        character.velocity = seam_vec3_make(body->velocity.x, 0, body->velocity.z);
        character.braking *= times_usual_size(world, entity);
        SEAM_SET(world, entity, seam_character, &character);
    }
    return seam_entity_is_enabled(world, entity, &seam_character_type)
               ? SEAM_EDIT(world, entity, seam_character)
               : NULL;
}

bool seam_entity_character_bounds(seam_world *world, seam_entity entity, seam_vec3 *middle,
                                  seam_vec3 *size)
{
    seam_simulation_admit_newcomers(world);
    const seam_body_link *link = SEAM_GET(world, entity, seam_body_link);
    seam_physics *physics = seam_world_physics(world);
    seam_body_state state;
    if (link == NULL || link->body.id == 0 || link->motion != SEAM_MOTION_CHARACTER ||
        !seam_body_get_state(physics, link->body, &state)) {
        return false;
    }
    *middle = state.position;
    return seam_body_get_character_size(physics, link->body, size);
}

void seam_stop_walking(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_alive(world, entity) &&
        seam_entity_has(world, entity, &seam_character_type)) {
        SEAM_EDIT(world, entity, seam_character)->walk = (seam_vec2){0, 0};
    }
}

void seam_character_pull(const seam_system *system, seam_entity entity, seam_body body)
{
    seam_world *world = seam_system_world(system);
    seam_character *character = seam_entity_has(world, entity, &seam_character_type)
                                    ? SEAM_EDIT(world, entity, seam_character)
                                    : NULL;
    const bool was_in_air = character != NULL && character->air_seconds > 0;
    if (character == NULL || !seam_body_get_character(seam_world_physics(world), body, character)) {
        return;
    }
    const bool has_landed = was_in_air && character->is_grounded;
    if (character->has_jumped) {
        seam_system_emit(system, "character.jumped", entity);
    }
    if (has_landed) {
        seam_system_emit(system, "character.landed", entity);
    }
}

static void ensure_body(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_alive(world, entity) &&
        !seam_entity_has(world, entity, &seam_rigid_body_type)) {
        seam_entity_add(world, entity, &seam_rigid_body_type);
    }
}

static const seam_system_desc character_system = {
    .name = "Character", .query.terms = {{&seam_character_type}}, .entity_added = ensure_body};

static void check_value(seam_check *check, const void *value)
{
    seam_check_pixels(check, "braking", ((const seam_character *)value)->braking,
                      seam_usual_character.braking);
    const seam_rigid_body *body = seam_check_get(check, &seam_rigid_body_type);
    if (body != NULL && (body->motion_type != SEAM_MOTION_DYNAMIC || body->is_trigger)) {
        seam_check_warn(check, NULL, "it does nothing unless its Physics is dynamic and solid");
    }
}

const seam_registration seam_character_registration = {
    &seam_character_type,
    {&character_system},
    SEAM_EMITS({"character.jumped", NULL, "A jump began."},
               {"character.landed", NULL, "The entity came down on something."}),
    .check = check_value,
    .area = "physics",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "capsule", "height": 2},
                          "PlayerInput": {}, "Movement": {}, "Character": {"stepHeight": 0.3}}),
};
