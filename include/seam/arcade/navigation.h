// Finding a way round walls and up stairs. docs/navigation.md says what counts as either.
//
// Places and offsets are on the ground, as seam_entity_ground_position gives them.
#ifndef SEAM_ARCADE_NAVIGATION_H
#define SEAM_ARCADE_NAVIGATION_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

// ---- Routes ----

#define SEAM_ROUTE_CORNERS 4

typedef enum seam_route_status {
    SEAM_ROUTE_UNPLANNED,
    SEAM_ROUTE_STRAIGHT,  ///< Nothing is in the way.
    SEAM_ROUTE_FOUND,     ///< Its corners are the first of a way to the goal.
    SEAM_ROUTE_SEARCHING, ///< They lead to the nearest place so far.
    SEAM_ROUTE_BLOCKED,   ///< They lead to the nearest place that there is.
} seam_route_status;

/// How far an entity has got on its way. It starts as zero. Keep it in a component, as a field of
/// state with the table seam_route_type, so that a saved game has it.
typedef struct seam_route {
    seam_route_status status;
    seam_vec3 goal; ///< As it was when the route was planned.
    seam_vec3 corners[SEAM_ROUTE_CORNERS];
    int32_t corner_count;
    float seconds;         ///< Since it was planned.
    int32_t effort;        ///< That planning took.
    int32_t waited;        ///< The steps for which it has been due to be planned.
    float stalled_seconds; ///< For which its character has not got on.
} seam_route;

SEAM_API extern const seam_type seam_route_type;

typedef struct seam_destination {
    seam_vec3 place;
    float reach;        ///< How near is near enough.
    seam_entity entity; ///< What stands there, and so is not in the way. It may be null.
} seam_destination;

typedef struct seam_guidance {
    seam_vec3 way;    ///< From the entity to where it should walk now. Its y is 0.
    bool has_arrived; ///< It is within reach, and on the same floor.
    bool is_blocked;  ///< It can get no nearer.
} seam_guidance;

/// Call it in each step in which the entity walks. It plans when that is due, as far as the work
/// that all routes share in a step allows. Not for a parallel system.
SEAM_API seam_guidance seam_route_follow(seam_world *world, seam_entity entity, seam_route *route,
                                         const seam_destination *destination, float dt);

// ---- NavAgent ----

typedef enum seam_patrol_loop {
    SEAM_PATROL_LOOP,
    SEAM_PATROL_PINGPONG,
    SEAM_PATROL_ONCE,
} seam_patrol_loop;

/// "NavAgent". The reference has the meaning of each member. Start from seam_nav_agent_defaults().
typedef struct seam_nav_agent {
    float speed;
    seam_entity target;
    const char *target_tag;
    float range;
    bool has_range;
    float memory_seconds, stop_distance;
    seam_list patrol; ///< Of seam_vec3.
    seam_patrol_loop loop;
    float patrol_speed;
    bool has_patrol_speed;
    float pause_seconds;

    seam_vec3 home;
    bool has_home;
    int32_t leg; ///< How many points it has been to in this round of its patrol.
    float paused_seconds;
    float memory;
    bool is_chasing, has_arrived, is_walking;
    seam_route route;
} seam_nav_agent;

SEAM_API extern const seam_type seam_nav_agent_type;
SEAM_API seam_nav_agent seam_nav_agent_defaults(void);

/// Of navigation.arrived and .blocked.
typedef struct seam_arrival_payload {
    seam_entity target; ///< Null on a patrol.
    int32_t point;      ///< Its index in the patrol; -1 in a chase.
} seam_arrival_payload;

SEAM_API extern const seam_type seam_arrival_payload_type;

SEAM_END_DECLARATIONS

#endif
