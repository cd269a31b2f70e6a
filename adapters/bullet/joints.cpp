#include "world.hpp"

#include <algorithm>

namespace seam_adapter_bullet
{
namespace
{

/// One way in which the two bodies can move against each other, and what the joint wants of it.
struct Row {
    btVector3 linear;     ///< On the first body. The second has the opposite.
    btVector3 angular[2]; ///< On each.
    btScalar position;
    btScalar speed = 0;
    btScalar least = -SIMD_INFINITY, most = SIMD_INFINITY; ///< Of its impulse.
    btScalar softness = 0;
};

/// Makes the rows of a joint as it stands now. There are always as many, in the same order.
class RowMaker
{
  public:
    RowMaker(const Joint &joint, btScalar step_seconds);

    Row rows[Joint::MOST_ROWS];
    int count = 0;

  private:
    Row along(const btVector3 &axis) const;
    Row about(const btVector3 &axis, btScalar angle) const;
    btScalar coupling(const Row &a, const Row &b) const;
    void add(Row row);
    void lock(Row row);
    void limit(Row row, btScalar bound, btScalar sign);
    void drive(Row row);
    void lock_origins(int from_axis);
    void lock_rotation();
    void make_hinge();
    void make_slider();
    void make_ball();
    void make_distance();

    const seam_joint_desc &desc;
    const btRigidBody *rigids[2];
    btTransform frames[2];
    btScalar seconds;
    int locked_count = 0;
};

/// The share of an error that one step corrects.
constexpr btScalar CORRECTION = 0.2;

btVector3 axis_of(const btTransform &frame, int index)
{
    return frame.getBasis().getColumn(index);
}

Row RowMaker::along(const btVector3 &axis) const
{
    const btVector3 &anchor = frames[0].getOrigin();
    return {axis,
            {(anchor - rigids[0]->getCenterOfMassPosition()).cross(axis),
             axis.cross(anchor - rigids[1]->getCenterOfMassPosition())},
            (anchor - frames[1].getOrigin()).dot(axis)};
}

Row RowMaker::about(const btVector3 &axis, btScalar angle) const
{
    return {btVector3(0, 0, 0), {axis, -axis}, angle};
}

/// The speed along one row that an impulse along the other gives.
btScalar RowMaker::coupling(const Row &a, const Row &b) const
{
    btScalar sum = 0;
    for (int side = 0; side < 2; side++) {
        sum += rigids[side]->getInvMass() * a.linear.dot(b.linear) +
               a.angular[side].dot(rigids[side]->getInvInertiaTensorWorld() * b.angular[side]);
    }
    return sum;
}

/// Takes out of a row what the locked ones already do. The solver then settles a joint in one pass,
/// where a small body on a long arm would take it thousands.
void RowMaker::add(Row row)
{
    for (int side = 0; side < 2; side++) {
        // What rounding leaves of a level axis must not stop an upright body from turning.
        const btVector3 kept = row.angular[side] * rigids[side]->getAngularFactor();
        row.angular[side] = kept * (kept.length2() > 1e-8 * row.angular[side].length2());
    }
    const btScalar whole = coupling(row, row);
    for (const Row *locked = rows; locked < rows + locked_count; locked++) {
        const btScalar own = coupling(*locked, *locked);
        const btScalar share = own > 0 ? coupling(row, *locked) / own : 0;
        row.linear -= locked->linear * share;
        row.angular[0] -= locked->angular[0] * share;
        row.angular[1] -= locked->angular[1] * share;
        row.speed -= locked->speed * share;
    }
    const bool can_move = coupling(row, row) > whole * 1e-12;
    rows[count++] = can_move ? row : about(btVector3(0, 0, 0), 0);
}

void RowMaker::lock(Row row)
{
    row.speed = -row.position * CORRECTION / seconds;
    add(row);
    locked_count = count;
}

/// The sign is 1 for a low bound and -1 for a high one. It may reach the bound in this step.
void RowMaker::limit(Row row, btScalar bound, btScalar sign)
{
    const btScalar way = bound - row.position;
    row.speed = way * (way * sign > 0 ? CORRECTION : 1) / seconds;
    (sign > 0 ? row.least : row.most) = 0;
    if (desc.has_limits) {
        add(row);
    }
}

void RowMaker::drive(Row row)
{
    if (desc.motor_force > 0) {
        row.speed = desc.motor_speed;
        row.most = desc.motor_force * seconds;
        row.least = -row.most;
        add(row);
    } else if (desc.stiffness > 0 || desc.damping > 0) {
        // The force at the end of the step is stable at any stiffness, but it damps. So a spring
        // looks only as far ahead as its stiffness needs.
        const btScalar haste = desc.stiffness * seconds * seconds * coupling(row, row);
        const btScalar ahead = seconds * btClamped(haste, btScalar(1e-3), btScalar(1));
        const btScalar drag = desc.damping + desc.stiffness * ahead;
        row.speed = (desc.rest - row.position) * desc.stiffness / drag;
        row.softness = 1 / (drag * seconds);
        add(row);
    }
}

void RowMaker::lock_origins(int from_axis)
{
    for (int i = from_axis; i < 3; i++) {
        lock(along(axis_of(frames[1], i)));
    }
}

void RowMaker::lock_rotation()
{
    const btQuaternion turn = frames[0].getRotation() * frames[1].getRotation().inverse();
    const btVector3 error = btVector3(turn.x(), turn.y(), turn.z()) * (turn.w() < 0 ? -2 : 2);
    for (int i = 0; i < 3; i++) {
        lock(about(axis_of(frames[1], i), error.dot(axis_of(frames[1], i))));
    }
}

void RowMaker::make_hinge()
{
    const btVector3 error = axis_of(frames[1], 0).cross(axis_of(frames[0], 0));
    for (int i = 1; i < 3; i++) {
        lock(about(axis_of(frames[1], i), error.dot(axis_of(frames[1], i))));
    }
    lock_origins(0);
    const btVector3 hand = axis_of(frames[0], 1) * frames[1].getBasis();
    // The angle wraps as far as can be from where it should stay.
    const btScalar middle = desc.has_limits ? (desc.low + desc.high) / 2 : desc.rest;
    const Row turn = about(axis_of(frames[1], 0),
                           middle + btNormalizeAngle(btAtan2(hand.z(), hand.y()) - middle));
    drive(turn);
    limit(turn, desc.low, 1);
    limit(turn, desc.high, -1);
}

void RowMaker::make_slider()
{
    lock_rotation();
    lock_origins(1);
    const Row slide = along(axis_of(frames[1], 0));
    drive(slide);
    limit(slide, desc.low, 1);
    limit(slide, desc.high, -1);
}

void RowMaker::make_ball()
{
    lock_origins(0);
    const btVector3 axes[] = {axis_of(frames[0], 0), axis_of(frames[1], 0)};
    const btVector3 swing = axes[1].cross(axes[0]);
    const btScalar sine = swing.length();
    limit(about(sine > 1e-9 ? swing / sine : axis_of(frames[1], 1),
                btAtan2(sine, axes[0].dot(axes[1]))),
          desc.high, -1);
}

void RowMaker::make_distance()
{
    Row stretch = along((frames[0].getOrigin() - frames[1].getOrigin()).safeNormalize());
    if (desc.has_limits || desc.stiffness > 0 || desc.damping > 0) {
        drive(stretch);
        limit(stretch, desc.high, -1);
    } else {
        stretch.position -= desc.rest;
        lock(stretch);
    }
}

RowMaker::RowMaker(const Joint &joint, btScalar step_seconds)
    : desc(joint.desc), rigids{&joint.getRigidBodyA(), &joint.getRigidBodyB()},
      frames{rigids[0]->getWorldTransform() * to_bullet(desc.frame.position, desc.frame.rotation),
             rigids[1]->getWorldTransform() *
                 to_bullet(desc.other_frame.position, desc.other_frame.rotation)},
      seconds(step_seconds)
{
    switch (desc.kind) {
    case SEAM_JOINT_FIXED:
        lock_rotation();
        lock_origins(0);
        break;
    case SEAM_JOINT_HINGE:
        make_hinge();
        break;
    case SEAM_JOINT_SLIDER:
        make_slider();
        break;
    case SEAM_JOINT_BALL:
        make_ball();
        break;
    case SEAM_JOINT_DISTANCE:
        make_distance();
        break;
    }
}

} // namespace

// ---- What Bullet calls ----

Joint::Joint(uint32_t joint_id, Body &first, Body *second, btRigidBody &ground,
             const seam_joint_desc &given)
    : btTypedConstraint(D6_CONSTRAINT_TYPE, first.rigid,
                        second != nullptr ? second->rigid : ground),
      id(joint_id), bodies{&first, second}, desc(given), row_count(RowMaker(*this, 1).count)
{
}

void Joint::getInfo1(btConstraintInfo1 *info)
{
    info->m_numConstraintRows = row_count;
    info->nub = 0;
}

void Joint::getInfo2(btConstraintInfo2 *info)
{
    const RowMaker maker(*this, 1 / info->fps);
    for (int i = 0; i < maker.count; i++) {
        const Row &row = maker.rows[i];
        const int at = i * info->rowskip;
        for (int axis = 0; axis < 3; axis++) {
            info->m_J1linearAxis[at + axis] = row.linear[axis];
            info->m_J2linearAxis[at + axis] = -row.linear[axis];
            info->m_J1angularAxis[at + axis] = row.angular[0][axis];
            info->m_J2angularAxis[at + axis] = row.angular[1][axis];
        }
        info->m_constraintError[at] = row.speed;
        info->m_lowerLimit[at] = row.least;
        info->m_upperLimit[at] = row.most;
        info->cfm[at] = row.softness;
    }
}

// Bullet requires these two of every constraint, and never calls them itself.
void Joint::setParam(int /*number*/, btScalar /*value*/, int /*axis*/)
{
}

btScalar Joint::getParam(int /*number*/, int /*axis*/) const
{
    return 0;
}

// ---- Life ----

void World::add_joint(uint32_t id, uint32_t first, uint32_t second, const seam_joint_desc &desc)
{
    Body &body = *bodies[first];
    Body *other = second != SEAM_NO_BODY ? bodies[second].get() : nullptr;
    slot(joints, id) = std::make_unique<Joint>(id, body, other, ground, desc);
    Joint *joint = joints[id].get();
    joint->places[0] = body.joints.insert(body.joints.end(), joint);
    if (other == nullptr) {
        return;
    }
    joint->places[1] = other->joints.insert(other->joints.end(), joint);
    const Body &few = body.pairs.size() <= other->pairs.size() ? body : *other;
    const Body *many = &few == &body ? other : &body;
    const auto pair = std::find_if(few.pairs.begin(), few.pairs.end(),
                                   [&](const Pair *each) { return &each->other(few) == many; });
    if (!desc.collides && pair != few.pairs.end()) {
        drop_pair(**pair);
    }
}

void World::remove_joint(uint32_t id)
{
    for (int side = 0; side < 2; side++) {
        if (Body *body = joints[id]->bodies[side]) {
            body->joints.erase(joints[id]->places[side]);
            mark_new_here(*body);
        }
    }
    joints[id].reset();
}

} // namespace seam_adapter_bullet
