// Joints, which hold a body to another or to the world. <seam/physics.h> says how these calls fail.
#ifndef SEAM_PHYSICS_JOINT_H
#define SEAM_PHYSICS_JOINT_H

#include <seam/physics/body.h>

SEAM_BEGIN_DECLARATIONS

/// Zero is null.
typedef struct seam_joint {
    uint64_t id;
} seam_joint;

/// A joint holds a frame on its first body to a frame on its second. Its position is the one number
/// that it leaves free, which is 0 where the frames are alike.
typedef enum seam_joint_kind {
    SEAM_JOINT_FIXED,
    SEAM_JOINT_HINGE,  ///< The first turns about the second's X, by an angle from -pi to pi.
    SEAM_JOINT_SLIDER, ///< The first moves along the second's X.
    /// The origins stay together. Its position is the angle between the two Xs, and its limit holds
    /// for a swing about Y and about Z, each by itself.
    SEAM_JOINT_BALL,
    /// The origins stay `rest` apart, as by a rod. With a limit or a spring there is no rod: it is
    /// a rope as long as `high`, a spring, or both.
    SEAM_JOINT_DISTANCE,
} seam_joint_kind;

typedef struct seam_joint_frame {
    seam_vec3 position;
    seam_quat rotation;
} seam_joint_frame;

/// The zero value, with a body, fixes that body at the world's origin. For a hinge, each force is a
/// torque, except the breaking force.
typedef struct seam_joint_desc {
    seam_joint_kind kind;
    seam_body body, other;               ///< With no other, it is held to the world.
    seam_joint_frame frame, other_frame; ///< Each in its own body's space.
    /// While `has_limits`, the position stays between these. A ball and a distance have no `low`.
    float low, high;
    /// A hinge or a slider is driven at this speed, by at most this force. With a force of 0 there
    /// is no motor, and with one there is no spring.
    float motor_speed, motor_force;
    /// A hinge, a slider or a distance is drawn towards `rest` by `stiffness` times how far off it
    /// is, and slowed by `damping` times its speed. It has a spring if either is above 0.
    float rest, stiffness, damping;
    float break_force; ///< It breaks when it must pull or push harder than this. 0 is never.
    bool has_limits;
    bool collides; ///< Whether its two bodies still stop each other.
    uint64_t user;
} seam_joint_desc;

/// Sets both frames so that the joint is at `anchor`, with its X along `axis`, and its position is
/// 0 as its bodies stand now. Both are given in the world.
SEAM_API bool seam_joint_place(seam_physics *physics, seam_joint_desc *desc, seam_vec3 anchor,
                               seam_vec3 axis);

/// At least one of the bodies must be dynamic. It wakes them, unless all that could move is asleep.
SEAM_API seam_joint seam_joint_create(seam_physics *physics, const seam_joint_desc *desc);
SEAM_API bool seam_joint_destroy(seam_physics *physics, seam_joint joint);

/// False, with no report, once it has been destroyed, has broken or has lost a body.
SEAM_API bool seam_joint_exists(const seam_physics *physics, seam_joint joint);

/// Changes it, as to run a motor the other way, and wakes its bodies. If the engine refuses, the
/// joint is gone.
SEAM_API bool seam_joint_set(seam_physics *physics, seam_joint joint, const seam_joint_desc *desc);
SEAM_API bool seam_joint_get_position(seam_physics *physics, seam_joint joint, float *position);

SEAM_END_DECLARATIONS

#endif
