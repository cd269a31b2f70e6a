// Which geoms touch each other, and which a ray meets.
#include "engine.h"

#include <math.h>

enum {
    MOST_POINTS = 8
};

/// Slower impacts do not bounce, so that bodies come to rest.
static const dReal SLOWEST_BOUNCE = 1.5;

static bool is_awake(const ode_body *body)
{
    return body->body != NULL && dBodyIsEnabled(body->body);
}

/// ODE wakes whatever is joined to a body that is awake, and a kinematic one always is.
static bool can_push(const ode_body *body)
{
    if (body->desc.motion != SEAM_MOTION_KINEMATIC) {
        return is_awake(body);
    }
    return seam_vec3_length(ode_vector(dBodyGetLinearVel(body->body))) > 0 ||
           seam_vec3_length(ode_vector(dBodyGetAngularVel(body->body))) > 0;
}

static void join(const ode_engine *engine, const ode_body *a, const ode_body *b,
                 const dContactGeom *point)
{
    const dContact contact = {
        .surface = {.mode = dContactApprox1 | dContactBounce,
                    .mu = (a->desc.friction + b->desc.friction) / 2,
                    .bounce = (a->desc.restitution + b->desc.restitution) / 2,
                    .bounce_vel = SLOWEST_BOUNCE},
        .geom = *point,
    };
    dJointAttach(dJointCreateContact(engine->world, engine->contacts, &contact), a->body, b->body);
}

/// Shapes that lie exactly in each other can give a point with no normal, on which the solver
/// aborts.
static int keep_sound(dContactGeom *points, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const dReal length = dCalcVectorLength3(points[i].normal);
        if (fabs(length - 1) < 0.01 &&
            isfinite(points[i].depth + dCalcVectorLength3(points[i].pos))) {
            points[kept++] = points[i];
        }
    }
    return kept;
}

static void meet(void *user, dGeomID first, dGeomID second)
{
    ode_engine *engine = user;
    const ode_body *a = &engine->bodies[ode_id_of(first)];
    const ode_body *b = &engine->bodies[ode_id_of(second)];
    if ((!is_awake(a) && !is_awake(b)) || !(a->desc.group & b->desc.mask) ||
        !(b->desc.group & a->desc.mask)) {
        return;
    }
    dContactGeom points[MOST_POINTS];
    const int count =
        keep_sound(points, dCollide(first, second, MOST_POINTS, points, sizeof *points));
    if (count == 0) {
        return;
    }
    const bool has_dynamic =
        a->desc.motion == SEAM_MOTION_DYNAMIC || b->desc.motion == SEAM_MOTION_DYNAMIC;
    const bool is_solid = !a->desc.is_trigger && !b->desc.is_trigger;
    for (int i = 0; i < count && has_dynamic && is_solid && (can_push(a) || can_push(b)); i++) {
        join(engine, a, b, &points[i]);
    }
    if (seam_reserve(&engine->allocator, &engine->touches, &engine->touch_capacity,
                     (size_t)engine->touch_count + 1, sizeof(seam_touch))) {
        engine->touches[engine->touch_count++] = (seam_touch){
            .first = ode_id_of(first),
            .second = ode_id_of(second),
            .point = ode_vector(points[0].pos),
            .normal = ode_vector(points[0].normal),
        };
    } else {
        engine->ran_out_of_memory = true;
    }
}

void seam_ode_collide(ode_engine *engine)
{
    engine->touch_count = 0;
    engine->ran_out_of_memory = false;
    dSpaceCollide(engine->space, engine, meet);
}

typedef struct ray_search {
    const ode_engine *engine;
    const seam_physics_ray *ray;
    uint32_t ignored;
    dReal nearest;
    seam_touch hit;
} ray_search;

static void meet_ray(void *user, dGeomID first, dGeomID second)
{
    ray_search *search = user;
    dGeomID geom = first == search->engine->ray ? second : first;
    const seam_body_desc *desc = &search->engine->bodies[ode_id_of(geom)].desc;
    dContactGeom point;
    if (ode_id_of(geom) != search->ignored && !desc->is_trigger &&
        (desc->group & search->ray->mask) &&
        dCollide(search->engine->ray, geom, 1, &point, sizeof point) > 0 &&
        point.depth < search->nearest) {
        const seam_vec3 normal = ode_vector(point.normal);
        const float side = seam_vec3_dot(normal, search->ray->direction) > 0 ? -1 : 1;
        search->nearest = point.depth;
        search->hit = (seam_touch){
            .first = ode_id_of(geom),
            .second = 0,
            .point = ode_vector(point.pos),
            .normal = seam_vec3_scale(normal, side),
        };
    }
}

bool seam_ode_find_hit(ode_engine *engine, const seam_physics_ray *ray, uint32_t ignored,
                       seam_touch *hit)
{
    ray_search search = {engine, ray, ignored, dInfinity};
    dGeomRaySetLength(engine->ray, ray->length);
    dGeomRaySet(engine->ray, ray->origin.x, ray->origin.y, ray->origin.z, ray->direction.x,
                ray->direction.y, ray->direction.z);
    dSpaceCollide2(engine->ray, (dGeomID)engine->space, &search, meet_ray);
    *hit = search.hit;
    return search.nearest < dInfinity;
}
