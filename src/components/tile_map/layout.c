// Which texels a tile shows, and where it lies.
#include "components/tile_map/maps.h"

#include <math.h>

// ---- Images ----

static bool cut_from_grid(const seam_tileset *set, const seam_map_texture *texture, uint32_t index,
                          seam_atlas_rect *area)
{
    const seam_frame_grid *grid = &set->grid;
    const uint32_t columns =
        set->columns != 0 ? set->columns : seam_grid_count(grid, grid->width, texture->width);
    if (columns == 0 || index / columns >= texture->height) {
        return false;
    }
    *area = (seam_atlas_rect){grid->margin + index % columns * (grid->width + grid->spacing),
                              grid->margin + index / columns * (grid->height + grid->spacing),
                              grid->width, grid->height};
    return true;
}

bool seam_map_find_image(const seam_map_file *file, const seam_map_look *look, uint32_t id,
                         seam_tile_image *found)
{
    const seam_known_tile *tile = seam_map_file_tile(file, id);
    const seam_tileset *set =
        tile == NULL || !tile->is_apart ? seam_map_file_tileset(file, id) : NULL;
    const bool has_own = tile != NULL && tile->image != SEAM_NO_IMAGE;
    if (!has_own && (set == NULL || set->image == SEAM_NO_IMAGE)) {
        return false;
    }
    *found = (seam_tile_image){has_own ? tile->image : set->image, .set = set};
    const seam_map_texture *texture = &look->textures[found->image];
    seam_atlas_rect area = has_own && tile->area.width > 0
                               ? tile->area
                               : (seam_atlas_rect){0, 0, texture->width, texture->height};
    if (texture->is_placeholder) {
        const seam_vec2 told = has_own
                                   ? tile->info.size
                                   : (seam_vec2){(float)set->grid.width, (float)set->grid.height};
        found->size = told.x > 0 && told.y > 0
                          ? told
                          : (seam_vec2){(float)texture->width, (float)texture->height};
        return true;
    }
    if ((!has_own && !cut_from_grid(set, texture, id - set->first_id, &area)) ||
        area.x >= texture->width || area.y >= texture->height || area.height == 0) {
        return false;
    }
    // LDtk counts the tiles that the edge of the image cuts short.
    const uint32_t width =
        area.width < texture->width - area.x ? area.width : texture->width - area.x;
    const uint32_t height =
        area.height < texture->height - area.y ? area.height : texture->height - area.y;
    found->frame = (seam_pixel_rect){area.x, area.y, width, height};
    found->size = (seam_vec2){(float)width, (float)height};
    return true;
}

// ---- Places ----

seam_map_picture seam_map_picture_in_cell(const seam_map_file *file, const seam_map_layer *layer,
                                          const seam_tile_image *image, uint32_t cell, seam_vec2 at)
{
    const seam_vec2 size = layer->cell_size;
    return (seam_map_picture){
        .cell = cell,
        .position = {at.x - (file->is_isometric ? size.x / 2 : 0), at.y + size.y},
        .alignment = {0, 1},
        .size = image->set != NULL && image->set->fits_cells ? size : (seam_vec2){0},
        .opacity = 1,
    };
}

/// The unit square as the flips of a cell show it.
static seam_canvas_matrix flips_of(uint32_t cell)
{
    const float flip_x = (cell & SEAM_CELL_FLIP_X) != 0;
    const float flip_y = (cell & SEAM_CELL_FLIP_Y) != 0;
    const seam_vec2 across = {1 - 2 * flip_x, 0};
    const seam_vec2 down = {0, 1 - 2 * flip_y};
    return (cell & SEAM_CELL_FLIP_DIAGONAL) != 0
               ? (seam_canvas_matrix){down, across, {flip_x, flip_y}}
               : (seam_canvas_matrix){across, down, {flip_x, flip_y}};
}

seam_canvas_matrix seam_map_place_picture(const seam_map_picture *picture,
                                          const seam_tile_image *image)
{
    const bool is_sized = picture->size.x != 0 && picture->size.y != 0;
    seam_vec2 room = is_sized ? picture->size : image->size;
    seam_vec2 scale =
        is_sized ? (seam_vec2){room.x / image->size.x, room.y / image->size.y} : (seam_vec2){1, 1};
    seam_vec2 size = room;
    if (image->set != NULL && image->set->keeps_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        size = (seam_vec2){image->size.x * scale.x, image->size.y * scale.y};
    }
    if ((picture->cell & SEAM_CELL_FLIP_DIAGONAL) != 0) {
        room = (seam_vec2){room.y, room.x};
        size = (seam_vec2){size.y, size.x};
    }
    const seam_vec2 offset = image->set != NULL ? image->set->offset : (seam_vec2){0};
    seam_canvas_matrix box = {
        {size.x, 0},
        {0, size.y},
        {offset.x * scale.x - picture->alignment.x * room.x + (room.x - size.x) / 2,
         offset.y * scale.y - picture->alignment.y * room.y + (room.y - size.y) / 2}};
    if (picture->cell > SEAM_CELL_ID) {
        const seam_canvas_matrix flips = flips_of(picture->cell);
        box = seam_canvas_matrix_multiply(&box, &flips);
    }
    if (picture->rotation != 0) {
        const float sine = seam_sin(picture->rotation);
        const float cosine = seam_cos(picture->rotation);
        box = seam_canvas_matrix_multiply(&(seam_canvas_matrix){{cosine, sine}, {-sine, cosine}},
                                          &box);
    }
    box.origin =
        (seam_vec2){box.origin.x + picture->position.x, box.origin.y + picture->position.y};
    return box;
}

// ---- Reach ----

static void widen(seam_bounds_2d *reach, const seam_canvas_matrix *place, seam_vec2 from)
{
    for (uint32_t corner = 0; corner < 4; corner++) {
        const float across = (float)(corner & 1);
        const float down = (float)(corner >> 1);
        const seam_vec2 at = {
            place->origin.x + across * place->x_axis.x + down * place->y_axis.x - from.x,
            place->origin.y + across * place->x_axis.y + down * place->y_axis.y - from.y};
        *reach = (seam_bounds_2d){{fminf(reach->min.x, at.x), fminf(reach->min.y, at.y)},
                                  {fmaxf(reach->max.x, at.x), fmaxf(reach->max.y, at.y)}};
    }
}

/// The game may put any tile in any cell, and flip it.
static seam_bounds_2d reach_of_cells(const seam_map_file *file, const seam_map_look *look,
                                     const seam_map_layer *layer)
{
    seam_bounds_2d reach = {0};
    for (uint32_t i = 0; i < file->tileset_count + file->tile_count; i++) {
        const uint32_t id = i < file->tileset_count ? file->tilesets[i].first_id
                                                    : file->tiles[i - file->tileset_count].id;
        seam_tile_image image;
        for (uint32_t turn = 0;
             turn < 2 && seam_map_find_image(file, look, id, &image) && image.set != NULL; turn++) {
            const seam_map_picture picture = seam_map_picture_in_cell(
                file, layer, &image, turn * SEAM_CELL_FLIP_DIAGONAL, (seam_vec2){0});
            const seam_canvas_matrix place = seam_map_place_picture(&picture, &image);
            widen(&reach, &place, (seam_vec2){0});
        }
    }
    return reach;
}

void seam_map_measure_reaches(const seam_map_file *file, const seam_map_look *look)
{
    for (uint32_t i = 0; i < file->layer_count; i++) {
        const seam_map_layer *layer = &file->layers[i];
        look->reaches[i] =
            layer->cells != NULL ? reach_of_cells(file, look, layer) : (seam_bounds_2d){0};
        for (uint32_t j = 0; j < layer->picture_count; j++) {
            const seam_map_picture *picture = &layer->pictures[j];
            seam_tile_image image;
            if (seam_map_find_image(file, look, picture->cell & SEAM_CELL_ID, &image)) {
                const seam_canvas_matrix place = seam_map_place_picture(picture, &image);
                widen(&look->reaches[i], &place,
                      (seam_vec2){(float)picture->x * layer->cell_size.x,
                                  (float)picture->y * layer->cell_size.y});
            }
        }
    }
}
