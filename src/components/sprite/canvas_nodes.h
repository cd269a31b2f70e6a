// What Sprite and Text share.
#ifndef SEAM_COMPONENTS_SPRITE_CANVAS_NODES_H
#define SEAM_COMPONENTS_SPRITE_CANVAS_NODES_H

#include <seam/components/authoring.h>

extern const char *const seam_layer_names_2d[];

extern const seam_system_desc seam_canvas_system;
extern const seam_sync_desc seam_canvas_sync;

/// The listener of asset.changed. A file that is now broken keeps its last image.
void seam_sprites_refresh(void *system, const seam_message *message);

/// Gives a node the content and the inset that show a sprite.
void seam_sprite_show(const seam_world *world, seam_entity entity, seam_canvas_node node,
                      const seam_sprite *sprite);

/// The box around its whole frame, before trimming, in its entity's space. It needs no canvas.
seam_box3 seam_sprite_bounds(const seam_world *world, seam_entity entity,
                             const seam_sprite *sprite);

void seam_check_placement(seam_check *check, const seam_flat_placement *placement);

/// A pose as seen from +Z, in the canvas's directions.
seam_canvas_pose seam_flatten_pose(const seam_transform *pose);

#define SEAM_PLACEMENT_DEFAULTS                                                                    \
    {                                                                                              \
        .anchor = {0.5F, 0.5F}, .visible = true                                                    \
    }

/// The rows of a field table for the `placement` of a struct.
// clang-format off
#define SEAM_PLACEMENT_FIELDS(owner)                                                               \
    {SEAM_FIELD(owner, placement.layer, "layer", SEAM_KIND_ENUM), .choices = seam_layer_names_2d,  \
     .help = "The canvas's layer. The background shows only where clearColor is not opaque."},     \
    {SEAM_FIELD(owner, placement.anchor, "anchor", SEAM_KIND_VEC2),                                \
     .help = "The point at the entity: [0, 0] is the top left, and [1, 1] the bottom right."},     \
    {SEAM_FIELD(owner, placement.pin, "pin", SEAM_KIND_VEC2),                                      \
     .help = "Off the world layer, the point of the window that it is placed from: [0, 0] is "     \
             "the top left, and [1, 1] the bottom right."},                                        \
    {SEAM_FIELD(owner, placement.visible, "visible", SEAM_KIND_BOOL),                              \
     .help = "Whether it is drawn."}
// clang-format on

#endif
