// Whether a file is a model, an image or a sound that a game could use.
#include "assets/gltf/reader.h"

#include <seam/assets/file.h>

#include <string.h>

static bool check_model(const seam_asset_file_desc *desc, seam_error *error)
{
    const seam_gltf_options options = {&desc->files, &desc->image_decoder, desc->context.allocator,
                                       .needs_all_files = true,
                                       .strict_buffers = desc->strict_buffers};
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

static bool check(const seam_asset_file_desc *desc, seam_error *error)
{
    if (desc->location == NULL) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "an asset needs a path or URL");
    }
    if (desc->kind == SEAM_ASSET_MODEL) {
        return check_model(desc, error);
    }
    seam_file file;
    if (!seam_files_read(&desc->files, desc->location, &desc->context.allocator, &file, error)) {
        return false;
    }
    bool is_right = true;
    if (desc->kind == SEAM_ASSET_IMAGE) {
        is_right = check_image(desc, file.bytes, error);
    } else if (desc->kind == SEAM_ASSET_SOUND) {
        is_right = seam_sound_check(file.bytes.data, file.bytes.size, error);
    }
    seam_file_release(&file, &desc->context.allocator);
    return is_right || seam_error_locate(error, desc->location, 0, 0);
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

void seam_asset_file_list(const seam_asset_file_desc *desc,
                          void (*visit)(void *user, const char *location), void *user)
{
    if (desc->kind == SEAM_ASSET_MODEL) {
        const seam_gltf_options options = {&desc->files, NULL, desc->context.allocator};
        seam_gltf_list_files(desc->location, &options, visit, user);
    }
}
