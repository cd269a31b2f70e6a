// Following a route, and planning it again when that is due.
#include "arcade/navigation/navigation.h"
#include "arcade/navigation/search.h"

#include <string.h>

enum {
    /// A search that is cut short is tried again with half as many nodes more, up to the most. So
    /// the grid fills over several steps.
    LEAST_NODES = 128,
    MOST_NODES = 32768,
    /// The work of a step for routes that have just fallen due. Each doubling of a route's wait
    /// allows as much again, so all get their turn with no queue that a saved game would need.
    WORK_IN_A_STEP = 1000,
    /// After a search, a route rests for as long as this rate of nodes in a second gives.
    NODES_IN_A_SECOND = 30000,
};

/// In radii: how far ahead a walker that has been going straight looks.
static const float SIGHT = 128;

#define COMPONENT seam_route
#define CORNER(index, name) SEAM_ROW(corners[index], name, VEC3)

static const char *const statuses[] = {"unplanned", "straight", "found",
                                       "searching", "blocked",  NULL};

static const seam_field fields[] = {
    {SEAM_ROW(status, "status", ENUM), .choices = statuses,
     .help = "What the last planning came to."},
    {SEAM_ROW(goal, "goal", VEC3), .help = "Where the goal was when the route was planned."},
    {CORNER(0, "firstCorner"), .help = "The place that the entity walks to."},
    {CORNER(1, "secondCorner"), .help = "The place after the first corner."},
    {CORNER(2, "thirdCorner"), .help = "The place after the second corner."},
    {CORNER(3, "fourthCorner"), .help = "The place after the third corner."},
    {SEAM_WHOLE(corner_count, "corners", SEAM_ROUTE_CORNERS),
     .help = "How many of the corners are left."},
    {SEAM_AMOUNT(seconds, "seconds"), .help = "The seconds since the route was planned."},
    {SEAM_WHOLE(effort, "effort", MOST_NODES),
     .help = "How many places the last search looked at."},
    {SEAM_WHOLE(waited, "waited", INT32_MAX),
     .help = "The steps for which the route has waited to be planned."},
    {SEAM_AMOUNT(stalled_seconds, "stalledSeconds"),
     .help = "The seconds for which the character has not got on."},
};
const seam_type seam_route_type = {SEAM_TYPE(seam_route, "Route", fields)};

// ---- What all routes share ----

typedef struct planner {
    way_finder finder;
    uint32_t work; ///< In this step.
} planner;

static const seam_service planner_service = {"navigation"};

static bool provide(seam_system *system)
{
    ((planner *)seam_system_state(system))->finder.grid.step = 1;
    return seam_service_provide(seam_system_world(system), &planner_service,
                                seam_system_state(system));
}

static void begin_step(seam_system *system, float dt)
{
    (void)dt;
    planner *shared = seam_system_state(system);
    shared->work = 0;
    shared->finder.grid.step++;
    seam_grid_follow_walls(&shared->finder.grid, seam_world_physics(seam_system_world(system)));
}

static void withdraw(seam_system *system)
{
    seam_world *world = seam_system_world(system);
    seam_way_finder_release(&((planner *)seam_system_state(system))->finder,
                            seam_world_allocator(world));
    seam_service_provide(world, &planner_service, NULL);
}

const seam_system_desc seam_navigation_system = {
    .name = "Navigation",
    .phase = SEAM_PHASE_BEFORE_STEP,
    .state_size = sizeof(planner),
    .initialize = provide,
    .update = begin_step,
    .shutdown = withdraw,
};

// ---- Corners ----

/// A crowd or a slope may keep it from the corner itself. Then it is enough to see the next.
static bool has_turned_corner(const seam_route *route, walker who, const seam_destination *goal)
{
    const float distance = ground_distance(route->corners[0], who.place);
    const bool is_last = route->corner_count == 1;
    if (distance <= 0.1F * who.build.radius || distance > 2 * who.build.radius) {
        return distance <= who.build.radius;
    }
    if (!is_last) {
        return seam_terrain_can_walk(&who, who.place, route->corners[1], 0, goal->entity);
    }
    // The route is planned again from here, or else ends here.
    return route->stalled_seconds > 0.1F || distance <= who.build.radius / 2;
}

static void pass_corners(seam_route *route, const walker *who, const seam_destination *goal)
{
    route->corner_count = (int32_t)seam_clamp((float)route->corner_count, 0, SEAM_ROUTE_CORNERS);
    while (route->corner_count > 0 && has_turned_corner(route, *who, goal)) {
        memmove(route->corners, route->corners + 1,
                (SEAM_ROUTE_CORNERS - 1) * sizeof *route->corners);
        route->corner_count--;
    }
}

// ---- Planning ----

static bool is_due(const seam_route *route, const walker *who, seam_vec3 goal)
{
    static const float intervals[] = {
        [SEAM_ROUTE_STRAIGHT] = 0.25F, [SEAM_ROUTE_FOUND] = 1, [SEAM_ROUTE_BLOCKED] = 2};
    const float rest = (float)route->effort / NODES_IN_A_SECOND;
    const float slack = fmaxf(seam_grid_cell_size(who), ground_distance(who->place, goal) / 4);
    const bool has_ended = route->status == SEAM_ROUTE_FOUND && route->corner_count == 0;
    return route->seconds >= rest && (has_ended || route->status > SEAM_ROUTE_BLOCKED ||
                                      route->seconds >= intervals[route->status] ||
                                      ground_distance(goal, route->goal) > slack);
}

static bool has_turn(const planner *shared, const seam_route *route)
{
    uint32_t allowance = WORK_IN_A_STEP;
    for (int32_t waited = route->waited; waited > 0; waited /= 2) {
        allowance += WORK_IN_A_STEP;
    }
    return shared->work < allowance;
}

static bool is_straight(walker *who, const seam_route *route, const seam_destination *goal)
{
    const float distance = ground_distance(who->place, goal->place);
    const float sight = SIGHT * who->build.radius;
    if (distance <= sight) {
        return seam_terrain_can_walk(who, who->place, goal->place, goal->reach, goal->entity);
    }
    // One that is on its way round something must not be led back into it.
    const seam_vec3 ahead =
        seam_terrain_settle(who, seam_vec3_lerp(who->place, goal->place, sight / distance));
    return route->status <= SEAM_ROUTE_STRAIGHT &&
           seam_terrain_can_walk(who, who->place, ahead, 0, goal->entity);
}

static void search(planner *shared, walker *who, seam_route *route, const seam_destination *goal)
{
    const uint32_t most =
        (uint32_t)seam_clamp(1.5F * (float)route->effort, LEAST_NODES, MOST_NODES);
    const search_outcome outcome = seam_way_finder_search(&shared->finder, who, goal, most, route);
    if (outcome == SEARCH_FOUND) {
        route->status = SEAM_ROUTE_FOUND;
    } else {
        route->status = outcome == SEARCH_CUT_SHORT && most < MOST_NODES ? SEAM_ROUTE_SEARCHING
                                                                         : SEAM_ROUTE_BLOCKED;
    }
}

static void plan(planner *shared, walker *who, seam_route *route, seam_destination goal)
{
    route->goal = goal.place;
    route->seconds = 0;
    route->waited = 0;
    goal.place = seam_terrain_settle(who, goal.place);
    if (who->build.kind == WALKER_UPRIGHT) {
        // One that stands on an edge may have its middle over a drop.
        const float depth = who->is_grounded ? who->build.radius : 4 * who->build.height;
        seam_terrain_find_floor(who, &who->place, who->place.y - depth,
                                who->place.y + who->build.step_height);
    }
    if (is_straight(who, route, &goal)) {
        route->status = SEAM_ROUTE_STRAIGHT;
        route->corner_count = route->effort = 0;
    } else {
        search(shared, who, route, &goal);
        pass_corners(route, who, &goal);
    }
    shared->work += who->work;
}

static void plan_if_due(seam_entity entity, walker who, seam_route *route,
                        const seam_destination *goal)
{
    planner *shared = seam_service_get(who.world, &planner_service);
    if (shared == NULL || !is_due(route, &who, goal->place)) {
        return;
    }
    if (!has_turn(shared, route)) {
        route->waited += route->waited < INT32_MAX;
        return;
    }
    plan(shared, &who, route, *goal);
    if (shared->finder.grid.lacks_memory) {
        shared->finder.grid.lacks_memory = false;
        seam_entity_fail(who.world, entity, "out of memory for finding its way");
    }
}

// ---- Following ----

static bool has_arrived(walker *who, const seam_destination *goal)
{
    const seam_vec3 way = seam_ground_way(who->place, goal->place);
    if (who->build.kind == WALKER_SIDE_VIEW) {
        return fabsf(way.x) <= goal->reach &&
               (goal->entity.id == 0 || fabsf(way.z) <= goal->reach + who->build.height / 2);
    }
    return seam_vec3_length(way) <= goal->reach &&
           seam_terrain_can_walk(who, who->place, seam_terrain_settle(who, goal->place),
                                 goal->reach, goal->entity);
}

/// Two characters that meet head on get past each other by both bearing to the same hand. One that
/// stays stalled tries the other.
static void get_unstuck(seam_entity entity, const walker *who, seam_route *route,
                        seam_guidance *guidance, float dt)
{
    const seam_character *character = SEAM_GET(who->world, entity, seam_character);
    const seam_vec3 velocity = character->velocity;
    const seam_vec3 moved = {velocity.x, 0,
                             who->build.kind == WALKER_TOP_DOWN ? -velocity.y : velocity.z};
    const seam_vec3 way = guidance->way;
    const float pace = seam_vec3_length(seam_vec3_make(character->walk.x, 0, character->walk.y));
    const bool gets_on = seam_vec3_dot(moved, way) >= 0.1F * pace * seam_vec3_length(way);
    route->stalled_seconds =
        gets_on ? seam_clamp(route->stalled_seconds - dt, 0, 0.25F) : route->stalled_seconds + dt;
    guidance->is_blocked |=
        route->stalled_seconds > (who->build.kind == WALKER_SIDE_VIEW ? 0.1F : 2);
    if (route->stalled_seconds > 0.2F && who->build.kind != WALKER_SIDE_VIEW) {
        const float sine = fmodf(route->stalled_seconds, 1) < 0.6F ? 0.866F : -0.866F;
        guidance->way = seam_vec3_make(0.5F * way.x - sine * way.z, 0, sine * way.x + 0.5F * way.z);
    }
}

seam_guidance seam_route_follow(seam_world *world, seam_entity entity, seam_route *route,
                                const seam_destination *destination, float dt)
{
    walker who = seam_walker_of(world, entity);
    seam_destination goal = *destination;
    goal.place = seam_vec3_add(goal.place, who.offset);
    seam_guidance guidance = {seam_ground_way(who.place, goal.place), has_arrived(&who, &goal)};
    route->seconds = fminf(route->seconds + dt, SEAM_HUGE);
    // In its first step, a character has no body yet to ask with.
    if (who.build.kind == WALKER_BODILESS && seam_world_physics(world) != NULL &&
        seam_entity_character(world, entity) != NULL) {
        return (seam_guidance){0};
    }
    if (who.build.kind == WALKER_SIDE_VIEW) {
        guidance.way.z = 0;
    } else if (!guidance.has_arrived) {
        pass_corners(route, &who, &goal);
        plan_if_due(entity, who, route, &goal);
        guidance.way =
            route->corner_count > 0 ? seam_ground_way(who.place, route->corners[0]) : guidance.way;
        guidance.is_blocked = route->status == SEAM_ROUTE_BLOCKED && route->corner_count == 0;
    }
    if (guidance.is_blocked) {
        route->stalled_seconds = 0;
        return (seam_guidance){.is_blocked = true};
    }
    const bool is_at_goal =
        ground_distance(who.place, goal.place) <= 1.5F * goal.reach && route->corner_count == 0;
    if (who.build.kind != WALKER_BODILESS && !is_at_goal) {
        get_unstuck(entity, &who, route, &guidance, dt);
    }
    if (!guidance.has_arrived && seam_terrain_drops_ahead(&who, guidance.way)) {
        guidance.way = seam_terrain_turn_from_drop(&who, guidance.way);
        guidance.is_blocked |= who.build.kind == WALKER_SIDE_VIEW;
    }
    return guidance;
}
