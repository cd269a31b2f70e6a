// The 2D canvas: a tree of sprites, shapes and text that stays until it is changed.
//
// X runs right, Y runs down, and rotation is clockwise. A screen layer counts logical units from
// its top left; a world layer is seen through a camera. Colours are display values, with alpha not
// multiplied in.
//
// A call with a null or stale handle, or a number that is not finite, changes nothing, returns
// false or null and is reported; removing or destroying a null handle is silent. Setting what is
// already so costs no redraw. The canvas frees whatever is left when it is destroyed.
#ifndef SEAM_CANVAS_H
#define SEAM_CANVAS_H

#include <seam/assets/font.h>
#include <seam/canvas_adapter.h>

SEAM_BEGIN_DECLARATIONS

// clang-format off
typedef struct seam_canvas_node { uint64_t id; } seam_canvas_node;
typedef struct seam_canvas_texture { uint64_t id; } seam_canvas_texture;
// clang-format on
typedef seam_font seam_canvas_font;

// ---- The canvas ----

typedef struct seam_canvas seam_canvas;

typedef struct seam_canvas_desc {
    /// Borrowed, and required by the native adapter: the device of the layers' compositor.
    seam_device *device;
    const seam_canvas_adapter *adapter; ///< Borrowed. NULL is seam_canvas_native_adapter().
    seam_context context;
    const char *name; ///< Of the service; NULL is "renderer:canvas".
    /// None means one screen layer, "hud", at SEAM_ORDER_HUD.
    const seam_layer_desc *layers;
    uint32_t layer_count;
    /// Borrowed: a TrueType file that you trust. NULL is the built-in DejaVu Sans.
    const void *font;
    size_t font_size;
    /// Borrowed, in place of `font`. With NULL the canvas has no other font than that.
    seam_fonts *fonts;
} seam_canvas_desc;

/// Unregister the canvas, or destroy its manager, before destroying it.
SEAM_API seam_canvas *seam_canvas_create(const seam_canvas_desc *desc, seam_error *error);
SEAM_API void seam_canvas_destroy(seam_canvas *canvas);

/// The last failure; valid while the canvas lives.
SEAM_API const seam_error *seam_canvas_error(const seam_canvas *canvas);

/// The table to give seam_layers_register, whose manager then sizes and draws the canvas. Valid
/// while the canvas lives.
SEAM_API const seam_layer_service *seam_canvas_as_service(const seam_canvas *canvas);

SEAM_API seam_layer_size seam_canvas_size(const seam_canvas *canvas);

// ---- Layers ----

/// The container at the top of a layer, or with NULL of the first. It can be hidden and tinted, but
/// not posed, given content, reparented or removed.
SEAM_API seam_canvas_node seam_canvas_root(seam_canvas *canvas, const char *layer);

/// What fills a layer behind its nodes; at first nothing. NULL names the first layer.
SEAM_API bool seam_canvas_set_background(seam_canvas *canvas, const char *layer, seam_rgba color);

typedef struct seam_canvas_camera {
    seam_vec2 position; ///< The point of the world at the centre of the layer.
    float zoom;         ///< Logical units to one of the world. 0 means 1.
    float rotation;
} seam_canvas_camera;

/// Aims one world layer, or with NULL all of them.
SEAM_API bool seam_canvas_set_camera(seam_canvas *canvas, const char *layer,
                                     const seam_canvas_camera *camera);

// ---- Textures ----
//
// A frame never shows the texels around it, and the colour of a clear texel never shows, at any
// zoom. For that the canvas keeps a copy of each texture's pixels.

typedef struct seam_canvas_texture_desc {
    const char *key; ///< Textures with one key are one texture. NULL shares with none.
    uint32_t width, height;
    const uint8_t *pixels; ///< Required: tightly packed rows of R, G, B, A, top row first.
    bool nearest;          ///< Shows texels as squares, for pixel art. Otherwise they are blended.
} seam_canvas_texture_desc;

/// Makes a texture, or claims once more the one that has this key already.
SEAM_API seam_canvas_texture seam_canvas_texture_create(seam_canvas *canvas,
                                                        const seam_canvas_texture_desc *desc);

/// The texture with this key, or a null handle. It makes no claim, and never reports.
SEAM_API seam_canvas_texture seam_canvas_texture_find(const seam_canvas *canvas, const char *key);

/// Gives a texture new pixels, of any size, for every sprite that shows it. Its key stays.
SEAM_API bool seam_canvas_texture_replace(seam_canvas *canvas, seam_canvas_texture texture,
                                          const seam_canvas_texture_desc *desc);

/// Gives up one claim. The texture, and its handle, last until no claim and no sprite is left.
SEAM_API bool seam_canvas_texture_destroy(seam_canvas *canvas, seam_canvas_texture texture);

/// In texels.
SEAM_API bool seam_canvas_texture_get_size(seam_canvas *canvas, seam_canvas_texture texture,
                                           uint32_t *width, uint32_t *height);

// ---- Content ----
//
// An anchor is the point of the content that sits at the node's origin: (0, 0) is its top left
// corner and (1, 1) its bottom right. Sizes, radii and widths may not be negative.

typedef struct seam_canvas_sprite {
    seam_canvas_texture texture; ///< Required.
    seam_pixel_rect frame;       ///< The part of the texture to show. No width means all of it.
    seam_vec2 size;              ///< (0, 0) means one unit to a texel.
    seam_vec2 anchor;
    bool additive; ///< Adds its light to what is behind it, as sparks do.
} seam_canvas_sprite;

typedef struct seam_canvas_tile {
    seam_pixel_rect frame;    ///< As a sprite's.
    seam_canvas_matrix place; ///< From the unit square to the node's units.
    float opacity;
} seam_canvas_tile;

/// Many frames of one texture, drawn in order. No gap opens between upright ones that share an
/// edge.
typedef struct seam_canvas_tiles {
    seam_canvas_texture texture; ///< Required.
    const seam_canvas_tile *tiles;
    uint32_t count;
} seam_canvas_tiles;

typedef struct seam_canvas_paint {
    seam_rgba fill;
    seam_rgba stroke;   ///< Drawn over the fill, inside the edge.
    float stroke_width; ///< 0: there is none.
} seam_canvas_paint;

typedef struct seam_canvas_rectangle {
    seam_vec2 size;
    seam_canvas_paint paint;
    float corner_radius; ///< Half of the shorter side, or more, makes a pill.
    seam_vec2 anchor;
} seam_canvas_rectangle;

/// Centred on the node's origin.
typedef struct seam_canvas_circle {
    float radius;
    seam_canvas_paint paint;
} seam_canvas_circle;

typedef struct seam_canvas_line {
    seam_vec2 from, to;
    seam_rgba color;
    float width;     ///< 0 means 1.
    bool round_ends; ///< They then reach half the width past each point.
} seam_canvas_line;

typedef enum seam_canvas_align {
    SEAM_CANVAS_ALIGN_LEFT,
    SEAM_CANVAS_ALIGN_CENTER,
    SEAM_CANVAS_ALIGN_RIGHT,
    SEAM_CANVAS_ALIGN_START, ///< Left, but right in a paragraph that is read from the right.
} seam_canvas_align;

/// Start from seam_canvas_text_defaults().
typedef struct seam_canvas_text {
    /// UTF-8, with a newline between lines. Bad bytes, and characters that no font has, show as a
    /// replacement mark.
    const char *text;
    float size; ///< The height of an em.
    seam_rgba color;
    seam_vec2 anchor;
    seam_canvas_align align; ///< Of the lines to one another.
    float line_height;       ///< In ems. 0 is the font's own.
    seam_rgba shadow;        ///< Of a copy just below and to the right, for busy backgrounds.
    seam_font font;          ///< Null is the default fonts.
    float max_width;         ///< Lines are wrapped so that the text is no wider. 0: they are not.
    seam_rgba outline;
    float outline_width; ///< Outside the letters, and at most an em. It adds to each side's size.
    /// Draws a texel for each unit, either solid or clear, and shows it as a square at any zoom.
    bool pixelated;
} seam_canvas_text;

/// White, of size 16, aligned to the start, with no shadow, and with a black outline of no width.
/// `text` is not copied until a node is given it.
SEAM_API seam_canvas_text seam_canvas_text_defaults(const char *text);

/// The width and height that a node with this text would have.
SEAM_API seam_vec2 seam_canvas_measure_text(seam_canvas *canvas, const seam_canvas_text *text);

/// The font of a file, which is read once. Until it has arrived, and after a warning when it cannot
/// be used, it stands for the default fonts.
SEAM_API seam_font seam_canvas_load_font(seam_canvas *canvas, const char *location);

/// Changes whenever a text may measure differently, as when a font has arrived or was reloaded.
SEAM_API uint32_t seam_canvas_font_revision(const seam_canvas *canvas);

// ---- Nodes ----

/// Each makes a visible node at its parent's origin, in front of its parent and of the siblings
/// with the same z. Any node can be a parent. With a null parent it is in no layer, and not drawn.
SEAM_API seam_canvas_node seam_canvas_add_container(seam_canvas *canvas, seam_canvas_node parent);
SEAM_API seam_canvas_node seam_canvas_add_sprite(seam_canvas *canvas, seam_canvas_node parent,
                                                 const seam_canvas_sprite *sprite);
SEAM_API seam_canvas_node seam_canvas_add_rectangle(seam_canvas *canvas, seam_canvas_node parent,
                                                    const seam_canvas_rectangle *rectangle);
SEAM_API seam_canvas_node seam_canvas_add_circle(seam_canvas *canvas, seam_canvas_node parent,
                                                 const seam_canvas_circle *circle);
SEAM_API seam_canvas_node seam_canvas_add_line(seam_canvas *canvas, seam_canvas_node parent,
                                               const seam_canvas_line *line);
SEAM_API seam_canvas_node seam_canvas_add_text(seam_canvas *canvas, seam_canvas_node parent,
                                               const seam_canvas_text *text);

/// Each replaces the content of a node, of whatever kind it was.
SEAM_API bool seam_canvas_set_sprite(seam_canvas *canvas, seam_canvas_node node,
                                     const seam_canvas_sprite *sprite);
SEAM_API bool seam_canvas_set_rectangle(seam_canvas *canvas, seam_canvas_node node,
                                        const seam_canvas_rectangle *rectangle);
SEAM_API bool seam_canvas_set_circle(seam_canvas *canvas, seam_canvas_node node,
                                     const seam_canvas_circle *circle);
SEAM_API bool seam_canvas_set_line(seam_canvas *canvas, seam_canvas_node node,
                                   const seam_canvas_line *line);
SEAM_API bool seam_canvas_set_text(seam_canvas *canvas, seam_canvas_node node,
                                   const seam_canvas_text *text);
SEAM_API bool seam_canvas_set_tiles(seam_canvas *canvas, seam_canvas_node node,
                                    const seam_canvas_tiles *tiles);

/// Changes the words of a text node, and keeps its style. It allocates only for a text that is
/// longer than 31 bytes and than any the node has had.
SEAM_API bool seam_canvas_set_string(seam_canvas *canvas, seam_canvas_node node, const char *text);

/// Destroys a node and all that is under it.
SEAM_API bool seam_canvas_remove(seam_canvas *canvas, seam_canvas_node node);

/// Whether a handle names a node. It reports nothing.
SEAM_API bool seam_canvas_exists(const seam_canvas *canvas, seam_canvas_node node);

/// Moves a node, keeping its local pose, to a parent in any layer or with null to none. A parent
/// that is the node or under it is refused, and so is a tree over 1,100 deep.
SEAM_API bool seam_canvas_set_parent(seam_canvas *canvas, seam_canvas_node node,
                                     seam_canvas_node parent);
SEAM_API bool seam_canvas_get_parent(seam_canvas *canvas, seam_canvas_node node,
                                     seam_canvas_node *parent);

/// Scaled, then rotated, then moved, within the parent. Start from seam_canvas_pose_defaults().
typedef struct seam_canvas_pose {
    seam_vec2 position;
    float rotation;
    seam_vec2 scale; ///< A negative one mirrors.
} seam_canvas_pose;

SEAM_API seam_canvas_pose seam_canvas_pose_defaults(void);
SEAM_API bool seam_canvas_set_pose(seam_canvas *canvas, seam_canvas_node node,
                                   const seam_canvas_pose *pose);
SEAM_API bool seam_canvas_get_pose(seam_canvas *canvas, seam_canvas_node node,
                                   seam_canvas_pose *pose);
SEAM_API bool seam_canvas_set_position(seam_canvas *canvas, seam_canvas_node node,
                                       seam_vec2 position);

/// Adds these shares of the canvas's width and height to a node's position, at every size. Under a
/// screen layer's root, (1, 1) keeps it at the bottom right corner.
SEAM_API bool seam_canvas_set_pin(seam_canvas *canvas, seam_canvas_node node, seam_vec2 pin);

/// Among siblings, a higher z is in front. At first 0.
SEAM_API bool seam_canvas_set_z(seam_canvas *canvas, seam_canvas_node node, float z);

/// Where a node stands among the siblings that have its z.
typedef enum seam_canvas_sorting {
    SEAM_CANVAS_SORT_BY_ARRIVAL, ///< In front of those that came before it.
    SEAM_CANVAS_SORT_FIRST,      ///< Behind the others, as the ground is.
    SEAM_CANVAS_SORT_BY_Y,       ///< In front of the others; of such nodes, the lowest is foremost.
} seam_canvas_sorting;

SEAM_API bool seam_canvas_set_sorting(seam_canvas *canvas, seam_canvas_node node,
                                      seam_canvas_sorting sorting);

/// Keeps a node's text the right way round, in its place, when a negative scale would mirror it.
SEAM_API bool seam_canvas_set_readable(seam_canvas *canvas, seam_canvas_node node, bool readable);

/// These act on a node and all that is under it. A tint multiplies colour and alpha, each from 0
/// to 1; at first it is white.
SEAM_API bool seam_canvas_set_visible(seam_canvas *canvas, seam_canvas_node node, bool visible);
SEAM_API bool seam_canvas_set_tint(seam_canvas *canvas, seam_canvas_node node, seam_rgba tint);

/// Hides whatever of a node, and of all under it, is outside a box in its own units; NULL stops
/// that. The box is rounded to pixels, and when rotated it grows to stay upright on the screen.
SEAM_API bool seam_canvas_set_clip(seam_canvas *canvas, seam_canvas_node node,
                                   const seam_canvas_box *box);

// ---- Points ----
//
// These see each change at once, with no need to draw. Points of the screen are in logical units.

/// The box around a node's own content, in its own units. A container's is empty.
SEAM_API bool seam_canvas_get_bounds(seam_canvas *canvas, seam_canvas_node node,
                                     seam_canvas_box *bounds);

/// Convert between the screen and a node's own units; those of a world layer's root are the
/// world's. The second silently returns false for a node that is scaled to nothing.
SEAM_API bool seam_canvas_to_screen(seam_canvas *canvas, seam_canvas_node node, seam_vec2 local,
                                    seam_vec2 *screen);
SEAM_API bool seam_canvas_to_local(seam_canvas *canvas, seam_canvas_node node, seam_vec2 screen,
                                   seam_vec2 *local);

/// Lets seam_canvas_pick find a node, which also keeps the pointer from the layers behind it.
SEAM_API bool seam_canvas_set_interactive(seam_canvas *canvas, seam_canvas_node node,
                                          bool interactive);

/// The foremost interactive node, visible and not clipped away, whose content covers a point of the
/// screen; or null. Shapes count by their outline, and sprites and text by their box.
SEAM_API seam_canvas_node seam_canvas_pick(seam_canvas *canvas, seam_vec2 point);

SEAM_END_DECLARATIONS

#endif
