#include "distance.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

namespace seam_adapter_bullet
{

btScalar separation(const Piece &first, const Piece &second, const btVector3 &normal)
{
    return -first.extent(-normal) - second.extent(normal);
}

btVector3 normal_towards(const Piece &triangle, const btVector3 &point)
{
    btVector3 normal;
    triangle.triangle()->calcNormal(normal);
    const btVector3 offset = triangle.pose.invXform(point) - triangle.triangle()->m_vertices1[0];
    return triangle.pose.getBasis() * (offset.dot(normal) < 0 ? -normal : normal);
}

Gap measure(const Piece &first, const Piece &second)
{
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = first.pose;
    input.m_transformB = second.pose;
    btPointCollector found;
    btGjkPairDetector(first.convex, second.convex, &simplex, &depth)
        .getClosestPoints(input, found, nullptr);
    if (found.m_hasResult && btFabs(found.m_normalOnBInWorld.length2() - 1) < 1e-3) {
        return {found.m_pointInWorld, found.m_normalOnBInWorld, found.m_distance};
    }
    // Bullet finds no way out for some shapes that coincide, and any way will do.
    const btVector3 up(0, 1, 0);
    return {first.centre(), up, separation(first, second, up)};
}

// The gap is a convex function of the distance gone, so Newton's method never overshoots.
std::optional<Gap> advance(Piece first, const Piece &second, Gap gap, Path path, btScalar target)
{
    const int most_steps = 32;
    const btScalar close_enough = 1e-5;
    const btScalar least_slope = 1e-6;
    btScalar gone = 0;
    for (int i = 0;; i++) {
        const btScalar slope = -gap.normal.dot(path.direction);
        const btScalar left = gap.distance - target;
        if (slope < least_slope) {
            return std::nullopt;
        }
        const btScalar stride = btMax(left, btScalar(0)) / slope;
        if (gone + stride > path.length) {
            return std::nullopt;
        }
        if (left < 2 * close_enough || i == most_steps) {
            // The last stride is not measured again: with no gap there may be no normal.
            return Gap{gap.point, gap.normal, gone + stride};
        }
        const btScalar short_stride = stride - close_enough / slope;
        gone += short_stride;
        first.pose.getOrigin() += path.direction * short_stride;
        gap = measure(first, second);
    }
}

std::optional<Gap> cast(const Piece &first, const Piece &second, const Gap &start, Path path,
                        btScalar depth, btScalar beyond)
{
    const std::optional<Gap> hit = advance(first, second, start, path, 0);
    if (!hit) {
        return std::nullopt;
    }
    Piece there = first;
    there.pose.getOrigin() += path.direction * hit->distance;
    const Gap touch = {hit->point, hit->normal, btMin(start.distance, btScalar(0))};
    const Path rest = {path.direction, path.length - hit->distance + beyond};
    return advance(there, second, touch, rest, touch.distance - depth) ? hit : std::nullopt;
}

bool is_clear_of(const Piece &first, const Piece &second, Path path)
{
    if (second.triangle() == nullptr) {
        return false;
    }
    const btVector3 normal = normal_towards(second, first.centre());
    return separation(first, second, normal) >
           btMax(-normal.dot(path.direction), btScalar(0)) * path.length;
}

} // namespace seam_adapter_bullet
