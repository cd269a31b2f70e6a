// What a node shows: checking it, keeping it, and measuring it.
#include "canvas/placement.h"
#include "canvas/shaders.h"

#include <math.h>

enum {
    FIRST_WORD_CAPACITY = 32
};

// ---- Measuring ----

seam_canvas_texture seam_content_texture(const seam_content *content)
{
    if (content->kind == SEAM_CONTENT_TILES) {
        return content->tiles.texture;
    }
    return content->kind == SEAM_CONTENT_SPRITE ? content->sprite.texture
                                                : (seam_canvas_texture){0};
}

static seam_canvas_box frame_of(const seam_canvas *canvas, const seam_canvas_sprite *sprite)
{
    const seam_canvas_texture_record *image =
        seam_asset_cache_get(&canvas->textures, sprite->texture.id);
    const seam_pixel_rect frame = sprite->frame.width != 0
                                      ? sprite->frame
                                      : (seam_pixel_rect){0, 0, image->width, image->height};
    return (seam_canvas_box){(float)frame.x, (float)frame.y, (float)frame.width,
                             (float)frame.height};
}

static seam_canvas_box anchored(seam_vec2 size, seam_vec2 anchor)
{
    return (seam_canvas_box){-anchor.x * size.x, -anchor.y * size.y, size.x, size.y};
}

static seam_vec2 size_of_sprite(const seam_canvas *canvas, const seam_canvas_sprite *sprite)
{
    const seam_canvas_box frame = frame_of(canvas, sprite);
    const bool is_sized = sprite->size.x != 0 || sprite->size.y != 0;
    return is_sized ? sprite->size : (seam_vec2){frame.width, frame.height};
}

seam_rounded_box seam_content_outline(const seam_content *content)
{
    if (content->kind == SEAM_CONTENT_RECTANGLE) {
        const seam_canvas_rectangle *shape = &content->rectangle;
        const seam_canvas_box box = anchored(shape->size, shape->anchor);
        return (seam_rounded_box){{{1, 0}, {0, 1}, {box.x, box.y}},
                                  shape->size,
                                  fminf(shape->corner_radius, fminf(box.width, box.height) / 2)};
    }
    const seam_canvas_line *line = &content->line;
    const float length = hypotf(line->to.x - line->from.x, line->to.y - line->from.y);
    const float width = line->width != 0 ? line->width : 1;
    const float reach = line->round_ends ? width / 2 : 0;
    const seam_vec2 along = length > 0 ? (seam_vec2){(line->to.x - line->from.x) / length,
                                                     (line->to.y - line->from.y) / length}
                                       : (seam_vec2){1, 0};
    seam_canvas_matrix place = {along, {-along.y, along.x}, line->from};
    place.origin = seam_canvas_apply(&place, (seam_vec2){-reach, -width / 2});
    return (seam_rounded_box){place, {length + 2 * reach, width}, reach};
}

static seam_canvas_box measure_tiles(const seam_canvas_tiles *tiles)
{
    seam_vec2 low = {0};
    seam_vec2 high = {0};
    for (uint32_t i = 0; i < tiles->count; i++) {
        const seam_canvas_box box =
            seam_canvas_cover(&tiles->tiles[i].place, (seam_canvas_box){0, 0, 1, 1});
        const seam_vec2 end = {box.x + box.width, box.y + box.height};
        low = (seam_vec2){i == 0 || box.x < low.x ? box.x : low.x,
                          i == 0 || box.y < low.y ? box.y : low.y};
        high = (seam_vec2){i == 0 || end.x > high.x ? end.x : high.x,
                           i == 0 || end.y > high.y ? end.y : high.y};
    }
    return (seam_canvas_box){low.x, low.y, high.x - low.x, high.y - low.y};
}

seam_canvas_box seam_content_box(const seam_canvas *canvas, const seam_content *content)
{
    switch (content->kind) {
    case SEAM_CONTENT_SPRITE:
        return anchored(size_of_sprite(canvas, &content->sprite), content->sprite.anchor);
    case SEAM_CONTENT_TILES:
        return measure_tiles(&content->tiles);
    case SEAM_CONTENT_NONE:
        return (seam_canvas_box){0};
    default: {
        const seam_rounded_box shape = seam_content_outline(content);
        return seam_canvas_cover(&shape.place, (seam_canvas_box){0, 0, shape.size.x, shape.size.y});
    }
    }
}

/// Only text can fail, which is reported and leaves `bounds` alone.
static bool find_bounds(seam_canvas *canvas, const seam_content *content, seam_canvas_box *bounds)
{
    seam_vec2 size;
    if (content->kind != SEAM_CONTENT_TEXT) {
        *bounds = seam_content_box(canvas, content);
    } else if (seam_canvas_size_of_text(canvas, &content->text, &size)) {
        *bounds = anchored(size, content->text.anchor);
    } else {
        return false;
    }
    return true;
}

bool seam_canvas_get_bounds(seam_canvas *canvas, seam_canvas_node node, seam_canvas_box *bounds)
{
    seam_canvas_follow_fonts(canvas);
    const seam_canvas_record *record =
        seam_canvas_require(canvas, bounds) ? seam_canvas_find(canvas, node) : NULL;
    if (record != NULL) {
        *bounds = record->bounds;
    }
    return record != NULL;
}

bool seam_content_covers(const seam_canvas_record *record, seam_vec2 point)
{
    const seam_canvas_box box = record->bounds;
    if (!(point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
          point.y < box.y + box.height)) {
        return false;
    }
    if (record->content.kind != SEAM_CONTENT_RECTANGLE &&
        record->content.kind != SEAM_CONTENT_LINE) {
        return true;
    }
    const seam_rounded_box shape = seam_content_outline(&record->content);
    const seam_canvas_matrix inset = seam_canvas_inset_matrix(record);
    if ((record->has_inset && !seam_canvas_unapply(&inset, point, &point)) ||
        !seam_canvas_unapply(&shape.place, point, &point)) {
        return false;
    }
    const float beyond_x = fabsf(point.x - shape.size.x / 2) - (shape.size.x / 2 - shape.radius);
    const float beyond_y = fabsf(point.y - shape.size.y / 2) - (shape.size.y / 2 - shape.radius);
    return hypotf(fmaxf(beyond_x, 0), fmaxf(beyond_y, 0)) <= shape.radius;
}

// ---- Checking ----

static bool check_sizes(seam_canvas *canvas, float first, float second, float third)
{
    return (first >= 0 && second >= 0 && third >= 0) ||
           seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT, "a size on the canvas cannot be negative");
}

static bool check_frame(seam_canvas *canvas, const seam_canvas_texture_record *image,
                        seam_pixel_rect frame)
{
    return ((uint64_t)frame.x + frame.width <= image->width &&
            (uint64_t)frame.y + frame.height <= image->height) ||
           seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                            "a frame of %u x %u at (%u, %u) is outside its texture of %u x %u",
                            frame.width, frame.height, frame.x, frame.y, image->width,
                            image->height);
}

static bool check_sprite(seam_canvas *canvas, const seam_canvas_sprite *sprite)
{
    const seam_canvas_texture_record *image = seam_canvas_find_texture(canvas, sprite->texture);
    const seam_vec2 numbers[] = {sprite->size, sprite->anchor};
    return image != NULL && seam_canvas_check_numbers(canvas, numbers, sizeof numbers) &&
           check_sizes(canvas, sprite->size.x, sprite->size.y, 0) &&
           check_frame(canvas, image, sprite->frame);
}

static bool check_tiles(seam_canvas *canvas, const seam_canvas_tiles *tiles)
{
    const seam_canvas_texture_record *image = seam_canvas_find_texture(canvas, tiles->texture);
    bool is_right =
        image != NULL && (tiles->count == 0 || seam_canvas_require(canvas, tiles->tiles));
    for (uint32_t i = 0; is_right && i < tiles->count; i++) {
        const seam_canvas_tile *tile = &tiles->tiles[i];
        is_right = check_frame(canvas, image, tile->frame) &&
                   seam_canvas_check_numbers(canvas, &tile->place, sizeof tile->place) &&
                   seam_canvas_check_numbers(canvas, &tile->opacity, sizeof tile->opacity);
    }
    return is_right;
}

static bool check(seam_canvas *canvas, const seam_content *content)
{
    const seam_canvas_rectangle *rectangle = &content->rectangle;
    switch (content->kind) {
    case SEAM_CONTENT_SPRITE:
        return check_sprite(canvas, &content->sprite);
    case SEAM_CONTENT_TILES:
        return check_tiles(canvas, &content->tiles);
    case SEAM_CONTENT_RECTANGLE:
        return seam_canvas_check_numbers(canvas, rectangle, sizeof *rectangle) &&
               check_sizes(canvas, fminf(rectangle->size.x, rectangle->size.y),
                           rectangle->corner_radius, rectangle->paint.stroke_width);
    case SEAM_CONTENT_LINE:
        return seam_canvas_check_numbers(canvas, &content->line,
                                         offsetof(seam_canvas_line, round_ends)) &&
               check_sizes(canvas, content->line.width, 0, 0);
    case SEAM_CONTENT_TEXT:
        return seam_canvas_check_text(canvas, &content->text);
    default:
        return seam_canvas_require(canvas, NULL);
    }
}

// ---- Keeping ----

static bool is_same_text(const seam_canvas_text *a, const seam_canvas_text *b)
{
    return strcmp(a->text, b->text != NULL ? b->text : "") == 0 &&
           seam_same_bytes(&a->size, &b->size,
                           offsetof(seam_canvas_text, shadow) + sizeof a->shadow -
                               offsetof(seam_canvas_text, size)) &&
           seam_same_bytes(&a->font, &b->font,
                           offsetof(seam_canvas_text, pixelated) + 1 -
                               offsetof(seam_canvas_text, font));
}

/// Structs are compared up to their last member, so that their padding does not count.
static bool is_same(const seam_content *a, const seam_content *b)
{
    if (a->kind != b->kind) {
        return false;
    }
    switch (a->kind) {
    case SEAM_CONTENT_SPRITE:
        return seam_same_bytes(&a->sprite, &b->sprite, offsetof(seam_canvas_sprite, additive) + 1);
    case SEAM_CONTENT_LINE:
        return seam_same_bytes(&a->line, &b->line, offsetof(seam_canvas_line, round_ends) + 1);
    case SEAM_CONTENT_TEXT:
        return is_same_text(&a->text, &b->text);
    case SEAM_CONTENT_TILES:
        return a->tiles.texture.id == b->tiles.texture.id && a->tiles.count == b->tiles.count &&
               (a->tiles.count == 0 || seam_same_bytes(a->tiles.tiles, b->tiles.tiles,
                                                       a->tiles.count * sizeof *a->tiles.tiles));
    default:
        return seam_same_bytes(&a->rectangle, &b->rectangle, sizeof a->rectangle);
    }
}

void seam_content_release(seam_canvas *canvas, seam_canvas_record *record)
{
    const seam_canvas_texture texture = seam_content_texture(&record->content);
    if (texture.id != 0) {
        seam_canvas_texture_record *image = seam_asset_cache_get(&canvas->textures, texture.id);
        seam_asset_cache_drop(&canvas->textures, &image->cached);
    }
}

static void take_bounds(seam_canvas *canvas, seam_canvas_record *record, seam_canvas_box bounds)
{
    const seam_canvas_matrix inset = seam_canvas_inset_matrix(record);
    record->bounds = record->has_inset ? seam_canvas_cover(&inset, bounds) : bounds;
    record->density = 0;
    seam_canvas_touch(canvas, record);
}

void seam_content_changed(seam_canvas *canvas, seam_canvas_record *record)
{
    seam_canvas_box bounds = record->bounds;
    find_bounds(canvas, &record->content, &bounds);
    take_bounds(canvas, record, bounds);
}

bool seam_canvas_set_inset(seam_canvas *canvas, seam_canvas_node node,
                           const seam_canvas_inset *inset)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || !seam_canvas_check_numbers(canvas, inset, sizeof *inset)) {
        return false;
    }
    if (!record->has_inset || !seam_same_bytes(&record->inset, inset, sizeof *inset)) {
        record->has_inset = true;
        record->inset = *inset;
        seam_content_changed(canvas, record);
    }
    return true;
}

bool seam_canvas_clear_content(seam_canvas *canvas, seam_canvas_node node)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record != NULL && record->content.kind != SEAM_CONTENT_NONE) {
        seam_content_release(canvas, record);
        record->content = (seam_content){SEAM_CONTENT_NONE};
        record->has_inset = false;
        seam_canvas_unbind(canvas, record);
        seam_content_changed(canvas, record);
    }
    return record != NULL;
}

/// `bytes` may point into what the record owns.
static bool keep(seam_canvas *canvas, seam_canvas_record *record, const void *bytes, size_t size)
{
    if (!seam_reserve(&canvas->context.allocator, &record->owned, &record->owned_capacity,
                      size > FIRST_WORD_CAPACITY ? size : FIRST_WORD_CAPACITY, 1)) {
        return seam_canvas_out_of_memory(canvas);
    }
    memmove(record->owned, bytes, size);
    return true;
}

static bool set_content(seam_canvas *canvas, seam_canvas_node node, seam_content content)
{
    seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL || !check(canvas, &content)) {
        return false;
    }
    if (is_same(&record->content, &content)) {
        return true;
    }
    seam_canvas_box bounds;
    if (!find_bounds(canvas, &content, &bounds)) {
        return false;
    }
    if (content.kind == SEAM_CONTENT_TEXT) {
        const char *words = content.text.text != NULL ? content.text.text : "";
        if (!keep(canvas, record, words, strlen(words) + 1)) {
            return false;
        }
        content.text.text = record->owned;
    } else if (content.kind == SEAM_CONTENT_TILES && content.tiles.count != 0) {
        if (!keep(canvas, record, content.tiles.tiles,
                  content.tiles.count * sizeof(seam_canvas_tile))) {
            return false;
        }
        content.tiles.tiles = (const void *)record->owned;
    }
    if (seam_content_texture(&content).id != 0) {
        seam_canvas_find_texture(canvas, seam_content_texture(&content))->cached.users++;
    }
    seam_content_release(canvas, record);
    record->content = content;
    take_bounds(canvas, record, bounds);
    return true;
}

static seam_canvas_node add_content(seam_canvas *canvas, seam_canvas_node parent,
                                    seam_content content)
{
    const seam_canvas_node node = seam_canvas_add_container(canvas, parent);
    if (node.id != 0 && !set_content(canvas, node, content)) {
        seam_canvas_remove(canvas, node);
        return (seam_canvas_node){0};
    }
    return node;
}

// ---- Each kind. NULL becomes no content, which is refused. ----

#define CONTENT(content_kind, member)                                                              \
    ((member) != NULL ? (seam_content){content_kind, .member = *(member)} : (seam_content){0})

static seam_content content_of_circle(const seam_canvas_circle *circle)
{
    if (circle == NULL) {
        return (seam_content){0};
    }
    const float diameter = 2 * circle->radius;
    return (seam_content){
        SEAM_CONTENT_RECTANGLE,
        .rectangle = {{diameter, diameter}, circle->paint, circle->radius, {0.5F, 0.5F}}};
}

seam_canvas_node seam_canvas_add_sprite(seam_canvas *canvas, seam_canvas_node parent,
                                        const seam_canvas_sprite *sprite)
{
    return add_content(canvas, parent, CONTENT(SEAM_CONTENT_SPRITE, sprite));
}

seam_canvas_node seam_canvas_add_rectangle(seam_canvas *canvas, seam_canvas_node parent,
                                           const seam_canvas_rectangle *rectangle)
{
    return add_content(canvas, parent, CONTENT(SEAM_CONTENT_RECTANGLE, rectangle));
}

seam_canvas_node seam_canvas_add_circle(seam_canvas *canvas, seam_canvas_node parent,
                                        const seam_canvas_circle *circle)
{
    return add_content(canvas, parent, content_of_circle(circle));
}

seam_canvas_node seam_canvas_add_line(seam_canvas *canvas, seam_canvas_node parent,
                                      const seam_canvas_line *line)
{
    return add_content(canvas, parent, CONTENT(SEAM_CONTENT_LINE, line));
}

seam_canvas_node seam_canvas_add_text(seam_canvas *canvas, seam_canvas_node parent,
                                      const seam_canvas_text *text)
{
    return add_content(canvas, parent, CONTENT(SEAM_CONTENT_TEXT, text));
}

bool seam_canvas_set_sprite(seam_canvas *canvas, seam_canvas_node node,
                            const seam_canvas_sprite *sprite)
{
    return set_content(canvas, node, CONTENT(SEAM_CONTENT_SPRITE, sprite));
}

bool seam_canvas_set_rectangle(seam_canvas *canvas, seam_canvas_node node,
                               const seam_canvas_rectangle *rectangle)
{
    return set_content(canvas, node, CONTENT(SEAM_CONTENT_RECTANGLE, rectangle));
}

bool seam_canvas_set_circle(seam_canvas *canvas, seam_canvas_node node,
                            const seam_canvas_circle *circle)
{
    return set_content(canvas, node, content_of_circle(circle));
}

bool seam_canvas_set_line(seam_canvas *canvas, seam_canvas_node node, const seam_canvas_line *line)
{
    return set_content(canvas, node, CONTENT(SEAM_CONTENT_LINE, line));
}

bool seam_canvas_set_text(seam_canvas *canvas, seam_canvas_node node, const seam_canvas_text *text)
{
    return set_content(canvas, node, CONTENT(SEAM_CONTENT_TEXT, text));
}

bool seam_canvas_set_tiles(seam_canvas *canvas, seam_canvas_node node,
                           const seam_canvas_tiles *tiles)
{
    return set_content(canvas, node, CONTENT(SEAM_CONTENT_TILES, tiles));
}

bool seam_canvas_set_string(seam_canvas *canvas, seam_canvas_node node, const char *text)
{
    const seam_canvas_record *record = seam_canvas_edit(canvas, node);
    if (record == NULL) {
        return false;
    }
    if (record->content.kind != SEAM_CONTENT_TEXT) {
        return seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT, "the canvas node is not text");
    }
    seam_content content = record->content;
    content.text.text = text;
    return set_content(canvas, node, content);
}
