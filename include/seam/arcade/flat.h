// Components that are drawn on the 2D canvas.
//
// Their Transform is used as in 3D, seen from +Z: +Y is up, a turn about Z is counter-clockwise,
// and among siblings a higher z is in front. A child is drawn in its parent's layer.
#ifndef SEAM_ARCADE_FLAT_H
#define SEAM_ARCADE_FLAT_H

#include <seam/arcade/mesh.h>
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

/// A rectangle of an image, in texels from its top left corner. No width or height is the rest.
typedef struct seam_image_region {
    int32_t x, y, width, height;
} seam_image_region;

/// "Sprite": an image, or with no `source` and no `atlas` a rounded rectangle. Start from
/// seam_sprite_defaults().
typedef struct seam_sprite {
    const char *source;
    seam_vec2 frame_size; ///< In texels. Zero is the whole image.
    int32_t frame;        ///< Counted along the rows of the image, or in the atlas's order.
    bool pixelated, additive;
    seam_vec2 size;  ///< Zero is a unit for each texel, or for a shape 1 x 1.
    seam_rgba color; ///< Tints an image, and fills a shape.
    float corner_radius;
    seam_rgba outline_color;
    float outline_width;
    seam_flat_placement placement;
    int32_t margin, spacing;  ///< The texels before the first frame, and between two frames.
    seam_image_region region; ///< The part of the image that is shown, or cut into frames.
    const char *atlas;        ///< The JSON of Aseprite or TexturePacker.
    const char *frame_name;   ///< Of the atlas. It comes before `frame`.
    bool flip_x, flip_y;      ///< About the anchor. Text and children stay as they are.
    bool sort_by_y;
    seam_shader_material material;
} seam_sprite;

SEAM_API extern const seam_type seam_sprite_type;
SEAM_API seam_sprite seam_sprite_defaults(void);

/// A name that is announced when its clip comes to a frame.
typedef struct seam_sprite_cue {
    int32_t at; ///< Counts the clip's own frames from 0.
    const char *name;
} seam_sprite_cue;

/// What a clip leaves out comes from the atlas's clip of the same name.
typedef struct seam_sprite_clip {
    seam_list frames; ///< Of int32_t: values for the Sprite's `frame`.
    float fps;        ///< 0 takes the atlas's durations, or else is 10.
    bool has_loop, loop;
    const char *next; ///< The clip that follows it.
    seam_list events; ///< Of seam_sprite_cue.
} seam_sprite_clip;

/// "SpriteAnimation": steps the `frame` of the entity's Sprite through a clip.
typedef struct seam_sprite_animation {
    const char *clip; ///< Writing another name starts that clip in the next step.
    seam_map clips;   ///< Of seam_sprite_clip.
    float speed;

    const char *playing; ///< The `clip` that the rest is about.
    int32_t position;    ///< In the clip's frames; -1 before it starts.
    float seconds;       ///< Into that frame.
    bool is_finished;
} seam_sprite_animation;

SEAM_API extern const seam_type seam_sprite_animation_type;

/// Of sprite.clip.event, .looped and .finished.
typedef struct seam_sprite_clip_payload {
    const char *clip;
    const char *name; ///< Of the event.
} seam_sprite_clip_payload;

SEAM_API extern const seam_type seam_sprite_clip_payload_type;

/// "Text", drawn over the entity's Sprite if it has one. Start from seam_text_defaults().
typedef struct seam_text {
    seam_canvas_text style; ///< Its `anchor` and `font` are not used.
    seam_flat_placement placement;
    const char *font;   ///< A file. NULL is the scene's fonts.
    const char *format; ///< Shown in place of the text: see seam_entity_format.
    seam_entity target;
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
    const char *font; ///< A file. NULL is the scene's fonts.
    float max_width;
    seam_rgba outline_color;
    float outline_width;
    bool pixelated;
} seam_nameplate;

SEAM_API extern const seam_type seam_nameplate_type;

/// A box of the world, seen from +Z.
typedef struct seam_bounds_2d {
    seam_vec2 min, max;
} seam_bounds_2d;

/// "Camera2D": the world layer is centred on the oldest active one, and turned with it.
///
/// Following moves its Transform, on the fixed step. Bounds, shaking and whole pixels move only the
/// view, since they depend on the window.
typedef struct seam_camera_2d {
    float view_height; ///< World units from bottom to top. 0 makes a unit that of the window.
    float zoom;
    bool whole_pixels;

    seam_entity target;
    const char
        *target_tag; ///< Without a target, the oldest active entity with this tag is followed.
    seam_vec2 offset, dead_zone;
    float smooth_seconds;
    bool has_bounds;
    seam_bounds_2d bounds;
    seam_entity bounds_map; ///< Has a TileMap, whose box is used in place of `bounds`.

    bool is_following;
    float shake_strength, shake_seconds; ///< What is left of each.
    seam_vec2 keep_in_view;              ///< A width and a height that the view is never less than.
} seam_camera_2d;

SEAM_API extern const seam_type seam_camera_2d_type;

/// Of camera2d.shake.
typedef struct seam_shake_payload {
    float strength; ///< The farthest that the view moves along each axis, in world units.
    float seconds;
} seam_shake_payload;

SEAM_API extern const seam_type seam_shake_payload_type;

/// The container of an entity's Sprite, Text and TileMap, or null before they are first drawn. It
/// is the sync's own: read it, or hang nodes of yours below it.
SEAM_API seam_canvas_node seam_entity_canvas_node(const seam_world *world, seam_entity entity);

/// Makes an empty node in the layer that an entity is drawn in, in front of all entities there. It
/// does not follow the entity, and the caller removes it. Null without a canvas or memory.
SEAM_API seam_canvas_node seam_entity_add_overlay(const seam_world *world, seam_entity entity);

SEAM_END_DECLARATIONS

#endif
