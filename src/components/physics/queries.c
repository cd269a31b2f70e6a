// The port's queries, in entities.
#include "components/physics/bodies.h"

static seam_physics *physics_for_query(seam_world *world)
{
    seam_simulation_admit_newcomers(world);
    return seam_world_physics(world);
}

static seam_entity_hit hit_of(const seam_world *world, const seam_body_hit *found)
{
    const seam_entity entity = {found->user};
    const seam_body_link *link = SEAM_GET(world, entity, seam_body_link);
    const bool is_own =
        link != NULL && (link->body.id == found->body.id || link->ledges.id == found->body.id);
    return (seam_entity_hit){is_own ? entity : (seam_entity){0}, found->distance, found->point,
                             found->normal};
}

static bool answer(const seam_world *world, const seam_body_hit *found, seam_entity_hit *hit)
{
    if (hit != NULL) {
        *hit = hit_of(world, found);
    }
    return true;
}

bool seam_world_cast_ray(seam_world *world, const seam_physics_ray *ray, seam_entity ignored,
                         seam_entity_hit *hit)
{
    seam_physics *physics = physics_for_query(world);
    seam_body_hit found;
    return physics != NULL &&
           seam_physics_cast_ray(physics, ray, seam_entity_body(world, ignored), &found) &&
           answer(world, &found, hit);
}

bool seam_world_cast_shape(seam_world *world, const seam_shape_query *query, seam_entity ignored,
                           seam_entity_hit *hit)
{
    seam_physics *physics = physics_for_query(world);
    seam_body_hit found;
    return physics != NULL &&
           seam_physics_cast_shape(physics, query, seam_entity_body(world, ignored), &found) &&
           answer(world, &found, hit);
}

uint32_t seam_world_overlap(seam_world *world, const seam_shape_query *query, seam_entity ignored,
                            seam_entity_hit *hits, uint32_t capacity)
{
    seam_physics *physics = physics_for_query(world);
    uint32_t count = 0;
    const seam_body_hit *found =
        physics != NULL
            ? seam_physics_overlap(physics, query, seam_entity_body(world, ignored), &count)
            : NULL;
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        hits[i] = hit_of(world, &found[i]);
    }
    return count;
}
