// LineOfSight: whether an entity can see its target, on XZ.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_line_of_sight

static const char *const sights[] = {"unchecked", "seen", "lost", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(target_tag, "targetTag", STRING),
     .help = "The entity looks for the oldest entity with this tag."},
    {SEAM_AMOUNT(fov, "fov"),
     .help = "The whole cone of sight in degrees, about the way that the entity last went."},
    {SEAM_AMOUNT(range, "range"), .help = "How far the entity sees; 0 is no limit."},
    {SEAM_WHOLE(ray_count, "rayCount", 64),
     .help = "How many rays are cast. One that is clear is enough."},
    {SEAM_AMOUNT(block_radius, "blockRadius"),
     .help = "The radius with which this watcher blocks others, and half the spread of its rays."},
    {SEAM_AMOUNT(interval, "interval"), .help = "The seconds between two looks."},
    {SEAM_ROW(shows_rays, "showsRays", BOOL), .help = "Draws a line to the target."},
    {SEAM_STATE(sight, "sight", ENUM), .choices = sights, .help = "What the last look found."},
    {SEAM_STATE(seconds_left, "secondsLeft", FLOAT), .help = "The seconds until the next look."},
    {SEAM_STATE(facing, "facing", VEC2),
     .help = "The way that the entity last went; zero sees all round."},
    {SEAM_STATE(last_position, "lastPosition", VEC2),
     .help = "The entity's X and Z in the last step."},
    {SEAM_STATE(has_started, "hasStarted", BOOL),
     .help = "Whether the entity has had its first step."},
};

static const seam_line_of_sight defaults = {.target_tag = "player",
                                            .fov = 220,
                                            .range = 32,
                                            .ray_count = 3,
                                            .block_radius = 0.6F,
                                            .interval = 1.5F};

const seam_type seam_line_of_sight_type = {
    SEAM_TYPE(seam_line_of_sight, "LineOfSight", fields),
    .defaults = &defaults,
    .help = "Looks for a target at intervals, past obstacles and other watchers.",
};

static const seam_field target_fields[] = {
    {SEAM_FIELD(seam_target_payload, target_id, "targetId", SEAM_KIND_ENTITY)},
};
const seam_type seam_target_payload_type = {
    SEAM_TYPE(seam_target_payload, "TargetPayload", target_fields)};

static void on_debug_rays(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_line_of_sight *watching = SEAM_WRITE(loop, 0, seam_line_of_sight);
        watching->shows_rays = SEAM_PAYLOAD(message, seam_enabled_payload)->enabled;
    }
}

static bool is_in_cone(const seam_line_of_sight *watching, seam_vec3 offset)
{
    const float distance = seam_vec3_length(offset);
    const float ahead = watching->facing.x * offset.x + watching->facing.y * offset.z;
    const bool sees_all_round =
        (watching->facing.x == 0 && watching->facing.y == 0) || watching->fov >= 360;
    return sees_all_round || ahead >= distance * seam_cos(watching->fov * SEAM_PI / 360);
}

/// `pair` is the watcher and its target.
static bool is_third_party(void *pair, const seam_footprint *found)
{
    const seam_entity *entities = pair;
    return found->entity.id != entities[0].id && found->entity.id != entities[1].id;
}

static bool can_see(const seam_world *world, const seam_line_of_sight *watching,
                    seam_entity watcher, seam_entity target)
{
    const seam_vec3 from = seam_entity_world_position(world, watcher);
    const seam_vec3 to = seam_entity_world_position(world, target);
    if (watching->range > 0 && seam_vec3_length(seam_vec3_subtract(to, from)) > watching->range) {
        return false;
    }
    const seam_vec3 offset = {to.x - from.x, 0, to.z - from.z};
    const seam_vec3 aside = seam_vec3_normalize(seam_vec3_make(-offset.z, 0, offset.x), offset);
    seam_entity pair[] = {watcher, target};
    for (int32_t ray = 0; is_in_cone(watching, offset) && (ray == 0 || ray < watching->ray_count);
         ray++) {
        const float spread =
            watching->ray_count > 1 ? 2 * (float)ray / (float)(watching->ray_count - 1) - 1 : 0;
        const seam_vec3 end =
            seam_vec3_add(to, seam_vec3_scale(aside, spread * watching->block_radius));
        if (seam_space_sweep(seam_world_space(world), from, end, 0,
                             SEAM_SPACE_BLOCKS_SIGHT | SEAM_SPACE_WATCHER, is_third_party,
                             pair) == NULL) {
            return true;
        }
    }
    return false;
}

static void follow_travel(seam_world *world, seam_line_of_sight *watching, seam_vec3 position)
{
    const seam_vec3 step = {position.x - watching->last_position.x, 0,
                            position.z - watching->last_position.y};
    const float length = seam_vec3_length(step);
    if (!watching->has_started) {
        // So that many watchers do not all look in the same step.
        watching->seconds_left =
            seam_random_between(seam_world_random(world), 0, watching->interval);
    } else if (length > 1e-4F) {
        watching->facing = (seam_vec2){step.x / length, step.z / length};
    }
    watching->has_started = true;
    watching->last_position = (seam_vec2){position.x, position.z};
}

static void look(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_line_of_sight *watching = SEAM_WRITE(loop, 0, seam_line_of_sight);
    follow_travel(world, watching, seam_entity_world_position(world, entity));
    watching->seconds_left -= dt;
    if (watching->seconds_left > 0) {
        return;
    }
    watching->seconds_left = watching->interval;
    const seam_entity target = seam_world_oldest_tagged(world, watching->target_tag);
    const seam_sight sight = target.id != 0 && can_see(world, watching, entity, target)
                                 ? SEAM_SIGHT_SEEN
                                 : SEAM_SIGHT_LOST;
    if (sight != watching->sight) {
        watching->sight = sight;
        SEAM_SYSTEM_EMIT(system,
                         sight == SEAM_SIGHT_SEEN ? "lineofsight.acquired" : "lineofsight.lost",
                         entity, seam_target_payload, &(seam_target_payload){target});
    }
}

static void add_bounds(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_line_of_sight *watching = SEAM_READ(loop, 0, seam_line_of_sight);
    seam_space_add(seam_world_space(world),
                   &(seam_footprint){loop->entities[0], SEAM_SPACE_WATCHER,
                                     seam_entity_world_position(world, loop->entities[0]),
                                     watching->block_radius});
}

#define WATCHERS                                                                                   \
    {                                                                                              \
        {{&seam_line_of_sight_type, SEAM_WRITE}},                                                  \
            .any_of = {&seam_mesh_primitive_type, &seam_mesh_model_type}, .excluded_tags = {       \
                "dying"                                                                            \
            }                                                                                      \
    }

static const seam_system_desc bounds_system = {
    .name = "LineOfSight.bounds",
    .query = WATCHERS,
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_bounds,
};

static const seam_system_desc line_of_sight_system = {
    .name = "LineOfSight",
    .query = WATCHERS,
    .each_entity = look,
};

static const seam_rgba GREEN = {0.3F, 1, 0.4F, 1};
static const seam_rgba RED = {1, 0.3F, 0.3F, 1};

static void outline_sight(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_line_of_sight *watching = SEAM_READ(loop, 0, seam_line_of_sight);
    if (!watching->shows_rays || watching->sight == SEAM_SIGHT_UNCHECKED ||
        seam_world_renderer(world) == NULL) {
        return;
    }
    const seam_entity target = seam_world_oldest_tagged(world, watching->target_tag);
    if (target.id != 0) {
        seam_renderer_debug_line(seam_world_renderer(world),
                                 seam_entity_world_position(world, loop->entities[0]),
                                 seam_entity_world_position(world, target),
                                 watching->sight == SEAM_SIGHT_SEEN ? GREEN : RED);
    }
}

static const seam_system_desc ray_system = {
    .name = "LineOfSight.rays",
    .query.terms = {{&seam_line_of_sight_type}},
    .phase = SEAM_PHASE_RENDER,
    .unpausable = true,
    .each_entity = outline_sight,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_line_of_sight *watching = value;
    seam_check_need_mesh(check);
    seam_check_need_tag(check, watching->target_tag);
}

const seam_registration seam_line_of_sight_registration = {
    &seam_line_of_sight_type,
    {&line_of_sight_system, &bounds_system, &ray_system},
    SEAM_EMITS({"lineofsight.acquired", &seam_target_payload_type,
                "The entity sees its target, at its first look or after losing it."},
               {"lineofsight.lost", &seam_target_payload_type,
                "The entity does not see its target, at its first look or after seeing it."}),
    SEAM_HEARS({"lineofsight.debugrays.set", &seam_enabled_payload_type,
                "Sets showsRays on every LineOfSight.", on_debug_rays}),
    .check = check_value,
    .area = "combat",
    .example = SEAM_JSON({"MeshPrimitive": {}, "TwinStickEnemy": {}, "LineOfSight": {"range": 20,
                          "fov": 120}}),
};
