// What other modules use of src/assets: plain data that is made from bytes, and its cache.
#ifndef SEAM_ASSETS_INTERNAL_H
#define SEAM_ASSETS_INTERNAL_H

#include "base/internal.h"

#include <seam/assets/file.h>
#include <seam/assets/image.h>
#include <seam/assets/model.h>
#include <seam/files.h>
#include <seam/math.h>

// ---- Sounds ----
// A sound is told by its container and headers. Decoding is the audio adapter's work.

/// Whether these bytes start as a WAV, Ogg, MP3 or FLAC file does.
bool seam_sound_is_recognized(const void *data, size_t size);

/// Passes what a desktop or a page decodes. On failure the caller names the file.
bool seam_sound_check(const void *data, size_t size, seam_error *error);

/// Checks an open file in the same way, reading little more than its headers. It then starts after
/// any ID3 tags.
bool seam_sound_prepare(seam_open_file *file, const seam_allocator *allocator, seam_error *error);

// ---- Panoramas ----

/// An equirectangular picture. Release its image.
typedef struct seam_panorama {
    seam_image image;
    bool is_rgbe; ///< Its pixels are Radiance's, with a shared exponent. Otherwise they are sRGB.
} seam_panorama;

/// As seam_image_decode, but it reads Radiance files too.
bool seam_panorama_decode(const void *data, size_t size, const seam_image_decoder *extra,
                          const seam_allocator *allocator, seam_panorama *panorama,
                          seam_error *error);

// ---- Shaders ----

struct seam_shader_program;
struct seam_shader_uniform;

/// A flat program has so many floats for its own uniforms. A seam_flat_uniforms follows them.
#define SEAM_FLAT_UNIFORM_FLOATS 18

/// A box is its top left corner and its size.
typedef struct seam_flat_uniforms {
    float part[4];     ///< The box of a quad, in shares of the bounds.
    float bounds[4];   ///< The box of its node, in the node's units with +y up.
    float to_world[6]; ///< The x axis, the y axis and the origin of those, in the layer.
} seam_flat_uniforms;

/// As seam_shader_compile. A flat program is one for seam_canvas_shading.
bool seam_shader_compile_for(const char *source, size_t size, bool is_flat,
                             const seam_allocator *allocator, struct seam_shader_program *program,
                             seam_error *error);

/// A number as a uniform of this kind holds it.
float seam_uniform_settle(const struct seam_shader_uniform *uniform, float given);

// ---- The cache ----
// Assets of one kind, each made once for its location and kept while anything uses it.

/// The first member of what a cache holds. An asset never moves.
typedef struct seam_cached_asset {
    const char *location; ///< NULL for one that is not shared.
    uint32_t users;       ///< Lower it to leave the asset to a sweep, or call `drop`.
    uint32_t index;       ///< In the cache's `assets`.
    uint64_t id;          ///< Goes stale when it is freed, so it can be given out as a handle.
} seam_cached_asset;

typedef struct seam_asset_class {
    size_t size;
    /// Fills the rest, which starts as zero. False, for want of memory alone, keeps it out.
    /// With NULL, whoever takes an asset first fills it.
    bool (*load)(void *user, void *asset);
    void (*release)(void *user, void *asset);
    /// May be NULL. A sweep does not free an asset while this holds.
    bool (*is_busy)(const void *asset);
    uint32_t handle_kind; ///< Tells its ids from the owner's others; see seam_handles_make.
} seam_asset_class;

/// Set the first three, and leave the rest zero.
typedef struct seam_asset_cache {
    const seam_asset_class *kind;
    void *user;
    const seam_allocator *allocator;
    seam_cached_asset **assets;
    uint32_t count, capacity;
    seam_handle_pool handles;
    seam_index_map slots; ///< By location: 1 + the slot of the id.
} seam_asset_cache;

/// Each gives NULL when there is no such asset.
void *seam_asset_cache_find(const seam_asset_cache *cache, const char *location);
void *seam_asset_cache_get(const seam_asset_cache *cache, uint64_t id);

/// Loads it if need be, and counts a user. No location makes a new one each time. NULL when memory
/// has run out.
void *seam_asset_cache_take(seam_asset_cache *cache, const char *location);

/// Counts one user less, and frees the asset with its last.
void seam_asset_cache_drop(seam_asset_cache *cache, seam_cached_asset *asset);

/// Frees those that have no user. Until then, one that is taken again is not read again.
void seam_asset_cache_sweep(seam_asset_cache *cache);

/// Frees all.
void seam_asset_cache_release(seam_asset_cache *cache);

// ---- Files that name other files ----

typedef void (*seam_location_visitor)(void *user, const char *location);

/// Whether files of a kind can name others.
bool seam_asset_kind_names_files(seam_asset_kind kind);

typedef struct seam_named_image {
    const char *location;
    bool has_clear_color; ///< Texels of that colour count as clear.
    uint8_t clear_color[3];
} seam_named_image;

/// What came of reading such a file, besides its content.
typedef struct seam_asset_notes {
    seam_arena arena;   ///< Holds these, and the content.
    const char **files; ///< All that it names, images too.
    seam_named_image *images;
    seam_error *warnings; ///< What was left out.
    uint32_t file_count, image_count, warning_count;
} seam_asset_notes;

bool seam_asset_notes_name(const seam_asset_notes *notes, const char *location);

// ---- PNG files ----

/// Takes rows of R, G, B, A bytes, top row first. The caller frees `png->data`; no zero follows it.
bool seam_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height,
                     const seam_allocator *allocator, seam_bytes *png, seam_error *error);

// ---- Primitive shapes ----
// Triangles for the simple shapes, at unit size. A matrix gives them any other size.

#define SEAM_MAX_MESH_VERTICES 16000000

/// Each is centred on the origin and, unless it says otherwise, 1 across and 1 high.
typedef enum seam_geometry_kind {
    SEAM_GEOMETRY_BOX,
    SEAM_GEOMETRY_QUAD,     ///< In XY, facing +Z.
    SEAM_GEOMETRY_GRID,     ///< In XZ, facing +Y.
    SEAM_GEOMETRY_DISC,     ///< In XZ, facing +Y. This and the rest are round.
    SEAM_GEOMETRY_CYLINDER, ///< Its ends have the radii `top_radius` and `bottom_radius`.
    SEAM_GEOMETRY_CAPSULE,  ///< Its caps are `length` apart; at 0 it is a sphere.
    SEAM_GEOMETRY_TORUS,    ///< Its ring has the radius `inner_radius`.
    SEAM_GEOMETRY_TUBE,     ///< Its bore has the radius `inner_radius`.
} seam_geometry_kind;

/// Members that the kind does not name stay 0. There is no padding, so keys compare as bytes.
typedef struct seam_geometry_key {
    seam_geometry_kind kind;
    /// Sides around Y, at least 3; or cells along each side of a grid, at least 1.
    uint32_t detail;
    float top_radius, bottom_radius, inner_radius, length;
    float lift; ///< Added to every y.
    /// Also tangents. A texture covers each flat face, and goes once round a curved one, upright.
    uint32_t has_uvs;
} seam_geometry_key;

/// Indexed triangles, counter-clockwise from outside, with unit normals.
typedef struct seam_triangles {
    seam_vec3 *positions;
    seam_vec3 *normals;
    seam_vec2 *uvs; ///< These two are NULL unless the key asks for them.
    seam_vec4 *tangents;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} seam_triangles;

/// The most that a shape has without uvs. With them, a round one has up to twice as many.
double seam_triangles_count_vertices(const seam_geometry_key *key);

/// Fails when the shape needs more than SEAM_MAX_MESH_VERTICES, or memory has run out.
bool seam_triangles_build(const seam_geometry_key *key, const seam_allocator *allocator,
                          seam_triangles *triangles, seam_error *error);

void seam_triangles_release(seam_triangles *triangles, const seam_allocator *allocator);

// Normals and tangents for triangles that came without them. Neither function allocates.

/// Fills `normals`: each vertex gets the mean of its triangles', weighted by their areas.
void seam_triangles_make_normals(const seam_triangles *triangles);

/// Fills `tangents` from the uvs and the normals.
void seam_triangles_make_tangents(const seam_triangles *triangles);

// ---- Atlases ----
// One growing image that holds many small ones, glyphs above all, each found by a key.

#define SEAM_ATLAS_MAX_SIDE 4096

/// In texels from the top left. Growing the atlas moves none.
typedef struct seam_atlas_rect {
    uint32_t x, y, width, height;
} seam_atlas_rect;

typedef struct seam_atlas_tile {
    seam_atlas_rect area;
    int32_t left, top; ///< For a glyph, where its corner lies from the pen on the baseline.
    bool is_colored;   ///< A glyph that has colours of its own, as an emoji does.
} seam_atlas_tile;

typedef enum seam_atlas_result {
    SEAM_ATLAS_OK,
    SEAM_ATLAS_FULL, ///< At its limit. Clear it or raise the limit, and ask again.
    SEAM_ATLAS_NO_MEMORY,
} seam_atlas_result;

typedef struct seam_atlas_shelf {
    uint32_t y, height, used_width;
} seam_atlas_shelf;

/// Start it at zero but for the allocator.
typedef struct seam_atlas {
    seam_allocator allocator;
    uint32_t side_limit; ///< 0 means SEAM_ATLAS_MAX_SIDE.
    /// Square rows of R, G, B, A, transparent white where unused. NULL until the first tile.
    uint8_t *pixels;
    uint32_t side;
    /// What has changed since its owner zeroed these two: all of it, or a part.
    bool resized;
    seam_atlas_rect dirty;

    seam_index_map index;
    seam_atlas_tile *tiles;
    uint32_t tile_count, tile_capacity;
    seam_atlas_shelf *shelves;
    uint32_t shelf_count, shelf_capacity;
} seam_atlas;

void seam_atlas_release(seam_atlas *atlas);

/// Forgets every tile, and keeps the memory.
void seam_atlas_clear(seam_atlas *atlas);

/// Keys whose `narrow` is 0 belong to glyphs.
bool seam_atlas_find(const seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile);

/// Finds room for the width and height of `tile`, fills in its x and y, and keeps it under a new
/// key. The room is marked dirty, for the caller to paint.
seam_atlas_result seam_atlas_add(seam_atlas *atlas, seam_index_key key, seam_atlas_tile *tile);

static inline uint8_t *seam_atlas_texel(const seam_atlas *atlas, uint32_t x, uint32_t y)
{
    return atlas->pixels + ((size_t)y * atlas->side + x) * 4;
}

// ---- Sprite sheets ----
// The frames and clips of an image, from the JSON of Aseprite or TexturePacker.

typedef struct seam_sheet_frame {
    const char *name;
    seam_atlas_rect area; ///< In the image.
    bool is_rotated;      ///< The image holds it a quarter turn clockwise.
    seam_vec2 size;       ///< Before it was trimmed.
    seam_vec2 offset;     ///< Of what trimming left.
    seam_vec2 pivot;      ///< As shares of `size`.
    float seconds;        ///< 0 when the file does not say.
} seam_sheet_frame;

typedef struct seam_sheet_clip {
    const char *name;
    int32_t *frames;
    uint32_t frame_count; ///< At least 1.
    bool loops;
} seam_sheet_clip;

typedef struct seam_sheet {
    seam_asset_notes notes; ///< It has one image.
    seam_sheet_frame *frames;
    seam_sheet_clip *clips;
    uint32_t frame_count, clip_count; ///< There is a frame at least.
    seam_index_map frame_numbers;     ///< By name: 1 + the index.
} seam_sheet;

/// Does not read the image. A failure leaves the sheet empty, and names the file and the place.
bool seam_sheet_read(const seam_asset_file_desc *desc, seam_sheet *sheet, seam_error *error);
void seam_sheet_release(seam_sheet *sheet);

/// Each is NULL when nothing has that name.
const seam_sheet_frame *seam_sheet_find_frame(const seam_sheet *sheet, const char *name);
const seam_sheet_clip *seam_sheet_find_clip(const seam_sheet *sheet, const char *name);

/// Frames of one size, in rows.
typedef struct seam_frame_grid {
    uint32_t width, height; ///< Of a frame; at least 1.
    uint32_t margin, spacing;
} seam_frame_grid;

/// How many frames of a size fit along a side.
static inline uint32_t seam_grid_count(const seam_frame_grid *grid, uint32_t size, uint32_t side)
{
    return side > grid->margin ? (side - grid->margin + grid->spacing) / (size + grid->spacing) : 0;
}

// ---- Tile maps ----
// A map of Tiled, or a level of LDtk. Units are its pixels, and but for its objects Y runs down.

#define SEAM_MAX_MAP_CELLS 32000000
#define SEAM_NO_IMAGE UINT32_MAX

/// A cell holds these bits and the id of a tile, which is 0 for none. The diagonal flip comes
/// first.
#define SEAM_CELL_FLIP_X 0x80000000U
#define SEAM_CELL_FLIP_Y 0x40000000U
#define SEAM_CELL_FLIP_DIAGONAL 0x20000000U
#define SEAM_CELL_ID 0x0fffffffU

typedef struct seam_tileset {
    uint32_t first_id;
    uint32_t count; ///< 0 when only its image can tell.
    uint32_t image; ///< Among the notes' images; SEAM_NO_IMAGE when each tile has its own.
    seam_frame_grid grid;
    uint32_t columns; ///< 0 is as many as fit.
    seam_vec2 offset;
    seam_vec2 alignment; ///< The point of a tile object that its position gives.
    bool fits_cells, keeps_aspect;
} seam_tileset;

typedef struct seam_tile_frame {
    uint32_t id;
    uint64_t end; ///< In milliseconds from the start of the first.
} seam_tile_frame;

/// A tile of which more is known than its place in a grid.
typedef struct seam_known_tile {
    seam_tile_info info;
    uint32_t image;       ///< Or SEAM_NO_IMAGE.
    seam_atlas_rect area; ///< In that. No width is all of it.
    seam_tile_frame *frames;
    uint32_t frame_count;
    uint32_t id;
    bool is_apart; ///< It is the image of a layer, and in no tileset.
} seam_known_tile;

/// A tile or an image that is drawn anywhere: an object, an image layer, or any tile of LDtk.
typedef struct seam_map_picture {
    uint32_t cell; ///< What it shows.
    int32_t x, y;  ///< The cell of its layer that it belongs to.
    seam_vec2 position, alignment;
    seam_vec2 size; ///< Zero is the tile's own.
    float rotation; ///< Clockwise, about its position.
    float opacity;
    float depth; ///< Pictures are drawn by this, and then by `order`.
    uint32_t order;
    uint32_t object; ///< 1 + the index of the object that it shows, or 0.
} seam_map_picture;

typedef struct seam_map_layer {
    const char *name; ///< No other layer has it.
    const char *properties;
    bool visible;
    seam_rgba tint;
    seam_vec2 offset;
    /// With the view's centre at c, it is moved by (1 - parallax) * (c - parallax_origin).
    seam_vec2 parallax, parallax_origin;
    float scale;
    bool repeats_x, repeats_y; ///< Its one picture.

    seam_vec2 cell_size;
    int32_t left, top;
    uint32_t width, height; ///< 0 when it has no cells.
    uint32_t *cells;
    int32_t *values; ///< Of an IntGrid; otherwise NULL.
    /// By their cells, row by row. In a layer that has both, they are drawn and the cells are not.
    seam_map_picture *pictures;
    uint32_t picture_count;
} seam_map_layer;

typedef struct seam_map_file {
    seam_asset_notes notes;
    const char *properties; ///< NULL while the map is empty.
    bool is_isometric, draws_leftwards, draws_upwards;
    float origin_x;           ///< Of the top corner of an isometric map's cell (0, 0).
    seam_vec2 low, high;      ///< The corners of the box around its cells.
    seam_vec2 world_position; ///< Of an LDtk level.
    seam_rgba background;
    seam_tileset *tilesets; ///< By rising `first_id`.
    seam_known_tile *tiles;
    seam_map_layer *layers; ///< From back to front.
    seam_map_object *objects;
    uint32_t tileset_count, tile_count, layer_count, object_count;
    seam_index_map tile_numbers, object_numbers; ///< By id: 1 + the index.
} seam_map_file;

/// Reads no image. An empty `level` is the first. NULL only looks at the files of every level, and
/// gives no content that can be used. A failure leaves the map empty, and names the file and place;
/// its code is SEAM_ERROR_ARGUMENT when there is no such level.
bool seam_map_file_read(const seam_asset_file_desc *desc, const char *level, seam_map_file *map,
                        seam_error *error);
void seam_map_file_release(seam_map_file *map);

/// Each is NULL when there is none.
const seam_tileset *seam_map_file_tileset(const seam_map_file *map, uint32_t id);
const seam_known_tile *seam_map_file_tile(const seam_map_file *map, uint32_t id);
const seam_map_object *seam_map_file_object(const seam_map_file *map, const char *id);

/// Whether an id names a tile, as far as can be told without images.
bool seam_map_file_has_tile(const seam_map_file *map, uint32_t id);

/// From cells, which need not be whole, to the layer's units, and back.
seam_vec2 seam_map_layer_place(const seam_map_file *map, const seam_map_layer *layer,
                               seam_vec2 cell);
seam_vec2 seam_map_layer_cell_at(const seam_map_file *map, const seam_map_layer *layer,
                                 seam_vec2 point);

// ---- Fonts ----
// Where the glyphs of a text go, and images of them. Y runs down, and sizes are those of an em.

/// The largest size at which glyphs are drawn; enlarge their tiles to go beyond it.
#define SEAM_FONT_MAX_PIXELS 256.0F

/// A glyph can be drawn at this many places across a pixel.
#define SEAM_FONT_PHASES 4

/// The built-in DejaVu Sans, or NULL in a build without it.
const uint8_t *seam_font_default_bytes(size_t *size);

/// `adapter` may be NULL. On failure the caller names the file.
bool seam_font_check(seam_bytes file, const seam_text_adapter *adapter, const seam_context *context,
                     seam_error *error);

const seam_text_adapter *seam_fonts_adapter(const seam_fonts *fonts);

/// Takes in the fonts that the adapter has finished opening, and returns the revision.
uint32_t seam_fonts_poll(seam_fonts *fonts);

typedef struct seam_text_style {
    seam_font font;
    float size;
    float align;       ///< Where shorter lines sit: 0 left, 0.5 centred, 1 right.
    bool mirrors;      ///< `align` counts from the right in a paragraph that is read from there.
    float line_height; ///< In ems. 0 is the font's own.
    float max_width;   ///< 0 does not wrap.
    /// It is about to be shown, so what is missing gives a warning. A text that is only measured
    /// may be ahead of its scene's fonts.
    bool is_shown;
} seam_text_style;

typedef struct seam_placed_glyph {
    const struct seam_face *face;
    uint32_t index;
    seam_vec2 pen; ///< On the baseline, from the top left of the text's box.
} seam_placed_glyph;

typedef struct seam_text_layout {
    seam_vec2 size; ///< Of the text's box.
    float line_height;
    float widest_glyph; ///< In ems.
    const seam_placed_glyph *glyphs;
    uint32_t glyph_count;
    bool is_right_to_left; ///< Its first paragraph is.
} seam_text_layout;

/// Sets UTF-8 text; the glyphs last until the next one. A newline starts a line, a tab is four
/// spaces, other control characters and byte order marks are skipped, and a bad sequence shows as
/// the replacement mark. It allocates only for a longer text than any before.
bool seam_text_lay_out(seam_fonts *fonts, const char *text, const seam_text_style *style,
                       seam_text_layout *layout, seam_error *error);

typedef struct seam_glyph_look {
    float pixels;   ///< At most seam_text_most_pixels.
    uint32_t phase; ///< Moves it right.
    float outline;  ///< It grows by this many pixels on every side.
    bool pixelated; ///< Each pixel is solid or clear.
} seam_glyph_look;

/// The largest size at which a text's glyphs can be drawn, with an outline of this many ems.
float seam_text_most_pixels(const seam_text_layout *layout, float outline);

/// Gives a glyph's tile, drawing it first if the atlas lacks it. The tile is white, with coverage
/// as alpha and a clear margin of one texel; that of a space has no width. An atlas serves one
/// revision of the fonts.
seam_atlas_result seam_glyph_tile(seam_fonts *fonts, seam_atlas *atlas,
                                  const seam_placed_glyph *glyph, const seam_glyph_look *look,
                                  seam_atlas_tile *tile);

// ---- Lettering ----
// A text as one image, perhaps on a rounded plate.

typedef struct seam_lettering {
    const char *text;
    float font_size; ///< In pixels. A text that would make too large an image gets less.
    seam_rgb color;
    seam_rgba plate;
    seam_font font;
} seam_lettering;

/// Makes an image with the text centred in it, which the caller releases with `allocator`.
/// `line_pixels` gets the height of one line.
bool seam_lettering_paint(const seam_lettering *lettering, seam_fonts *fonts,
                          const seam_allocator *allocator, seam_image *image, float *line_pixels,
                          seam_error *error);

// ---- glTF ----
// glTF 2.0 and GLB files as plain data.
//
// All that is here has been checked: every index is in range, and every number is finite.

#define SEAM_GLTF_NONE UINT32_MAX
#define SEAM_GLTF_UV_SETS 2

typedef struct seam_gltf_texture {
    seam_image image; ///< With its mipmaps.
    bool srgb;
} seam_gltf_texture;

typedef enum seam_gltf_wrap {
    SEAM_GLTF_REPEAT,
    SEAM_GLTF_CLAMP,
    SEAM_GLTF_MIRROR,
} seam_gltf_wrap;

typedef enum seam_gltf_filter {
    SEAM_GLTF_MIPMAPPED,
    SEAM_GLTF_BILINEAR,
    SEAM_GLTF_NEAREST,
} seam_gltf_filter;

typedef enum seam_gltf_map_kind {
    SEAM_GLTF_ALBEDO,
    SEAM_GLTF_EMISSIVE,
    SEAM_GLTF_NORMAL,
    SEAM_GLTF_ROUGHNESS,
    SEAM_GLTF_OCCLUSION,
    SEAM_GLTF_MAP_KINDS,
} seam_gltf_map_kind;

typedef struct seam_gltf_map {
    uint32_t texture; ///< Or SEAM_GLTF_NONE.
    uint32_t uv_set;
    seam_vec2 offset, scale;
    float rotation;
    seam_gltf_wrap wrap_u, wrap_v;
    seam_gltf_filter filter;
} seam_gltf_map;

typedef enum seam_gltf_alpha_mode {
    SEAM_GLTF_OPAQUE,
    SEAM_GLTF_MASK,
    SEAM_GLTF_BLEND,
} seam_gltf_alpha_mode;

/// Colours are in linear light.
typedef struct seam_gltf_material {
    seam_rgba base_color;
    seam_rgb emissive; ///< With its strength multiplied in.
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    seam_gltf_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided, unlit;
    seam_gltf_map maps[SEAM_GLTF_MAP_KINDS];
    const char **flags; ///< The members of its `extras` that are true.
    uint32_t flag_count;
} seam_gltf_material;

// ---- glTF meshes ----

typedef struct seam_gltf_influence {
    uint32_t joint; ///< A place in the joints of a skin.
    float weight;
} seam_gltf_influence;

/// What a morph target of weight 1 adds to each vertex. Any may be NULL.
typedef struct seam_gltf_target {
    const seam_vec3 *positions, *normals, *tangents;
} seam_gltf_target;

/// Strips, loops and fans have become lists.
typedef struct seam_gltf_primitive {
    uint32_t corners; ///< Indices to a triangle, line or point: 3, 2 or 1.
    const uint32_t *indices;
    uint32_t index_count;
    uint32_t vertex_count;
    const seam_vec3 *positions;
    const seam_vec3 *normals;
    const seam_vec4 *tangents; ///< Only where there is a normal map.
    const seam_vec2 *uvs[SEAM_GLTF_UV_SETS];
    const seam_rgba *colors;
    /// The file gave no normals. Triangles are then flat, with three vertices of their own each and
    /// in order; lines and points are not lit.
    bool lacks_normals;
    uint32_t material;

    /// Those of vertex v run from `influence_starts[v]` to the next start, and add up to 1.
    /// Both are NULL without joints.
    const seam_gltf_influence *influences;
    const uint32_t *influence_starts;
    uint32_t highest_joint;
    const seam_gltf_target *targets;
    uint32_t target_count; ///< That of its mesh, or 0.
} seam_gltf_primitive;

typedef struct seam_gltf_mesh {
    const char *name;
    uint32_t first_primitive, primitive_count;
    uint32_t target_count;
    const float *weights;
} seam_gltf_mesh;

// ---- glTF nodes ----

typedef struct seam_gltf_node {
    const char *name;            ///< Empty when it has none.
    uint32_t parent, mesh, skin; ///< Each may be SEAM_GLTF_NONE.
    seam_transform pose;
    /// Its place in the file's morphs, where it has one for each target of its mesh.
    uint32_t first_morph;
    bool is_joint;
    bool is_hidden; ///< At first, with all below it.
    bool is_solid;  ///< Neither it nor one above it has the extra "solid" as false.
    /// The nearest node at or above it whose extras name a prefab, or SEAM_GLTF_NONE.
    uint32_t object;
    const char *prefab, *extras; ///< NULL unless it is that node. The extras are a JSON object.
    bool carries_root_motion;    ///< A clip moves it, and moves no node above it.
    seam_vec3 up;                ///< The model's +Y in the space of its parent, at rest.
} seam_gltf_node;

/// One primitive, as one node draws it.
typedef struct seam_gltf_part {
    uint32_t node, primitive;
    const seam_transform *instance; ///< Below the node, or NULL.
    bool is_skinned;
} seam_gltf_part;

typedef struct seam_gltf_skin {
    const uint32_t *joints;         ///< Nodes.
    const seam_mat4 *inverse_binds; ///< NULL stands for identities.
    uint32_t joint_count;
} seam_gltf_skin;

typedef struct seam_gltf_scene {
    const uint32_t *roots;
    uint32_t root_count;
} seam_gltf_scene;

// ---- glTF lights and cameras, which point along the -Z of their nodes ----

typedef enum seam_gltf_light_kind {
    SEAM_GLTF_DIRECTIONAL,
    SEAM_GLTF_POINT,
    SEAM_GLTF_SPOT,
} seam_gltf_light_kind;

typedef struct seam_gltf_light {
    uint32_t node;
    seam_gltf_light_kind kind;
    seam_rgb color;
    float intensity; ///< At 1, it makes a matt white surface look white from a distance of 1.
    float range;     ///< 0 when it has none.
    float inner_angle, outer_angle; ///< From the middle of the beam.
} seam_gltf_light;

typedef struct seam_gltf_camera {
    const char *name; ///< Its node's, or else its own, or else one with its number.
    uint32_t node;
    float fov, near_distance, far_distance;
    float orthographic_height; ///< 0 for a perspective.
} seam_gltf_camera;

// ---- glTF clips ----

typedef enum seam_gltf_path {
    SEAM_GLTF_TRANSLATION,
    SEAM_GLTF_ROTATION,
    SEAM_GLTF_SCALE,
    SEAM_GLTF_WEIGHTS,
    SEAM_GLTF_PATHS,
} seam_gltf_path;

typedef enum seam_gltf_curve {
    SEAM_GLTF_LINEAR,
    SEAM_GLTF_STEP,
    SEAM_GLTF_CUBIC,
} seam_gltf_curve;

typedef struct seam_gltf_channel {
    uint32_t node;
    seam_gltf_path path;
    seam_gltf_curve curve;
    uint32_t width;     ///< Numbers in a value.
    uint32_t key_count; ///< At least 1.
    const float *times; ///< They never fall.
    /// One for each key; on a cubic curve three: the slope in, the value and the slope out.
    const float *values;
} seam_gltf_channel;

typedef struct seam_gltf_clip {
    const char *name; ///< No other clip has it.
    float duration;
    const seam_gltf_channel *channels;
    uint32_t channel_count;
} seam_gltf_clip;

// ---- glTF files ----

typedef struct seam_gltf {
    seam_arena arena; ///< Holds all but the pixels.
    seam_gltf_texture *textures;
    seam_gltf_material *materials; ///< The file's, and then the default one.
    seam_gltf_primitive *primitives;
    seam_gltf_mesh *meshes;
    seam_gltf_node *nodes;
    uint32_t *node_order; ///< Parents come before their children.
    seam_gltf_part *parts;
    float *morphs; ///< Weights at rest.
    seam_gltf_skin *skins;
    uint32_t *bones;         ///< The nodes that are joints.
    seam_gltf_scene *scenes; ///< At least one: a file without any gets one of all its roots.
    seam_gltf_clip *clips;
    seam_error *warnings; ///< What was left out or replaced.
    uint32_t texture_count, material_count, primitive_count, mesh_count, node_count, part_count;
    uint32_t morph_count, skin_count, bone_count, scene_count, clip_count, warning_count;
    uint32_t default_scene;
    seam_gltf_light *lights;
    seam_gltf_camera *cameras;
    uint32_t light_count, camera_count;
    uint32_t object_count;
} seam_gltf;

typedef struct seam_gltf_options {
    const seam_files *files;
    const seam_image_decoder *decoder;
    seam_allocator allocator;
    /// Reads the buffers and images that nothing uses too, and fails for an image that is not had.
    bool needs_all_files;
    bool strict_buffers; ///< As in seam_asset_file_desc.
    seam_mesh_decoders mesh_decoders;
} seam_gltf_options;

/// Calls `visit` with the location of each buffer and image that a file names, and reads none of
/// them. A file that cannot be read names nothing.
void seam_gltf_list_files(const char *location, const seam_gltf_options *options,
                          void (*visit)(void *user, const char *location), void *user);

// ---- glTF poses ----
// A model at one moment: its clips sampled and blended, and its vertices morphed and skinned.

/// The weight that each path of a node has been given so far.
typedef struct seam_gltf_shares {
    float of[SEAM_GLTF_PATHS];
    bool is_skipped; ///< Nobody will ask where the node is.
} seam_gltf_shares;

/// The first three have an item for each node.
typedef struct seam_gltf_pose {
    seam_transform *nodes;
    seam_gltf_shares *shares;
    seam_mat4 *matrices; ///< In the model's space.
    float *morphs;
    seam_mat4 *joints; ///< Scratch, for the largest skin.
    uint32_t
        origin; ///< If not 0, 1 + a node that stands unturned at the origin, whatever is above it.
} seam_gltf_pose;

bool seam_gltf_pose_create(const seam_gltf *model, const seam_allocator *allocator,
                           seam_gltf_pose *pose);
void seam_gltf_pose_release(seam_gltf_pose *pose, const seam_allocator *allocator);

/// Brings a time into a clip, round and round if it loops.
float seam_gltf_clip_time(const seam_gltf_clip *clip, float time, bool loops);

/// Begin, add any clips, and end. Where weights add up to less than 1, the rest is the pose at
/// rest; where to more, they count in proportion.
void seam_gltf_pose_begin(const seam_gltf *model, seam_gltf_pose *pose);
void seam_gltf_pose_add(const seam_gltf *model, seam_gltf_pose *pose, const seam_gltf_clip *clip,
                        float time, float weight);
void seam_gltf_pose_end(const seam_gltf *model, seam_gltf_pose *pose, bool locks_root_motion);

/// After `begin`, spares the work for all but one node and those above it.
void seam_gltf_pose_keep_to(const seam_gltf *model, seam_gltf_pose *pose, uint32_t node);

/// Writes the positions, normals and any tangents of a part. A skinned part comes out
/// in the model's space. It only reads `pose`, but for its scratch.
void seam_gltf_deform(const seam_gltf *model, const seam_gltf_pose *pose,
                      const seam_gltf_part *part, const seam_triangles *vertices);

/// Which parts of a file count. The zero value is all of them.
typedef struct seam_gltf_selection {
    const char *name_filter; ///< The name of a part's node or mesh has this text in it.
    bool is_by_object;
    uint32_t object; ///< Then its node has this `object`, and counts from that.
} seam_gltf_selection;

bool seam_gltf_selects_node(const seam_gltf_selection *selection, const seam_gltf_node *node);
bool seam_gltf_selects_part(const seam_gltf_selection *selection, const seam_gltf *model,
                            const seam_gltf_part *part);

/// For the `origin` of a pose.
uint32_t seam_gltf_selection_origin(const seam_gltf_selection *selection);

// ---- Model files ----

/// Empty unless the file was found ready.
const seam_gltf *seam_model_file_content(const seam_model_file *file);
const char *seam_model_file_location(const seam_model_file *file);

/// What a seam_model_desc with these members selects. An `object` that the file lacks has no parts.
seam_gltf_selection seam_model_file_select(const seam_model_file *file, const char *name_filter,
                                           const char *object, bool skips_objects);

void seam_model_file_claim(seam_model_file *file);

/// The camera with this name, or for NULL or empty text the first; NULL when there is none.
const seam_gltf_camera *seam_model_file_find_camera(const seam_model_file *file, const char *name);

/// The index of the first clip or node that has a name, or SEAM_GLTF_NONE.
uint32_t seam_model_file_find_node(const seam_model_file *file, const char *node);
uint32_t seam_model_file_find_clip(const seam_model_file *file, const char *clip);

#endif
