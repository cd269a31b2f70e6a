// A step: finding contacts, solving islands, moving bodies and putting them to sleep.
#include "world.hpp"

#include <algorithm>
#include <cmath>

namespace seam_adapter_bullet
{

/// A longer step is taken in parts. It is a little over a sixtieth, which a float rounds up.
constexpr btScalar LONGEST_SUBSTEP = 1.001 / 60;

/// A body rests once no point of it has strayed so far for so long.
constexpr btScalar REST_DISTANCE = 0.02;
constexpr btScalar REST_SECONDS = 0.5;

/// The port's bound on lengths and speeds.
constexpr btScalar LARGEST = 1e6;

static bool is_moving(const Body &body)
{
    return !body.rigid.getLinearVelocity().isZero() || !body.rigid.getAngularVelocity().isZero();
}

// ---- Contacts ----

/// A body that is awake wakes its neighbours, and one that is moved from outside keeps them awake.
static void disturb(World &world, const Body &body, Body *other)
{
    if (other != nullptr && other->is_dynamic() &&
        (body.is_dynamic() ? !body.is_asleep && other->is_asleep
                           : body.was_placed || is_moving(body))) {
        world.wake(*other);
    }
}

static void collide(World &world)
{
    const uint64_t visit = ++world.visit;
    // What is woken joins the list, and wakes its own neighbours in turn.
    for (size_t i = 0; i < world.active.size(); i++) {
        Body &body = *world.active[i];
        world.find_pairs();
        for (size_t j = body.pairs.size(); j-- > 0;) {
            Pair &pair = *body.pairs[j];
            if (pair.visit != visit) {
                pair.visit = visit;
                if (!Intersect(body.leaf->volume, pair.other(body).leaf->volume)) {
                    world.drop_pair(pair);
                    continue;
                }
                world.update_pair(pair);
            }
            if (!pair.contacts.empty() && pair.is_solid()) {
                disturb(world, body, &pair.other(body));
            }
        }
        for (const Joint *joint : body.joints) {
            disturb(world, body, joint->other(body));
        }
    }
}

// ---- Islands ----

static void gather_island(World &world, Body &seed, uint64_t visit)
{
    Island &island = world.island;
    const auto join = [&](Body *body) {
        if (body != nullptr && body->is_dynamic() && body->visit != visit) {
            body->visit = visit;
            island.bodies.push_back(body);
            if (body->is_asleep) {
                world.wake(*body);
            }
        }
    };
    island.bodies.clear();
    island.pairs.clear();
    island.joints.clear();
    join(&seed);
    for (size_t i = 0; i < island.bodies.size(); i++) {
        const Body &body = *island.bodies[i];
        for (Pair *pair : body.pairs) {
            if (pair->visit != visit && !pair->contacts.empty() && pair->is_solid()) {
                pair->visit = visit;
                island.pairs.push_back(pair);
                join(&pair->other(body));
            }
        }
        for (Joint *joint : body.joints) {
            if (joint->visit != visit && !joint->is_broken) {
                joint->visit = visit;
                island.joints.push_back(joint);
                join(joint->other(body));
            }
        }
    }
}

/// What drifts by itself, or is driven by a motor, is not at rest however slow it is.
static bool is_at_rest(const Island &island)
{
    const bool must_be_still =
        (island.pairs.empty() && island.joints.empty()) ||
        std::any_of(island.joints.begin(), island.joints.end(),
                    [](const Joint *joint) { return joint->desc.motor_speed != 0; });
    return std::all_of(island.bodies.begin(), island.bodies.end(), [&](const Body *body) {
        const btScalar speed =
            body->rigid.getLinearVelocity().length2() + body->rigid.getAngularVelocity().length2();
        return body->desc.can_sleep && body->rest_seconds >= REST_SECONDS &&
               (!must_be_still || speed < TOUCH * TOUCH);
    });
}

static void solve_islands(World &world, btScalar seconds, const btVector3 &gravity)
{
    const uint64_t visit = ++world.visit;
    for (size_t i = 0; i < world.active.size(); i++) {
        if (!world.active[i]->is_awake() || world.active[i]->visit == visit) {
            continue;
        }
        gather_island(world, *world.active[i], visit);
        if (is_at_rest(world.island)) {
            for (Body *body : world.island.bodies) {
                body->is_asleep = true;
                body->rigid.setLinearVelocity(btVector3(0, 0, 0));
                body->rigid.setAngularVelocity(btVector3(0, 0, 0));
            }
            continue;
        }
        world.solver.solve(world.island, seconds, gravity);
        for (Joint *joint : world.island.joints) {
            if (joint->desc.break_force > 0 && joint->load.length() > joint->desc.break_force) {
                joint->is_broken = true;
                world.broken.push_back(joint->id);
            }
        }
    }
}

// ---- Moving ----

static btVector3 bounded(btVector3 vector)
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = std::isnan(vector[axis]) ? 0 : btClamped(vector[axis], -LARGEST, LARGEST);
    }
    return vector;
}

static void plan_motion(World &world, Body &body, btScalar seconds)
{
    btRigidBody &rigid = body.rigid;
    rigid.setLinearVelocity(bounded(rigid.getLinearVelocity()));
    rigid.setAngularVelocity(bounded(rigid.getAngularVelocity()));
    body.motion = rigid.getLinearVelocity() * seconds;
    world.fit_leaf(body);
}

static void watch_rest(Body &body, btScalar seconds)
{
    const btScalar turn = 2 * (body.rotation - body.rest_rotation).length();
    const btScalar strayed =
        body.pose().getOrigin().distance(body.rest_position) + turn * body.collider.radius;
    body.rest_seconds += seconds;
    if (body.is_dynamic() ? strayed > btMin(REST_DISTANCE, body.collider.radius / 10)
                          : is_moving(body)) {
        body.rest_position = body.pose().getOrigin();
        body.rest_rotation = body.rotation;
        body.rest_seconds = 0;
    }
}

static void move(World &world, Body &body, btScalar seconds)
{
    if (body.is_awake() || is_moving(body)) {
        // Bullet's own integration turns a body by at most an eighth of a turn.
        const btVector3 spin = body.rigid.getAngularVelocity();
        const btScalar speed = spin.length();
        btQuaternion rotation = body.pose().getRotation();
        if (speed > SIMD_EPSILON) {
            rotation = btQuaternion(spin, speed * seconds) * rotation;
        }
        if (std::isnormal(rotation.length2())) {
            body.rotation = body.rotation.nearest(rotation.normalized());
        }
        body.rigid.setCenterOfMassTransform(
            btTransform(body.rotation, bounded(body.pose().getOrigin() + body.motion)));
        body.motion.setZero();
        world.fit_leaf(body);
    }
    watch_rest(body, seconds);
}

// ---- The whole ----

static seam_body_state state_of(const Body &body)
{
    const btQuaternion &turn = body.rotation;
    return {to_seam(body.pose().getOrigin()),
            {float(turn.x()), float(turn.y()), float(turn.z()), float(turn.w())},
            to_seam(body.rigid.getLinearVelocity()),
            to_seam(body.rigid.getAngularVelocity()),
            body.is_asleep};
}

/// A body that is not dynamic stays active for a while, since it is likely to be placed again.
static void report_moves(World &world)
{
    for (Body *body : world.active) {
        body->was_placed = false;
        if (body->is_dynamic() || is_moving(*body)) {
            body->desc.state = state_of(*body);
            world.moved.push_back({body->id, body->desc.state});
        }
    }
    for (size_t i = world.active.size(); i-- > 0;) {
        Body &body = *world.active[i];
        if (body.is_dynamic() ? body.is_asleep : body.rest_seconds >= REST_SECONDS) {
            world.deactivate(body);
        }
    }
}

seam_engine_step World::step(btScalar seconds, const btVector3 &gravity)
{
    step_count++;
    moved.clear();
    touches.clear();
    broken.clear();
    const int substep_count = int(std::ceil(seconds / LONGEST_SUBSTEP));
    const btScalar substep = seconds / substep_count;
    find_pairs();
    collide(*this);
    for (int i = 0; i < substep_count; i++) {
        solve_islands(*this, substep, gravity);
        for (Body *body : active) {
            plan_motion(*this, *body, substep);
        }
        sweep_fast_bodies();
        for (Body *body : active) {
            move(*this, *body, substep);
        }
        collide(*this);
    }
    report_moves(*this);
    return {moved.data(),  uint32_t(moved.size()), touches.data(), uint32_t(touches.size()),
            broken.data(), uint32_t(broken.size())};
}

} // namespace seam_adapter_bullet
