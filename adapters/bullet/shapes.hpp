// Shapes, and the convex pieces that every collider comes down to.
#ifndef SEAM_BULLET_SHAPES_HPP
#define SEAM_BULLET_SHAPES_HPP

#include "tree.hpp"

#include <seam/physics_adapter.h>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <memory>
#include <vector>

namespace seam_adapter_bullet
{

inline btVector3 to_bullet(seam_vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline btQuaternion to_bullet(seam_quat turn)
{
    return btQuaternion(turn.x, turn.y, turn.z, turn.w).normalized();
}

inline btTransform to_bullet(seam_vec3 position, seam_quat rotation)
{
    return btTransform(to_bullet(rotation), to_bullet(position));
}

inline seam_vec3 to_seam(const btVector3 &vector)
{
    return {float(vector.x()), float(vector.y()), float(vector.z())};
}

/// How far within its faces the core of a rounded box or cylinder lies.
constexpr btScalar ROUNDING = 0.01;

struct Shape {
    explicit Shape(const seam_collider &collider);

    /// Shapes that touch have no direction between them, but the cores of rounded ones do. So
    /// contacts take their normals from `rounded`, where there is one.
    std::unique_ptr<btConvexShape> exact, rounded;
    btVector3 centre{0, 0, 0}; ///< A point well inside.
    std::unique_ptr<btTriangleIndexVertexArray> triangles;
    std::unique_ptr<btBvhTriangleMeshShape> mesh;
};

/// A convex shape in its place: a part of a collider, a triangle of a mesh, or a query's shape.
struct Piece {
    const btConvexShape *convex;
    btTransform pose;
    const Shape *shape = nullptr; ///< Only a part has one.
    int index = 0;                ///< Among the pieces of its collider.

    Piece rounded() const;
    Piece placed(const btTransform &parent) const;
    btVector3 centre() const;
    btDbvtVolume bounds() const;

    /// How far it reaches along a direction of length 1.
    btScalar extent(const btVector3 &direction) const;

    /// Or null, if it is none.
    const btTriangleShape *triangle() const;
};

/// Calls `use` with the collider's sphere, box, capsule or cylinder, its edges rounded.
template <class Use> void with_primitive(const seam_collider &collider, btScalar rounding, Use use)
{
    const auto use_rounded = [&](auto shape) {
        const btVector3 half = shape.getHalfExtentsWithMargin();
        shape.setMargin(btMin(rounding, half[half.minAxis()] / 2));
        use(shape);
    };
    const btScalar radius = collider.radius;
    if (collider.kind == SEAM_COLLIDER_BOX) {
        use_rounded(btBoxShape(to_bullet(collider.size) / 2));
    } else if (collider.kind == SEAM_COLLIDER_CYLINDER) {
        use_rounded(btCylinderShape(btVector3(radius, collider.height / 2, radius)));
    } else if (collider.kind == SEAM_COLLIDER_CAPSULE) {
        use(btCapsuleShape(radius, collider.height - 2 * radius));
    } else {
        use(btSphereShape(radius));
    }
}

template <class Visit> struct TriangleVisitor : btTriangleCallback {
    explicit TriangleVisitor(Visit &given) : visit(given)
    {
    }

    void processTriangle(btVector3 *corners, int /*part*/, int index) override
    {
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        triangle.setMargin(0);
        visit(Piece{&triangle, btTransform::getIdentity(), nullptr, index});
    }

    Visit &visit;
};

/// All of a body's shapes, in its own space.
class Collider
{
  public:
    Collider(const seam_engine_collider &given, const std::vector<std::unique_ptr<Shape>> &shapes);

    btDbvtVolume bounds(const btTransform &pose) const;

    /// Visits at least each piece that is in the region.
    template <class Visit> void search(const Region &region, Visit visit) const
    {
        TriangleVisitor<Visit> visitor(visit);
        if (mesh != nullptr) {
            search_mesh(region, visitor);
        } else if (parts.size() == 1) {
            visit(parts[0]);
        } else {
            tree.search<const Piece>(region, visit);
        }
    }

    std::vector<Piece> parts; ///< A mesh has none.
    btBvhTriangleMeshShape *mesh = nullptr;
    btScalar radius; ///< Of a ball about the origin that holds it.
    btScalar thickness;
    bool can_roll = false;

  private:
    void search_mesh(const Region &region, btTriangleCallback &visitor) const;

    Tree tree;
    btDbvtVolume box;
};

} // namespace seam_adapter_bullet

#endif
