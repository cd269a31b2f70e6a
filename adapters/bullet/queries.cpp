// Rays, shape casts and overlaps, against the exact shapes. Each is worked out in the space of the
// body that it meets.
#include "world.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace seam_adapter_bullet
{

/// A cast that would get no deeper than this only grazes.
constexpr btScalar GRAZE = 1e-4;

/// A query's box or cylinder is rounded by this, so that it has a normal where it just touches.
constexpr btScalar QUERY_ROUNDING = 3 * GRAZE;

template <class Visit>
static void search(const World &world, const seam_engine_query &query, const Region &region,
                   Visit visit)
{
    const auto filter = [&](const Body &body) {
        if (body.id != query.ignored && (body.kind & query.kinds) != 0 &&
            (body.desc.group & query.mask) != 0 &&
            (query.group == 0 || (body.desc.mask & query.group) != 0)) {
            visit(body);
        }
    };
    world.resting_tree.search<const Body>(region, filter);
    world.active_tree.search<const Body>(region, filter);
}

static seam_touch touch_on(const Body &body, const Gap &gap)
{
    return {body.id, SEAM_NO_BODY, to_seam(body.pose()(gap.point)),
            to_seam(body.pose().getBasis() * gap.normal), float(gap.distance)};
}

/// `cast_at` finds the nearest hit on one body, given the region in that body's space.
template <class CastAt>
static bool find_nearest(const World &world, const seam_engine_query &query, Region region,
                         seam_touch &hit, CastAt cast_at)
{
    bool is_hit = false;
    search(world, query, region, [&](const Body &body) {
        if (const std::optional<Gap> found = cast_at(body, region.seen_from(body.pose()))) {
            region.length = found->distance;
            hit = touch_on(body, *found);
            is_hit = true;
        }
    });
    return is_hit;
}

// ---- Rays ----

namespace
{

struct MeshRay : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3 &normal, btScalar share, int /*part*/,
                       int /*index*/) override
    {
        nearest = Gap{m_from.lerp(m_to, share), normal, share * m_from.distance(m_to)};
        return share;
    }

    std::optional<Gap> nearest;
};

} // namespace

static std::optional<Gap> cast_ray_at(const Body &body, Region ray)
{
    if (body.collider.mesh != nullptr) {
        MeshRay callback(ray.centre, ray.centre + ray.direction * ray.length);
        body.collider.mesh->performRaycast(&callback, callback.m_from, callback.m_to);
        return callback.nearest;
    }
    const btSphereShape dot(0);
    const Piece tip = {&dot, btTransform(btMatrix3x3::getIdentity(), ray.centre)};
    std::optional<Gap> nearest;
    bool starts_inside = false;
    body.collider.search(ray, [&](const Piece &part) {
        const Gap start = measure(tip, part);
        starts_inside |= start.distance <= 0;
        if (const auto hit = advance(tip, part, start, {ray.direction, ray.length}, 0)) {
            ray.length = hit->distance;
            nearest = Gap{ray.centre + ray.direction * ray.length, hit->normal, ray.length};
        }
    });
    return starts_inside ? std::nullopt : nearest;
}

bool World::cast_ray(const seam_engine_query &query, seam_touch &hit) const
{
    // From a little way back, a ray that starts on a surface is clearly on one side of it.
    const btVector3 direction = to_bullet(query.direction);
    const Region ray = {to_bullet(query.origin) - direction * GRAZE, btVector3(0, 0, 0), direction,
                        query.length + 2 * GRAZE};
    if (!find_nearest(*this, query, ray, hit, cast_ray_at)) {
        return false;
    }
    hit.distance = btClamped(float(hit.distance - GRAZE), 0.0F, query.length);
    return true;
}

// ---- Shapes ----

static std::optional<Gap> cast_piece_at(const Piece &given, const Body &body, Region region)
{
    const Piece piece = given.placed(body.pose().inverse());
    std::optional<Gap> nearest;
    body.collider.search(region, [&](const Piece &other) {
        const Path path = {region.direction, region.length};
        if (is_clear_of(piece, other, path)) {
            return;
        }
        if (const auto hit = cast(piece, other, measure(piece, other), path, GRAZE, 1)) {
            region.length = hit->distance;
            nearest = hit;
        }
    });
    return nearest;
}

bool World::cast_shape(const seam_engine_query &query, seam_touch &hit) const
{
    bool is_hit = false;
    with_primitive(query.collider, QUERY_ROUNDING, [&](const btConvexShape &shape) {
        const Piece piece = {&shape, to_bullet(query.origin, query.rotation)};
        Region region = Region::around(piece.bounds(), 0);
        region.direction = to_bullet(query.direction);
        region.length = query.length;
        is_hit = find_nearest(*this, query, region, hit, [&](const Body &body, const Region &own) {
            return cast_piece_at(piece, body, own);
        });
    });
    return is_hit;
}

static std::optional<Gap> least_gap(const Piece &given, const Body &body, btScalar reach)
{
    const Piece piece = given.placed(body.pose().inverse());
    std::optional<Gap> least;
    body.collider.search(Region::around(piece.bounds(), reach), [&](const Piece &other) {
        const Gap gap = measure(piece, other);
        if (gap.distance <= (least ? least->distance : reach)) {
            least = gap;
        }
    });
    return least;
}

void World::overlap(const seam_engine_query &query)
{
    overlaps.clear();
    with_primitive(query.collider, QUERY_ROUNDING, [&](const btConvexShape &shape) {
        const Piece piece = {&shape, to_bullet(query.origin, query.rotation)};
        search(*this, query, Region::around(piece.bounds(), query.length), [&](const Body &body) {
            if (const std::optional<Gap> gap = least_gap(piece, body, query.length)) {
                overlaps.push_back(touch_on(body, *gap));
            }
        });
    });
}

} // namespace seam_adapter_bullet
