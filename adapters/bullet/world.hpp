// The state that the adapter's files share.
//
// btDiscreteDynamicsWorld visits every body and every pair in each step, so it is not used. A step
// here drives Bullet's trees, distance queries and solver from a list of the active bodies alone.
#ifndef SEAM_BULLET_WORLD_HPP
#define SEAM_BULLET_WORLD_HPP

#include "joints.hpp"
#include "manifold.hpp"
#include "solver.hpp"

#include <deque>

namespace seam_adapter_bullet
{

struct Body {
    Body(uint32_t body_id, const seam_body_desc &given, const seam_engine_collider &shape,
         const std::vector<std::unique_ptr<Shape>> &shapes);

    const btTransform &pose() const
    {
        return rigid.getWorldTransform();
    }

    bool is_dynamic() const
    {
        return desc.motion == SEAM_MOTION_DYNAMIC;
    }

    bool is_awake() const
    {
        return is_dynamic() && !is_asleep;
    }

    btRigidBody rigid;
    Collider collider;
    seam_body_desc desc; ///< Its state is the last that the port gave or was given.
    uint32_t id, kind;
    btVector3 inertia;
    btQuaternion rotation;

    btDbvtNode *leaf = nullptr;
    std::vector<Pair *> pairs;
    std::list<Joint *> joints;
    int active_index = -1; ///< In World::active, or -1.
    bool is_asleep = false;
    bool is_new_here = false;          ///< Its leaf is new or has moved, so it may lack pairs.
    bool was_placed = false;           ///< Somewhere else, since the last step.
    uint64_t visit = 0, paired_in = 0; ///< Values of World::visit, which mark it in a walk.

    btVector3 motion{0, 0, 0}; ///< Of this substep.
    /// Where it was when it last moved to speak of, and the time since.
    btVector3 rest_position;
    btQuaternion rest_rotation;
    btScalar rest_seconds = 0;
};

/// Two bodies whose leaves overlap. If only one is dynamic it is the first, and a mesh is second.
struct Pair {
    Body &other(const Body &body) const
    {
        return *bodies[bodies[0] == &body ? 1 : 0];
    }

    /// Whether the two stop each other.
    bool is_solid() const
    {
        return bodies[0]->is_dynamic() && !bodies[0]->desc.is_trigger &&
               !bodies[1]->desc.is_trigger;
    }

    Body *bodies[2];
    size_t indices[2]; ///< In the `pairs` of each.
    std::vector<Contact> contacts;
    std::optional<btTransform> found_at; ///< The first's pose in the second's space, for those.
    bool is_touching;
    uint64_t visit, reported_in;
};

struct World {
    // ---- bodies.cpp ----
    void add_body(uint32_t id, const seam_body_desc &desc, const seam_engine_collider &collider);
    void remove_body(Body &body);
    void place(Body &body, const seam_body_state &state);
    void set_velocity(Body &body, seam_vec3 linear, seam_vec3 angular);
    void wake(Body &body);
    void activate(Body &body);
    void deactivate(Body &body);
    /// Makes its leaf hold it, all along its motion.
    void fit_leaf(Body &body);
    void mark_new_here(Body &body);

    // ---- pairs.cpp ----
    void find_pairs();
    void drop_pair(Pair &pair);
    void drop_pairs(Body &body);
    void update_pair(Pair &pair);
    void report_touch(Pair &pair, const Gap &in_second);
    void wake_sleepers_at(const Body &body);

    // ---- joints.cpp ----
    void add_joint(uint32_t id, uint32_t first, uint32_t second, const seam_joint_desc &desc);
    void remove_joint(uint32_t id);

    // ---- sweeps.cpp ----
    /// Shortens the motions that would take one body through another.
    void sweep_fast_bodies();

    // ---- step.cpp ----
    seam_engine_step step(btScalar seconds, const btVector3 &gravity);

    // ---- queries.cpp ----
    bool cast_ray(const seam_engine_query &query, seam_touch &hit) const;
    bool cast_shape(const seam_engine_query &query, seam_touch &hit) const;
    void overlap(const seam_engine_query &query);

    std::vector<std::unique_ptr<Shape>> shapes;
    std::vector<std::unique_ptr<Body>> bodies;
    std::vector<std::unique_ptr<Joint>> joints;
    btRigidBody ground = blank_rigid_body(); ///< For joints to the world.

    /// What is awake, or has moved of late. Those are in one tree, and all others in the other.
    std::vector<Body *> active;
    Tree active_tree, resting_tree;
    std::vector<uint32_t> newcomers; ///< The ids of bodies that are, or were, `is_new_here`.
    std::deque<Pair> pairs;
    std::vector<Pair *> free_pairs;
    uint64_t visit = 0, step_count = 0;

    ManifoldFinder finder;
    Solver solver;
    Island island;
    std::vector<seam_moved_body> moved;
    std::vector<seam_touch> touches, overlaps;
    std::vector<uint32_t> broken;
};

/// The slot of an id, which is made if need be.
template <class Item> Item &slot(std::vector<Item> &items, uint32_t id)
{
    if (id >= items.size()) {
        items.resize(size_t(id) + 1);
    }
    return items[id];
}

} // namespace seam_adapter_bullet

#endif
