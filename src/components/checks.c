#include "components/checks.h"

#include "components/library.h"
#include "input/internal.h"
#include "scene/loader.h"

#include <seam/assets/file.h>

#include <stdio.h>
#include <string.h>

// ---- Files ----

static bool check_asset(const seam_loader *loader, const char *location, seam_asset_kind kind,
                        seam_error *error)
{
    const seam_asset_file_desc desc = {location, kind, *seam_loader_files(loader),
                                       seam_arcade_assets(loader->world).image_decoder,
                                       *seam_world_context(loader->world)};
    return seam_asset_file_check(&desc, error);
}

void seam_checks_install(seam_loader *loader)
{
    loader->check_asset = check_asset;
}

static void say_nothing(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

/// What is wrong with the file has been said of the field that names it.
static void *open_model(seam_world *world, const char *location)
{
    const seam_asset_source source = seam_arcade_assets(world);
    seam_model_file_desc desc = {location, source.files, source.image_decoder,
                                 *seam_world_context(world)};
    desc.context.logger = (seam_logger){say_nothing};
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

const seam_model_file *seam_checks_model(seam_check *check)
{
    const seam_mesh_model *mesh = seam_check_get(check, &seam_mesh_model_type);
    return mesh != NULL && !seam_arcade_same_text(mesh->src, NULL)
               ? seam_check_share(check, mesh->src, open_model, close_model)
               : NULL;
}

// ---- Clips ----

typedef struct clip_list {
    char text[240];
} clip_list;

/// As many as fit, those that have the wanted name in theirs first.
static clip_list list_clips(const seam_model_file *file, const char *wanted)
{
    clip_list list = {""};
    uint32_t left_out = 0;
    for (int is_like = 1; is_like >= 0; is_like--) {
        const char *clip = NULL;
        for (uint32_t i = 0; (clip = seam_model_file_clip(file, i)) != NULL; i++) {
            const size_t used = strlen(list.text);
            if (seam_contains_ignoring_case(clip, wanted) != is_like) {
                continue;
            }
            if (used + strlen(clip) + sizeof ", \"\" and 4294967295 more" > sizeof list.text) {
                left_out++;
                continue;
            }
            (void)snprintf(list.text + used, sizeof list.text - used, "%s\"%s\"",
                           used > 0 ? ", " : "", clip);
        }
    }
    const size_t used = strlen(list.text);
    if (left_out > 0) {
        (void)snprintf(list.text + used, sizeof list.text - used, " and %u more", left_out);
    }
    return list.text[0] != '\0' ? list : (clip_list){"none"};
}

void seam_checks_clip(seam_check *check, const char *field, const char *clip)
{
    const seam_model_file *file =
        !seam_arcade_same_text(clip, NULL) ? seam_checks_model(check) : NULL;
    if (file == NULL || seam_model_file_clip_seconds(file, clip) >= 0) {
        return;
    }
    seam_suggestion suggestion = {clip};
    for (uint32_t i = 0; seam_model_file_clip(file, i) != NULL; i++) {
        seam_suggestion_consider(&suggestion, seam_model_file_clip(file, i));
    }
    seam_check_warn(check, field, "the model has no clip \"%.60s\", but has %s%s", clip,
                    list_clips(file, clip).text, seam_suggestion_hint(&suggestion).text);
}

// ---- The rest ----

void seam_checks_alone(seam_check *check, const void *value)
{
    (void)value;
    seam_check_alone(check);
}

bool seam_checks_need_mesh(seam_check *check)
{
    const bool has_mesh = seam_check_get(check, &seam_mesh_primitive_type) != NULL ||
                          seam_check_get(check, &seam_mesh_model_type) != NULL;
    if (!has_mesh) {
        seam_check_warn(check, NULL,
                        "it does nothing, since its entity has no MeshPrimitive or Mesh");
    }
    return has_mesh;
}

void seam_checks_mesh(seam_check *check, const void *value)
{
    (void)value;
    seam_checks_need_mesh(check);
}

void seam_checks_need_text(seam_check *check, const char *field, const char *text)
{
    if (text == NULL) {
        seam_check_warn(check, NULL, "it does nothing without \"%s\"", field);
    }
}

void seam_checks_one_mover(seam_check *check, const seam_type *own)
{
    static const seam_type *const movers[] = {
        &seam_keyboard_mover_type, &seam_twin_stick_shooter_type, &seam_first_person_camera_type,
        &seam_twin_stick_enemy_type, &seam_bullet_type};
    for (uint32_t i = 0; i < SEAM_COUNT(movers); i++) {
        if (movers[i] != own) {
            seam_check_forbid(check, movers[i]);
        }
    }
}

void seam_checks_need_arc_camera(seam_check *check)
{
    if (seam_check_need_in_scene(check, &seam_arc_camera_type) &&
        seam_check_scene_has(check, &seam_first_person_camera_type)) {
        seam_check_warn(check, NULL,
                        "the scene's FirstPersonCamera is shown in place of any ArcCamera");
    }
}

void seam_checks_key(seam_check *check, const char *field, const char *code)
{
    if (!seam_arcade_same_text(code, NULL) && seam_key_find(code).id == 0) {
        seam_check_warn(check, field, "no key has the code \"%.60s\"%s", code,
                        seam_key_suggest(code).text);
    }
}
