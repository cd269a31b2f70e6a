// One pose an entity: files may put it on any component, and it ends up in Transform.
#include "scene/read/reader.h"

#include <string.h>

static void *item_of(const seam_mention *mention, const seam_field *field)
{
    return (char *)mention->value + field->offset;
}

static bool was_given(const seam_mention *mention, const seam_field *field)
{
    return field != NULL && (mention->given >> (field - mention->type->fields) & 1) != 0;
}

static seam_transform pose_of(const seam_mention *mention)
{
    seam_transform pose = seam_transform_defaults();
    if (mention->position != NULL && seam_field_is_set(mention->position, mention->value)) {
        memcpy(&pose.position, item_of(mention, mention->position), sizeof pose.position);
    }
    if (mention->rotation != NULL && seam_field_is_set(mention->rotation, mention->value)) {
        memcpy(&pose.rotation, item_of(mention, mention->rotation), sizeof pose.rotation);
    }
    // Multiplying turns the all-zero quaternion of a table with no defaults into a proper one.
    if (!was_given(mention, mention->rotation)) {
        pose.rotation = seam_quat_multiply(pose.rotation, seam_quat_identity());
    }
    return pose;
}

static const seam_mention *find_leader(const seam_reader *reader)
{
    const seam_mention *leader = NULL;
    for (uint32_t number = reader->first_mention; number != 0;
         number = reader->mentions[number - 1].next) {
        const seam_mention *mention = &reader->mentions[number - 1];
        const bool has_pose = mention->position != NULL || mention->rotation != NULL;
        if (has_pose && (leader == NULL || seam_pose_outranks(mention->type, mention->pose_rank,
                                                              leader->type, leader->pose_rank))) {
            leader = mention;
        }
    }
    return leader;
}

/// Stores those parts of `offset` that the file gave, and zero for the others.
static void store_offset(const seam_mention *mention, const seam_transform *offset)
{
    const seam_transform zero = seam_transform_defaults();
    if (mention->position != NULL) {
        const seam_transform *source = was_given(mention, mention->position) ? offset : &zero;
        memcpy(item_of(mention, mention->position), &source->position, sizeof source->position);
    }
    if (mention->rotation != NULL) {
        const seam_transform *source = was_given(mention, mention->rotation) ? offset : &zero;
        memcpy(item_of(mention, mention->rotation), &source->rotation, sizeof source->rotation);
    }
}

void seam_settle_pose(const seam_reader *reader, seam_transform *pose)
{
    const seam_mention *leader = pose != NULL ? find_leader(reader) : NULL;
    if (leader != NULL) {
        *pose = pose_of(leader);
    }
    for (uint32_t number = reader->first_mention; number != 0;
         number = reader->mentions[number - 1].next) {
        const seam_mention *mention = &reader->mentions[number - 1];
        seam_transform offset = pose_of(mention);
        if (leader != NULL) {
            offset = mention == leader ? seam_transform_defaults()
                                       : seam_transform_relative(pose, &offset);
        }
        store_offset(mention, &offset);
    }
}
