// Keeps walls from coming between an ArcCamera and the entity that it follows.
#include "components/shared.h"
#include "math/internal.h"

#include <math.h>

/// The camera is a ball this large, so that its near plane stays out of walls.
static const float RADIUS = 0.25F;

/// It starts to come in this many seconds before a wall would make it.
static const float FORESIGHT = 0.3F;

/// Each second leaves exp(-rate) of the way in, or out.
static const float RATE_IN = 12;
static const float RATE_OUT = 3;

static seam_entity followed_by(seam_world *world, seam_entity entity, const seam_arc_camera *camera)
{
    const seam_camera_follow *follow = seam_entity_get(
        world, seam_world_oldest(world, &seam_camera_follow_type), &seam_camera_follow_type);
    if (follow != NULL && seam_entity_is_active(world, follow->target) &&
        seam_world_oldest(world, &seam_arc_camera_type).id == entity.id) {
        return follow->target;
    }
    return camera->follow ? camera->target : camera->rest_target;
}

/// Neither the entity and its own parts hide it, nor the unseen walls that bound a level.
static bool hides(const seam_world *world, seam_entity wall, seam_entity followed)
{
    for (seam_entity above = wall; above.id != 0; above = seam_entity_parent(world, above)) {
        if (above.id == followed.id) {
            return false;
        }
    }
    const seam_mesh_primitive *primitive = SEAM_GET_ENABLED(world, wall, seam_mesh_primitive);
    const seam_mesh_model *mesh = SEAM_GET_ENABLED(world, wall, seam_mesh_model);
    return (primitive == NULL && mesh == NULL) || (primitive != NULL && primitive->visible) ||
           (mesh != NULL && mesh->visible);
}

/// The share of `way` that the camera can go from a point.
static float find_clear_share(seam_world *world, seam_entity followed, seam_vec3 from,
                              seam_vec3 way)
{
    const uint32_t most_walls = 8;
    const float length = seam_vec3_length(way);
    seam_entity_hit hit = {followed};
    float gone = 0;
    for (uint32_t i = 0; i < most_walls && gone < length && isfinite(length); i++) {
        const seam_shape_query query = {
            {SEAM_COLLIDER_SPHERE, .radius = RADIUS},
            seam_vec3_add(from, seam_vec3_scale(way, gone / length)),
            .direction = way,
            .length = length - gone,
            .kinds = SEAM_BODIES_STATIC | SEAM_BODIES_KINEMATIC,
        };
        if (!seam_world_cast_shape(world, &query, hit.entity, &hit)) {
            break;
        }
        if (hides(world, hit.entity, followed)) {
            return fminf(fmaxf(gone + hit.distance, RADIUS) / length, 1);
        }
        // Two unseen walls that meet would else hand the cast back and forth.
        gone += hit.distance > 0 ? hit.distance : RADIUS;
    }
    return 1;
}

/// From the pivot to the eye, `ticks` sixtieths of a second from now.
static seam_vec3 arm_of(const seam_arc_camera *camera, float rise, float ticks)
{
    const float beta = camera->beta * (1 - rise);
    const float alpha = camera->alpha + camera->momentum.x * ticks;
    const seam_vec3 outward = {seam_cos(alpha) * seam_sin(beta), seam_cos(beta),
                               seam_sin(alpha) * seam_sin(beta)};
    return seam_vec3_add(seam_vec3_subtract(camera->look_at, camera->pivot),
                         seam_vec3_scale(outward, camera->distance));
}

static seam_vec3 middle_of(const seam_world *world, seam_entity entity)
{
    const seam_transform pose = seam_entity_world_pose(world, entity);
    const seam_heights heights = seam_entity_heights(world, entity, pose.position.y);
    return seam_vec3_make(pose.position.x, (heights.low + heights.high) / 2, pose.position.z);
}

/// The pull that the camera would need if it and the entity went on as they are going.
static float foresee_pull(seam_world *world, seam_entity followed, const seam_arc_camera *camera,
                          seam_vec3 travel, float dt)
{
    const float fastest = 50;
    travel.y = 0;
    // A leap further than anything runs is a new place, and says nothing of the next.
    travel = seam_vec3_scale(travel, seam_vec3_length(travel) < fastest * dt ? FORESIGHT / dt : 0);
    const float share = find_clear_share(world, followed, camera->pivot, travel);
    const seam_vec3 pivot =
        seam_vec3_add(camera->pivot, seam_vec3_scale(travel, share < 1 ? 0 : 1));
    return 1 -
           find_clear_share(world, followed, pivot, arm_of(camera, camera->rise, 60 * FORESIGHT));
}

/// The least rise that leaves the camera outside the entity, or with a low ceiling the roomiest.
static float choose_rise(seam_world *world, seam_entity followed, const seam_arc_camera *camera)
{
    const seam_heights heights = seam_entity_heights(world, followed, 0);
    const float wanted = fminf(1.5F * (heights.high - heights.low), camera->distance / 2);
    float best = 0;
    float most_room = 0;
    for (uint32_t i = 0; i < 7 && most_room < wanted; i++) {
        const float rise = 0.15F * (float)i;
        const float room = camera->distance * find_clear_share(world, followed, camera->pivot,
                                                               arm_of(camera, rise, 0));
        best = room > most_room + RADIUS ? rise : best;
        most_room = room > most_room + RADIUS ? room : most_room;
    }
    return best;
}

/// Goes towards a goal: quickly in, and slowly out again.
static float ease(float value, float goal, float dt)
{
    const float eased = goal + (value - goal) * seam_exp(-(goal > value ? RATE_IN : RATE_OUT) * dt);
    return eased > 1e-4F ? eased : 0;
}

static void keep_clear(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    seam_arc_camera *camera = SEAM_WRITE(loop, 0, seam_arc_camera);
    const seam_entity followed = followed_by(world, loop->entities[0], camera);
    if (!camera->collide || !seam_entity_is_active(world, followed) || dt <= 0 ||
        !seam_floats_are_finite(&camera->look_at, sizeof camera->look_at)) {
        camera->rise = ease(camera->rise, 0, dt);
        camera->pull = ease(camera->pull, 0, dt);
        return;
    }
    const seam_vec3 before = camera->pivot;
    camera->pivot = seam_vec3_clamp(middle_of(world, followed), SEAM_HUGE);
    camera->rise = ease(camera->rise, choose_rise(world, followed, camera), dt);
    const float least =
        1 - find_clear_share(world, followed, camera->pivot, arm_of(camera, camera->rise, 0));
    const float soon =
        foresee_pull(world, followed, camera, seam_vec3_subtract(camera->pivot, before), dt);
    camera->pull = fmaxf(ease(camera->pull, fmaxf(least, soon), dt), least);
}

const seam_system_desc seam_camera_arm_system = {
    .name = "ArcCamera.arm",
    .query.terms = {{&seam_arc_camera_type, SEAM_WRITE}},
    // After all that aims the camera.
    .phase = SEAM_PHASE_AFTER_STEP,
    .priority = -1,
    .unpausable = true,
    .each_entity = keep_clear,
};
