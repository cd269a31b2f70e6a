// The pairs of bodies that are near each other, and their contacts from step to step.
#include "world.hpp"

#include <algorithm>

namespace seam_adapter_bullet
{

/// One of the two may be a floor that holds thousands, so the other's joints are searched.
static bool is_parted_by_joint(const Body &a, const Body &b)
{
    const Body &few = a.joints.size() <= b.joints.size() ? a : b;
    const Body &many = &few == &a ? b : a;
    return std::any_of(few.joints.begin(), few.joints.end(), [&](const Joint *joint) {
        return !joint->desc.collides && joint->other(few) == &many;
    });
}

static bool may_touch(const Body &a, const Body &b)
{
    return &a != &b && (a.desc.group & b.desc.mask) != 0 && (b.desc.group & a.desc.mask) != 0 &&
           (a.desc.motion != SEAM_MOTION_STATIC || b.desc.motion != SEAM_MOTION_STATIC) &&
           (a.collider.mesh == nullptr || b.collider.mesh == nullptr) && !is_parted_by_joint(a, b);
}

static bool goes_first(const Body &a, const Body &b)
{
    if (a.is_dynamic() != b.is_dynamic()) {
        return a.is_dynamic();
    }
    return b.collider.mesh != nullptr || (a.collider.mesh == nullptr && a.id > b.id);
}

// ---- Life ----

static void add_pair(World &world, Body &a, Body &b)
{
    if (world.free_pairs.empty()) {
        const size_t usual_contact_count = 4;
        world.free_pairs.push_back(&world.pairs.emplace_back());
        world.pairs.back().contacts.reserve(usual_contact_count);
    }
    Pair &pair = *world.free_pairs.back();
    world.free_pairs.pop_back();
    pair.bodies[0] = goes_first(a, b) ? &a : &b;
    pair.bodies[1] = goes_first(a, b) ? &b : &a;
    for (int side = 0; side < 2; side++) {
        pair.indices[side] = pair.bodies[side]->pairs.size();
        pair.bodies[side]->pairs.push_back(&pair);
    }
    pair.contacts.clear();
    pair.found_at.reset();
    pair.is_touching = false;
    pair.visit = pair.reported_in = 0;
}

void World::drop_pair(Pair &pair)
{
    for (int side = 0; side < 2; side++) {
        Body &body = *pair.bodies[side];
        Pair *last = body.pairs.back();
        last->indices[last->bodies[0] == &body ? 0 : 1] = pair.indices[side];
        body.pairs[pair.indices[side]] = last;
        body.pairs.pop_back();
    }
    free_pairs.push_back(&pair);
}

void World::drop_pairs(Body &body)
{
    while (!body.pairs.empty()) {
        drop_pair(*body.pairs.back());
    }
}

/// Two bodies at rest need no pair: the one that becomes active looks again.
static void find_pairs_of(World &world, Body &body)
{
    const uint64_t paired = ++world.visit;
    for (const Pair *pair : body.pairs) {
        pair->other(body).paired_in = paired;
    }
    const auto meet = [&](Body &other) {
        if (other.paired_in != paired && may_touch(body, other)) {
            add_pair(world, body, other);
        }
    };
    const Region region = Region::around(body.leaf->volume, 0);
    world.active_tree.search<Body>(region, meet);
    if (body.active_index >= 0) {
        world.resting_tree.search<Body>(region, meet);
    }
}

void World::find_pairs()
{
    for (const uint32_t id : newcomers) {
        if (bodies[id] && bodies[id]->is_new_here) {
            bodies[id]->is_new_here = false;
            find_pairs_of(*this, *bodies[id]);
        }
    }
    newcomers.clear();
}

// ---- Contacts ----

/// Lists what the first body lay against when last seen, but for other dynamic bodies.
static void find_supports(const Pair &pair, std::vector<Support> &supports)
{
    supports.clear();
    if (!pair.is_solid() || pair.bodies[1]->is_dynamic()) {
        return;
    }
    for (const Pair *each : pair.bodies[0]->pairs) {
        if (each->contacts.empty() || !each->is_solid() || each->bodies[1]->is_dynamic()) {
            continue;
        }
        const btTransform pose = pair.bodies[1]->pose().inverseTimes(each->bodies[1]->pose());
        for (const Contact &contact : each->contacts) {
            if (contact.is_on_face && contact.distance < TOUCH) {
                const btVector3 normal = pose.getBasis() * contact.normal;
                supports.push_back(
                    {normal, normal.dot(pose(contact.point)), each == &pair ? contact.piece : -1});
            }
        }
    }
}

/// Gives the load of each old contact to the nearest new one that faces the same way.
static void inherit_forces(const std::vector<Contact> &before, std::vector<Contact> &now)
{
    for (const Contact &old : before) {
        Contact *heir = nullptr;
        for (Contact &contact : now) {
            if (contact.normal.dot(old.normal) > 0.9 &&
                (heir == nullptr ||
                 contact.point.distance2(old.point) < heir->point.distance2(old.point))) {
                heir = &contact;
            }
        }
        if (heir != nullptr) {
            heir->force += old.force;
            heir->friction += old.friction;
        }
    }
}

/// Whether the old contacts will do, as no point of the first body has moved by half of TOUCH. What
/// rolls would be driven on by contacts that it had left behind, however little.
static bool is_as_before(const Pair &pair, const btTransform &pose)
{
    if (!pair.found_at) {
        return false;
    }
    if (pair.bodies[0]->collider.can_roll || pair.bodies[1]->collider.can_roll) {
        return pose == *pair.found_at;
    }
    btScalar turn = 0;
    for (int row = 0; row < 3; row++) {
        turn += pose.getBasis()[row].distance2(pair.found_at->getBasis()[row]);
    }
    const btScalar radius = pair.bodies[0]->collider.radius;
    return pose.getOrigin().distance2(pair.found_at->getOrigin()) + turn * radius * radius / 2 <
           TOUCH * TOUCH / 8;
}

static const Contact &deepest_of(const std::vector<Contact> &contacts)
{
    return *std::min_element(contacts.begin(), contacts.end(),
                             [](const Gap &a, const Gap &b) { return a.distance < b.distance; });
}

void World::update_pair(Pair &pair)
{
    const Body &first = *pair.bodies[0];
    const Body &second = *pair.bodies[1];
    const btTransform pose = second.pose().inverseTimes(first.pose());
    if (!is_as_before(pair, pose)) {
        find_supports(pair, finder.supports);
        std::vector<Contact> &found = finder.find(first.collider, pose, second.collider);
        inherit_forces(pair.contacts, found);
        pair.contacts = found;
        pair.found_at = pose;
        // A touch lasts until the two are out of reach, so that it does not flicker.
        const btScalar near = first.desc.is_trigger || second.desc.is_trigger ? 0 : TOUCH;
        pair.is_touching =
            !found.empty() && (pair.is_touching || deepest_of(found).distance < near);
    }
    if (pair.is_touching && pair.reported_in != step_count) {
        report_touch(pair, deepest_of(pair.contacts));
    }
}

void World::report_touch(Pair &pair, const Gap &in_second)
{
    const btTransform &pose = pair.bodies[1]->pose();
    pair.reported_in = step_count;
    touches.push_back({pair.bodies[0]->id, pair.bodies[1]->id, to_seam(pose(in_second.point)),
                       to_seam(pose.getBasis() * in_second.normal), 0});
}

// The port knows no contacts of a body that was added asleep, so it cannot wake that one itself.
void World::wake_sleepers_at(const Body &body)
{
    if (body.desc.is_trigger) {
        return;
    }
    finder.supports.clear();
    island.bodies.clear();
    resting_tree.search<Body>(Region::around(body.leaf->volume, 0), [&](Body &other) {
        if (other.is_asleep && !other.desc.is_trigger && may_touch(other, body) &&
            !finder.find(other.collider, body.pose().inverseTimes(other.pose()), body.collider)
                 .empty()) {
            island.bodies.push_back(&other);
        }
    });
    for (Body *sleeper : island.bodies) {
        wake(*sleeper);
    }
}

} // namespace seam_adapter_bullet
