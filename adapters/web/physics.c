// Rapier: web/src/physics/port.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(physics, isLoaded) bool seam_page_physics_is_loaded(void);
SEAM_IMPORT(physics, create)
void *seam_page_physics_create(const seam_context *context, seam_error *error);
SEAM_IMPORT(physics, destroy) void seam_page_physics_destroy(void *self);
SEAM_IMPORT(physics, addShape)
bool seam_page_physics_add_shape(void *self, uint32_t id, const seam_collider *collider,
                                 seam_error *error);
SEAM_IMPORT(physics, removeShape) void seam_page_physics_remove_shape(void *self, uint32_t id);
SEAM_IMPORT(physics, addBody)
bool seam_page_physics_add_body(void *self, uint32_t id, const seam_body_desc *desc,
                                const seam_engine_collider *collider, seam_error *error);
SEAM_IMPORT(physics, removeBody) void seam_page_physics_remove_body(void *self, uint32_t id);
SEAM_IMPORT(physics, setState)
void seam_page_physics_set_state(void *self, uint32_t id, const seam_body_state *state);
SEAM_IMPORT(physics, setVelocity)
void seam_page_physics_set_velocity(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular);
SEAM_IMPORT(physics, setSurface)
void seam_page_physics_set_surface(void *self, uint32_t id, float friction, float restitution);
SEAM_IMPORT(physics, addJoint)
bool seam_page_physics_add_joint(void *self, uint32_t id, uint32_t first, uint32_t second,
                                 const seam_joint_desc *desc, seam_error *error);
SEAM_IMPORT(physics, removeJoint) void seam_page_physics_remove_joint(void *self, uint32_t id);
SEAM_IMPORT(physics, step)
bool seam_page_physics_step(void *self, float seconds, seam_vec3 gravity, seam_engine_step *result,
                            seam_error *error);
SEAM_IMPORT(physics, castRay)
bool seam_page_physics_cast_ray(void *self, const seam_engine_query *query, seam_touch *hit);
SEAM_IMPORT(physics, castShape)
bool seam_page_physics_cast_shape(void *self, const seam_engine_query *query, seam_touch *hit);
SEAM_IMPORT(physics, overlap)
bool seam_page_physics_overlap(void *self, const seam_engine_query *query,
                               const seam_touch **touches, uint32_t *count, seam_error *error);

const seam_physics_adapter *seam_rapier_adapter(void)
{
    static const seam_physics_adapter adapter = {
        SEAM_PHYSICS_ADAPTER_VERSION,
        "rapier",
        seam_page_physics_create,
        .destroy = seam_page_physics_destroy,
        .add_shape = seam_page_physics_add_shape,
        .remove_shape = seam_page_physics_remove_shape,
        .add_body = seam_page_physics_add_body,
        .remove_body = seam_page_physics_remove_body,
        .set_state = seam_page_physics_set_state,
        .set_velocity = seam_page_physics_set_velocity,
        .set_surface = seam_page_physics_set_surface,
        .add_joint = seam_page_physics_add_joint,
        .remove_joint = seam_page_physics_remove_joint,
        .step = seam_page_physics_step,
        .cast_ray = seam_page_physics_cast_ray,
        .cast_shape = seam_page_physics_cast_shape,
        .overlap = seam_page_physics_overlap,
    };
    return seam_page_physics_is_loaded() ? &adapter : NULL;
}
