// The canvas's state, shared by the files of this folder.
#ifndef SEAM_CANVAS_STATE_H
#define SEAM_CANVAS_STATE_H

#include "assets/internal.h"
#include "base/internal.h"
#include "canvas/internal.h"
#include "math/internal.h"

#include <string.h>

#define SEAM_NO_NODE UINT32_MAX

/// The adapter's id for the atlas. That of a game's texture is its slot plus 1.
#define SEAM_ATLAS_TEXTURE 0

/// The `narrow` of the atlas's keys: 0 is for glyphs, this for shapes, and the rest for frames.
#define SEAM_SHAPE_KEY 1

enum {
    SEAM_CANVAS_NODE_HANDLE = 1,
    SEAM_CANVAS_TEXTURE_HANDLE,
    SEAM_CANVAS_SHADER_HANDLE,
    SEAM_CANVAS_BINDING_HANDLE,
};

typedef enum seam_content_kind {
    SEAM_CONTENT_NONE,
    SEAM_CONTENT_SPRITE,
    SEAM_CONTENT_RECTANGLE, ///< A circle too.
    SEAM_CONTENT_LINE,
    SEAM_CONTENT_TEXT,
    SEAM_CONTENT_TILES,
} seam_content_kind;

typedef struct seam_content {
    seam_content_kind kind;
    union {
        seam_canvas_sprite sprite;
        seam_canvas_rectangle rectangle;
        seam_canvas_line line;
        seam_canvas_text text;   ///< Its words are the record's.
        seam_canvas_tiles tiles; ///< So are its tiles.
    };
} seam_content;

/// How a node's quads are drawn.
typedef struct seam_canvas_look {
    seam_resource texture;
    bool nearest, additive;
    bool snaps; ///< They move to whole pixels, and the node's children do not.
    /// They share edges, with each other and with those of siblings that lie in the same place.
    bool joins;
} seam_canvas_look;

/// A node. What each frame reads of it comes first.
typedef struct seam_canvas_record {
    uint64_t id;
    uint32_t parent, first_child, next; ///< Children are kept in the order of their arrival.
    float z;
    uint8_t sorting; ///< A seam_canvas_sorting.
    bool is_hidden, clips;
    bool is_interactive, has_inset;
    uint32_t layer_number;    ///< For a root, its layer plus 1.
    seam_canvas_matrix local; ///< To its parent's units; for a layer's root, to pixels.
    seam_rgba tint;
    seam_canvas_pose pose;
    seam_vec2 pin;

    seam_canvas_box bounds;
    /// The pixels to a unit, and the state of the atlas, that the quads were made for. No density
    /// means that they are out of date.
    float density;
    uint32_t atlas_epoch;
    seam_canvas_look look;
    uint32_t binding; ///< For a node with a shader, its slot among the bindings plus 1.
    uint32_t quad_count, quad_capacity;
    seam_canvas_quad *quads; ///< In the node's units.
    seam_content content;

    uint32_t last_child, previous;
    seam_canvas_box clip;
    seam_canvas_inset inset; ///< Its bounds and its quads have this applied.
    char *owned;             ///< The words or the tiles of its content.
    uint32_t owned_capacity;
    bool stays_readable;
    uint8_t mirrored_axes; ///< Of its text, to undo what a matrix does: 1 for X, and 2 for Y.
} seam_canvas_record;

/// What a node hands down to its children.
typedef struct seam_canvas_placement {
    seam_canvas_matrix to_pixels;
    seam_rgba tint;
    seam_pixel_rect clip;
} seam_canvas_placement;

/// The batches of one child and its descendants.
typedef struct seam_canvas_branch {
    uint64_t order;
    uint32_t first_batch, batch_count;
} seam_canvas_branch;

/// What a layer shows. Each array has a spare one to be sorted into.
typedef struct seam_canvas_list {
    seam_canvas_quad *quads, *spare_quads;
    uint32_t quad_count, quad_capacity;
    seam_canvas_batch *batches, *spare_batches;    ///< One for each node, until they are merged.
    seam_canvas_branch *branches, *spare_branches; ///< A stack of those of each open parent.
    uint32_t batch_count, branch_count, node_capacity;
    uint32_t node_count; ///< Of those that have quads in view.
    bool is_shuffled;    ///< The quads are not in the order of the batches.
    seam_canvas_shading *shadings;
    uint32_t shading_count, shading_capacity;
    uint32_t extra_batches; ///< A node with a shader has a batch for each quad.
} seam_canvas_list;

typedef struct seam_canvas_texture_record {
    seam_cached_asset cached; ///< Its users are the claims, and sprites.
    uint32_t claims;          ///< Of those who made or found it.
    uint32_t width, height;   ///< 0 until the adapter has it.
    bool nearest;
    uint8_t *pixels;
    uint32_t edition; ///< Tells these pixels from all others in the atlas.
} seam_canvas_texture_record;

typedef struct seam_canvas_layer {
    uint32_t root;
    seam_layer_surface surface;
    seam_rgba background;
    seam_canvas_camera camera;
    bool is_dirty;
    seam_layer_report last_report;
} seam_canvas_layer;

struct seam_canvas {
    seam_context context;
    seam_error error;
    const seam_canvas_adapter *adapter;
    void *engine;

    seam_layer_service service;
    seam_layer_desc *layer_descs;
    seam_canvas_layer *layers;
    seam_layer_size size;

    seam_handle_pool records;

    seam_asset_cache textures;
    uint32_t editions;
    bool spares_atlas; ///< Frames have overfilled it, and are no longer copied there.

    seam_asset_cache shaders;
    seam_handle_pool bindings;
    float time;

    seam_fonts *fonts;
    bool owns_fonts;
    uint32_t font_revision; ///< That the texts were measured with.
    /// How often the largest size of glyphs has been halved, so that those in view fit the atlas.
    uint32_t glyph_halvings;
    seam_atlas atlas;
    uint32_t atlas_epoch; ///< Rises when the atlas is cleared.

    seam_canvas_list list;
};

static inline seam_canvas_record *seam_canvas_record_at(const seam_canvas *canvas, uint32_t index)
{
    return seam_handles_at(&canvas->records, index);
}

static inline uint32_t seam_canvas_index_of(const seam_canvas_record *record)
{
    return seam_handle_slot(record->id);
}

/// The outline of any shape: a box from the origin to `size`, with round corners, then placed.
typedef struct seam_rounded_box {
    seam_canvas_matrix place;
    seam_vec2 size;
    float radius;
} seam_rounded_box;

// ---- canvas.c ----

bool seam_canvas_fail(seam_canvas *canvas, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);
bool seam_canvas_out_of_memory(seam_canvas *canvas);

/// Reports a NULL.
bool seam_canvas_require(seam_canvas *canvas, const void *argument);

/// Reports, unless `size` bytes of floats are there and finite.
static inline bool seam_canvas_check_numbers(seam_canvas *canvas, const void *numbers, size_t size)
{
    if (numbers == NULL) {
        seam_canvas_require(canvas, numbers);
        return false;
    }
    return seam_floats_are_finite(numbers, size) ||
           seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                            "the canvas was given a number that is not finite");
}

// ---- tree.c ----

/// NULL, which is reported, for a stale handle; and from `edit`, also for a layer's root.
seam_canvas_record *seam_canvas_find(seam_canvas *canvas, seam_canvas_node node);
seam_canvas_record *seam_canvas_edit(seam_canvas *canvas, seam_canvas_node node);

/// A node in no layer, or NULL.
seam_canvas_record *seam_canvas_make_node(seam_canvas *canvas);

/// Notes that a node's layer must be drawn again.
void seam_canvas_touch(seam_canvas *canvas, const seam_canvas_record *record);

/// Copies a value into a member of a node, and touches the node if that changed it.
static inline void seam_canvas_assign(seam_canvas *canvas, seam_canvas_record *record, void *member,
                                      const void *value, size_t size)
{
    if (!seam_same_bytes(member, value, size)) {
        memcpy(member, value, size);
        seam_canvas_touch(canvas, record);
    }
}

/// Of two siblings, the one with the lower number is behind. Equals go by their arrival.
static inline uint64_t seam_canvas_order_of(const seam_canvas_record *record)
{
    // Adding 0 turns -0 into 0, so that the two tie.
    const uint32_t rank = record->sorting == SEAM_CANVAS_SORT_BY_Y
                              ? seam_float_order(record->local.origin.y + 0.0F)
                              : record->sorting != SEAM_CANVAS_SORT_FIRST;
    return (uint64_t)seam_float_order(record->z + 0.0F) << 32 | rank;
}

static inline uint64_t seam_canvas_order_of_inset(void)
{
    return (uint64_t)seam_float_order(SEAM_INSET_Z) << 32 | 1;
}

static inline seam_canvas_matrix seam_canvas_inset_matrix(const seam_canvas_record *record)
{
    return (seam_canvas_matrix){record->inset.x_axis, record->inset.y_axis};
}

// ---- pose.c ----

/// Works a node's matrix out again, from its pose or its layer's camera.
void seam_canvas_place(seam_canvas *canvas, seam_canvas_record *record);

/// False for a matrix that flattens.
bool seam_canvas_unapply(const seam_canvas_matrix *matrix, seam_vec2 point, seam_vec2 *local);

// ---- content.c, textures.c, quads.c, frames.c ----

/// Null for content that has none.
seam_canvas_texture seam_content_texture(const seam_content *content);

/// The box around content that is not text, before any inset.
seam_canvas_box seam_content_box(const seam_canvas *canvas, const seam_content *content);

seam_rounded_box seam_content_outline(const seam_content *content);
bool seam_content_covers(const seam_canvas_record *record, seam_vec2 point);
void seam_content_changed(seam_canvas *canvas, seam_canvas_record *record);
void seam_content_release(seam_canvas *canvas, seam_canvas_record *record);

seam_asset_cache seam_canvas_make_textures(seam_canvas *canvas);

/// NULL, which is reported, for a stale handle.
seam_canvas_texture_record *seam_canvas_find_texture(seam_canvas *canvas,
                                                     seam_canvas_texture texture);

/// Gives each clear texel the colour of the texels beside it, so that filtering makes no halo.
/// Rows are `stride` texels apart.
void seam_canvas_bleed_alpha(uint8_t *pixels, uint32_t width, uint32_t height, uint32_t stride);

bool seam_canvas_reserve_quads(const seam_canvas *canvas, seam_canvas_record *record, size_t count);

/// Adds the quads of a node that has a sprite or tiles.
seam_atlas_result seam_canvas_make_frames(seam_canvas *canvas, seam_canvas_record *record);

/// Makes a node's quads anew, for this many pixels to a unit.
seam_atlas_result seam_canvas_make_quads(seam_canvas *canvas, seam_canvas_record *record,
                                         float density);

/// Forgets every tile. Nodes make their quads anew when they are next drawn.
void seam_canvas_clear_atlas(seam_canvas *canvas);

// ---- text.c ----

/// Each reports its failure.
bool seam_canvas_check_text(seam_canvas *canvas, const seam_canvas_text *text);
bool seam_canvas_size_of_text(seam_canvas *canvas, const seam_canvas_text *text, seam_vec2 *size);

/// Measures every text again, if the fonts have changed.
void seam_canvas_follow_fonts(seam_canvas *canvas);

/// Adds the quads of a node that has text.
seam_atlas_result seam_canvas_make_glyphs(seam_canvas *canvas, seam_canvas_record *record,
                                          float density);

// ---- list.c, pick.c ----

/// Fills `list` with what a layer shows.
bool seam_canvas_list_layer(seam_canvas *canvas, uint32_t layer, seam_error *error);
void seam_canvas_list_release(const seam_canvas_list *list, const seam_allocator *allocator);

/// The foremost interactive node of a layer at a logical point, or null.
seam_canvas_node seam_canvas_pick_in(seam_canvas *canvas, uint32_t layer, seam_vec2 point);

// ---- service.c ----

void seam_canvas_fill_service(seam_canvas *canvas);

#endif
