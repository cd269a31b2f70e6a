// What `seam check` says of a material's shader, beyond that its file compiles.
#include "assets/internal.h"
#include "components/mesh/shaders.h"
#include "components/shared.h"

typedef struct checked_shader {
    seam_shader_program program;
    seam_error flat_error; ///< Why a sprite cannot have it, if it cannot.
    seam_allocator allocator;
} checked_shader;

static void close_checked(void *shared)
{
    checked_shader *checked = shared;
    const seam_allocator allocator = checked->allocator;
    seam_shader_program_release(&checked->program, &allocator);
    seam_free(&allocator, checked);
}

/// What is wrong with the file has been said of the field that names it.
static void *open_checked(seam_world *world, const char *location)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    const seam_asset_source source = seam_world_assets(world);
    seam_error error;
    seam_file file;
    if (!seam_files_read(&source.files, location, allocator, &file, &error)) {
        return NULL;
    }
    checked_shader *checked = seam_allocate(allocator, 1, sizeof *checked);
    if (checked != NULL) {
        checked->allocator = *allocator;
        seam_shader_compile_for(file.bytes.data, file.bytes.size, true, allocator,
                                &checked->program, &checked->flat_error);
        seam_shader_program_release(&checked->program, allocator);
        if (!seam_shader_compile(file.bytes.data, file.bytes.size, allocator, &checked->program,
                                 &error)) {
            close_checked(checked);
            checked = NULL;
        }
    }
    seam_file_release(&file, allocator);
    return checked;
}

void seam_shaders_check(seam_check *check, const seam_shader_material *material, bool is_flat)
{
    if (seam_same_text(material->shader, NULL)) {
        if (material->uniforms.count + material->textures.count > 0) {
            seam_check_warn(check, "material",
                            "uniforms and textures have no effect without a \"shader\"");
        }
        return;
    }
    const checked_shader *checked =
        seam_check_share(check, material->shader, open_checked, close_checked);
    seam_error error;
    if (checked != NULL && is_flat && checked->flat_error.code != SEAM_OK) {
        seam_check_warn(check, "material", "%s:%u:%u: %s", material->shader,
                        checked->flat_error.line, checked->flat_error.column,
                        checked->flat_error.message);
    } else if (checked != NULL && !seam_uniforms_fit(material, &checked->program, &error)) {
        seam_check_warn(check, "material", "%s", error.message);
    }
}
