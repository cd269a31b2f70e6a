// The points at which two colliders touch, all found at once. Bullet's own manifolds gain one point
// a step and hold four for a whole mesh, so a box that lands flat spins and a plank sinks.
#ifndef SEAM_BULLET_MANIFOLD_HPP
#define SEAM_BULLET_MANIFOLD_HPP

#include "distance.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

namespace seam_adapter_bullet
{

/// Points this far apart are kept, so that a body at rest has all of its own.
constexpr btScalar REACH = 0.02;

/// Bodies this near touch.
constexpr btScalar TOUCH = 0.002;

/// The point and the normal are in the space of the second body, as are the forces.
struct Contact : Gap {
    int piece;                   ///< Of the second body.
    bool is_on_face = false;     ///< Of that piece, and not on an edge.
    btVector3 on_first{0, 0, 0}; ///< In the space of the first.
    btScalar force = 0;          ///< Of the last step, which the solver starts from.
    btVector3 friction{0, 0, 0};
};

/// A plane that the first body lies against, and the piece of the second that it comes from, or -1.
struct Support {
    btVector3 normal;
    btScalar offset;
    int piece;
};

/// It keeps its lists from call to call, so as not to allocate.
class ManifoldFinder
{
  public:
    /// `pose` places the first collider, which is no mesh, in the space of the second. The result
    /// lasts until the next call.
    std::vector<Contact> &find(const Collider &first, const btTransform &pose,
                               const Collider &second);

    std::vector<Support> supports; ///< To be filled before a call.

  private:
    /// The face, the edge or the point that a piece turns to a direction.
    struct Feature {
        btVertexArray corners;
        btVector3 normal;

        void find(const Piece &piece, const btVector3 &direction);
    };

    void collide(const Piece &first, const Piece &second);
    bool lies_on_triangle(const Piece &first, const Piece &triangle);
    bool is_seam(const Piece &first, const Piece &second, const btVector3 &normal) const;
    void find_features(const Piece &first, const Piece &second, const btVector3 &normal);
    btScalar clip(const btVector3 &normal, int piece);
    void add(const Gap &gap, int piece);
    void trim(btVertexArray &corners, const btVertexArray &outline, const btVector3 &normal);
    void drop_inner_edges();
    void reduce();

    Feature features[2];
    btVertexArray spare;
    std::vector<Contact> found, kept;
};

} // namespace seam_adapter_bullet

#endif
