// The table that the port calls. Only a lack of memory can fail here, and Bullet does not survive
// that, so nothing reports an error.
#include "world.hpp"

#include <seam/adapters/bullet.h>

namespace seam_adapter_bullet
{

static World &world_of(void *self)
{
    return *static_cast<World *>(self);
}

static Body &body_of(void *self, uint32_t id)
{
    return *world_of(self).bodies[id];
}

static void *create(const seam_context * /*context*/, seam_error * /*error*/)
{
    return new World;
}

static void destroy(void *self)
{
    delete &world_of(self);
}

static bool add_shape(void *self, uint32_t id, const seam_collider *collider,
                      seam_error * /*error*/)
{
    slot(world_of(self).shapes, id) = std::make_unique<Shape>(*collider);
    return true;
}

static void remove_shape(void *self, uint32_t id)
{
    world_of(self).shapes[id].reset();
}

static bool add_body(void *self, uint32_t id, const seam_body_desc *desc,
                     const seam_engine_collider *collider, seam_error * /*error*/)
{
    world_of(self).add_body(id, *desc, *collider);
    return true;
}

static void remove_body(void *self, uint32_t id)
{
    world_of(self).remove_body(body_of(self, id));
}

static void set_state(void *self, uint32_t id, const seam_body_state *state)
{
    world_of(self).place(body_of(self, id), *state);
}

static void set_velocity(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular)
{
    world_of(self).set_velocity(body_of(self, id), linear, angular);
}

static void set_surface(void *self, uint32_t id, float friction, float restitution)
{
    body_of(self, id).desc.friction = friction;
    body_of(self, id).desc.restitution = restitution;
}

static bool add_joint(void *self, uint32_t id, uint32_t first, uint32_t second,
                      const seam_joint_desc *desc, seam_error * /*error*/)
{
    world_of(self).add_joint(id, first, second, *desc);
    return true;
}

static void remove_joint(void *self, uint32_t id)
{
    world_of(self).remove_joint(id);
}

static bool step(void *self, float seconds, seam_vec3 gravity, seam_engine_step *result,
                 seam_error * /*error*/)
{
    *result = world_of(self).step(seconds, to_bullet(gravity));
    return true;
}

static bool cast_ray(void *self, const seam_engine_query *query, seam_touch *hit)
{
    return world_of(self).cast_ray(*query, *hit);
}

static bool cast_shape(void *self, const seam_engine_query *query, seam_touch *hit)
{
    return world_of(self).cast_shape(*query, *hit);
}

static bool overlap(void *self, const seam_engine_query *query, const seam_touch **touches,
                    uint32_t *count, seam_error * /*error*/)
{
    World &world = world_of(self);
    world.overlap(*query);
    *touches = world.overlaps.data();
    *count = uint32_t(world.overlaps.size());
    return true;
}

static const seam_physics_adapter ADAPTER = {
    SEAM_PHYSICS_ADAPTER_VERSION,
    "bullet",
    create,
    destroy,
    add_shape,
    remove_shape,
    add_body,
    remove_body,
    set_state,
    set_velocity,
    set_surface,
    add_joint,
    remove_joint,
    step,
    cast_ray,
    cast_shape,
    overlap,
};

} // namespace seam_adapter_bullet

const seam_physics_adapter *seam_bullet_adapter(void)
{
    return &seam_adapter_bullet::ADAPTER;
}
