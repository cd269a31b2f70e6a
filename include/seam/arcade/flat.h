// Components that are drawn on the 2D canvas.
//
// Their Transform is used as in 3D, seen from +Z: +Y is up, a turn about Z is counter-clockwise,
// and among siblings a higher z is in front. A child is drawn in its parent's layer.
#ifndef SEAM_ARCADE_FLAT_H
#define SEAM_ARCADE_FLAT_H

#include <seam/canvas.h>
#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// The layers of a game's canvas, which have these names in lower case.
typedef enum seam_flat_layer {
    SEAM_FLAT_WORLD,      ///< In front of the 3D scene, seen through the Camera2D.
    SEAM_FLAT_HUD,        ///< In front of that, in the window's units.
    SEAM_FLAT_BACKGROUND, ///< In those units too, but behind the 3D scene, whose clear colour must
                          ///< let it show.
} seam_flat_layer;

typedef struct seam_flat_placement {
    seam_flat_layer layer;
    seam_vec2 anchor; ///< The point that sits at the entity: (0, 0) top left, (1, 1) bottom right.
    seam_vec2 pin;    ///< Off the world layer, the point of the window that it is placed from.
    bool visible;
} seam_flat_placement;

/// "Sprite": an image, or with no `source` a rounded rectangle. Start from seam_sprite_defaults().
typedef struct seam_sprite {
    const char *source;
    seam_vec2 frame_size; ///< In texels. Zero is the whole image.
    int32_t frame;        ///< Counted along the rows of the image.
    bool pixelated, additive;
    seam_vec2 size;  ///< Zero is a unit for each texel, or for a shape 1 x 1.
    seam_rgba color; ///< Tints an image, and fills a shape.
    float corner_radius;
    seam_rgba outline_color;
    float outline_width;
    seam_flat_placement placement;
} seam_sprite;

SEAM_API extern const seam_type seam_sprite_type;
SEAM_API seam_sprite seam_sprite_defaults(void);

/// "Text", drawn over the entity's Sprite if it has one. Start from seam_text_defaults().
typedef struct seam_text {
    seam_canvas_text style; ///< Its `anchor` is not used.
    seam_flat_placement placement;
} seam_text;

SEAM_API extern const seam_type seam_text_type;
SEAM_API seam_text seam_text_defaults(const char *text);

/// Replaces the words of an entity's Text, unless they are the same. Fails when it has none.
SEAM_API bool seam_entity_set_text(seam_world *world, seam_entity entity, const char *text);

/// "Nameplate": text on the HUD that stays over the entity's place in the 3D scene.
typedef struct seam_nameplate {
    const char *text;
    float size;
    seam_rgba color;
} seam_nameplate;

SEAM_API extern const seam_type seam_nameplate_type;

/// "Camera2D": the world layer is centred on the oldest active one, and turned with it.
typedef struct seam_camera_2d {
    float view_height; ///< World units from bottom to top. 0 makes a unit that of the window.
    float zoom;
} seam_camera_2d;

SEAM_API extern const seam_type seam_camera_2d_type;

/// The container of an entity's Sprite and Text, or null before they are first drawn. It is the
/// sync's own: read it, or hang nodes of yours below it.
SEAM_API seam_canvas_node seam_entity_canvas_node(const seam_world *world, seam_entity entity);

SEAM_END_DECLARATIONS

#endif
