// The canvas's life, and its layers.
#include "canvas/canvas.h"

#include "base/internal.h"
#include "canvas/shaders.h"

#include <math.h>
#include <string.h>

bool seam_canvas_fail(seam_canvas *canvas, seam_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    seam_error_format(&canvas->error, code, format, arguments);
    va_end(arguments);
    seam_log_error(&canvas->context.logger, &canvas->error);
    return false;
}

bool seam_canvas_out_of_memory(seam_canvas *canvas)
{
    return seam_canvas_fail(canvas, SEAM_ERROR_MEMORY, "out of memory for the canvas");
}

bool seam_canvas_require(seam_canvas *canvas, const void *argument)
{
    return argument != NULL ||
           seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT, "the canvas was given NULL");
}

void seam_canvas_clear_atlas(seam_canvas *canvas)
{
    seam_atlas_clear(&canvas->atlas);
    canvas->atlas_epoch++;
}

// ---- Making and freeing ----

static bool add_layer(seam_canvas *canvas, seam_layer_desc desc)
{
    const uint32_t index = canvas->service.layer_count;
    desc.name = seam_string_copy(&canvas->context.allocator, desc.name != NULL ? desc.name : "");
    canvas->layer_descs[canvas->service.layer_count++] = desc;
    seam_canvas_record *root = desc.name != NULL ? seam_canvas_make_node(canvas) : NULL;
    if (root == NULL) {
        return false;
    }
    root->layer_number = index + 1;
    canvas->layers[index] = (seam_canvas_layer){seam_canvas_index_of(root), .camera.zoom = 1};
    seam_canvas_place(canvas, root);
    return true;
}

static bool add_layers(seam_canvas *canvas, const seam_canvas_desc *desc)
{
    static const seam_layer_desc hud = {"hud", SEAM_ORDER_HUD};
    const seam_allocator *allocator = &canvas->context.allocator;
    const uint32_t count = desc->layer_count != 0 ? desc->layer_count : 1;
    canvas->service.name =
        seam_string_copy(allocator, desc->name != NULL ? desc->name : "renderer:canvas");
    canvas->layer_descs = seam_allocate(allocator, count, sizeof *canvas->layer_descs);
    canvas->layers = seam_allocate(allocator, count, sizeof *canvas->layers);
    bool added =
        canvas->service.name != NULL && canvas->layer_descs != NULL && canvas->layers != NULL;
    for (uint32_t i = 0; added && i < count; i++) {
        added = add_layer(canvas, desc->layer_count != 0 ? desc->layers[i] : hud);
    }
    return added;
}

static bool check_adapter(const seam_canvas_adapter *adapter, seam_error *error)
{
    if (adapter->version != SEAM_CANVAS_ADAPTER_VERSION) {
        return seam_error_set(error, SEAM_ERROR_VERSION,
                              "the canvas adapter has version %u, not %d", adapter->version,
                              SEAM_CANVAS_ADAPTER_VERSION);
    }
    const seam_table_member members[] = {
        SEAM_REQUIRED(adapter, create),       SEAM_REQUIRED(adapter, destroy),
        SEAM_REQUIRED(adapter, set_texture),  SEAM_REQUIRED(adapter, update_texture),
        SEAM_REQUIRED(adapter, free_texture), SEAM_REQUIRED(adapter, draw),
    };
    return seam_adapter_check(members, SEAM_COUNT(members), error);
}

static bool choose_fonts(seam_canvas *canvas, const seam_canvas_desc *desc, seam_error *error)
{
    if (desc->fonts != NULL && desc->font != NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "a canvas takes either `font` or `fonts`, and was given both");
    }
    const seam_fonts_desc own = {
        .context = desc->context, .built_in = desc->font, .built_in_size = desc->font_size};
    canvas->owns_fonts = desc->fonts == NULL;
    canvas->fonts = canvas->owns_fonts ? seam_fonts_create(&own, error) : desc->fonts;
    return canvas->fonts != NULL;
}

static bool start(seam_canvas *canvas, const seam_canvas_desc *desc, seam_error *error)
{
    canvas->adapter = desc->adapter != NULL ? desc->adapter : seam_canvas_native_adapter();
    if (!check_adapter(canvas->adapter, error)) {
        return false;
    }
    if (desc->layer_count != 0 && desc->layers == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT,
                              "a canvas has a `layer_count`, but no `layers`");
    }
    const seam_canvas_adapter_setup setup = {desc->context, desc->device};
    canvas->engine = canvas->adapter->create(&setup, seam_adapter_error(error));
    if (canvas->engine == NULL) {
        return false;
    }
    if (!add_layers(canvas, desc)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a canvas");
    }
    seam_canvas_fill_service(canvas);
    return choose_fonts(canvas, desc, error);
}

seam_canvas *seam_canvas_create(const seam_canvas_desc *desc, seam_error *error)
{
    const seam_canvas_desc chosen = desc != NULL ? *desc : (seam_canvas_desc){0};
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_MEMORY, "out of memory for a canvas");
    seam_canvas *canvas = seam_allocate(&chosen.context.allocator, 1, sizeof *canvas);
    if (canvas != NULL) {
        *canvas = (seam_canvas){
            .context = chosen.context,
            .size = {1280, 720, 1, 1280, 720},
            .records = seam_handles_make(SEAM_CANVAS_NODE_HANDLE, sizeof(seam_canvas_record)),
            .textures = seam_canvas_make_textures(canvas),
            .atlas.allocator = chosen.context.allocator,
        };
        seam_canvas_start_shaders(canvas);
        if (start(canvas, &chosen, &failure)) {
            return canvas;
        }
    }
    seam_canvas_destroy(canvas);
    seam_error_deliver(&failure, error, &chosen.context.logger);
    return NULL;
}

static void free_contents(seam_canvas *canvas, const seam_allocator *allocator)
{
    SEAM_FOR_EACH_LIVE (const seam_canvas_record, record, &canvas->records) {
        seam_free(allocator, record->owned);
        seam_free(allocator, record->quads);
    }
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        seam_free(allocator, canvas->layer_descs[i].name);
    }
}

void seam_canvas_destroy(seam_canvas *canvas)
{
    if (canvas == NULL) {
        return;
    }
    const seam_allocator allocator = canvas->context.allocator;
    if (canvas->engine != NULL) {
        canvas->adapter->destroy(canvas->engine);
        canvas->engine = NULL;
    }
    free_contents(canvas, &allocator);
    seam_fonts_destroy(canvas->owns_fonts ? canvas->fonts : NULL);
    seam_atlas_release(&canvas->atlas);
    seam_handles_release(&canvas->records, &allocator);
    seam_asset_cache_release(&canvas->textures);
    seam_canvas_release_shaders(canvas);
    seam_free(&allocator, canvas->service.name);
    seam_free(&allocator, canvas->layer_descs);
    seam_free(&allocator, canvas->layers);
    seam_canvas_list_release(&canvas->list, &allocator);
    seam_free(&allocator, canvas);
}

const seam_error *seam_canvas_error(const seam_canvas *canvas)
{
    return &canvas->error;
}

const seam_layer_service *seam_canvas_as_service(const seam_canvas *canvas)
{
    return &canvas->service;
}

seam_layer_size seam_canvas_size(const seam_canvas *canvas)
{
    return canvas->size;
}

// ---- Layers ----

static seam_canvas_layer *find_layer(seam_canvas *canvas, const char *name)
{
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        if (name == NULL || strcmp(canvas->layer_descs[i].name, name) == 0) {
            return &canvas->layers[i];
        }
    }
    seam_canvas_fail(canvas, SEAM_ERROR_NOT_FOUND, "\"%s\" has no layer \"%s\"",
                     canvas->service.name, name);
    return NULL;
}

seam_canvas_node seam_canvas_root(seam_canvas *canvas, const char *layer)
{
    const seam_canvas_layer *found = find_layer(canvas, layer);
    return (seam_canvas_node){found != NULL ? seam_canvas_record_at(canvas, found->root)->id : 0};
}

bool seam_canvas_set_background(seam_canvas *canvas, const char *layer, seam_rgba color)
{
    seam_canvas_layer *found = find_layer(canvas, layer);
    if (found == NULL || !seam_canvas_check_numbers(canvas, &color, sizeof color)) {
        return false;
    }
    const seam_rgba clamped = seam_rgba_clamp(color);
    found->is_dirty |= !seam_same_bytes(&found->background, &clamped, sizeof clamped);
    found->background = clamped;
    return true;
}

bool seam_canvas_set_camera(seam_canvas *canvas, const char *layer,
                            const seam_canvas_camera *camera)
{
    const seam_canvas_layer *named = layer != NULL ? find_layer(canvas, layer) : NULL;
    if ((layer != NULL && named == NULL) ||
        !seam_canvas_check_numbers(canvas, camera, sizeof *camera)) {
        return false;
    }
    for (uint32_t i = 0; i < canvas->service.layer_count; i++) {
        seam_canvas_layer *each = &canvas->layers[i];
        const bool is_world = canvas->layer_descs[i].space == SEAM_LAYER_WORLD;
        const bool is_named = named != NULL && each == named;
        if (is_named && !is_world) {
            return seam_canvas_fail(canvas, SEAM_ERROR_ARGUMENT,
                                    "\"%s\" is a screen layer, which has no camera", layer);
        }
        if (is_world && (named == NULL || is_named)) {
            each->camera = *camera;
            each->camera.zoom = camera->zoom != 0 ? camera->zoom : 1;
            seam_canvas_place(canvas, seam_canvas_record_at(canvas, each->root));
        }
    }
    return true;
}
