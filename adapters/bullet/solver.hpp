// Bullet's solver, given one island at a time.
#ifndef SEAM_BULLET_SOLVER_HPP
#define SEAM_BULLET_SOLVER_HPP

#include "manifold.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace seam_bullet
{

struct Body;
struct Pair;
class Joint;

/// A static body at the origin.
const btRigidBody &blank_rigid_body();

/// Dynamic bodies that bear on each other, with all that holds them.
struct Island {
    std::vector<Body *> bodies;
    std::vector<Pair *> pairs;
    std::vector<Joint *> joints;
};

/// Bullet starts only the normals of contacts from the last step's impulses. This starts friction
/// and joints from them too, with which a stack stands at a fraction of the iterations.
class Solver : btSequentialImpulseConstraintSolver
{
  public:
    /// Gives the bodies their new velocities, and moves them out of each other.
    void solve(const Island &given, btScalar seconds, const btVector3 &gravity);

  private:
    void convertJoints(btTypedConstraint **given, int count,
                       const btContactSolverInfo &info) override;
    void convertContacts(btPersistentManifold **manifolds, int count,
                         const btContactSolverInfo &info) override;
    void solveGroupCacheFriendlySplitImpulseIterations(btCollisionObject **, int,
                                                       btPersistentManifold **, int,
                                                       btTypedConstraint **, int,
                                                       const btContactSolverInfo &info,
                                                       btIDebugDraw *) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **given, int count,
                                           const btContactSolverInfo &info) override;

    void add_contact(const Pair &pair, Contact &contact, const btContactSolverInfo &info);
    void warm_start(btSolverConstraint &row, btScalar impulse);
    btScalar push_apart(btSolverConstraint &row);

    /// Where the result of a contact's row goes.
    struct Source {
        Contact *contact;
        const btMatrix3x3 *basis;
        bool is_impact;
    };

    const Island *island = nullptr;
    std::vector<btCollisionObject *> objects;
    std::vector<btTypedConstraint *> constraints;
    std::vector<Source> sources;
};

} // namespace seam_bullet

#endif
