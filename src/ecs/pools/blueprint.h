// A kept copy of an entity descriptor.
#ifndef SEAM_ECS_BLUEPRINT_H
#define SEAM_ECS_BLUEPRINT_H

#include <seam/ecs/entity.h>

#include "base/internal.h"

/// Each copies into an arena, with everything that is pointed to. NULL or false when memory has run
/// out. A NULL value is copied as the type's defaults.
void *seam_arena_copy_value(seam_arena *arena, const seam_type *type, const void *value);
bool seam_blueprint_copy(seam_arena *arena, const seam_entity_desc *source, seam_entity_desc *copy);

/// Gives an entity the blueprint's values and exactly its tags. What already agrees is not copied
/// again, so this seldom allocates. Needs a hold.
bool seam_blueprint_restore(seam_world *world, const seam_entity_desc *blueprint,
                            seam_entity entity);

/// Does that for one component's value, allocating only for the strings and lists that differ.
bool seam_blueprint_restore_component(seam_world *world, seam_entity entity,
                                      seam_component_value original);

#endif
