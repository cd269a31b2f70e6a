// What the checks of several components ask.
#include "base/internal.h"
#include "components/shared.h"
#include "input/internal.h"

#include <seam/assets/file.h>

#include <stdio.h>
#include <string.h>

// ---- Files ----

bool seam_check_asset_file(const seam_world *world, const seam_files *files, const char *location,
                           seam_asset_kind kind, seam_error *error)
{
    seam_asset_file_desc desc = seam_world_asset_desc(world, location, kind);
    desc.files = *files;
    return seam_asset_file_check(&desc, error);
}

/// What is wrong with the file has been said of the field that names it.
static void *open_model(seam_world *world, const char *location)
{
    seam_model_file_desc desc = seam_world_model_file_desc(world, location);
    desc.context.logger = seam_silent_logger();
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    if (file != NULL && seam_model_file_wait(file) != SEAM_LOAD_READY) {
        seam_model_file_close(file);
        return NULL;
    }
    return file;
}

static void close_model(void *file)
{
    seam_model_file_close(file);
}

const seam_model_file *seam_check_model(seam_check *check)
{
    const seam_mesh_model *mesh = seam_check_get(check, &seam_mesh_model_type);
    return mesh != NULL && !seam_same_text(mesh->src, NULL)
               ? seam_check_share(check, mesh->src, open_model, close_model)
               : NULL;
}

// ---- Names in a model ----

typedef struct name_list {
    char text[240];
} name_list;

/// As many as fit, those that have the wanted name in theirs first.
static name_list list_names(const seam_model_file *file, seam_model_names name_at,
                            const char *wanted)
{
    name_list list = {""};
    uint32_t left_out = 0;
    for (int is_like = 1; is_like >= 0; is_like--) {
        const char *name = NULL;
        for (uint32_t i = 0; (name = name_at(file, i)) != NULL; i++) {
            const size_t used = strlen(list.text);
            if (name[0] == '\0' || seam_contains_ignoring_case(name, wanted) != is_like) {
                continue;
            }
            if (used + strlen(name) + sizeof ", \"\" and 4294967295 more" > sizeof list.text) {
                left_out++;
                continue;
            }
            (void)snprintf(list.text + used, sizeof list.text - used, "%s\"%s\"",
                           used > 0 ? ", " : "", name);
        }
    }
    const size_t used = strlen(list.text);
    if (left_out > 0) {
        (void)snprintf(list.text + used, sizeof list.text - used, " and %u more", left_out);
    }
    return list.text[0] != '\0' ? list : (name_list){"none"};
}

bool seam_model_has_name(const seam_model_file *file, seam_model_names name_at, const char *kind,
                         const char *name, seam_error *error)
{
    seam_suggestion suggestion = {name};
    for (uint32_t i = 0; name_at(file, i) != NULL; i++) {
        if (strcmp(name_at(file, i), name) == 0) {
            return true;
        }
    }
    for (uint32_t i = 0; name_at(file, i) != NULL; i++) {
        seam_suggestion_consider(&suggestion, name_at(file, i));
    }
    return seam_error_set(
        error, SEAM_ERROR_NOT_FOUND, "the model has no %s \"%.60s\", but has %s%s", kind, name,
        list_names(file, name_at, name).text, seam_suggestion_hint(&suggestion).text);
}

void seam_check_model_name(seam_check *check, const char *field, seam_model_names name_at,
                           const char *kind, const char *name)
{
    const seam_model_file *file = !seam_same_text(name, NULL) ? seam_check_model(check) : NULL;
    seam_error error;
    if (file != NULL && !seam_model_has_name(file, name_at, kind, name, &error)) {
        seam_check_warn(check, field, "%s", error.message);
    }
}

void seam_check_clip(seam_check *check, const char *field, const char *clip)
{
    seam_check_model_name(check, field, seam_model_file_clip, "clip", clip);
}

// ---- The rest ----

bool seam_check_need_mesh(seam_check *check)
{
    const bool has_mesh = seam_check_get(check, &seam_mesh_primitive_type) != NULL ||
                          seam_check_get(check, &seam_mesh_model_type) != NULL;
    if (!has_mesh) {
        seam_check_warn(check, NULL,
                        "it does nothing, since its entity has no MeshPrimitive or Mesh");
    }
    return has_mesh;
}

void seam_check_need_text(seam_check *check, const char *field, const char *text)
{
    if (text == NULL) {
        seam_check_warn(check, NULL, "it does nothing without \"%s\"", field);
    }
}

void seam_check_key(seam_check *check, const char *field, const char *code)
{
    if (!seam_same_text(code, NULL) && seam_key_find(code).id == 0) {
        seam_check_warn(check, field, "no key has the code \"%.60s\"%s", code,
                        seam_key_suggest(code).text);
    }
}
