// NavAgent: chasing a target, and patrolling while there is none.
#include "arcade/navigation/navigation.h"

#include <math.h>

#define COMPONENT seam_nav_agent

static const char *const loops[] = {"loop", "pingpong", "once", NULL};
static const seam_field point_element = {"point", SEAM_KIND_VEC3};

static const seam_field fields[] = {
    {SEAM_AMOUNT(speed, "speed"), .help = "How fast the entity walks, in units a second."},
    {SEAM_ROW(target, "target", ENTITY),
     .help = "The entity that it chases; unset, it goes by targetTag."},
    {SEAM_ROW(target_tag, "targetTag", STRING),
     .help = "It chases the oldest entity with this tag. Unless given, that is \"player\", but "
             "none for an entity that has a patrol and no range."},
    {SEAM_AMOUNT(range, "range"), SEAM_IF_SET(range),
     .help = "How near the target must be to be noticed; unset, at any distance. With a "
             "LineOfSight, it must also be seen."},
    {SEAM_AMOUNT(memory_seconds, "memorySeconds"),
     .help = "The seconds for which it chases a target that it no longer notices."},
    {SEAM_AMOUNT(stop_distance, "stopDistance"),
     .help = "The gap that it leaves between itself and its target."},
    {SEAM_ROW(patrol, "patrol", LIST), .element = &point_element,
     .help = "The points that it walks to while it does not chase, counted from where it starts."},
    {SEAM_ROW(loop, "loop", ENUM), .choices = loops,
     .help = "Whether after the last point it goes on to the first (loop), back along them "
             "(pingpong), or stays (once)."},
    {SEAM_AMOUNT(patrol_speed, "patrolSpeed"), SEAM_IF_SET(patrol_speed),
     .help = "How fast it patrols; unset, at its speed."},
    {SEAM_AMOUNT(pause_seconds, "pauseSeconds"),
     .help = "The seconds for which it stands at each point."},
    {SEAM_STATE(home, "home", VEC3), SEAM_IF_SET(home), .help = "Where in the world it started."},
    {SEAM_WHOLE(leg, "leg", INT32_MAX), .is_state = true,
     .help = "How many points it has been to in this round of its patrol."},
    {SEAM_STATE(paused_seconds, "pausedSeconds", FLOAT),
     .help = "The seconds for which it will still stand."},
    {SEAM_STATE(memory, "memory", FLOAT),
     .help = "The seconds for which it will still chase a target that it does not notice."},
    {SEAM_STATE(is_chasing, "isChasing", BOOL), .help = "Whether it is chasing."},
    {SEAM_STATE(has_arrived, "hasArrived", BOOL),
     .help = "Whether it has caught up with its target."},
    {SEAM_STATE(is_walking, "isWalking", BOOL), .help = "Whether it walked in the last step."},
    {SEAM_STATE(route, "route", STRUCT), .type = &seam_route_type,
     .help = "Its way to the target or the point."},
};

static const seam_nav_agent defaults = {.speed = 3, .memory_seconds = 2};

const seam_type seam_nav_agent_type = {
    SEAM_TYPE(seam_nav_agent, "NavAgent", fields),
    .defaults = &defaults,
    .help = "Chases a target, and patrols while it notices none. It goes round each Obstacle, and "
            "with a Physics round walls and up stairs.",
};

seam_nav_agent seam_nav_agent_defaults(void)
{
    return defaults;
}

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_arrival_payload, target, "target", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_arrival_payload, point, "point", SEAM_KIND_INT)},
};
const seam_type seam_arrival_payload_type = {
    SEAM_TYPE(seam_arrival_payload, "ArrivalPayload", payload_fields)};

/// One agent in one step.
typedef struct agent_turn {
    seam_system *system;
    seam_world *world;
    seam_entity entity;
    seam_nav_agent *agent;
    seam_vec3 position; ///< On the ground.
    float radius, dt;
} agent_turn;

static void announce(const agent_turn *turn, const char *event, seam_entity target, int32_t point)
{
    SEAM_SYSTEM_EMIT(turn->system, event, turn->entity, seam_arrival_payload,
                     &(seam_arrival_payload){target, point});
}

/// As much of a way as it walks in this step.
static seam_vec3 stride(const agent_turn *turn, seam_vec3 way, float speed)
{
    return seam_vec3_scale(way, fminf(speed * turn->dt / seam_vec3_length(way), 1));
}

static void face(const agent_turn *turn, seam_vec3 way)
{
    // Facing its way would undo a Spin.
    if (SEAM_GET_ENABLED(turn->world, turn->entity, seam_spin) == NULL) {
        seam_entity_turn_towards(turn->world, turn->entity, way,
                                 SEAM_WALKING_TURN_SPEED * turn->dt);
    }
}

// ---- Chasing ----

/// A guard that is given only a patrol keeps to it.
static const char *tag_of(const seam_nav_agent *agent)
{
    if (agent->target_tag != NULL || agent->target.id != 0) {
        return agent->target_tag;
    }
    return agent->patrol.count == 0 || agent->has_range ? "player" : NULL;
}

static seam_entity find_target(const agent_turn *turn)
{
    const seam_entity named = turn->agent->target;
    const seam_entity found =
        seam_entity_is_alive(turn->world, named) && seam_entity_is_active(turn->world, named)
            ? named
            : seam_world_oldest_tagged(turn->world, tag_of(turn->agent));
    return found.id != turn->entity.id ? found : (seam_entity){0};
}

static bool notices(const agent_turn *turn, seam_entity target)
{
    const seam_line_of_sight *eyes =
        SEAM_GET_ENABLED(turn->world, turn->entity, seam_line_of_sight);
    const seam_vec3 way =
        seam_vec3_subtract(seam_entity_ground_position(turn->world, target), turn->position);
    return (!turn->agent->has_range || seam_vec3_length(way) <= turn->agent->range) &&
           (eyes == NULL || eyes->sight == SEAM_SIGHT_SEEN);
}

static void decide(const agent_turn *turn, seam_entity target)
{
    seam_nav_agent *agent = turn->agent;
    const bool is_noticed = target.id != 0 && notices(turn, target);
    agent->memory = is_noticed ? agent->memory_seconds : fmaxf(agent->memory - turn->dt, 0);
    const bool chases = is_noticed || (target.id != 0 && agent->memory > 0);
    if (chases != agent->is_chasing) {
        agent->is_chasing = chases;
        agent->has_arrived = false;
        agent->route = (seam_route){0};
        announce(turn, chases ? "navigation.chase.began" : "navigation.chase.ended", target, -1);
    }
}

static seam_vec3 chase(const agent_turn *turn, seam_entity target)
{
    seam_nav_agent *agent = turn->agent;
    // Bodies cannot quite touch, and one that has arrived does not set out again for every nudge.
    const float touching = (turn->radius + seam_entity_radius(turn->world, target)) *
                           (agent->has_arrived ? 1.1F : 1.05F);
    const seam_destination prey = {seam_entity_ground_position(turn->world, target),
                                   touching + agent->stop_distance, target};
    const seam_guidance guidance =
        seam_route_follow(turn->world, turn->entity, &agent->route, &prey, turn->dt);
    if (guidance.has_arrived && !agent->has_arrived) {
        announce(turn, "navigation.arrived", target, -1);
    }
    agent->has_arrived = guidance.has_arrived;
    if (guidance.has_arrived) {
        face(turn, guidance.way);
    }
    return guidance.has_arrived ? seam_vec3_make(0, 0, 0)
                                : stride(turn, guidance.way, agent->speed);
}

// ---- Patrolling ----

static uint32_t count_legs(const seam_nav_agent *agent)
{
    const uint32_t count = agent->patrol.count;
    return agent->loop == SEAM_PATROL_PINGPONG && count > 1 ? 2 * count - 2 : count;
}

static seam_vec3 place_of(const agent_turn *turn, uint32_t point)
{
    const seam_vec3 place =
        seam_vec3_add(turn->agent->home, ((const seam_vec3 *)turn->agent->patrol.items)[point]);
    return seam_entity_is_flat(turn->world, turn->entity) ? seam_vec3_make(place.x, 0, -place.y)
                                                          : place;
}

static seam_vec3 patrol(const agent_turn *turn)
{
    seam_nav_agent *agent = turn->agent;
    const uint32_t legs = count_legs(agent);
    const bool goes_round = agent->loop != SEAM_PATROL_ONCE && legs > 1;
    const uint32_t leg = goes_round ? (uint32_t)agent->leg % legs : (uint32_t)agent->leg;
    agent->paused_seconds = fmaxf(agent->paused_seconds - turn->dt, 0);
    if (leg >= legs || !seam_seconds_reached(0, agent->paused_seconds, turn->dt)) {
        return seam_vec3_make(0, 0, 0);
    }
    const uint32_t point = leg < agent->patrol.count ? leg : legs - leg;
    const seam_destination post = {place_of(turn, point), turn->radius / 4};
    const seam_guidance guidance =
        seam_route_follow(turn->world, turn->entity, &agent->route, &post, turn->dt);
    if (!guidance.has_arrived && !guidance.is_blocked) {
        return stride(turn, guidance.way,
                      agent->has_patrol_speed ? agent->patrol_speed : agent->speed);
    }
    agent->leg = (int32_t)leg + 1;
    agent->paused_seconds = agent->pause_seconds;
    agent->route = (seam_route){0};
    announce(turn, guidance.has_arrived ? "navigation.arrived" : "navigation.blocked",
             (seam_entity){0}, (int32_t)point);
    return seam_vec3_make(0, 0, 0);
}

// ---- The systems ----

static void walk(const agent_turn *turn, seam_vec3 motion)
{
    const float speed = seam_vec3_length(motion) / turn->dt;
    face(turn, motion);
    // Bodies keep each other apart.
    if (seam_entity_dynamic_body(turn->world, turn->entity) == NULL) {
        motion = seam_crowd_jostle(
            turn->world, &(seam_crowd_member){turn->entity, turn->position, 2 * turn->radius},
            motion, turn->dt);
    }
    seam_arcade_go_to(
        turn->world, turn->entity,
        seam_space_slide(seam_world_space(turn->world), turn->position, motion, turn->radius),
        turn->dt);
    const bool was_walking = turn->agent->is_walking;
    turn->agent->is_walking = speed > 0;
    if (speed > 0 || was_walking) {
        SEAM_SYSTEM_EMIT(turn->system, "animation.speed.set", turn->entity, seam_speed_payload,
                         &(seam_speed_payload){speed});
    }
}

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_nav_agent *agent = SEAM_WRITE(loop, 0, seam_nav_agent);
    const agent_turn turn = {system,
                             world,
                             entity,
                             agent,
                             seam_entity_ground_position(world, entity),
                             seam_entity_radius(world, entity),
                             dt};
    if (!(dt > 0)) {
        return;
    }
    if (!agent->has_home) {
        agent->home = seam_entity_world_position(world, entity);
        agent->has_home = true;
    }
    const seam_entity target = find_target(&turn);
    const bool was_chasing = agent->is_chasing;
    decide(&turn, target);
    // After a chase, one that has a single post goes back to it.
    agent->leg = was_chasing && !agent->is_chasing && agent->patrol.count == 1 ? 0 : agent->leg;
    walk(&turn, agent->is_chasing ? chase(&turn, target) : patrol(&turn));
}

static void stop(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    // A component that is being removed can be read, and not edited.
    seam_nav_agent *agent = (seam_nav_agent *)SEAM_GET(world, entity, seam_nav_agent);
    if (agent != NULL && agent->is_walking && seam_entity_is_alive(world, entity)) {
        agent->is_walking = false;
        seam_stop_walking(system, entity);
        SEAM_SYSTEM_EMIT(system, "animation.speed.set", entity, seam_speed_payload,
                         &(seam_speed_payload){0});
    }
}

static const seam_system_desc nav_agent_system = {
    .name = "NavAgent",
    .query = {{{&seam_nav_agent_type, SEAM_WRITE}}, .excluded_tags = {"dying"}},
    .each_entity = step,
    .entity_added = seam_ensure_transform,
    .entity_removed = stop,
};

static void add_bounds(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_space_add(
        seam_world_space(world),
        &(seam_footprint){entity, SEAM_SPACE_CHASER, seam_entity_ground_position(world, entity)});
}

static const seam_system_desc bounds_system = {
    .name = "NavAgent.bounds",
    .query.terms = {{&seam_nav_agent_type}},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_FILL_SPACE,
    .each_entity = add_bounds,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_nav_agent *agent = value;
    if (!seam_same_text(tag_of(agent), NULL)) {
        seam_check_need_tag(check, tag_of(agent));
    } else if (agent->target.id == 0 && agent->patrol.count == 0) {
        seam_check_warn(check, NULL,
                        "it does nothing without \"target\", \"targetTag\" or \"patrol\"");
    }
    seam_check_pixels(check, "speed", agent->speed, defaults.speed);
    // An enemy leaves the walking to it.
    seam_check_one_mover(check, &seam_twin_stick_enemy_type);
    seam_check_forbid(check, &seam_movement_type);
    seam_check_forbid(check, &seam_obstacle_type);
}

const seam_registration seam_nav_agent_registration = {
    &seam_nav_agent_type,
    {&nav_agent_system, &bounds_system, &seam_navigation_system},
    SEAM_EMITS({"navigation.arrived", &seam_arrival_payload_type,
                "The entity caught up with its target, or came to a point of its patrol."},
               {"navigation.blocked", &seam_arrival_payload_type,
                "The entity can get no nearer to a point, and goes on to the next.",
                .fields = "point"},
               {"navigation.chase.began", &seam_arrival_payload_type,
                "The entity noticed its target.", .fields = "target"},
               {"navigation.chase.ended", &seam_arrival_payload_type,
                "The entity gave up its target.", .fields = "target"},
               {"animation.speed.set", &seam_speed_payload_type,
                "Tells an Animation how fast the entity walks."}),
    .check = check_value,
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "capsule", "height": 2}, "Physics": {},
                          "NavAgent": {"patrol": [[0, 0, 0], [6, 0, 0]], "pauseSeconds": 1}}),
};
