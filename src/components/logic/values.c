// The entities and numbers that tweens and rules speak of.
#include "components/logic/logic.h"

#include <math.h>

const char *const seam_who_names[] = {"self",  "parent", "target", "subject",
                                      "other", "nobody", NULL};
const char *const seam_who_names_without_event[] = {"self", "parent", "target", NULL};

seam_entity seam_cast_find(const seam_world *world, const seam_cast *cast, seam_who who,
                           seam_entity target)
{
    switch (target.id != 0 ? SEAM_WHO_TARGET : who) {
    case SEAM_WHO_SELF:
        return cast->self;
    case SEAM_WHO_PARENT:
        return seam_entity_parent(world, cast->self);
    case SEAM_WHO_TARGET:
        return target;
    case SEAM_WHO_SUBJECT:
        return cast->subject;
    case SEAM_WHO_OTHER:
        return cast->other;
    default:
        return (seam_entity){0};
    }
}

void seam_who_complete(const seam_type *type, seam_field_set given, seam_who *who)
{
    if (seam_type_was_given(type, given, "target")) {
        *who = SEAM_WHO_TARGET;
    }
}

bool seam_numbers_read(const void *component, const seam_field_path *path, seam_numbers *numbers)
{
    *numbers = (seam_numbers){0};
    if (path->kind != SEAM_KIND_ROTATION) {
        return seam_value_read_numbers(component, path, numbers->parts);
    }
    seam_field_path angle = *path;
    angle.kind = SEAM_KIND_FLOAT;
    bool is_read = true;
    for (angle.part = 1; is_read && angle.part <= 3; angle.part++) {
        is_read = seam_value_read_numbers(component, &angle, &numbers->parts[angle.part - 1]);
    }
    return is_read;
}

bool seam_numbers_write(seam_world *world, seam_entity entity, const seam_field_path *path,
                        const seam_numbers *numbers)
{
    const double *parts = numbers->parts;
    if (path->kind != SEAM_KIND_ROTATION) {
        return seam_entity_write_numbers(world, entity, path, parts);
    }
    const double turn = 2 * 3.14159265358979323846;
    const seam_quat rotation = seam_quat_from_euler(seam_vec3_make(
        (float)fmod(parts[0], turn), (float)fmod(parts[1], turn), (float)fmod(parts[2], turn)));
    return seam_entity_write_numbers(world, entity, path,
                                     (double[]){rotation.x, rotation.y, rotation.z, rotation.w});
}
