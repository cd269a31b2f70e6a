// A world's shader files, and putting them on meshes.
#include "components/mesh/shaders.h"

#include "components/shared.h"
#include "render/internal.h"

#include <math.h>

typedef struct cached_shader {
    seam_cached_asset cached;
    seam_shader shader; ///< Null until the file has compiled.
    bool has_warned;    ///< Of a value that fits no uniform.
} cached_shader;

static const seam_service cache_service = {"Shaders"};

/// One that is now broken keeps its last good version.
static bool load(void *world, void *asset)
{
    cached_shader *kept = asset;
    seam_renderer *renderer = seam_world_renderer(world);
    seam_file file;
    if (renderer == NULL || !seam_world_read_asset(world, kept->cached.location, &file)) {
        return true;
    }
    seam_error error;
    const seam_shader shader = seam_shader_load(renderer, file.bytes.data, file.bytes.size, &error);
    seam_file_release(&file, seam_world_allocator(world));
    if (error.code != SEAM_OK) {
        seam_error_locate(&error, kept->cached.location, error.line, error.column);
        seam_world_report_file(world, &error);
    }
    if (shader.id != 0) {
        seam_shader_destroy(renderer, kept->shader);
        *kept = (cached_shader){kept->cached, shader};
    }
    return true;
}

static void release(void *world, void *asset)
{
    seam_renderer *renderer = seam_world_renderer(world);
    if (renderer != NULL) {
        seam_shader_destroy(renderer, ((cached_shader *)asset)->shader);
    }
}

static void on_asset_changed(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    cached_shader *kept = seam_asset_cache_find(seam_system_state(system),
                                                SEAM_PAYLOAD(message, seam_asset_payload)->path);
    if (kept != NULL) {
        load(world, kept);
        seam_sync_redraw_all(seam_sync_of(world, &seam_mesh_primitive_type));
        seam_sync_redraw_all(seam_sync_of(world, &seam_mesh_model_type));
    }
}

static bool open_cache(seam_system *system)
{
    static const seam_asset_class shaders = {sizeof(cached_shader), load, release};
    seam_world *world = seam_system_world(system);
    seam_asset_cache *cache = seam_system_state(system);
    *cache = (seam_asset_cache){&shaders, world, seam_world_allocator(world)};
    const seam_event changed =
        seam_bus_define(seam_world_bus(world), "asset.changed", &seam_asset_payload_type);
    return changed.id != 0 && seam_system_on(system, changed, on_asset_changed).id != 0 &&
           seam_service_provide(world, &cache_service, cache);
}

static void close_cache(seam_system *system)
{
    seam_service_provide(seam_system_world(system), &cache_service, NULL);
    seam_asset_cache_release(seam_system_state(system));
}

/// TIME is that of the poses, which are drawn between the last two steps.
static void set_time(seam_system *system, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const seam_asset_cache *cache = seam_system_state(system);
    const seam_clock *clock = seam_world_clock(world);
    const float lag =
        clock->paused ? 0 : (1 - clock->alpha) * clock->step_seconds * clock->time_scale;
    if (cache->count > 0 && seam_world_renderer(world) != NULL) {
        seam_renderer_set_time(seam_world_renderer(world), fmax(clock->game_seconds - lag, 0));
    }
}

const seam_system_desc seam_shader_system = {
    .name = "Shaders",
    .phase = SEAM_PHASE_RENDER,
    .priority = 2, // After the syncs, and after the renderer has advanced by itself.
    .unpausable = true,
    .state_size = sizeof(seam_asset_cache),
    .initialize = open_cache,
    .update = set_time,
    .shutdown = close_cache,
};

static cached_shader *find(const seam_world *world, const char *location)
{
    seam_asset_cache *cache =
        !seam_same_text(location, NULL) ? seam_service_get(world, &cache_service) : NULL;
    cached_shader *kept = cache != NULL ? seam_asset_cache_find(cache, location) : NULL;
    return kept != NULL || cache == NULL ? kept : seam_asset_cache_take(cache, location);
}

const seam_shader_program *seam_shaders_program(const seam_world *world, const char *location)
{
    const cached_shader *kept = find(world, location);
    return kept != NULL ? seam_shader_get_program(seam_world_renderer(world), kept->shader) : NULL;
}

// ---- Meshes ----

static void set_uniform(const seam_world *world, seam_mesh mesh,
                        const seam_shader_material *material, const seam_shader_program *program,
                        const seam_shader_uniform *uniform)
{
    seam_renderer *renderer = seam_world_renderer(world);
    if (uniform->kind != SEAM_UNIFORM_TEXTURE) {
        float values[4];
        seam_uniform_read(material, program, uniform, values);
        seam_mesh_set_uniform(renderer, mesh, uniform->name, values, uniform->count);
        return;
    }
    const char *image = seam_uniform_image(material, uniform->name);
    const seam_texture texture = image != NULL
                                     ? seam_materials_claim_texture(world, image, SEAM_MAP_ALBEDO)
                                     : (seam_texture){0};
    seam_mesh_set_uniform_texture(renderer, mesh, uniform->name, texture);
    seam_texture_destroy(renderer, texture);
}

void seam_shaders_apply(const seam_world *world, seam_mesh mesh,
                        const seam_shader_material *material)
{
    seam_renderer *renderer = seam_world_renderer(world);
    cached_shader *kept = find(world, material->shader);
    const seam_shader shader = kept != NULL ? kept->shader : (seam_shader){0};
    const bool is_set = shader.id == seam_mesh_shader(renderer, mesh).id ||
                        seam_mesh_set_shader(renderer, mesh, shader);
    if (!is_set || shader.id == 0) {
        return;
    }
    const seam_shader_program *program = seam_shader_get_program(renderer, shader);
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        set_uniform(world, mesh, material, program, &program->uniforms[i]);
    }
    seam_error error;
    if (!kept->has_warned && !seam_uniforms_fit(material, program, &error)) {
        seam_world_warn_of_file(world, material->shader, error.message);
        kept->has_warned = true;
    }
}

void seam_shaders_apply_to_model(const seam_world *world, seam_model model,
                                 const seam_shader_material *material)
{
    seam_renderer *renderer = seam_world_renderer(world);
    seam_mesh part = model.id != 0 ? seam_model_part(renderer, model, 0) : (seam_mesh){0};
    if (seam_same_text(material->shader, NULL) && seam_mesh_shader(renderer, part).id == 0) {
        return;
    }
    for (uint32_t next = 1; part.id != 0; part = seam_model_part(renderer, model, next++)) {
        seam_shaders_apply(world, part, material);
    }
}

// ---- Checking ----

typedef struct checked_shader {
    seam_shader_program program;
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
        if (!seam_shader_compile(file.bytes.data, file.bytes.size, allocator, &checked->program,
                                 &error)) {
            close_checked(checked);
            checked = NULL;
        }
    }
    seam_file_release(&file, allocator);
    return checked;
}

void seam_shaders_check(seam_check *check, const seam_shader_material *material)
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
    if (checked != NULL && !seam_uniforms_fit(material, &checked->program, &error)) {
        seam_check_warn(check, "material", "%s", error.message);
    }
}
