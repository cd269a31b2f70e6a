// The table, and the world that it steps.
#include "engine.h"

#include <pthread.h>

/// ODE's start-up count, its random generator and its colliders' caches belong to the process.
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void *create(const seam_context *context, seam_error *error)
{
    ode_engine *engine = seam_allocate(&context->allocator, 1, sizeof *engine);
    if (engine == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_lock(&turn);
    const bool has_started = dInitODE2(0) != 0;
    pthread_mutex_unlock(&turn);
    if (!has_started) {
        seam_free(&context->allocator, engine);
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "ODE could not start");
        return NULL;
    }
    *engine = (ode_engine){context->allocator, dWorldCreate(),
                           dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY), dJointGroupCreate(0),
                           dCreateRay(NULL, 1)};
    dGeomRaySetClosestHit(engine->ray, 1);
    // Bodies may sink this far into each other, which keeps resting contacts from flickering.
    dWorldSetContactSurfaceLayer(engine->world, 0.002);
    dWorldSetContactMaxCorrectingVel(engine->world, 3);
    dWorldSetERP(engine->world, 0.4);
    dWorldSetCFM(engine->world, 1e-6);
    dWorldSetAutoDisableLinearThreshold(engine->world, 0.05);
    dWorldSetAutoDisableAngularThreshold(engine->world, 0.1);
    dWorldSetAutoDisableTime(engine->world, 0.5);
    return engine;
}

static void destroy(void *self)
{
    ode_engine *engine = self;
    const seam_allocator allocator = engine->allocator;
    for (uint32_t id = 0; id < engine->body_count; id++) {
        if (engine->bodies[id].geom != NULL) {
            seam_ode_remove_body(engine, id);
        }
    }
    pthread_mutex_lock(&turn);
    dGeomDestroy(engine->ray);
    dJointGroupDestroy(engine->contacts);
    dSpaceDestroy(engine->space);
    dWorldDestroy(engine->world);
    dCloseODE();
    pthread_mutex_unlock(&turn);
    seam_free(&allocator, engine->bodies);
    seam_free(&allocator, engine->touches);
    seam_free(&allocator, engine);
}

static bool step(void *self, float seconds, seam_vec3 gravity, const seam_touch **touches,
                 uint32_t *touch_count, seam_error *error)
{
    ode_engine *engine = self;
    pthread_mutex_lock(&turn);
    bool stepped = dAllocateODEDataForThread((unsigned)dAllocateMaskAll) != 0;
    if (stepped) {
        // The solver shuffles its constraints, so each step starts the generator afresh.
        dRandSetSeed(1);
        dWorldSetGravity(engine->world, gravity.x, gravity.y, gravity.z);
        seam_ode_collide(engine);
        stepped = dWorldQuickStep(engine->world, seconds) != 0;
        dJointGroupEmpty(engine->contacts);
    }
    pthread_mutex_unlock(&turn);
    for (uint32_t id = 0; id < engine->body_count; id++) {
        seam_ode_settle(&engine->bodies[id], seconds);
    }
    *touches = engine->touches;
    *touch_count = engine->touch_count;
    return (stepped && !engine->ran_out_of_memory) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

static bool cast_ray(void *self, const seam_physics_ray *ray, uint32_t ignored, seam_touch *hit)
{
    pthread_mutex_lock(&turn);
    const bool found = dAllocateODEDataForThread((unsigned)dAllocateMaskAll) != 0 &&
                       seam_ode_find_hit(self, ray, ignored, hit);
    pthread_mutex_unlock(&turn);
    return found;
}

const seam_physics_adapter *seam_ode_adapter(void)
{
    static const seam_physics_adapter table = {
        .version = SEAM_PHYSICS_ADAPTER_VERSION,
        .name = "ode",
        .create = create,
        .destroy = destroy,
        .add_body = seam_ode_add_body,
        .remove_body = seam_ode_remove_body,
        .set_state = seam_ode_set_state,
        .get_state = seam_ode_get_state,
        .set_surface = seam_ode_set_surface,
        .apply_impulse = seam_ode_apply_impulse,
        .step = step,
        .cast_ray = cast_ray,
    };
    return &table;
}
