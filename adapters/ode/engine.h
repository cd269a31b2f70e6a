// The adapter's state, shared by the files of this folder.
#ifndef SEAM_ODE_ENGINE_H
#define SEAM_ODE_ENGINE_H

#include <seam/adapters/ode.h>

#include <ode/ode.h>

/// A geom's data is its place in the engine's array.
typedef struct ode_body {
    dGeomID geom; ///< NULL in a free place.
    dBodyID body; ///< NULL when it is static.
    dTriMeshDataID mesh;
    void *triangles; ///< What `mesh` borrows.
    seam_body_desc desc;
} ode_body;

typedef struct ode_engine {
    seam_allocator allocator;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dGeomID ray;
    ode_body *bodies;
    uint32_t body_count, body_capacity;
    seam_touch *touches;
    uint32_t touch_count, touch_capacity;
    bool ran_out_of_memory;
} ode_engine;

static inline seam_vec3 ode_vector(const dReal *numbers)
{
    return seam_vec3_make((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

static inline uint32_t ode_id_of(dGeomID geom)
{
    return (uint32_t)(uintptr_t)dGeomGetData(geom);
}

// bodies.c

bool seam_ode_add_body(void *self, uint32_t id, const seam_body_desc *desc, seam_error *error);
void seam_ode_remove_body(void *self, uint32_t id);
void seam_ode_set_state(void *self, uint32_t id, const seam_body_state *state);
void seam_ode_get_state(void *self, uint32_t id, seam_body_state *state);
void seam_ode_set_surface(void *self, uint32_t id, float friction, float restitution);
void seam_ode_apply_impulse(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular);

/// Damps a body after a step, and keeps it upright and within limits.
void seam_ode_settle(const ode_body *body, float seconds);

// collisions.c

/// Fills `touches`, and joins what is in contact.
void seam_ode_collide(ode_engine *engine);
bool seam_ode_find_hit(ode_engine *engine, const seam_physics_ray *ray, uint32_t ignored,
                       seam_touch *hit);

#endif
