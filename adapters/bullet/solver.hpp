// Bullet's solver, given one island at a time.
#ifndef SEAM_BULLET_SOLVER_HPP
#define SEAM_BULLET_SOLVER_HPP

#include "manifold.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace seam_adapter_bullet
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

/// Bullet sets up each row and resolves it. Two things are added, with which a stack stands without
/// substeps: friction and joints start from the last step's forces, as only normals do in Bullet,
/// and the passes follow conjugate directions.
class Solver : btSequentialImpulseConstraintSolver
{
  public:
    /// Gives the bodies their new velocities, and moves them out of each other.
    void solve(const Island &island, btScalar seconds, const btVector3 &gravity);

  private:
    /// Where a contact's row came from.
    struct Source {
        Contact *contact;
        const btMatrix3x3 *basis;
        bool is_impact, is_held;
    };

    /// What the passes keep for a row.
    struct Progress {
        btSolverConstraint *row;
        const btSolverConstraint *normal; ///< Of friction, the row that bounds it.
        btScalar change, direction;
    };

    /// What the passes keep for a body: what the rows' directions come to, and its last velocity.
    struct Drift {
        btVector3 linear, angular, last_linear, last_angular;
    };

    void apply(btSolverConstraint &row, btScalar impulse);
    void prepare_joints(const Island &island);
    void add_contact(const Pair &pair, Contact &contact);
    void add_friction(const Pair &pair, btManifoldPoint &point, const btVector3 arms[2],
                      const btVector3 &velocity, const btVector3 &force);
    btScalar push_apart(btSolverConstraint &row, bool is_held);
    void solve_positions();
    void list_rows();
    btScalar resolve(Progress &progress);
    void carry_on(btScalar momentum);
    void solve_velocities();
    void keep_forces(const Island &island);

    btContactSolverInfo info;
    std::vector<btCollisionObject *> objects;
    std::vector<btTypedConstraint *> constraints;
    std::vector<Source> sources;
    std::vector<Progress> rows;
    std::vector<Drift> drifts;
};

} // namespace seam_adapter_bullet

#endif
