#include "manifold.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>

#include <algorithm>

namespace seam_adapter_bullet
{

/// The cosine of the angle within which two normals are those of one surface.
constexpr btScalar SAME_SURFACE = 0.995;

/// The same, for a surface and the slope that it bends into.
constexpr btScalar BEND = 0.85;

/// The same, for normals that differ only by rounding.
constexpr btScalar SAME_NORMAL = 1 - 1e-6;

// ---- Features. Each of these lists corners in the shape's space, and returns their normal. ----

static btVector3 box_face(const btBoxShape &box, const btVector3 &direction, btVertexArray &corners)
{
    const int axis = direction.closestAxis();
    btVector3 normal(0, 0, 0);
    normal[axis] = direction[axis] < 0 ? -1 : 1;
    btVector3 corner = box.getImplicitShapeDimensions();
    corner[axis] *= normal[axis];
    for (int i = 0; i < 4; i++) {
        corners.push_back(corner);
        corner[(axis + 1 + i % 2) % 3] *= -1;
    }
    return normal;
}

static btVector3 hull_face(const btConvexPolyhedron &hull, const btVector3 &direction,
                           btVertexArray &corners)
{
    btVector3 best(0, 0, 0);
    const btFace *chosen = nullptr;
    for (int i = 0; i < hull.m_faces.size(); i++) {
        const btScalar *plane = hull.m_faces[i].m_plane;
        const btVector3 normal(plane[0], plane[1], plane[2]);
        if (normal.dot(direction) > best.dot(direction)) {
            best = normal;
            chosen = &hull.m_faces[i];
        }
    }
    for (int i = 0; chosen != nullptr && i < chosen->m_indices.size(); i++) {
        corners.push_back(hull.m_vertices[chosen->m_indices[i]]);
    }
    return best;
}

/// A line along the side of something round.
static btVector3 side_line(const btVector3 &offset, btScalar half_length,
                           const btVector3 &direction, btVertexArray &corners)
{
    corners.push_back(offset + btVector3(0, half_length, 0));
    corners.push_back(offset - btVector3(0, half_length, 0));
    return btVector3(direction.x(), 0, direction.z()).safeNormalize();
}

static btVector3 cylinder_face(const btCylinderShape &cylinder, const btVector3 &direction,
                               btVertexArray &corners)
{
    const btVector3 half = cylinder.getImplicitShapeDimensions();
    if (btFabs(direction.y()) < SIMDSQRT12) {
        const btVector3 outward = btVector3(direction.x(), 0, direction.z()).normalized();
        return side_line(outward * half.x(), half.y(), direction, corners);
    }
    const btVector3 normal(0, direction.y() < 0 ? -1 : 1, 0);
    btVector3 spoke(half.x(), 0, 0);
    for (int i = 0; i < 8; i++) {
        corners.push_back(spoke + normal * half.y());
        spoke = (spoke + normal.cross(spoke)) * SIMDSQRT12;
    }
    return normal;
}

static btVector3 feature_of(const btConvexShape &shape, const btVector3 &direction,
                            btVertexArray &corners)
{
    switch (shape.getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
        return box_face(static_cast<const btBoxShape &>(shape), direction, corners);
    case CYLINDER_SHAPE_PROXYTYPE:
        return cylinder_face(static_cast<const btCylinderShape &>(shape), direction, corners);
    case CONVEX_HULL_SHAPE_PROXYTYPE:
        return hull_face(*static_cast<const btPolyhedralConvexShape &>(shape).getConvexPolyhedron(),
                         direction, corners);
    case CAPSULE_SHAPE_PROXYTYPE:
        return side_line(direction * shape.getMargin(),
                         static_cast<const btCapsuleShape &>(shape).getHalfHeight(), direction,
                         corners);
    default:
        corners.push_back(direction * shape.getMargin());
        return direction;
    }
}

void ManifoldFinder::Feature::find(const Piece &piece, const btVector3 &direction)
{
    corners.resizeNoInitialize(0);
    const btMatrix3x3 &basis = piece.pose.getBasis();
    if (const btTriangleShape *triangle = piece.triangle()) {
        for (const btVector3 &corner : triangle->m_vertices1) {
            corners.push_back(corner);
        }
        normal = normal_towards(piece, piece.pose(corners[0]) + direction);
    } else {
        normal = basis * feature_of(*piece.convex, direction * basis, corners);
    }
    for (int i = 0; i < corners.size(); i++) {
        corners[i] = piece.pose(corners[i]);
    }
}

void ManifoldFinder::find_features(const Piece &first, const Piece &second, const btVector3 &normal)
{
    features[0].find(first, -normal);
    features[1].find(second, normal);
}

// ---- Clipping ----

void ManifoldFinder::add(const Gap &gap, int piece)
{
    found.push_back({gap, piece, features[1].normal.dot(gap.normal) > SAME_NORMAL});
}

/// Cuts off what is outside a polygon, or past the ends of a line, as seen along the normal.
void ManifoldFinder::trim(btVertexArray &corners, const btVertexArray &outline,
                          const btVector3 &normal)
{
    const int count = outline.size();
    const btVector3 inside = count > 2
                                 ? (outline[0] + outline[count / 3] + outline[2 * count / 3]) / 3
                                 : (outline[0] + outline[1]) / 2;
    for (int i = 0; i < count && corners.size() > 0; i++) {
        const btVector3 edge = outline[(i + 1) % count] - outline[i];
        btVector3 outward = count > 2 ? edge.cross(normal) : edge;
        outward *= outward.dot(inside - outline[i]) > 0 ? -1 : 1;
        const btScalar offset = outward.dot(outline[i]);
        bool cuts = false;
        for (int j = 0; j < corners.size(); j++) {
            cuts |= outward.dot(corners[j]) > offset;
        }
        if (cuts) {
            spare.copyFromArray(corners);
            corners.resizeNoInitialize(0);
            btPolyhedralContactClipping::clipFace(spare, corners, outward, -offset);
        }
    }
}

static bool are_parallel_lines(const btVertexArray &a, const btVertexArray &b)
{
    if (a.size() != 2 || b.size() != 2) {
        return false;
    }
    const btVector3 along[] = {a[1] - a[0], b[1] - b[0]};
    return btFabs(along[0].dot(along[1])) > SAME_SURFACE * along[0].length() * along[1].length();
}

/// Adds the corners of where the two features overlap, and returns their least gap.
btScalar ManifoldFinder::clip(const btVector3 &normal, int piece)
{
    const auto merit = [&](const Feature &feature) {
        return btMin(feature.corners.size(), 3) + btFabs(feature.normal.dot(normal));
    };
    const bool is_on_first = merit(features[0]) <= merit(features[1]) + (1 - SAME_NORMAL);
    const Feature &reference = features[is_on_first ? 1 : 0];
    btVertexArray &corners = features[is_on_first ? 0 : 1].corners;
    const btScalar slant = btFabs(reference.normal.dot(normal));
    btScalar least = BT_LARGE_FLOAT;
    if (slant < 0.5 ||
        (reference.corners.size() < 3 && !are_parallel_lines(reference.corners, corners))) {
        return least;
    }
    trim(corners, reference.corners, normal);
    for (int i = 0; i < corners.size(); i++) {
        const btScalar gap = (corners[i] - reference.corners[0]).dot(reference.normal) / slant;
        if (gap < REACH) {
            add({is_on_first ? corners[i] - normal * gap : corners[i], normal, gap}, piece);
            least = btMin(least, gap);
        }
    }
    return least;
}

// ---- Two pieces ----

/// Whether the second piece is flush with a surface that the first already lies on, as the next
/// tile of a floor is. Its edge must not trip what slides there.
bool ManifoldFinder::is_seam(const Piece &first, const Piece &second, const btVector3 &normal) const
{
    const auto is_own = [&](const Support &plane) {
        return std::any_of(supports.begin(), supports.end(), [&](const Support &other) {
            return other.piece == second.index && other.normal.dot(plane.normal) > SAME_NORMAL;
        });
    };
    return std::any_of(supports.begin(), supports.end(), [&](const Support &plane) {
        return plane.normal.dot(normal) < SAME_NORMAL &&
               second.extent(plane.normal) < plane.offset + TOUCH &&
               -first.extent(-plane.normal) > plane.offset - REACH && !is_own(plane);
    });
}

/// Settles the usual case, in which the piece is clear of the triangle's plane or rests on its
/// face.
bool ManifoldFinder::lies_on_triangle(const Piece &first, const Piece &triangle)
{
    const btVector3 normal = normal_towards(triangle, first.centre());
    const btScalar gap = separation(first, triangle, normal);
    // What slides into a bend sinks in by a step's worth, and the shortest way out may be
    // backwards.
    const auto leads_here = [&](const Support &plane) { return plane.normal.dot(normal) > BEND; };
    if (gap >= REACH ||
        (gap <= -REACH && std::none_of(supports.begin(), supports.end(), leads_here))) {
        return gap > 0;
    }
    if (is_seam(first, triangle, normal)) {
        return true;
    }
    const size_t count = found.size();
    find_features(first, triangle, normal);
    if (clip(normal, triangle.index) < gap + TOUCH) {
        return true;
    }
    found.resize(count);
    return false;
}

void ManifoldFinder::collide(const Piece &first, const Piece &second)
{
    if (second.triangle() != nullptr && lies_on_triangle(first, second)) {
        return;
    }
    const Gap nearest = measure(first.rounded(), second.rounded());
    if (nearest.distance > REACH + 2 * ROUNDING) {
        return;
    }
    // Near an edge the rounding tilts the normal. A face's is better, if it parts them as well.
    btVector3 normal = nearest.normal;
    find_features(first, second, normal);
    const btVector3 faces[] = {features[1].normal, -features[0].normal};
    const int side = faces[0].dot(normal) + (1 - SAME_NORMAL) > faces[1].dot(normal) ? 0 : 1;
    const bool has_face = features[1 - side].corners.size() > 2;
    if (has_face && faces[side].dot(normal) < SAME_NORMAL &&
        separation(first, second, faces[side]) > btMin(nearest.distance, btScalar(0)) - TOUCH &&
        features[side].corners.size() > 2) {
        normal = faces[side];
        find_features(first, second, normal);
    }
    if (nearest.distance > -REACH && is_seam(first, second, normal)) {
        return;
    }
    if (clip(normal, second.index) > nearest.distance + TOUCH / 4 && nearest.distance < REACH) {
        add({nearest.point, normal, nearest.distance}, second.index);
    }
}

// ---- Two colliders ----

/// An edge in the plane of a face that is touched is part of that surface, and its tilted normal
/// would turn a ball aside. `is_seam` knows only the faces of the step before.
void ManifoldFinder::drop_inner_edges()
{
    const auto edges = std::partition(found.begin(), found.end(),
                                      [](const Contact &contact) { return contact.is_on_face; });
    const auto is_inner = [&](const Contact &edge) {
        return std::any_of(found.begin(), edges, [&](const Contact &face) {
            return btFabs(face.normal.dot(edge.point - face.point)) < TOUCH / 4 &&
                   face.normal.dot(edge.normal) > -0.5 && face.piece != edge.piece &&
                   face.distance < edge.distance + TOUCH / 4;
        });
    };
    found.erase(std::remove_if(edges, found.end(), is_inner), found.end());
}

/// Of the contacts of each surface, keeps four that span it and any that is deeper than those.
void ManifoldFinder::reduce()
{
    kept.clear();
    for (auto begin = found.begin(); begin != found.end();) {
        const btVector3 normal = begin->normal;
        const auto end = std::partition(begin + 1, found.end(), [&](const Contact &contact) {
            return contact.normal.dot(normal) > SAME_SURFACE;
        });
        const auto best = [&](auto score) -> const Contact & {
            return *std::max_element(begin, end, [&](const Contact &a, const Contact &b) {
                return score(a) < score(b);
            });
        };
        const auto farthest = [&](const btVector3 &way) -> const Contact & {
            return best([&](const Contact &contact) { return contact.point.dot(way); });
        };
        // A direction that no edge is likely to be square to, so that rounding breaks no tie.
        const Contact &start = farthest(normal.cross(btVector3(0.31, 0.57, 0.76)));
        const Contact &opposite =
            best([&](const Contact &contact) { return contact.point.distance2(start.point); });
        const btVector3 across = normal.cross(opposite.point - start.point);
        const size_t count = kept.size();
        btScalar least = BT_LARGE_FLOAT;
        for (const Contact *corner : {&start, &opposite, &farthest(across), &farthest(-across)}) {
            if (std::none_of(kept.begin() + ptrdiff_t(count), kept.end(),
                             [&](const Contact &other) {
                                 return other.point.distance2(corner->point) < TOUCH * TOUCH;
                             })) {
                kept.push_back(*corner);
                least = btMin(least, corner->distance);
            }
        }
        const Contact &deepest = best([](const Contact &contact) { return -contact.distance; });
        if (deepest.distance < least - TOUCH / 4) {
            kept.push_back(deepest);
        }
        begin = end;
    }
}

std::vector<Contact> &ManifoldFinder::find(const Collider &first, const btTransform &pose,
                                           const Collider &second)
{
    found.clear();
    const Region near = Region::around(second.bounds(pose.inverse()), REACH);
    first.search(near, [&](const Piece &part) {
        const Piece placed = part.placed(pose);
        second.search(Region::around(placed.bounds(), REACH),
                      [&](const Piece &other) { collide(placed, other); });
    });
    drop_inner_edges();
    reduce();
    for (Contact &contact : kept) {
        contact.on_first = pose.invXform(contact.point + contact.normal * contact.distance);
    }
    return kept;
}

} // namespace seam_adapter_bullet
