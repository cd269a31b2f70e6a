// What Sprite and Text share.
#ifndef SEAM_COMPONENTS_SPRITE_FLAT_H
#define SEAM_COMPONENTS_SPRITE_FLAT_H

#include "components/library.h"

extern const char *const seam_flat_layer_names[];

/// Marks an entity with a Sprite, a Text or both, so that one sync and one tree hold them all.
extern const seam_type seam_flat_type;
extern const seam_system_desc seam_flat_system;

#define SEAM_PLACEMENT_DEFAULTS                                                                    \
    {                                                                                              \
        .anchor = {0.5F, 0.5F}, .visible = true                                                    \
    }

/// The rows of a field table for the `placement` of a struct.
// clang-format off
#define SEAM_PLACEMENT_FIELDS(owner)                                                               \
    {SEAM_FIELD(owner, placement.layer, "layer", SEAM_KIND_ENUM), .choices = seam_flat_layer_names,\
     .help = "The background shows only where the scene's clearColor is not opaque"},              \
    {SEAM_FIELD(owner, placement.anchor, "anchor", SEAM_KIND_VEC2),                                \
     .help = "Its point at the entity: [0, 0] is its top left, [1, 1] its bottom right"},          \
    {SEAM_FIELD(owner, placement.pin, "pin", SEAM_KIND_VEC2),                                      \
     .help = "Off the world layer, the point of the window that it is placed from, likewise"},     \
    {SEAM_FIELD(owner, placement.visible, "visible", SEAM_KIND_BOOL), .help = "Whether it is drawn"}
// clang-format on

#endif
