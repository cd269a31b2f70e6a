#include "shapes.hpp"

#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <LinearMath/btConvexHullComputer.h>

namespace seam_adapter_bullet
{

// ---- Shapes ----

static void make_mesh(Shape &shape, const seam_collider &collider)
{
    btIndexedMesh view;
    view.m_numTriangles = int(collider.index_count / 3);
    view.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(collider.indices);
    view.m_triangleIndexStride = 3 * sizeof *collider.indices;
    view.m_numVertices = int(collider.vertex_count);
    view.m_vertexBase = reinterpret_cast<const unsigned char *>(collider.positions);
    view.m_vertexStride = sizeof *collider.positions;
    view.m_vertexType = PHY_FLOAT;
    shape.triangles = std::make_unique<btTriangleIndexVertexArray>();
    shape.triangles->addIndexedMesh(view);
    const bool fits_small_nodes = view.m_numTriangles < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
    shape.mesh = std::make_unique<btBvhTriangleMeshShape>(shape.triangles.get(), fits_small_nodes);
}

static void make_hull(Shape &shape, const seam_collider &collider)
{
    btConvexHullComputer computer;
    computer.compute(&collider.positions->x, sizeof *collider.positions, int(collider.vertex_count),
                     0, 0);
    auto hull = std::make_unique<btConvexHullShape>();
    // The computer's own vertices are snapped to a grid.
    const btAlignedObjectArray<int> &kept = computer.original_vertex_index;
    for (int i = 0; i < kept.size(); i++) {
        const btVector3 vertex = to_bullet(collider.positions[kept[i]]);
        hull->addPoint(vertex, false);
        shape.centre += vertex / kept.size();
    }
    hull->setMargin(0);
    hull->recalcLocalAabb();
    hull->initializePolyhedralFeatures();
    shape.exact = std::move(hull);
}

static std::unique_ptr<btConvexShape> make_primitive(const seam_collider &collider,
                                                     btScalar rounding)
{
    std::unique_ptr<btConvexShape> made;
    with_primitive(collider, rounding,
                   [&](auto shape) { made = std::make_unique<decltype(shape)>(shape); });
    return made;
}

Shape::Shape(const seam_collider &collider)
{
    if (collider.kind == SEAM_COLLIDER_MESH) {
        make_mesh(*this, collider);
    } else if (collider.kind == SEAM_COLLIDER_HULL) {
        make_hull(*this, collider);
    } else {
        exact = make_primitive(collider, 0);
        rounded = make_primitive(collider, ROUNDING);
    }
}

// ---- Pieces ----

Piece Piece::rounded() const
{
    return {shape != nullptr && shape->rounded ? shape->rounded.get() : convex, pose, shape, index};
}

Piece Piece::placed(const btTransform &parent) const
{
    return {convex, parent * pose, shape, index};
}

btVector3 Piece::centre() const
{
    return shape != nullptr ? pose(shape->centre) : pose.getOrigin();
}

btDbvtVolume Piece::bounds() const
{
    btDbvtVolume box;
    convex->getAabb(pose, box.tMins(), box.tMaxs());
    return box;
}

btScalar Piece::extent(const btVector3 &direction) const
{
    const btVector3 farthest =
        convex->localGetSupportVertexWithoutMarginNonVirtual(direction * pose.getBasis());
    return pose(farthest).dot(direction) + convex->getMargin();
}

const btTriangleShape *Piece::triangle() const
{
    return convex->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE
               ? static_cast<const btTriangleShape *>(convex)
               : nullptr;
}

// ---- Colliders ----

Collider::Collider(const seam_engine_collider &given,
                   const std::vector<std::unique_ptr<Shape>> &shapes)
    : mesh(shapes[given.parts[0].shape]->mesh.get()), thickness(given.thickness)
{
    if (mesh != nullptr) {
        box = btDbvtVolume::FromMM(mesh->getLocalAabbMin(), mesh->getLocalAabbMax());
    } else {
        parts.reserve(given.part_count);
        for (uint32_t i = 0; i < given.part_count; i++) {
            const seam_engine_part &part = given.parts[i];
            const Shape *shape = shapes[part.shape].get();
            parts.push_back(
                {shape->exact.get(), to_bullet(part.position, part.rotation), shape, int(i)});
            can_roll |= !shape->exact->isPolyhedral();
            const btDbvtVolume own = parts.back().bounds();
            Merge(i == 0 ? own : box, own, box);
            if (given.part_count > 1) {
                tree.insert(own, &parts.back());
            }
        }
    }
    radius = (box.Center().absolute() + box.Extents()).length();
}

btDbvtVolume Collider::bounds(const btTransform &pose) const
{
    if (parts.size() == 1) {
        return parts[0].placed(pose).bounds();
    }
    return btDbvtVolume::FromCE(pose(box.Center()), pose.getBasis().absolute() * box.Extents());
}

void Collider::search_mesh(const Region &region, btTriangleCallback &visitor) const
{
    const btVector3 motion = region.direction * region.length;
    // The box around a short path is as good a guide as the path, and is quicker to test.
    if (motion.length2() > region.half.length2() + SIMD_EPSILON) {
        mesh->performConvexcast(&visitor, region.centre, region.centre + motion, -region.half,
                                region.half);
    } else {
        const btVector3 centre = region.centre + motion / 2;
        const btVector3 half = region.half + motion.absolute() / 2;
        mesh->processAllTriangles(&visitor, centre - half, centre + half);
    }
}

} // namespace seam_adapter_bullet
