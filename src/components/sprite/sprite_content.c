// What a Sprite shows: a rectangle, or a frame of a grid or of an atlas.
#include "canvas/internal.h"
#include "components/mesh/shaders.h"
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"
#include "components/sprite/sprite_files.h"

static uint32_t within(int64_t number, uint32_t least, uint32_t most)
{
    return (uint32_t)(number < least ? least : number > most ? most : number);
}

/// The part of a rectangle that is in the image, or at least one texel.
static seam_atlas_rect crop(seam_image_region region, uint32_t width, uint32_t height)
{
    const uint32_t x = within(region.x, 0, width - 1);
    const uint32_t y = within(region.y, 0, height - 1);
    return (seam_atlas_rect){x, y,
                             within(region.width > 0 ? region.width : INT32_MAX, 1, width - x),
                             within(region.height > 0 ? region.height : INT32_MAX, 1, height - y)};
}

static seam_atlas_rect cut_from_grid(const seam_sprite *sprite, seam_atlas_rect region)
{
    if (!(sprite->frame_size.x >= 1 && sprite->frame_size.y >= 1)) {
        return region;
    }
    const uint32_t shorter = region.width < region.height ? region.width : region.height;
    const uint32_t margin = within(sprite->margin, 0, shorter - 1);
    const seam_frame_grid grid = {
        (uint32_t)seam_clamp(sprite->frame_size.x, 1, (float)(region.width - margin)),
        (uint32_t)seam_clamp(sprite->frame_size.y, 1, (float)(region.height - margin)), margin,
        within(sprite->spacing, 0, SEAM_MAX_IMAGE_SIDE)};
    const uint32_t columns = seam_grid_count(&grid, grid.width, region.width);
    const uint32_t rows = seam_grid_count(&grid, grid.height, region.height);
    const uint32_t index = (uint32_t)sprite->frame;
    return columns == 0 || rows == 0
               ? region
               : (seam_atlas_rect){
                     region.x + margin + index % columns * (grid.width + grid.spacing),
                     region.y + margin + index / columns % rows * (grid.height + grid.spacing),
                     grid.width, grid.height};
}

static seam_sheet_frame plain_frame(seam_atlas_rect area)
{
    return (seam_sheet_frame){
        .area = area, .size = {(float)area.width, (float)area.height}, .pivot = {0.5F, 0.5F}};
}

static const seam_sheet_frame *frame_in_sheet(const seam_world *world, seam_entity entity,
                                              const seam_sprite *sprite, const seam_sheet *sheet)
{
    const bool is_named = !seam_same_text(sprite->frame_name, NULL);
    const seam_sheet_frame *named =
        is_named ? seam_sheet_find_frame(sheet, sprite->frame_name) : NULL;
    if (is_named && named == NULL) {
        seam_entity_warn(world, entity, "its atlas has no frame \"%.80s\"", sprite->frame_name);
    }
    return named != NULL ? named : &sheet->frames[(uint32_t)sprite->frame % sheet->frame_count];
}

static seam_vec2 pivot_of(const seam_sprite *sprite, const seam_sheet_frame *frame)
{
    const seam_vec2 given = sprite->placement.anchor;
    return given.x == 0.5F && given.y == 0.5F ? frame->pivot : given;
}

static bool is_sized(const seam_sprite *sprite)
{
    return sprite->size.x != 0 || sprite->size.y != 0;
}

static bool has_image(const seam_sprite *sprite)
{
    return !seam_same_text(sprite->source, NULL) || !seam_same_text(sprite->atlas, NULL);
}

seam_box3 seam_sprite_bounds(const seam_world *world, seam_entity entity, const seam_sprite *sprite)
{
    const seam_sheet *sheet = seam_sprite_sheet(world, sprite);
    seam_sheet_frame frame = plain_frame((seam_atlas_rect){0, 0, 1, 1});
    if (sheet != NULL) {
        frame = *frame_in_sheet(world, entity, sprite, sheet);
    } else if (has_image(sprite) && !is_sized(sprite)) {
        const seam_atlas_rect image = seam_sprite_image_area(world, sprite->source);
        frame = plain_frame(cut_from_grid(sprite, crop(sprite->region, image.width, image.height)));
    }
    const seam_vec2 size = is_sized(sprite) ? sprite->size : frame.size;
    const seam_vec2 pivot = pivot_of(sprite, &frame);
    const float left = size.x * (sprite->flip_x ? 1 - pivot.x : pivot.x);
    const float above = size.y * (sprite->flip_y ? 1 - pivot.y : pivot.y);
    return (seam_box3){{-left, above - size.y, 0}, {size.x - left, above, 0}};
}

/// The size and the anchor are those of the whole frame, and the canvas is given what trimming left
/// of it, as the image holds that.
static seam_canvas_sprite lay_out(const seam_sprite *sprite, const seam_sheet_frame *frame)
{
    const seam_atlas_rect area = frame->area;
    const seam_vec2 whole = {frame->size.x > 1 ? frame->size.x : 1,
                             frame->size.y > 1 ? frame->size.y : 1};
    const seam_vec2 kept = {(float)(frame->is_rotated ? area.height : area.width),
                            (float)(frame->is_rotated ? area.width : area.height)};
    const seam_vec2 pivot = pivot_of(sprite, frame);
    const seam_vec2 wanted = is_sized(sprite) ? sprite->size : whole;
    const seam_vec2 size = {wanted.x * (kept.x / whole.x), wanted.y * (kept.y / whole.y)};
    const seam_vec2 anchor = {pivot.x * (whole.x / kept.x) - frame->offset.x / kept.x,
                              pivot.y * (whole.y / kept.y) - frame->offset.y / kept.y};
    return (seam_canvas_sprite){
        .frame = {area.x, area.y, area.width, area.height},
        .size = frame->is_rotated ? (seam_vec2){size.y, size.x} : size,
        .anchor = frame->is_rotated ? (seam_vec2){1 - anchor.y, anchor.x} : anchor,
        .additive = sprite->additive,
    };
}

/// Returns whether the image holds the frame rotated.
static bool show_image(const seam_world *world, seam_entity entity, seam_canvas_node node,
                       const seam_sprite *sprite)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const seam_sheet *sheet = seam_sprite_sheet(world, sprite);
    const char *own_image = sheet != NULL ? sheet->notes.images[0].location : NULL;
    const seam_canvas_texture texture = seam_sprite_texture(
        world, !seam_same_text(sprite->source, NULL) ? sprite->source : own_image,
        sprite->pixelated);
    uint32_t width = 0;
    uint32_t height = 0;
    if (texture.id == 0 || !seam_canvas_texture_get_size(canvas, texture, &width, &height)) {
        return false;
    }
    seam_sheet_frame frame =
        sheet != NULL ? *frame_in_sheet(world, entity, sprite, sheet)
                      : plain_frame(cut_from_grid(sprite, crop(sprite->region, width, height)));
    const seam_atlas_rect area = frame.area;
    // A frame that was all clear may be trimmed to nothing.
    if (area.width == 0 || area.height == 0) {
        seam_canvas_set_tiles(canvas, node, &(seam_canvas_tiles){texture});
        return false;
    }
    frame.area = crop((seam_image_region){(int32_t)area.x, (int32_t)area.y, (int32_t)area.width,
                                          (int32_t)area.height},
                      width, height);
    seam_canvas_sprite image = lay_out(sprite, &frame);
    image.texture = texture;
    seam_canvas_set_sprite(canvas, node, &image);
    return frame.is_rotated;
}

static void show_rectangle(seam_canvas *canvas, seam_canvas_node node, const seam_sprite *sprite)
{
    const seam_canvas_rectangle shape = {
        is_sized(sprite) ? sprite->size : (seam_vec2){1, 1},
        {sprite->color, sprite->outline_color, sprite->outline_width},
        sprite->corner_radius,
        sprite->placement.anchor};
    seam_canvas_set_rectangle(canvas, node, &shape);
}

void seam_sprite_show(const seam_world *world, seam_entity entity, seam_canvas_node node,
                      const seam_sprite *sprite)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const bool is_image = has_image(sprite);
    const bool is_rotated = is_image && show_image(world, entity, node, sprite);
    if (!is_image) {
        show_rectangle(canvas, node, sprite);
    }
    seam_shaders_apply_to_node(world, node, &sprite->material, seam_sprite_texture);
    const seam_vec2 flip = {sprite->flip_x ? -1 : 1, sprite->flip_y ? -1 : 1};
    const seam_canvas_inset inset = {
        .x_axis = is_rotated ? (seam_vec2){0, -flip.y} : (seam_vec2){flip.x, 0},
        .y_axis = is_rotated ? (seam_vec2){flip.x, 0} : (seam_vec2){0, flip.y},
        .tint = is_image ? sprite->color : (seam_rgba){1, 1, 1, 1},
    };
    seam_canvas_set_inset(canvas, node, &inset);
}
