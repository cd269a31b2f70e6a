// A whole file: its version and extensions, and then its parts in order.
#include "assets/gltf/reader.h"

#include <string.h>

/// Those that are read, and those that only change the look or say something of the file, which is
/// drawn as nearly as it can be without them. A name that ends in _ is the start of several.
static bool is_accepted(const char *extension)
{
    static const char *const accepted[] = {
        "ADOBE_materials_",
        "EXT_lights_",
        "EXT_materials_",
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_lights_",
        "KHR_materials_",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_hoverability",
        "KHR_node_selectability",
        "KHR_node_visibility",
        "KHR_texture_transform",
        "KHR_xmp",
        "KHR_xmp_json_ld",
        "MSFT_lod",
    };
    for (uint32_t i = 0; i < SEAM_COUNT(accepted); i++) {
        const size_t length = strlen(accepted[i]);
        if (strncmp(accepted[i], extension, length) == 0 &&
            (extension[length] == '\0' || accepted[i][length - 1] == '_')) {
            return true;
        }
    }
    return false;
}

/// Unless it is required, a texture in another format stands beside a PNG or a JPEG.
static bool check_image_format(gltf_reader *reader, seam_json item, bool is_required)
{
    static const struct {
        const char *extension, *name, *command;
    } formats[] = {
        {"KHR_texture_basisu", "KTX2", "ktxdecompress"},
        {"EXT_texture_avif", "AVIF", "png --formats avif"},
        {"EXT_texture_webp", "WebP", "png --formats webp"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(formats); i++) {
        if (strcmp(formats[i].extension, seam_json_string(item)) != 0) {
            continue;
        }
        const bool is_read = strcmp(formats[i].name, "WebP") == 0 && seam_gltf_reads_webp(reader);
        if (is_required && !is_read) {
            seam_gltf_fail(reader, item, SEAM_ERROR_UNAVAILABLE,
                           "the model requires %s, and %s images are not read; convert them with "
                           "\"gltf-transform %s IN OUT.glb\"",
                           formats[i].extension, formats[i].name, formats[i].command);
        }
        return true;
    }
    return false;
}

static void check_extensions(gltf_reader *reader, const char *key, bool is_required)
{
    const seam_json list = seam_gltf_optional(reader, reader->root, key, SEAM_JSON_ARRAY);
    SEAM_FOR_EACH_JSON (item, list) {
        if (seam_json_kind_of(item) != SEAM_JSON_STRING) {
            seam_gltf_fail(reader, item, SEAM_ERROR_FORMAT, "expected a string");
        } else if (is_accepted(seam_json_string(item)) ||
                   check_image_format(reader, item, is_required)) {
            continue;
        } else if (is_required) {
            seam_gltf_fail(reader, item, SEAM_ERROR_UNAVAILABLE,
                           "the model requires %.80s, which is not supported",
                           seam_json_string(item));
        } else {
            seam_gltf_warn(reader, item, SEAM_ERROR_UNAVAILABLE,
                           "%.80s is not supported, and is left out", seam_json_string(item));
        }
    }
}

static void check_header(gltf_reader *reader)
{
    const seam_json asset = seam_gltf_optional(reader, reader->root, "asset", SEAM_JSON_OBJECT);
    const char *version = seam_gltf_text(reader, asset, "version");
    const char *least = seam_gltf_text(reader, asset, "minVersion");
    if (!seam_json_exists(asset)) {
        seam_gltf_fail(reader, reader->root, SEAM_ERROR_FORMAT,
                       "this is not glTF: it has no \"asset\"");
    } else if (strncmp(version, "2.", 2) != 0 || (least[0] != '\0' && strcmp(least, "2.0") != 0)) {
        seam_gltf_fail(reader, asset, SEAM_ERROR_VERSION,
                       "this needs glTF \"%.20s\", and only 2.0 is supported",
                       least[0] != '\0' ? least : version);
    }
    check_extensions(reader, "extensionsRequired", true);
    check_extensions(reader, "extensionsUsed", false);
}

static void open_tables(gltf_reader *reader)
{
    const struct {
        gltf_table *table;
        const char *key;
    } tables[] = {
        {&reader->buffers, "buffers"},     {&reader->views, "bufferViews"},
        {&reader->accessors, "accessors"}, {&reader->images, "images"},
        {&reader->samplers, "samplers"},   {&reader->textures, "textures"},
        {&reader->materials, "materials"}, {&reader->meshes, "meshes"},
        {&reader->nodes, "nodes"},         {&reader->skins, "skins"},
        {&reader->scenes, "scenes"},       {&reader->animations, "animations"},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(tables); i++) {
        *tables[i].table = seam_gltf_table(reader, reader->root, tables[i].key);
    }
    reader->buffer_bytes = seam_gltf_scratch(reader, reader->buffers.count, sizeof(byte_span));
    reader->view_bytes = seam_gltf_scratch(reader, reader->views.count, sizeof(gltf_view));
    reader->accessor_values =
        seam_gltf_scratch(reader, reader->accessors.count, sizeof(gltf_accessor));
    reader->image_uses =
        seam_gltf_scratch(reader, reader->images.count, 2 * sizeof(gltf_image_use));
}

static void read_document(gltf_reader *reader)
{
    void (*const steps[])(gltf_reader *) = {
        check_header,           open_tables,           seam_gltf_read_materials,
        seam_gltf_read_meshes,  seam_gltf_read_nodes,  seam_gltf_read_skins,
        seam_gltf_read_parts,   seam_gltf_read_scenes, seam_gltf_read_clips,
        seam_gltf_read_objects, seam_gltf_read_lights, seam_gltf_read_cameras,
    };
    for (uint32_t i = 0; i < SEAM_COUNT(steps) && !reader->failed; i++) {
        steps[i](reader);
    }
    if (reader->options->needs_all_files) {
        seam_gltf_read_unused_buffers(reader);
        seam_gltf_read_unused_images(reader);
    }
}

static bool read_file(gltf_reader *reader, const seam_file *file)
{
    reader->origin = file->moved_to != NULL ? file->moved_to : reader->location;
    reader->bytes_read = file->bytes.size;
    byte_span json = {0};
    if (!seam_gltf_split(reader, (byte_span){(const uint8_t *)file->bytes.data, file->bytes.size},
                         &json) ||
        !seam_json_parse(&reader->document, (const char *)json.data, json.size, reader->location,
                         &reader->options->allocator, reader->error)) {
        return false;
    }
    reader->root = seam_json_root(&reader->document);
    if (reader->visit != NULL) {
        seam_gltf_visit_uris(reader, "buffers");
        seam_gltf_visit_uris(reader, "images");
    } else {
        read_document(reader);
    }
    seam_json_release(&reader->document);
    return !reader->failed;
}

static void release_reader(gltf_reader *reader)
{
    const seam_allocator *allocator = &reader->options->allocator;
    for (uint32_t i = 0; i < reader->file_count; i++) {
        seam_file_release(&reader->files[i].file, allocator);
        seam_free(allocator, reader->files[i].location);
    }
    seam_free(allocator, reader->files);
    seam_index_map_release(&reader->file_numbers, allocator);
    seam_arena_release(&reader->scratch);
}

static bool run_reader(gltf_reader *reader)
{
    const seam_allocator *allocator = &reader->options->allocator;
    *reader->model = (seam_gltf){.arena.allocator = *allocator};
    reader->scratch.allocator = *allocator;
    seam_file file;
    if (!seam_files_read(reader->options->files, reader->location, allocator, &file,
                         reader->error)) {
        return false;
    }
    const bool was_read = read_file(reader, &file);
    release_reader(reader);
    seam_file_release(&file, allocator);
    if (!was_read) {
        seam_gltf_release(reader->model);
    }
    return was_read;
}

bool seam_gltf_read(const char *location, const seam_gltf_options *options, seam_gltf *model,
                    seam_error *error)
{
    return run_reader(&(gltf_reader){model, options, location, .error = error});
}

void seam_gltf_list_files(const char *location, const seam_gltf_options *options,
                          void (*visit)(void *user, const char *location), void *user)
{
    seam_gltf model;
    seam_error ignored;
    run_reader(&(gltf_reader){&model, options, location, .error = &ignored, .visit = visit,
                              .visitor = user});
    seam_gltf_release(&model);
}

void seam_gltf_release(seam_gltf *model)
{
    for (uint32_t i = 0; i < model->texture_count; i++) {
        seam_image_release(&model->textures[i].image, &model->arena.allocator);
    }
    seam_arena_release(&model->arena);
    *model = (seam_gltf){0};
}
