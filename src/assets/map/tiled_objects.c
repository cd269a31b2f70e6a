// Tiled's objects, with their templates, and the collision shapes of its tiles.
#include "assets/map/reader.h"

/// An object as its file has it, with Y down.
typedef struct draft {
    seam_map_reader *reader;
    seam_json own, base; ///< The object, and that of its template.
    bool is_isometric;
    seam_map_object object;
    seam_vec2 origin; ///< What it turns about, on the screen.
    float rotation;   ///< Clockwise.
    uint32_t cell;
} draft;

/// Whichever of the object and its template gives a member.
static seam_json giver(const draft *work, const char *key)
{
    return seam_json_exists(seam_json_get(work->own, key)) ? work->own : work->base;
}

static float read_float(const draft *work, const char *key, float fallback)
{
    return seam_document_float(work->reader->file, giver(work, key), key, fallback);
}

/// A kind of shape is an element in XML, and true in JSON.
static bool has_mark(const draft *work, const char *key)
{
    const seam_json mark = seam_json_get(giver(work, key), key);
    return seam_json_exists(mark) &&
           (seam_json_kind_of(mark) != SEAM_JSON_BOOL || seam_json_bool(mark));
}

/// An isometric map counts both axes of an object along the grid, in heights of a cell.
static seam_vec2 project(const draft *work, seam_vec2 step)
{
    const seam_vec2 cell = work->reader->grid.cell_size;
    return work->is_isometric
               ? (seam_vec2){(step.x - step.y) * cell.x / cell.y / 2, (step.x + step.y) / 2}
               : step;
}

// ---- Shapes ----

static void add_point(draft *work, seam_vec2 point)
{
    seam_map_reader *reader = work->reader;
    const seam_vec2 shown = project(work, point);
    seam_vec2 *kept = SEAM_APPEND(reader->file, work->object.points, work->object.point_count);
    if (kept != NULL) {
        *kept = (seam_vec2){shown.x, -shown.y};
    }
    seam_map_count_copy(reader, sizeof *kept);
}

/// XML gives "x,y x,y".
static void read_point_text(draft *work, seam_json shape)
{
    const char *text = seam_document_text(work->reader->file, shape, "points", "");
    for (text += strspn(text, " "); *text != '\0' && !work->reader->file->failed;
         text += strspn(text, " ")) {
        double x = 0;
        double y = 0;
        text = seam_number_scan(text, &x);
        text = text != NULL && *text == ',' ? seam_number_scan(text + 1, &y) : NULL;
        if (text == NULL || !(x * x + y * y < 1e18)) {
            seam_document_fail(work->reader->file, shape, SEAM_ERROR_FORMAT,
                               "\"points\" must be pairs of numbers, such as 0,0 8,4");
            return;
        }
        add_point(work, (seam_vec2){(float)x, (float)y});
    }
}

static void read_points(draft *work, const char *key)
{
    const seam_json shape = seam_json_get(giver(work, key), key);
    if (seam_document_is_xml(shape)) {
        read_point_text(work, shape);
        return;
    }
    SEAM_FOR_EACH_JSON (point, shape) {
        add_point(work, (seam_vec2){seam_document_float(work->reader->file, point, "x", 0),
                                    seam_document_float(work->reader->file, point, "y", 0)});
    }
}

/// Returns the object's position from its origin, before it is turned.
static seam_vec2 read_shape(draft *work)
{
    seam_map_object *object = &work->object;
    const seam_vec2 half = {object->size.x / 2, object->size.y / 2};
    if (has_mark(work, "polygon") || has_mark(work, "polyline")) {
        const bool is_closed = has_mark(work, "polygon");
        object->shape = is_closed ? SEAM_MAP_SHAPE_POLYGON : SEAM_MAP_SHAPE_POLYLINE;
        read_points(work, is_closed ? "polygon" : "polyline");
        return (seam_vec2){0};
    }
    if (has_mark(work, "text")) {
        seam_document_warn(work->reader->file, work->own, "text objects are not drawn");
    }
    if (has_mark(work, "capsule")) {
        seam_document_warn(work->reader->file, work->own,
                           "capsules are not supported, and count as rectangles");
    }
    if (has_mark(work, "point")) {
        object->shape = SEAM_MAP_SHAPE_POINT;
    } else if (has_mark(work, "ellipse")) {
        object->shape = SEAM_MAP_SHAPE_ELLIPSE;
    } else if (work->is_isometric) {
        object->shape = SEAM_MAP_SHAPE_POLYGON;
        for (uint32_t i = 0; i < 4; i++) {
            add_point(work,
                      (seam_vec2){i == 1 || i == 2 ? half.x : -half.x, i < 2 ? -half.y : half.y});
        }
    }
    return project(work, half);
}

/// As read_shape, for an object that shows a tile.
static seam_vec2 read_tile_box(draft *work)
{
    const seam_map_file *map = work->reader->map;
    seam_map_object *object = &work->object;
    object->tile = work->cell & SEAM_CELL_ID;
    object->flip_x = (work->cell & SEAM_CELL_FLIP_X) != 0;
    object->flip_y = (work->cell & SEAM_CELL_FLIP_Y) != 0;
    if (!seam_map_file_has_tile(map, object->tile)) {
        seam_document_warn(work->reader->file, work->own,
                           "an object shows a tile that is in no tileset");
        work->cell = 0;
        return (seam_vec2){0};
    }
    const seam_tileset *set = seam_map_file_tileset(map, object->tile);
    const seam_known_tile *tile = seam_map_file_tile(map, object->tile);
    const seam_vec2 own = tile != NULL
                              ? tile->info.size
                              : (seam_vec2){(float)set->grid.width, (float)set->grid.height};
    object->size = object->size.x != 0 && object->size.y != 0 ? object->size : own;
    return (seam_vec2){
        object->size.x * (0.5F - set->alignment.x + (own.x > 0 ? set->offset.x / own.x : 0)),
        object->size.y * (0.5F - set->alignment.y + (own.y > 0 ? set->offset.y / own.y : 0))};
}

// ---- Objects ----

/// A template numbers its tile by a tileset of its own.
static void read_template(draft *work)
{
    seam_map_reader *reader = work->reader;
    seam_document_reader *file = reader->file;
    const char *path = seam_document_text(file, work->own, "template", NULL);
    const seam_json template =
        path != NULL ? seam_tiled_open(reader, work->own, path, "template") : (seam_json){0};
    work->base = seam_json_get(template, "object");
    work->cell = (uint32_t)seam_document_whole(file, giver(work, "gid"), "gid", 0, UINT32_MAX);
    if (work->cell != 0 && !seam_json_exists(seam_json_get(work->own, "gid"))) {
        const seam_json tileset = seam_json_get(template, "tileset");
        const uint32_t id =
            (work->cell & SEAM_CELL_ID) -
            (uint32_t)seam_document_whole(file, tileset, "firstgid", 1, SEAM_CELL_ID) +
            seam_tiled_borrow_tileset(reader, tileset);
        work->cell = (work->cell & ~SEAM_CELL_ID) | (id & SEAM_CELL_ID);
    }
}

/// What the object does not say, its template does, and then its tile.
static void read_meaning(draft *work)
{
    seam_map_reader *reader = work->reader;
    seam_document_reader *file = reader->file;
    const seam_known_tile *tile = seam_map_file_tile(reader->map, work->cell & SEAM_CELL_ID);
    const uint32_t index = tile != NULL ? (uint32_t)(tile - reader->map->tiles) : UINT32_MAX;
    const seam_json owners[] = {work->own, work->base,
                                index < reader->tile_node_count ? reader->tile_nodes[index]
                                                                : (seam_json){0}};
    const char *type = "";
    for (uint32_t i = 0; i < SEAM_COUNT(owners) && type[0] == '\0'; i++) {
        type = seam_tiled_read_class(reader, owners[i]);
    }
    const int64_t id = seam_document_whole(file, work->own, "id", 0, INT32_MAX);
    const char *name = seam_document_text(file, giver(work, "name"), "name", "");
    seam_map_count_copy(reader, strlen(name) + strlen(type));
    work->object.id = seam_document_copy(file, id != 0 ? seam_format_double((double)id).text : "");
    work->object.name = seam_document_copy(file, name);
    work->object.type = seam_document_copy(file, type);
    work->object.properties = seam_tiled_read_properties(reader, owners, SEAM_COUNT(owners));
}

static void read_object(draft *work, seam_vec2 offset)
{
    read_meaning(work);
    work->origin = project(work, (seam_vec2){read_float(work, "x", 0), read_float(work, "y", 0)});
    work->origin.x += work->is_isometric ? work->reader->map->origin_x : 0;
    work->rotation = read_float(work, "rotation", 0) * (SEAM_PI / 180);
    work->object.size = (seam_vec2){read_float(work, "width", 0), read_float(work, "height", 0)};
    const seam_vec2 step = work->cell != 0 ? read_tile_box(work) : read_shape(work);
    const float sine = seam_sin(work->rotation);
    const float cosine = seam_cos(work->rotation);
    work->object.position =
        (seam_vec2){offset.x + work->origin.x + step.x * cosine - step.y * sine,
                    0 - (offset.y + work->origin.y + step.x * sine + step.y * cosine)};
    work->object.rotation = 0 - work->rotation;
}

void seam_tiled_read_objects(seam_map_reader *reader, seam_json source, seam_map_layer *layer)
{
    seam_document_reader *file = reader->file;
    const bool is_top_down =
        strcmp(seam_document_text(file, source, "draworder", "topdown"), "topdown") == 0;
    for (seam_json object = seam_document_first(source, "objects", "object");
         seam_json_exists(object) && !file->failed; object = seam_document_next(object)) {
        draft work = {reader, object, .is_isometric = reader->map->is_isometric};
        read_template(&work);
        read_object(&work, layer->offset);
        seam_map_add_object(reader, work.object);
        const seam_tileset *set = seam_map_file_tileset(reader->map, work.cell & SEAM_CELL_ID);
        if (set != NULL && seam_document_bool(file, giver(&work, "visible"), "visible", true)) {
            const seam_map_picture picture = {
                .cell = work.cell,
                .position = work.origin,
                .alignment = set->alignment,
                .size = work.object.size,
                .rotation = work.rotation,
                .opacity = read_float(&work, "opacity", 1),
                .depth = is_top_down ? read_float(&work, "y", 0) : 0,
                .object = reader->map->object_count,
            };
            seam_map_add_picture(reader, layer, picture, work.origin);
        }
    }
}

void seam_tiled_read_shapes(seam_map_reader *reader, seam_json group, seam_tile_info *info)
{
    SEAM_FOR_EACH_LISTED (object, group, "objects", "object") {
        draft work = {reader, object};
        // A tile that the template shows is no shape, and its tileset may be the one being read.
        const char *path = seam_document_text(reader->file, object, "template", NULL);
        if (path != NULL) {
            work.base = seam_json_get(seam_tiled_open(reader, object, path, "template"), "object");
        }
        read_object(&work, (seam_vec2){0});
        seam_map_object *kept = SEAM_APPEND(reader->file, info->shapes, info->shape_count);
        if (kept != NULL) {
            *kept = work.object;
        }
    }
}
