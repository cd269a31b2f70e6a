// Whether a file is a model, an image, an atlas, a map, a sound or a font that a game could use.
#include "assets/gltf/reader.h"

#include <seam/assets/file.h>
#include <seam/assets/shader.h>

#include <string.h>

static bool check_model(const seam_asset_file_desc *desc, seam_error *error)
{
    const seam_gltf_options options = {&desc->files,
                                       &desc->image_decoder,
                                       desc->context.allocator,
                                       .needs_all_files = true,
                                       .strict_buffers = desc->strict_buffers,
                                       .mesh_decoders = desc->mesh_decoders};
    seam_gltf model;
    const bool was_read = seam_gltf_read(desc->location, &options, &model, error);
    seam_gltf_release(&model);
    return was_read;
}

static bool check_image(const seam_asset_file_desc *desc, seam_bytes bytes, seam_error *error)
{
    seam_image image;
    const bool decodes = seam_image_decode(bytes.data, bytes.size, &desc->image_decoder,
                                           &desc->context.allocator, &image, error);
    seam_image_release(&image, &desc->context.allocator);
    return decodes;
}

/// Only a loader can tell more.
static bool check_scene(const seam_asset_file_desc *desc, seam_bytes bytes, seam_error *error)
{
    seam_json_document document;
    if (!seam_json_parse(&document, bytes.data, bytes.size, desc->location,
                         &desc->context.allocator, error)) {
        return false;
    }
    const bool is_object = seam_json_kind_of(seam_json_root(&document)) == SEAM_JSON_OBJECT;
    seam_json_release(&document);
    return is_object || seam_error_set(error, SEAM_ERROR_FORMAT, "a scene is a { } object");
}

static bool check_panorama(const seam_asset_file_desc *desc, seam_bytes bytes, seam_error *error)
{
    seam_panorama panorama;
    const bool decodes = seam_panorama_decode(bytes.data, bytes.size, &desc->image_decoder,
                                              &desc->context.allocator, &panorama, error);
    seam_image_release(&panorama.image, &desc->context.allocator);
    return decodes;
}

static bool check_shader(const seam_asset_file_desc *desc, seam_bytes bytes, seam_error *error)
{
    seam_shader_program program;
    const bool compiles =
        seam_shader_compile(bytes.data, bytes.size, &desc->context.allocator, &program, error);
    seam_shader_program_release(&program, &desc->context.allocator);
    return compiles;
}

static bool check(const seam_asset_file_desc *desc, seam_error *error);

static bool check_images(const seam_asset_file_desc *desc, const seam_asset_notes *notes,
                         seam_error *error)
{
    seam_asset_file_desc image = *desc;
    image.kind = SEAM_ASSET_IMAGE;
    bool are_right = true;
    for (uint32_t i = 0; are_right && i < notes->image_count; i++) {
        image.location = notes->images[i].location;
        are_right = check(&image, error);
    }
    return are_right;
}

static bool check_atlas(const seam_asset_file_desc *desc, seam_error *error)
{
    seam_sheet sheet;
    const bool is_right =
        seam_sheet_read(desc, &sheet, error) && check_images(desc, &sheet.notes, error);
    seam_sheet_release(&sheet);
    return is_right;
}

static bool check_map(const seam_asset_file_desc *desc, seam_error *error)
{
    seam_map_file map;
    const bool is_right =
        seam_map_file_read(desc, NULL, &map, error) && check_images(desc, &map.notes, error);
    seam_map_file_release(&map);
    return is_right;
}

static bool check(const seam_asset_file_desc *desc, seam_error *error)
{
    if (desc->location == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "an asset needs a path or URL");
    }
    if (desc->kind == SEAM_ASSET_MODEL) {
        return check_model(desc, error);
    }
    if (desc->kind == SEAM_ASSET_ATLAS) {
        return check_atlas(desc, error);
    }
    if (desc->kind == SEAM_ASSET_MAP) {
        return check_map(desc, error);
    }
    seam_file file;
    if (!seam_files_read(&desc->files, desc->location, &desc->context.allocator, &file, error)) {
        return false;
    }
    bool is_right = true;
    if (desc->kind == SEAM_ASSET_IMAGE) {
        is_right = check_image(desc, file.bytes, error);
    } else if (desc->kind == SEAM_ASSET_PANORAMA) {
        is_right = check_panorama(desc, file.bytes, error);
    } else if (desc->kind == SEAM_ASSET_SHADER) {
        is_right = check_shader(desc, file.bytes, error);
    } else if (desc->kind == SEAM_ASSET_SOUND) {
        is_right = seam_sound_check(file.bytes.data, file.bytes.size, error);
    } else if (desc->kind == SEAM_ASSET_FONT) {
        is_right = seam_font_check(file.bytes, desc->text_adapter, &desc->context, error);
    } else if (desc->kind == SEAM_ASSET_INCLUDE || desc->kind == SEAM_ASSET_SCENE) {
        is_right = check_scene(desc, file.bytes, error);
    }
    seam_file_release(&file, &desc->context.allocator);
    const bool has_place = !is_right && desc->kind == SEAM_ASSET_SHADER;
    return is_right || seam_error_locate(error, desc->location, has_place ? error->line : 0,
                                         has_place ? error->column : 0);
}

bool seam_asset_file_check(const seam_asset_file_desc *desc, seam_error *error)
{
    const seam_asset_file_desc chosen = desc != NULL ? *desc : (seam_asset_file_desc){0};
    seam_error failure;
    const bool is_right = check(&chosen, &failure);
    if (!is_right) {
        seam_error_deliver(&failure, error, &chosen.context.logger);
    }
    return is_right;
}
