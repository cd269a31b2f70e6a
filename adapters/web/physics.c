// Rapier: web/src/physics/port.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(physics, isLoaded) bool seam_page_physics_is_loaded(void);
SEAM_IMPORT(physics, create)
void *seam_page_physics_create(const seam_context *context, seam_error *error);
SEAM_IMPORT(physics, destroy) void seam_page_physics_destroy(void *self);
SEAM_IMPORT(physics, addBody)
bool seam_page_physics_add_body(void *self, uint32_t id, const seam_body_desc *desc,
                                seam_error *error);
SEAM_IMPORT(physics, removeBody) void seam_page_physics_remove_body(void *self, uint32_t id);
SEAM_IMPORT(physics, setState)
void seam_page_physics_set_state(void *self, uint32_t id, const seam_body_state *state);
SEAM_IMPORT(physics, getState)
void seam_page_physics_get_state(void *self, uint32_t id, seam_body_state *state);
SEAM_IMPORT(physics, setSurface)
void seam_page_physics_set_surface(void *self, uint32_t id, float friction, float restitution);
SEAM_IMPORT(physics, applyImpulse)
void seam_page_physics_apply_impulse(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular);
SEAM_IMPORT(physics, step)
bool seam_page_physics_step(void *self, float seconds, seam_vec3 gravity,
                            const seam_touch **touches, uint32_t *count, seam_error *error);
SEAM_IMPORT(physics, castRay)
bool seam_page_physics_cast_ray(void *self, const seam_physics_ray *ray, uint32_t ignored,
                                seam_touch *hit);

const seam_physics_adapter *seam_rapier_adapter(void)
{
    static const seam_physics_adapter adapter = {
        SEAM_PHYSICS_ADAPTER_VERSION,
        "rapier",
        seam_page_physics_create,
        .destroy = seam_page_physics_destroy,
        .add_body = seam_page_physics_add_body,
        .remove_body = seam_page_physics_remove_body,
        .set_state = seam_page_physics_set_state,
        .get_state = seam_page_physics_get_state,
        .set_surface = seam_page_physics_set_surface,
        .apply_impulse = seam_page_physics_apply_impulse,
        .step = seam_page_physics_step,
        .cast_ray = seam_page_physics_cast_ray,
    };
    return seam_page_physics_is_loaded() ? &adapter : NULL;
}
