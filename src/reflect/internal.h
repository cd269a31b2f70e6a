// What the library needs of values besides <seam/types.h>.
#ifndef SEAM_REFLECT_INTERNAL_H
#define SEAM_REFLECT_INTERNAL_H

#include <seam/types.h>

/// True for a field that is not optional.
static inline bool seam_field_is_set(const seam_field *field, const void *value)
{
    return field->presence == 0 || ((const char *)value)[field->presence - 1] != 0;
}

/// Does nothing to a field that is not optional.
static inline void seam_field_mark(const seam_field *field, void *value, bool is_set)
{
    if (field->presence != 0) {
        ((bool *)value)[field->presence - 1] = is_set;
    }
}

/// Assigns the fields that differ. A changed number allocates nothing, however deep it lies.
/// Returns false when memory runs out, with `value` sound but only partly changed.
bool seam_value_update(const seam_type *type, void *value, const void *source,
                       const seam_allocator *allocator);

/// Whether a list of strings has this one. NULL is in none.
bool seam_list_has_text(seam_list texts, const char *text);

typedef void (*seam_item_visitor)(void *user, const seam_field *field, void *item);

/// Visits each item of a value that is not a struct, list or map, however deep it lies.
void seam_value_visit(const seam_type *type, const void *value, seam_item_visitor visit,
                      void *user);

#endif
