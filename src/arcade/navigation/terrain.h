// What a walker meets: floors, walls and obstacles, as the world has them now.
#ifndef SEAM_ARCADE_NAVIGATION_TERRAIN_H
#define SEAM_ARCADE_NAVIGATION_TERRAIN_H

#include "arcade/shared.h"

#include <math.h>

typedef enum walker_kind {
    WALKER_BODILESS, ///< Only an Obstacle stops it.
    WALKER_UPRIGHT,  ///< A character in 3D.
    WALKER_TOP_DOWN, ///< These two are flat characters.
    WALKER_SIDE_VIEW,
} walker_kind;

/// All about a walker that decides where it can go. There is no padding, so they compare as bytes.
typedef struct walker_build {
    walker_kind kind;
    uint32_t mask;
    float radius; ///< Of a flat character, half its shorter side.
    float width, height;
    float step_height;
    float least_rise; ///< The y of the normal of the steepest floor.
} walker_build;

/// A place is on the ground. In 3D its y is that of the floor; a flat character's is its middle.
typedef struct walker {
    seam_world *world;
    walker_build build;
    seam_vec3 place;
    seam_vec3 offset; ///< Along the ground, from its entity's origin to that place.
    bool is_grounded;
    uint32_t work; ///< What its questions have cost, in about the time of one node of a search.
} walker;

static inline float ground_distance(seam_vec3 from, seam_vec3 to)
{
    return seam_vec3_length(seam_ground_way(from, to));
}

walker seam_walker_of(seam_world *world, seam_entity entity);

/// Brings a place to the highest floor between two heights that the walker can stand on.
bool seam_terrain_find_floor(walker *who, seam_vec3 *place, float low, float high);

/// Where the walker is to stand for a place that may be in the air or in an Obstacle.
seam_vec3 seam_terrain_settle(walker *who, seam_vec3 place);

/// Moves a place by at most `leeway` until the walker fits there, if it can.
bool seam_terrain_make_room(walker *who, seam_vec3 *place, float leeway);

/// Whether it can walk straight from one place to another, or to within `reach` of it.
bool seam_terrain_can_walk(walker *who, seam_vec3 from, seam_vec3 to, float reach,
                           seam_entity ignored);

/// Whether it can get there along X and then Z, or the other way round, as into a narrow passage.
/// If so, it fills in where it turns.
bool seam_terrain_find_elbow(walker *who, seam_vec3 from, seam_vec3 to, seam_vec3 *elbow);

/// Whether no wall stands between two places, however narrow the gap.
bool seam_terrain_can_reach(walker *who, seam_vec3 from, seam_vec3 to, seam_entity ignored);

/// Whether a character would step off a ledge by setting out along a way.
bool seam_terrain_drops_ahead(walker *who, seam_vec3 way);

/// Turns such a way as little as it takes to lead onto a floor. It is zero when none does.
seam_vec3 seam_terrain_turn_from_drop(walker *who, seam_vec3 way);

/// A hash that changes with any Obstacle in a box.
uint64_t seam_terrain_hash_obstacles(const walker *who, seam_box3 box);

#endif
