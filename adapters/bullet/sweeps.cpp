// Fast bodies. One that would end a step deep in another, or past it, stops where they meet and
// keeps its velocity, so that it bounces in the next. Turning is not swept.
#include "world.hpp"

namespace seam_adapter_bullet
{

/// How deep a body may get in one step and still be pushed back out.
static btScalar leeway_of(const Body &body)
{
    return btMin(body.collider.thickness / 8, btScalar(0.1));
}

/// A part that touches already is the solver's, but its core must still not get through.
static std::optional<Gap> sweep_part(const Piece &part, const Piece &other, Path path,
                                     const Body &body, btScalar depth)
{
    const Gap start = measure(part.rounded(), other.rounded());
    if (start.distance > TOUCH + ROUNDING) {
        return cast(part.rounded(), other.rounded(), start, path, depth, 0);
    }
    const btSphereShape ball(leeway_of(body));
    const Piece core = {&ball, btTransform(btMatrix3x3::getIdentity(), part.centre())};
    return cast(core, other, measure(core, other), path, TOUCH, 0);
}

/// Where the first body of a pair meets the second, in the second's space. The distance is the
/// share of their motions.
static std::optional<Gap> sweep(const Pair &pair)
{
    const Body &first = *pair.bodies[0];
    const Body &second = *pair.bodies[1];
    const btVector3 motion = (first.motion - second.motion) * second.pose().getBasis();
    const btScalar length = motion.length();
    const btScalar leeway =
        second.is_dynamic() ? btMin(leeway_of(first), leeway_of(second)) : leeway_of(first);
    if (length <= leeway) {
        return std::nullopt;
    }
    const btTransform pose = second.pose().inverseTimes(first.pose());
    const Path path = {motion / length, length};
    std::optional<Gap> nearest;
    for (const Piece &part : first.collider.parts) {
        const Piece placed = part.placed(pose);
        const btDbvtVolume box = placed.bounds();
        second.collider.search(
            {box.Center(), box.Extents(), path.direction, length}, [&](const Piece &other) {
                if (is_clear_of(placed, other,
                                {path.direction, nearest ? nearest->distance : length})) {
                    return;
                }
                const std::optional<Gap> hit =
                    sweep_part(placed, other, path, first, pair.is_solid() ? leeway : TOUCH / 4);
                if (hit && (!nearest || hit->distance < nearest->distance)) {
                    nearest = hit;
                }
            });
    }
    if (nearest) {
        nearest->distance /= length;
    }
    return nearest;
}

/// Has one of the two go with the other from where they meet: the fast one, if it is dynamic.
static void stop_short(World &world, Body &fast, const Pair &pair)
{
    if (const std::optional<Gap> hit = sweep(pair)) {
        Body &body = fast.is_dynamic() ? fast : pair.other(fast);
        body.motion = pair.other(body).motion.lerp(body.motion, hit->distance);
        world.wake(body);
        world.fit_leaf(body);
    }
}

template <class Visit> static void visit_fast_pairs(World &world, Visit visit)
{
    world.find_pairs();
    // A visit may wake a body, which joins the list.
    for (size_t i = 0; i < world.active.size(); i++) {
        Body &body = *world.active[i];
        if (body.motion.length2() > leeway_of(body) * leeway_of(body)) {
            for (Pair *pair : body.pairs) {
                visit(body, *pair);
            }
        }
    }
}

// What stands still has the last word, since another body may carry one into it. Only then is it
// known which triggers a body passes through.
void World::sweep_fast_bodies()
{
    for (const bool is_other_still : {false, true}) {
        visit_fast_pairs(*this, [&](Body &body, const Pair &pair) {
            if (pair.is_solid() && pair.other(body).motion.isZero() == is_other_still) {
                stop_short(*this, body, pair);
            }
        });
    }
    visit_fast_pairs(*this, [&](const Body &, Pair &pair) {
        if (!pair.is_solid() && pair.reported_in != step_count) {
            if (const std::optional<Gap> hit = sweep(pair)) {
                report_touch(pair, *hit);
            }
        }
    });
}

} // namespace seam_adapter_bullet
