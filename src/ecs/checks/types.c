// Typed access: the checks behind SEAM_READ, SEAM_GET and their kin, which are always on.
#include "ecs/checks/checks.h"

extern inline const void *seam_loop_read(const seam_loop *loop, uint32_t term,
                                         const seam_type *type, size_t size);
extern inline void *seam_loop_write(const seam_loop *loop, uint32_t term, const seam_type *type,
                                    size_t size);

static const char *name_of(const seam_type *type)
{
    return type != NULL && type->name != NULL ? type->name : "an unnamed type";
}

SEAM_NOINLINE static void *refuse_size(const seam_world *world, const seam_type *type, size_t size)
{
    seam_world_report_misuse((seam_world *)world,
                             "%s has %u bytes, but was asked for as a struct of %zu", name_of(type),
                             type->size, size);
    return NULL;
}

void *seam_loop_report_misuse(const seam_loop *loop, uint32_t term, const seam_type *type,
                              size_t size)
{
    seam_walk *walk = (seam_walk *)loop;
    walk->is_misused = true;
    const seam_query *query = walk->query;
    seam_world *world = query->world;
    if (term >= query->term_count) {
        seam_world_report_misuse(world, "term %u was asked for as %s, but the query has only %u",
                                 term, name_of(type), query->term_count);
    } else if (query->terms[term].type != type) {
        seam_world_report_misuse(world, "term %u is %s, but was asked for as %s", term,
                                 query->stores[term]->name, name_of(type));
    } else if (type->size != size) {
        refuse_size(world, type, size);
    } else {
        seam_world_report_misuse(world, SEAM_UNMARKED_WRITE, term, type->name);
        if (loop->values[term] != NULL) {
            SEAM_FOR_EACH (i, loop) {
                seam_entity_edit(world, loop->entities[i], type);
            }
        }
        return loop->values[term];
    }
    const size_t count = seam_cursor_start(loop).end;
    const bool fits = count != 0 && size <= SIZE_MAX / count;
    void *placeholders = fits ? seam_walk_take_scratch(walk, size * count) : NULL;
    return placeholders != NULL ? memset(placeholders, 0, size * count) : NULL;
}

/// A NULL type is left for the plain function to refuse.
static bool has_size(const seam_type *type, size_t size)
{
    return type == NULL || type->size == size;
}

const void *seam_entity_get_as(const seam_world *world, seam_entity entity, const seam_type *type,
                               size_t size)
{
    return has_size(type, size) ? seam_entity_get(world, entity, type)
                                : refuse_size(world, type, size);
}

const void *seam_entity_get_enabled_as(const seam_world *world, seam_entity entity,
                                       const seam_type *type, size_t size)
{
    return has_size(type, size) ? seam_entity_get_enabled(world, entity, type)
                                : refuse_size(world, type, size);
}

void *seam_entity_edit_as(seam_world *world, seam_entity entity, const seam_type *type, size_t size)
{
    return has_size(type, size) ? seam_entity_edit(world, entity, type)
                                : refuse_size(world, type, size);
}

void *seam_entity_add_as(seam_world *world, seam_entity entity, const seam_type *type, size_t size)
{
    return has_size(type, size) ? seam_entity_add(world, entity, type)
                                : refuse_size(world, type, size);
}

bool seam_entity_set_as(seam_world *world, seam_entity entity, const seam_type *type, size_t size,
                        const void *value)
{
    return has_size(type, size) ? seam_entity_set(world, entity, type, value)
                                : refuse_size(world, type, size) != NULL;
}
