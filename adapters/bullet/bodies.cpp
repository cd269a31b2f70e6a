// Adding, placing and waking bodies, and keeping each in the right tree.
#include "world.hpp"

#include <cstring>

namespace seam_adapter_bullet
{

Body::Body(uint32_t body_id, const seam_body_desc &given, const seam_engine_collider &shape,
           const std::vector<std::unique_ptr<Shape>> &shapes)
    : rigid(blank_rigid_body()), collider(shape, shapes), desc(given), id(body_id),
      kind(shape.kind), inertia(to_bullet(shape.inertia))
{
    const size_t usual_pair_count = 8;
    if (desc.motion != SEAM_MOTION_STATIC) {
        pairs.reserve(usual_pair_count);
    }
    if (desc.motion == SEAM_MOTION_KINEMATIC) {
        rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (is_dynamic() && desc.is_flat) {
        rigid.setLinearFactor(btVector3(1, 1, 0));
        rigid.setAngularFactor(btVector3(0, 0, desc.locks_rotation ? 0 : 1));
    } else if (is_dynamic() && desc.locks_rotation) {
        rigid.setAngularFactor(btVector3(0, 1, 0));
    }
    // A Bullet that is built for threads tells kinematic bodies apart by this.
    rigid.setWorldArrayIndex(int(id));
}

/// A body that only turns about one axis has one inertia that matters, however it leans.
static btVector3 inertia_of(const Body &body)
{
    const btVector3 axis = body.pose().getBasis()[body.desc.is_flat ? 2 : 1];
    const btScalar about = 1 / axis.dot(axis / body.inertia);
    return body.desc.locks_rotation || body.desc.is_flat ? btVector3(about, about, about)
                                                         : body.inertia;
}

static void take_velocity(Body &body, seam_vec3 linear, seam_vec3 angular)
{
    body.rigid.setLinearVelocity(to_bullet(linear));
    body.rigid.setAngularVelocity(to_bullet(angular) * body.rigid.getAngularFactor());
}

static void take_state(Body &body, const seam_body_state &state)
{
    body.desc.state = state;
    body.is_asleep = state.is_asleep;
    body.rotation = body.rest_rotation = to_bullet(state.rotation);
    body.rest_position = to_bullet(state.position);
    body.rest_seconds = 0;
    body.rigid.setWorldTransform(btTransform(body.rotation, body.rest_position));
    take_velocity(body, state.velocity, state.angular_velocity);
    if (body.is_dynamic()) {
        body.rigid.setMassProps(body.desc.mass, inertia_of(body));
        body.rigid.updateInertiaTensor();
    }
}

// ---- Trees ----

static btDbvtVolume reach_of(const Body &body)
{
    btDbvtVolume box = body.collider.bounds(body.pose());
    box.Expand(btVector3(REACH, REACH, REACH) / 2);
    box.SignedExpand(body.motion);
    return box;
}

void World::mark_new_here(Body &body)
{
    if (!body.is_new_here) {
        body.is_new_here = true;
        newcomers.push_back(body.id);
    }
}

void World::fit_leaf(Body &body)
{
    btDbvtVolume box = reach_of(body);
    // A leaf that a moment of great speed has left far too large would keep needless pairs.
    const btScalar excess = body.leaf->volume.Lengths().length() - 2 * box.Lengths().length();
    if (!body.leaf->volume.Contain(box) || excess > 8) {
        // With room to spare, the leaf lasts for some steps.
        const btScalar room = btMin(body.collider.radius / 10, btScalar(0.1));
        const btScalar steps_ahead = btMin(btScalar(2), 1 / (body.motion.length() + TOUCH));
        box.Expand(btVector3(room, room, room));
        box.SignedExpand(body.motion * steps_ahead);
        Tree &tree = body.active_index >= 0 ? active_tree : resting_tree;
        tree.remove(body.leaf);
        body.leaf = tree.insert(box, &body);
        mark_new_here(body);
    }
}

void World::activate(Body &body)
{
    if (body.active_index < 0) {
        resting_tree.remove(body.leaf);
        body.leaf = active_tree.insert(reach_of(body), &body);
        body.active_index = int(active.size());
        active.push_back(&body);
        mark_new_here(body);
    }
}

void World::deactivate(Body &body)
{
    if (body.active_index >= 0) {
        active_tree.remove(body.leaf);
        body.leaf = resting_tree.insert(reach_of(body), &body);
        active.back()->active_index = body.active_index;
        active[body.active_index] = active.back();
        active.pop_back();
        body.active_index = -1;
    }
}

// ---- Life ----

void World::add_body(uint32_t id, const seam_body_desc &desc, const seam_engine_collider &collider)
{
    slot(bodies, id) = std::make_unique<Body>(id, desc, collider, shapes);
    Body &body = *bodies[id];
    take_state(body, desc.state);
    body.leaf = resting_tree.insert(reach_of(body), &body);
    mark_new_here(body);
    if (desc.motion != SEAM_MOTION_STATIC && !body.is_asleep) {
        activate(body);
    }
}

void World::remove_body(Body &body)
{
    wake_sleepers_at(body);
    drop_pairs(body);
    deactivate(body);
    resting_tree.remove(body.leaf);
    bodies[body.id].reset();
}

void World::place(Body &body, const seam_body_state &state)
{
    const bool moves =
        std::memcmp(&state, &body.desc.state, offsetof(seam_body_state, velocity)) != 0;
    if (moves && !state.is_asleep) {
        wake_sleepers_at(body);
        body.was_placed = true;
    }
    take_state(body, state);
    activate(body);
    fit_leaf(body);
}

void World::wake(Body &body)
{
    body.is_asleep = false;
    body.rest_seconds = 0;
    activate(body);
}

void World::set_velocity(Body &body, seam_vec3 linear, seam_vec3 angular)
{
    take_velocity(body, linear, angular);
    wake(body);
}

} // namespace seam_adapter_bullet
