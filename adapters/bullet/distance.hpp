// How far apart two convex pieces are, and how far one can move before it hits the other.
#ifndef SEAM_BULLET_DISTANCE_HPP
#define SEAM_BULLET_DISTANCE_HPP

#include "shapes.hpp"

#include <optional>

namespace seam_adapter_bullet
{

/// The point is on the second piece, and the normal leads out of it.
struct Gap {
    btVector3 point, normal;
    btScalar distance; ///< Negative where they overlap.
};

Gap measure(const Piece &first, const Piece &second);

/// The gap along one normal, which is never more than the true one.
btScalar separation(const Piece &first, const Piece &second, const btVector3 &normal);

/// Of a triangle, on the side where the point is.
btVector3 normal_towards(const Piece &triangle, const btVector3 &point);

struct Path {
    btVector3 direction;
    btScalar length;
};

/// Moves the first piece along a path until the gap closes to `target`, starting from the gap that
/// it has. The result's distance is how far it went.
std::optional<Gap> advance(Piece first, const Piece &second, Gap gap, Path path, btScalar target);

/// Where the first piece meets the second, unless it only grazes it: going on for `beyond` past the
/// end of the path, it must get `depth` deeper.
std::optional<Gap> cast(const Piece &first, const Piece &second, const Gap &start, Path path,
                        btScalar depth, btScalar beyond);

/// A quick test, which only knows of triangles whose plane the path does not reach.
bool is_clear_of(const Piece &first, const Piece &second, Path path);

} // namespace seam_adapter_bullet

#endif
