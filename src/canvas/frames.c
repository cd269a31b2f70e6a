// Turns sprites and tiles into quads that show nothing from around their frames.
//
// An engine filters across the edge of a frame, and can only clamp at the edge of a texture. So a
// small frame is copied into the atlas, with its edge repeated around it. A large one stays in its
// texture, and its outer half texel is drawn as a strip that repeats one line.
#include "canvas/canvas.h"

enum {
    LARGEST_COPY = 256,
    /// A whole texture needs no copy, but sprites that share the atlas also share a draw call.
    LARGEST_WHOLE_COPY = 128,
    /// Up to this alpha, a texel's own colour is too faint to be missed.
    FAINT = 2,
};

// ---- Halos ----

static void take_colour_from_around(uint8_t *texel, const uint8_t *corner, uint32_t columns,
                                    uint32_t rows, size_t stride)
{
    uint32_t sums[4] = {0};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint8_t *other = corner + 4 * (row * stride + column);
            if (other[3] > FAINT) {
                for (int channel = 0; channel < 3; channel++) {
                    sums[channel] += other[channel] * other[3];
                }
                sums[3] += other[3];
            }
        }
    }
    for (int channel = 0; sums[3] != 0 && channel < 3; channel++) {
        texel[channel] = (uint8_t)((sums[channel] + sums[3] / 2) / sums[3]);
    }
}

void seam_canvas_bleed_alpha(uint8_t *pixels, uint32_t width, uint32_t height, uint32_t stride)
{
    for (uint32_t y = 0; y < height; y++) {
        const uint32_t top = y - (y > 0);
        const uint32_t rows = y - top + 1 + (y + 1 < height);
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *texel = pixels + 4 * ((size_t)y * stride + x);
            if (texel[3] <= FAINT) {
                const uint32_t left = x - (x > 0);
                take_colour_from_around(texel, pixels + 4 * ((size_t)top * stride + left),
                                        x - left + 1 + (x + 1 < width), rows, stride);
            }
        }
    }
}

// ---- Small frames ----

/// The texel that goes at `place` along one side of a copy. A texture that was replaced by a
/// smaller one may end before the frame does.
static uint32_t source_of(uint32_t place, uint32_t start, uint32_t length, uint32_t limit)
{
    const uint32_t inside = start + (place > length ? length : place) - (place > 0);
    return inside < limit ? inside : limit - 1;
}

static void copy_frame(const seam_atlas *atlas, seam_atlas_rect area,
                       const seam_canvas_texture_record *image, seam_pixel_rect frame)
{
    for (uint32_t y = 0; y < area.height; y++) {
        const size_t row = source_of(y, frame.y, frame.height, image->height);
        for (uint32_t x = 0; x < area.width; x++) {
            const size_t column = source_of(x, frame.x, frame.width, image->width);
            memcpy(seam_atlas_texel(atlas, area.x + x, area.y + y),
                   image->pixels + 4 * (row * image->width + column), 4);
        }
    }
    if (!image->nearest) {
        seam_canvas_bleed_alpha(seam_atlas_texel(atlas, area.x, area.y), area.width, area.height,
                                atlas->side);
    }
}

static seam_atlas_result find_copy(seam_atlas *atlas, const seam_canvas_texture_record *image,
                                   seam_pixel_rect frame, seam_canvas_box *source)
{
    const seam_index_key key = {(uint64_t)frame.x << 48 | (uint64_t)frame.y << 32 |
                                    frame.width << 16 | frame.height,
                                SEAM_SHAPE_KEY + 1 + image->edition};
    seam_atlas_tile copy = {{0, 0, frame.width + 2, frame.height + 2}};
    seam_atlas_result result = SEAM_ATLAS_OK;
    if (!seam_atlas_find(atlas, key, &copy)) {
        result = seam_atlas_add(atlas, key, &copy);
        if (result == SEAM_ATLAS_OK) {
            copy_frame(atlas, copy.area, image, frame);
        }
    }
    *source = (seam_canvas_box){(float)copy.area.x + 1, (float)copy.area.y + 1, (float)frame.width,
                                (float)frame.height};
    return result;
}

// ---- Large frames ----

/// Where the three slices along one axis begin and end, as shares of the frame and in texels.
typedef struct slices {
    float shares[4], texels[4];
} slices;

/// At the edge of the texture there is no strip.
static slices cut_axis(uint32_t start, uint32_t length, uint32_t limit)
{
    const float before = start > 0 ? 0.5F : 0;
    const float after = start + length < limit ? 0.5F : 0;
    const float first = (float)start + before;
    const float last = (float)(start + length) - after;
    return (slices){{0, before / (float)length, 1 - after / (float)length, 1},
                    {first, first, last, last}};
}

/// Returns how many quads it wrote, which is at most nine.
static uint32_t slice(const seam_canvas_texture_record *image, seam_pixel_rect frame,
                      const seam_canvas_quad *whole, seam_canvas_quad *quads)
{
    const slices across = cut_axis(frame.x, frame.width, image->width);
    const slices down = cut_axis(frame.y, frame.height, image->height);
    uint32_t count = 0;
    for (uint32_t y = 0; y < 3; y++) {
        const float height = down.shares[y + 1] - down.shares[y];
        for (uint32_t x = 0; height > 0 && x < 3; x++) {
            const seam_canvas_matrix part = {{across.shares[x + 1] - across.shares[x], 0},
                                             {0, height},
                                             {across.shares[x], down.shares[y]}};
            if (part.x_axis.x > 0) {
                quads[count++] = (seam_canvas_quad){
                    seam_canvas_matrix_multiply(&whole->place, &part),
                    {across.texels[x], down.texels[y], across.texels[x + 1] - across.texels[x],
                     down.texels[y + 1] - down.texels[y]},
                    whole->color};
            }
        }
    }
    return count;
}

// ---- Either ----

static seam_pixel_rect frame_of(const seam_canvas_texture_record *image, seam_pixel_rect frame)
{
    return frame.width != 0 ? frame : (seam_pixel_rect){0, 0, image->width, image->height};
}

typedef enum method {
    WHOLE_TEXTURE,
    COPIES,
    SLICES,
} method;

/// A node has one texture, so all its frames go the same way.
static method choose_method(const seam_canvas *canvas, const seam_canvas_texture_record *image,
                            const seam_canvas_tile *tiles, uint32_t count)
{
    bool are_whole = true;
    bool are_small = !canvas->spares_atlas;
    for (uint32_t i = 0; i < count; i++) {
        const seam_pixel_rect frame = frame_of(image, tiles[i].frame);
        are_whole &= frame.x == 0 && frame.y == 0 && frame.width == image->width &&
                     frame.height == image->height;
        are_small &= frame.width <= LARGEST_COPY && frame.height <= LARGEST_COPY;
    }
    const bool is_tiny = image->width <= LARGEST_WHOLE_COPY && image->height <= LARGEST_WHOLE_COPY;
    if (are_whole && !(are_small && is_tiny)) {
        return WHOLE_TEXTURE;
    }
    return are_small ? COPIES : SLICES;
}

static seam_atlas_result add_tiles(seam_canvas *canvas, seam_canvas_record *record,
                                   const seam_canvas_tile *tiles, uint32_t count)
{
    const seam_canvas_texture_record *image =
        seam_asset_cache_get(&canvas->textures, seam_content_texture(&record->content).id);
    const method way = choose_method(canvas, image, tiles, count);
    if (!seam_canvas_reserve_quads(canvas, record, (size_t)count * (way == SLICES ? 9 : 1))) {
        return SEAM_ATLAS_NO_MEMORY;
    }
    record->look.texture =
        way == COPIES ? SEAM_ATLAS_TEXTURE : seam_handle_slot(image->cached.id) + 1;
    record->look.nearest = image->nearest;
    record->look.joins |= way == SLICES;
    seam_atlas_result result = SEAM_ATLAS_OK;
    for (uint32_t i = 0; i < count && result == SEAM_ATLAS_OK; i++) {
        const seam_pixel_rect frame = frame_of(image, tiles[i].frame);
        seam_canvas_quad quad = {tiles[i].place,
                                 {0, 0, (float)image->width, (float)image->height},
                                 {1, 1, 1, seam_clamp(tiles[i].opacity, 0, 1)}};
        if (frame.height == 0) {
            continue;
        }
        if (way == SLICES) {
            record->quad_count += slice(image, frame, &quad, &record->quads[record->quad_count]);
            continue;
        }
        if (way == COPIES) {
            result = find_copy(&canvas->atlas, image, frame, &quad.source);
        }
        record->quads[record->quad_count++] = quad;
    }
    return result;
}

seam_atlas_result seam_canvas_make_frames(seam_canvas *canvas, seam_canvas_record *record)
{
    const seam_content *content = &record->content;
    if (content->kind == SEAM_CONTENT_TILES) {
        record->look.joins = true;
        return add_tiles(canvas, record, content->tiles.tiles, content->tiles.count);
    }
    const seam_canvas_box box = seam_content_box(canvas, content);
    const seam_canvas_tile tile = {
        content->sprite.frame, {{box.width, 0}, {0, box.height}, {box.x, box.y}}, 1};
    record->look.additive = content->sprite.additive;
    return add_tiles(canvas, record, &tile, 1);
}
