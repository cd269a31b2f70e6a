// A world's shader files, and putting them on meshes and sprites.
#include "components/mesh/shaders.h"

#include "canvas/internal.h"
#include "components/shared.h"
#include "render/internal.h"

#include <math.h>

typedef struct cached_shader {
    seam_cached_asset cached;
    /// Each is null until something of its kind wants it, and the file has compiled.
    seam_shader shader;
    seam_canvas_shader flat;
    bool is_wanted[2]; ///< By a mesh, and by a sprite.
    bool has_warned;   ///< Of a value that fits no uniform.
} cached_shader;

static const seam_service cache_service = {"Shaders"};

static void load_for_meshes(seam_renderer *renderer, cached_shader *kept, seam_bytes source,
                            seam_error *error)
{
    const seam_shader shader = seam_shader_load(renderer, source.data, source.size, error);
    if (shader.id != 0) {
        seam_shader_destroy(renderer, kept->shader);
        kept->shader = shader;
    }
}

static void load_for_sprites(seam_canvas *canvas, cached_shader *kept, seam_bytes source,
                             seam_error *error)
{
    const seam_canvas_shader flat =
        seam_canvas_shader_load(canvas, source.data, source.size, error);
    if (flat.id != 0) {
        seam_canvas_shader_destroy(canvas, kept->flat);
        kept->flat = flat;
    }
}

/// One that is now broken keeps its last good version.
static void load(const seam_world *world, cached_shader *kept, bool is_flat)
{
    seam_file file;
    if (!kept->is_wanted[is_flat] || !seam_world_read_asset(world, kept->cached.location, &file)) {
        return;
    }
    seam_error error = {0};
    if (is_flat && seam_world_canvas(world) != NULL) {
        load_for_sprites(seam_world_canvas(world), kept, file.bytes, &error);
    } else if (!is_flat && seam_world_renderer(world) != NULL) {
        load_for_meshes(seam_world_renderer(world), kept, file.bytes, &error);
    }
    seam_file_release(&file, seam_world_allocator(world));
    kept->has_warned = false;
    if (error.code != SEAM_OK) {
        seam_error_locate(&error, kept->cached.location, error.line, error.column);
        seam_world_report_file(world, &error);
    }
}

static void release(void *world, void *asset)
{
    const cached_shader *kept = asset;
    if (seam_world_renderer(world) != NULL) {
        seam_shader_destroy(seam_world_renderer(world), kept->shader);
    }
    if (seam_world_canvas(world) != NULL) {
        seam_canvas_shader_destroy(seam_world_canvas(world), kept->flat);
    }
}

/// The sprites are drawn again for any file that changes.
static void on_asset_changed(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    cached_shader *kept = seam_asset_cache_find(seam_system_state(system),
                                                SEAM_PAYLOAD(message, seam_asset_payload)->path);
    if (kept != NULL) {
        load(world, kept, false);
        load(world, kept, true);
        seam_sync_redraw_all(seam_sync_of(world, &seam_mesh_primitive_type));
        seam_sync_redraw_all(seam_sync_of(world, &seam_mesh_model_type));
    }
}

static bool open_cache(seam_system *system)
{
    static const seam_asset_class shaders = {sizeof(cached_shader), .release = release};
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
    const double seconds = fmax(clock->game_seconds - lag, 0);
    if (cache->count > 0 && seam_world_renderer(world) != NULL) {
        seam_renderer_set_time(seam_world_renderer(world), seconds);
    }
    if (seam_world_canvas(world) != NULL) {
        seam_canvas_set_time(seam_world_canvas(world), seconds);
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

static cached_shader *find(const seam_world *world, const char *location, bool is_flat)
{
    seam_asset_cache *cache =
        !seam_same_text(location, NULL) ? seam_service_get(world, &cache_service) : NULL;
    cached_shader *kept = cache != NULL ? seam_asset_cache_find(cache, location) : NULL;
    kept = kept != NULL || cache == NULL ? kept : seam_asset_cache_take(cache, location);
    if (kept != NULL && !kept->is_wanted[is_flat]) {
        kept->is_wanted[is_flat] = true;
        load(world, kept, is_flat);
    }
    return kept;
}

static void warn_of_misfits(const seam_world *world, cached_shader *kept,
                            const seam_shader_material *material,
                            const seam_shader_program *program)
{
    seam_error error;
    if (!kept->has_warned && !seam_uniforms_fit(material, program, &error)) {
        seam_world_warn_of_file(world, material->shader, error.message);
        kept->has_warned = true;
    }
}

const seam_shader_program *seam_shaders_program(const seam_world *world, const char *location)
{
    const cached_shader *kept = find(world, location, false);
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
    cached_shader *kept = find(world, material->shader, false);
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
    warn_of_misfits(world, kept, material, program);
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

// ---- Sprites ----

void seam_shaders_apply_to_node(const seam_world *world, seam_canvas_node node,
                                const seam_shader_material *material,
                                seam_canvas_texture (*claim)(const seam_world *, const char *,
                                                             bool))
{
    seam_canvas *canvas = seam_world_canvas(world);
    cached_shader *kept = find(world, material->shader, true);
    const seam_canvas_shader shader = kept != NULL ? kept->flat : (seam_canvas_shader){0};
    if (!seam_canvas_set_shader(canvas, node, shader) || shader.id == 0) {
        return;
    }
    const seam_shader_program *program = seam_canvas_shader_program(canvas, shader);
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        const seam_shader_uniform *uniform = &program->uniforms[i];
        const char *image = seam_uniform_image(material, uniform->name);
        float values[4];
        if (uniform->kind == SEAM_UNIFORM_TEXTURE) {
            seam_canvas_set_uniform_texture(canvas, node, uniform->name,
                                            image != NULL ? claim(world, image, uniform->is_nearest)
                                                          : (seam_canvas_texture){0});
        } else {
            seam_uniform_read(material, program, uniform, values);
            seam_canvas_set_uniform(canvas, node, uniform->name, values, uniform->count);
        }
    }
    warn_of_misfits(world, kept, material, program);
}
