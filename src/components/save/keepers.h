// What the library's systems hold outside their components' fields, for saved games.
#ifndef SEAM_COMPONENTS_SAVE_KEEPERS_H
#define SEAM_COMPONENTS_SAVE_KEEPERS_H

#include "scene/keeper.h"

extern const seam_keeper seam_autosave_keeper, seam_contact_keeper, seam_facing_keeper,
    seam_sound_keeper;

/// Those, ending with NULL.
extern const seam_keeper *const seam_arcade_keepers[];

/// Defines `name`_type: a state that is one seam_list, called `key`, of a struct with these fields.
#define SEAM_LIST_STATE(name, system, key, item, fields)                                           \
    static const seam_type name##_item = {SEAM_TYPE(item, system, fields)};                        \
    static const seam_field name##_element = {.kind = SEAM_KIND_STRUCT, .type = &name##_item};     \
    static const seam_field name##_list[] = {{key, SEAM_KIND_LIST, .element = &name##_element}};   \
    static const seam_type name##_type = {SEAM_TYPE(seam_list, system, name##_list)}

/// Fills such a list from the entities that have `type`. `describe` is given a zeroed item, and
/// returns whether it is worth keeping.
bool seam_keep_each(seam_world *world, const seam_type *type, size_t item_size,
                    bool (*describe)(seam_world *world, seam_entity entity, void *item),
                    seam_list *list, seam_arena *arena);

#endif
