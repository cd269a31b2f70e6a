// BoneAttachment: an entity that rides a bone of its parent's model.
#include "components/shared.h"

#define COMPONENT seam_bone_attachment

static const seam_field fields[] = {
    {SEAM_ROW(bone, "bone", STRING),
     .help = "The name of a bone, or of any other node, in the Mesh of the entity's parent."},
    {SEAM_ROW(offset.position, "position", VEC3),
     .help = "Where the entity is from the bone, along the bone's axes."},
    {SEAM_ROW(offset.rotation, "rotation", ROTATION),
     .help = "How the entity is turned from the bone."},
    {SEAM_ROW(offset.scale, "scale", VEC3),
     .help = "Multiplies the scale that the entity has from the bone and its model."},
};

static const seam_bone_attachment defaults = {
    .offset = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};

const seam_type seam_bone_attachment_type = {
    SEAM_TYPE(seam_bone_attachment, "BoneAttachment", fields),
    .defaults = &defaults,
    .help = "Has the entity ride a bone of its parent's Mesh, as a sword does a hand. It sets the "
            "entity's Transform in each step.",
};

typedef enum ride_state {
    WAITING,
    RIDING,
    LOST, ///< It has been said that there is no such bone.
} ride_state;

static const seam_type ride_type = {
    .name = "BoneAttachment.ride", .size = sizeof(ride_state), .transient = true};

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_alive(world, entity)) {
        seam_ensure_transform(system, entity);
        seam_entity_set(world, entity, &ride_type, NULL);
    }
}

static void ride(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    const seam_entity parent = seam_entity_parent(world, entity);
    const seam_bone_attachment *attachment = SEAM_READ(loop, 0, seam_bone_attachment);
    const seam_model_file *file = seam_entity_model_file(world, parent);
    ride_state *state = SEAM_WRITE_AS(loop, 1, ride_state, &ride_type);
    seam_transform *pose = SEAM_WRITE(loop, 2, seam_transform);
    if (state == NULL || pose == NULL || seam_same_text(attachment->bone, NULL)) {
        return;
    }
    if (*state != LOST && !seam_entity_has(world, parent, &seam_mesh_model_type)) {
        seam_entity_warn(world, entity, "its BoneAttachment needs a parent that has a Mesh");
        *state = LOST;
    }
    if (file == NULL) {
        return;
    }
    seam_transform bone;
    seam_error error;
    if (seam_entity_node_pose(world, parent, attachment->bone, &bone)) {
        *pose = seam_transform_combine(&bone, &attachment->offset);
        if (*state != RIDING) {
            seam_entity_teleport(world, entity);
        }
        *state = RIDING;
    } else if (*state != LOST &&
               !seam_model_has_name(file, seam_model_file_node, "bone", attachment->bone, &error)) {
        seam_entity_warn(world, entity, "%s", error.message);
        *state = LOST;
    }
}

/// It comes after the animators, and before the syncs take the step's Transforms.
static const seam_system_desc bone_attachment_system = {
    .name = "BoneAttachment",
    .query.terms = {{&seam_bone_attachment_type},
                    {&ride_type, SEAM_WRITE | SEAM_OPTIONAL},
                    {&seam_transform_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = ride,
    .entity_added = entity_added,
};

static void check_value(seam_check *check, const void *value)
{
    seam_check_need_text(check, "bone", ((const seam_bone_attachment *)value)->bone);
}

const seam_registration seam_bone_attachment_registration = {
    &seam_bone_attachment_type,
    {&bone_attachment_system},
    .check = check_value,
    .area = "meshes",
    .example = SEAM_JSON({"Mesh": {"src": "knight.glb"}, "BoneAttachment": {"bone": "handslot.r"}}),
};
