// Vectors, rotations and the poses made of them.
#include <seam/math.h>

#include <math.h>

extern inline seam_vec3 seam_vec3_make(float x, float y, float z);
extern inline seam_vec3 seam_vec3_add(seam_vec3 a, seam_vec3 b);
extern inline seam_vec3 seam_vec3_subtract(seam_vec3 a, seam_vec3 b);
extern inline seam_vec3 seam_vec3_scale(seam_vec3 vector, float factor);
extern inline seam_vec3 seam_vec3_multiply(seam_vec3 a, seam_vec3 b);
extern inline float seam_vec3_dot(seam_vec3 a, seam_vec3 b);
extern inline seam_vec3 seam_vec3_cross(seam_vec3 a, seam_vec3 b);
extern inline seam_vec3 seam_vec3_lerp(seam_vec3 from, seam_vec3 to, float amount);

/// In double precision, where the squares of floats neither overflow nor vanish.
static double length_of(double x, double y, double z, double w)
{
    return sqrt(x * x + y * y + z * z + w * w);
}

float seam_vec3_length(seam_vec3 vector)
{
    return (float)length_of(vector.x, vector.y, vector.z, 0);
}

seam_vec3 seam_vec3_normalize(seam_vec3 vector, seam_vec3 fallback)
{
    const double length = length_of(vector.x, vector.y, vector.z, 0);
    if (length == 0 || !isfinite(length)) {
        return fallback;
    }
    return (seam_vec3){(float)(vector.x / length), (float)(vector.y / length),
                       (float)(vector.z / length)};
}

seam_quat seam_quat_identity(void)
{
    return (seam_quat){0, 0, 0, 1};
}

static seam_quat identity_if_zero(seam_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? seam_quat_identity() : q;
}

seam_quat seam_quat_from_axis(seam_vec3 axis, float angle)
{
    const seam_vec3 unit = seam_vec3_normalize(axis, (seam_vec3){0, 1, 0});
    const seam_vec3 part = seam_vec3_scale(unit, seam_sin(angle / 2));
    // Adding zero turns -0 into 0, which reads better in a saved file.
    return (seam_quat){part.x + 0.0F, part.y + 0.0F, part.z + 0.0F, seam_cos(angle / 2)};
}

seam_quat seam_quat_from_euler(seam_vec3 angles)
{
    const seam_quat pitch = seam_quat_from_axis((seam_vec3){1, 0, 0}, angles.x);
    const seam_quat yaw = seam_quat_from_axis((seam_vec3){0, 1, 0}, angles.y);
    const seam_quat roll = seam_quat_from_axis((seam_vec3){0, 0, 1}, angles.z);
    return seam_quat_multiply(yaw, seam_quat_multiply(pitch, roll));
}

seam_quat seam_quat_multiply(seam_quat second, seam_quat first)
{
    const seam_quat a = identity_if_zero(second);
    const seam_quat b = identity_if_zero(first);
    return (seam_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

seam_quat seam_quat_inverse(seam_quat rotation)
{
    return (seam_quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

seam_quat seam_quat_normalize(seam_quat rotation)
{
    const double length = length_of(rotation.x, rotation.y, rotation.z, rotation.w);
    if (length == 0 || !isfinite(length)) {
        return seam_quat_identity();
    }
    return (seam_quat){(float)(rotation.x / length), (float)(rotation.y / length),
                       (float)(rotation.z / length), (float)(rotation.w / length)};
}

seam_quat seam_quat_blend(seam_quat from, seam_quat to, float amount)
{
    const seam_quat a = identity_if_zero(from);
    const seam_quat b = identity_if_zero(to);
    // q and -q are the same rotation; the one nearer to `from` lies the short way.
    const float agreement = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const float kept = 1 - amount;
    const float taken = agreement < 0 ? -amount : amount;
    return seam_quat_normalize((seam_quat){a.x * kept + b.x * taken, a.y * kept + b.y * taken,
                                           a.z * kept + b.z * taken, a.w * kept + b.w * taken});
}

seam_vec3 seam_quat_rotate(seam_quat rotation, seam_vec3 vector)
{
    const seam_vec3 axis = {rotation.x, rotation.y, rotation.z};
    const seam_vec3 twist = seam_vec3_scale(seam_vec3_cross(axis, vector), 2);
    const seam_vec3 turned = seam_vec3_add(vector, seam_vec3_scale(twist, rotation.w));
    return seam_vec3_add(turned, seam_vec3_cross(axis, twist));
}

seam_transform seam_transform_defaults(void)
{
    return (seam_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

seam_transform seam_transform_combine(const seam_transform *parent, const seam_transform *local)
{
    const seam_vec3 scaled = seam_vec3_multiply(parent->scale, local->position);
    return (seam_transform){
        .position = seam_vec3_add(parent->position, seam_quat_rotate(parent->rotation, scaled)),
        .rotation = seam_quat_multiply(parent->rotation, local->rotation),
        .scale = seam_vec3_multiply(parent->scale, local->scale),
    };
}

/// An axis that the parent flattens cannot be recovered, so it is left as it is.
static seam_vec3 undo_scale(seam_vec3 vector, seam_vec3 scale)
{
    return (seam_vec3){
        scale.x != 0 ? vector.x / scale.x : vector.x,
        scale.y != 0 ? vector.y / scale.y : vector.y,
        scale.z != 0 ? vector.z / scale.z : vector.z,
    };
}

/// The conjugate alone would square a parent's error of length, which down a chain of entities that
/// are each placed in the world soon overflows.
static seam_quat undo_turn(seam_quat turn, seam_quat rotation)
{
    const seam_quat local = seam_quat_multiply(seam_quat_inverse(turn), rotation);
    const float square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    return isnormal(square)
               ? (seam_quat){local.x / square, local.y / square, local.z / square, local.w / square}
               : local;
}

seam_transform seam_transform_relative(const seam_transform *parent, const seam_transform *world)
{
    const seam_quat turn_back = seam_quat_inverse(parent->rotation);
    const seam_vec3 offset = seam_vec3_subtract(world->position, parent->position);
    return (seam_transform){
        .position = undo_scale(seam_quat_rotate(turn_back, offset), parent->scale),
        .rotation = undo_turn(parent->rotation, world->rotation),
        .scale = undo_scale(world->scale, parent->scale),
    };
}

seam_vec3 seam_quat_to_euler(seam_quat rotation)
{
    const seam_vec3 side = seam_quat_rotate(rotation, seam_vec3_make(1, 0, 0));
    const seam_vec3 up = seam_quat_rotate(rotation, seam_vec3_make(0, 1, 0));
    const seam_vec3 ahead = seam_quat_rotate(rotation, seam_vec3_make(0, 0, 1));
    const float level = seam_vec3_length(seam_vec3_make(ahead.x, 0, ahead.z));
    const float pitch = seam_atan2(-ahead.y, level);
    if (level < 1e-4F) {
        return seam_vec3_make(pitch, seam_atan2(-side.z, side.x), 0);
    }
    return seam_vec3_make(pitch, seam_atan2(ahead.x, ahead.z), seam_atan2(side.y, up.y));
}
