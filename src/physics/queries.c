// Rays, shape casts and overlaps.
#include "physics/physics.h"

#include <math.h>

static seam_engine_query query_of(const seam_physics *physics, const seam_physics_ray *ray,
                                  seam_body ignored)
{
    const bool ignores = seam_handles_find(&physics->bodies, ignored.id) != NULL;
    return (seam_engine_query){
        .origin = seam_physics_limit(ray->origin),
        .rotation = seam_quat_identity(),
        .direction = seam_vec3_normalize(ray->direction, SEAM_ZERO),
        .length = fminf(ray->length, SEAM_PHYSICS_LARGEST),
        .mask = ray->mask != 0 ? ray->mask : UINT32_MAX,
        .kinds = ray->kinds != 0 ? ray->kinds : SEAM_BODIES_SOLID,
        .ignored = ignores ? seam_handle_slot(ignored.id) : SEAM_NO_BODY,
    };
}

static seam_body_hit hit_of(const seam_physics *physics, const seam_touch *touch)
{
    const seam_body_record *body = seam_handles_at(&physics->bodies, touch->first);
    return (seam_body_hit){
        {body->id}, body->desc.user, touch->distance, touch->point, touch->normal};
}

static bool cast(seam_physics *physics, const char *function, const seam_engine_query *query,
                 bool (*find)(void *self, const seam_engine_query *query, seam_touch *hit),
                 seam_body_hit *hit)
{
    if (!seam_physics_check(physics, function, hit, 0)) {
        return false;
    }
    if (seam_vec3_length(query->direction) == 0 || query->length <= 0) {
        return seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT,
                                 "a cast needs a direction and a length");
    }
    seam_touch found = {0};
    if (!find(physics->engine, query, &found)) {
        return false;
    }
    *hit = hit_of(physics, &found);
    return true;
}

bool seam_physics_cast_ray(seam_physics *physics, const seam_physics_ray *ray, seam_body ignored,
                           seam_body_hit *hit)
{
    if (!seam_physics_check(physics, __func__, ray, offsetof(seam_physics_ray, mask))) {
        return false;
    }
    const seam_engine_query query = query_of(physics, ray, ignored);
    return cast(physics, __func__, &query, physics->adapter->cast_ray, hit);
}

static bool read_shape_query(seam_physics *physics, const char *function,
                             const seam_shape_query *given, seam_body ignored,
                             seam_engine_query *query)
{
    if (!seam_physics_check(physics, function, given, 0) ||
        !seam_physics_check(physics, function, &given->origin,
                            offsetof(seam_shape_query, mask) -
                                offsetof(seam_shape_query, origin))) {
        return false;
    }
    const seam_collider_kind kind = given->collider.kind;
    const char *mistake =
        kind == SEAM_COLLIDER_MESH || kind == SEAM_COLLIDER_HULL || kind == SEAM_COLLIDER_COMPOUND
            ? "the shape of a query is a sphere, a box, a capsule or a cylinder"
            : seam_collider_find_mistake(&given->collider);
    if (mistake != NULL) {
        return seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, mistake);
    }
    const seam_physics_ray path = {given->origin, given->direction, given->length, given->mask,
                                   given->kinds};
    *query = query_of(physics, &path, ignored);
    query->collider = seam_collider_tame(&given->collider);
    query->rotation = seam_quat_normalize(given->rotation);
    return true;
}

bool seam_physics_cast_shape(seam_physics *physics, const seam_shape_query *query,
                             seam_body ignored, seam_body_hit *hit)
{
    seam_engine_query checked = {0};
    return read_shape_query(physics, __func__, query, ignored, &checked) &&
           cast(physics, __func__, &checked, physics->adapter->cast_shape, hit);
}

static bool comes_before(const void *a, const void *b)
{
    return ((const seam_body_hit *)a)->body.id < ((const seam_body_hit *)b)->body.id;
}

const seam_body_hit *seam_physics_overlap(seam_physics *physics, const seam_shape_query *query,
                                          seam_body ignored, uint32_t *count)
{
    seam_engine_query checked = {0};
    if (!seam_physics_check(physics, __func__, count, 0)) {
        return NULL;
    }
    *count = 0;
    if (!read_shape_query(physics, __func__, query, ignored, &checked)) {
        return NULL;
    }
    checked.length = 0;
    const seam_touch *touches = NULL;
    uint32_t found = 0;
    seam_error cause = {SEAM_ERROR_MEMORY, .message = "out of memory"};
    if (!physics->adapter->overlap(physics->engine, &checked, &touches, &found, &cause) ||
        !SEAM_MAKE_ROOM(physics, physics->hits, found)) {
        seam_physics_fail(physics, __func__, cause.code, cause.message);
        return NULL;
    }
    for (uint32_t i = 0; i < found; i++) {
        physics->hits.items[i] = hit_of(physics, &touches[i]);
    }
    seam_physics_sort(physics->hits.items, found, sizeof(seam_body_hit), comes_before);
    *count = found;
    return physics->hits.items;
}
