// Every kind of joint, as rows for Bullet's solver. Bullet's own have no rope, measure a ball's
// swing in Euler angles, and do not keep to the stiffness of a spring.
#ifndef SEAM_BULLET_JOINTS_HPP
#define SEAM_BULLET_JOINTS_HPP

#include "solver.hpp"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <list>

namespace seam_adapter_bullet
{

class Joint : public btTypedConstraint
{
  public:
    /// Five that lock, two limits, and a motor or a spring.
    static constexpr int MOST_ROWS = 8;

    /// `second` is null for the world, which `ground` then stands for.
    Joint(uint32_t joint_id, Body &first, Body *second, btRigidBody &ground,
          const seam_joint_desc &given);

    Body *other(const Body &body) const
    {
        return bodies[bodies[0] == &body ? 1 : 0];
    }

    uint32_t id;
    Body *bodies[2];
    std::list<Joint *>::iterator places[2]; ///< Among the joints of each body.
    seam_joint_desc desc;
    int row_count;
    btScalar forces[MOST_ROWS] = {}; ///< Of each row in the last step.
    btVector3 load{0, 0, 0};         ///< What they came to, as a pull on the first body.
    bool is_broken = false;
    uint64_t visit = 0;

  private:
    void getInfo1(btConstraintInfo1 *info) override;
    void getInfo2(btConstraintInfo2 *info) override;
    void setParam(int number, btScalar value, int axis) override;
    btScalar getParam(int number, int axis) const override;
};

} // namespace seam_adapter_bullet

#endif
