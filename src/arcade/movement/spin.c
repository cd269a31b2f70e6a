// Spin: turns an entity for ever.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_spin

static const seam_field fields[] = {
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the entity turns, in radians a second."},
    {SEAM_ROW(axis, "axis", VEC3),
     .help = "The axis that the entity turns about, in its parent's space. A sprite turns about Z, "
             "or about -Z if this leans that way."},
};

static const seam_spin defaults = {.speed = 1, .axis = {0, 1, 0}};

const seam_type seam_spin_type = {
    SEAM_TYPE(seam_spin, "Spin", fields),
    .defaults = &defaults,
    .help = "Turns the entity at a steady rate.",
};

static void turn(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_world *world = seam_system_world(system);
    const bool may_be_flat = SEAM_READ(loop, 2, seam_mesh_primitive) == NULL;
    const seam_spin *spins = SEAM_READ(loop, 0, seam_spin);
    seam_transform *poses = SEAM_WRITE(loop, 1, seam_transform);
    SEAM_FOR_EACH (i, loop) {
        seam_vec3 axis = spins[i].axis;
        if (may_be_flat && seam_entity_is_flat(world, loop->entities[i])) {
            axis = seam_vec3_make(0, 0, axis.z < 0 ? -1 : 1);
        }
        const seam_quat step = seam_quat_from_axis(axis, spins[i].speed * dt);
        poses[i].rotation = seam_quat_normalize(seam_quat_multiply(step, poses[i].rotation));
    }
}

static const seam_system_desc pose_system = {
    .name = "Spin.pose",
    .query.terms = {{&seam_spin_type}},
    .entity_added = seam_ensure_transform,
};

static const seam_system_desc spin_system = {
    .name = "Spin",
    .query.terms = {{&seam_spin_type},
                    {&seam_transform_type, SEAM_WRITE},
                    {&seam_mesh_primitive_type, SEAM_OPTIONAL}},
    .each_run = turn,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    const seam_keyboard_mover *mover = seam_check_get(check, &seam_keyboard_mover_type);
    const seam_movement *movement = seam_check_get(check, &seam_movement_type);
    if (seam_check_is_flat(check)) {
        return;
    }
    if ((mover != NULL && mover->face_motion) || (movement != NULL && movement->face_motion)) {
        seam_check_warn(check, NULL, "walking undoes it, unless \"faceMotion\" is false");
    }
    seam_check_forbid(check, &seam_twin_stick_enemy_type);
    seam_check_forbid(check, &seam_twin_stick_shooter_type);
}

const seam_registration seam_spin_registration = {
    &seam_spin_type,
    {&pose_system, &spin_system},
    .check = check_value,
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Spin": {"speed": 2}}),
};
