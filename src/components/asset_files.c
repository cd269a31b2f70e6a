// Reading the files that components name.
#include "assets/internal.h"
#include "components/shared.h"

seam_asset_source seam_world_assets(const seam_world *world)
{
    const seam_asset_source *given = seam_service_get(world, &seam_assets_service);
    return given != NULL ? *given : (seam_asset_source){0};
}

void seam_world_warn_of_file(const seam_world *world, const char *location, const char *message)
{
    const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, location, .message = message};
    seam_log_diagnostic(&seam_world_context(world)->logger, &warning);
}

void seam_world_report_file(const seam_world *world, const seam_error *problem)
{
    if (problem->code == SEAM_ERROR_PENDING) {
        return;
    }
    // A file that is wrong is only missed. One that is right, and does not fit, is a loss.
    const seam_diagnostic report = {problem->code == SEAM_ERROR_MEMORY ? SEAM_SEVERITY_ERROR
                                                                       : SEAM_SEVERITY_WARNING,
                                    problem->file,
                                    problem->line,
                                    problem->column,
                                    problem->message,
                                    problem->code};
    seam_log_diagnostic(&seam_world_context(world)->logger, &report);
}

seam_asset_file_desc seam_world_asset_desc(const seam_world *world, const char *location,
                                           seam_asset_kind kind)
{
    const seam_asset_source source = seam_world_assets(world);
    return (seam_asset_file_desc){location,
                                  kind,
                                  source.files,
                                  source.image_decoder,
                                  *seam_world_context(world),
                                  .map_decoders = source.map_decoders,
                                  .text_adapter = seam_fonts_adapter(source.fonts),
                                  .mesh_decoders = source.mesh_decoders};
}

seam_font seam_world_font(const seam_world *world, const char *path)
{
    seam_fonts *fonts = !seam_same_text(path, NULL) ? seam_world_assets(world).fonts : NULL;
    return fonts != NULL ? seam_fonts_load(fonts, path) : (seam_font){0};
}

seam_model_file_desc seam_world_model_file_desc(const seam_world *world, const char *location)
{
    const seam_asset_source source = seam_world_assets(world);
    return (seam_model_file_desc){location, source.files, source.image_decoder,
                                  *seam_world_context(world), source.mesh_decoders};
}

static seam_error_code read_file(const seam_world *world, const char *location, seam_file *file)
{
    const seam_asset_source source = seam_world_assets(world);
    seam_error error;
    if (seam_files_read(&source.files, location, &seam_world_context(world)->allocator, file,
                        &error)) {
        return SEAM_OK;
    }
    if (error.code == SEAM_ERROR_PENDING) {
        return SEAM_ERROR_PENDING;
    }
    seam_world_warn_of_file(world, location, error.message);
    return SEAM_ERROR_IO;
}

bool seam_world_read_asset(const seam_world *world, const char *location, seam_file *file)
{
    return read_file(world, location, file) == SEAM_OK;
}

seam_error_code seam_world_read_image(const seam_world *world, const char *location,
                                      seam_image *image)
{
    const seam_allocator *allocator = &seam_world_context(world)->allocator;
    const seam_image_decoder decoder = seam_world_assets(world).image_decoder;
    seam_file file;
    const seam_error_code outcome = read_file(world, location, &file);
    if (outcome != SEAM_OK) {
        return outcome;
    }
    seam_error error;
    const bool decoded =
        seam_image_decode(file.bytes.data, file.bytes.size, &decoder, allocator, image, &error);
    seam_file_release(&file, allocator);
    if (!decoded) {
        seam_world_warn_of_file(world, location, error.message);
    }
    return decoded ? SEAM_OK : SEAM_ERROR_FORMAT;
}

seam_placeholder seam_placeholder_make(void)
{
    const uint32_t square = SEAM_PLACEHOLDER_SIDE / 4;
    seam_placeholder checkers;
    for (uint32_t i = 0; i < SEAM_PLACEHOLDER_SIDE * SEAM_PLACEHOLDER_SIDE; i++) {
        const uint32_t column = i % SEAM_PLACEHOLDER_SIDE / square;
        const uint32_t row = i / SEAM_PLACEHOLDER_SIDE / square;
        uint8_t *pixel = &checkers.pixels[4 * (size_t)i];
        pixel[0] = pixel[2] = (column + row) % 2 == 0 ? 255 : 40;
        pixel[1] = 0;
        pixel[3] = 255;
    }
    return checkers;
}
