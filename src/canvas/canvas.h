// The canvas's state, shared by the files of this folder.
//
// A node is a record and an item with the same index: the record holds what the game said, and the
// item what the adapter is told.
#ifndef SEAM_CANVAS_STATE_H
#define SEAM_CANVAS_STATE_H

#include "assets/internal.h"
#include "base/internal.h"

#include <seam/canvas.h>

#include <string.h>

#define SEAM_NO_NODE SEAM_CANVAS_NO_ITEM

/// The adapter's id for the atlas. That of a game's texture is its slot plus 1.
#define SEAM_ATLAS_TEXTURE 0

/// The `narrow` of the atlas's keys: 0 is for glyphs, this for shapes, and the rest for frames.
#define SEAM_SHAPE_KEY 1

enum {
    SEAM_CANVAS_NODE_HANDLE = 1,
    SEAM_CANVAS_TEXTURE_HANDLE,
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

typedef struct seam_canvas_record {
    uint64_t id;
    uint32_t first_child, last_child, previous, next; ///< Children are kept in drawing order.
    uint32_t layer_number;                            ///< For a root, its layer plus 1.
    bool has_unsorted_children;
    bool is_interactive;
    bool stays_readable;
    uint8_t mirrored_axes; ///< Of its text, to undo what a matrix does: 1 for X, and 2 for Y.

    seam_canvas_pose pose;
    seam_vec2 pin;
    seam_content content;
    seam_canvas_box bounds;
    char *owned; ///< The words or the tiles of its content.
    uint32_t owned_capacity;

    seam_canvas_quad *quads;
    uint32_t quad_capacity;
    /// The pixels to a unit, and the state of the atlas, that the quads were made for. No density
    /// means that they are out of date.
    float density;
    uint32_t atlas_epoch;
} seam_canvas_record;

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
    seam_canvas_item *items;
    uint32_t item_capacity;
    uint32_t *changed; ///< With room for every item.
    uint32_t changed_count;
    bool *is_listed; ///< For each item, whether it is among the changed.
    uint64_t arrivals;

    seam_asset_cache textures;
    uint32_t editions;
    bool spares_atlas; ///< Frames have overfilled it, and are no longer copied there.

    seam_font *font; ///< Made when text is first needed.
    seam_atlas atlas;
    uint32_t atlas_epoch; ///< Rises when the atlas is cleared.

    seam_canvas_placement *placements;
    uint32_t placement_count, placement_capacity;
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
bool seam_canvas_check_numbers(seam_canvas *canvas, const void *numbers, size_t size);

/// NULL, which is reported, when it cannot be made.
seam_font *seam_canvas_font(seam_canvas *canvas);

// ---- tree.c ----

/// NULL, which is reported, for a stale handle; and from `edit`, also for a layer's root.
seam_canvas_record *seam_canvas_find(seam_canvas *canvas, seam_canvas_node node);
seam_canvas_record *seam_canvas_edit(seam_canvas *canvas, seam_canvas_node node);

/// A node in no layer, or NULL.
seam_canvas_record *seam_canvas_make_node(seam_canvas *canvas);

/// Notes that a node's item has changed, and that its layer must be drawn again.
void seam_canvas_touch(seam_canvas *canvas, seam_canvas_record *record);

/// Copies a value into a member of the node's item, and touches the node if that changed it.
static inline void seam_canvas_assign(seam_canvas *canvas, seam_canvas_record *record, void *member,
                                      const void *value, size_t size)
{
    if (!seam_same_bytes(member, value, size)) {
        memcpy(member, value, size);
        seam_canvas_touch(canvas, record);
    }
}

/// Notes that an item may now belong elsewhere among its siblings.
static inline void seam_canvas_unsort(seam_canvas *canvas, const seam_canvas_item *item)
{
    if (item->parent != SEAM_NO_NODE) {
        seam_canvas_record_at(canvas, item->parent)->has_unsorted_children = true;
    }
}

void seam_canvas_sort_children(seam_canvas *canvas, seam_canvas_record *parent);

// ---- pose.c ----

/// Works an item's matrix out again, from its pose or its layer's camera.
void seam_canvas_place(seam_canvas *canvas, seam_canvas_record *record);

seam_vec2 seam_canvas_apply(const seam_canvas_matrix *matrix, seam_vec2 point);

/// False for a matrix that flattens.
bool seam_canvas_unapply(const seam_canvas_matrix *matrix, seam_vec2 point, seam_vec2 *local);

/// The upright box around a box that a matrix has placed.
seam_canvas_box seam_canvas_cover(const seam_canvas_matrix *matrix, seam_canvas_box box);

// ---- content.c, textures.c, quads.c, frames.c, walk.c ----

/// Null for content that has none.
seam_canvas_texture seam_content_texture(const seam_content *content);

seam_rounded_box seam_content_outline(const seam_content *content);
bool seam_content_covers(const seam_canvas_record *record, seam_vec2 point);
void seam_content_changed(seam_canvas *canvas, seam_canvas_record *record);
void seam_content_release(seam_canvas *canvas, seam_canvas_record *record);
seam_text_layout seam_content_lay_out(const seam_font *font, const seam_canvas_text *text);

seam_asset_cache seam_canvas_make_textures(seam_canvas *canvas);

/// NULL, which is reported, for a stale handle.
seam_canvas_texture_record *seam_canvas_find_texture(seam_canvas *canvas,
                                                     seam_canvas_texture texture);

/// Gives each clear texel the colour of the texels beside it, so that filtering makes no halo.
/// Rows are `stride` texels apart.
void seam_canvas_bleed_alpha(uint8_t *pixels, uint32_t width, uint32_t height, uint32_t stride);

/// Adds the quads of a node that has a sprite or tiles.
seam_atlas_result seam_canvas_make_frames(seam_canvas *canvas, seam_canvas_record *record);

/// Brings a node's quads up to date for this many pixels to a unit.
seam_atlas_result seam_canvas_make_quads(seam_canvas *canvas, seam_canvas_record *record,
                                         float density);

/// Lists what a layer shows in `placements`.
bool seam_canvas_list_placements(seam_canvas *canvas, uint32_t layer, seam_error *error);

/// The foremost interactive node of a layer at a logical point, or null.
seam_canvas_node seam_canvas_pick_in(seam_canvas *canvas, uint32_t layer, seam_vec2 point);

// ---- service.c ----

void seam_canvas_fill_service(seam_canvas *canvas);

#endif
