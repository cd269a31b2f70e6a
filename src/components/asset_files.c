// Reading the files that components name.
#include "components/library.h"

seam_asset_source seam_arcade_assets(const seam_world *world)
{
    const seam_asset_source *given = seam_service_get(world, &seam_assets_service);
    return given != NULL ? *given : (seam_asset_source){0};
}

void seam_arcade_warn_of_file(const seam_world *world, const char *location, const char *message)
{
    const seam_diagnostic warning = {SEAM_SEVERITY_WARNING, location, .message = message};
    seam_log_diagnostic(&seam_world_context(world)->logger, &warning);
}

bool seam_arcade_read_asset(const seam_world *world, const char *location, seam_file *file)
{
    const seam_asset_source source = seam_arcade_assets(world);
    seam_error error;
    const bool was_read = seam_files_read(&source.files, location,
                                          &seam_world_context(world)->allocator, file, &error);
    if (!was_read) {
        seam_arcade_warn_of_file(world, location, error.message);
    }
    return was_read;
}
