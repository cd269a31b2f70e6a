// Emitters and bursts as objects of the renderer.
#include "render/effects/particles.h"

#include "math/internal.h"
#include "render/effects/instances.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

// ---- Motion ----

static const float SHORTEST_LIFE = 1e-4F;

/// Evenly over the cap of the sphere that lies within `spread` of a unit axis.
static seam_vec3 random_direction(seam_random *random, seam_vec3 axis, float spread)
{
    const float along = seam_random_between(random, seam_cos(spread), 1);
    const float turn = seam_random_between(random, 0, 2 * SEAM_PI);
    const seam_vec3 aside =
        seam_vec3_normalize(seam_vec3_cross(axis, (seam_vec3){0, 0, 1}), (seam_vec3){1, 0, 0});
    const seam_vec3 out =
        seam_vec3_add(seam_vec3_scale(aside, seam_cos(turn)),
                      seam_vec3_scale(seam_vec3_cross(axis, aside), seam_sin(turn)));
    return seam_vec3_add(seam_vec3_scale(axis, along),
                         seam_vec3_scale(out, sqrtf(fmaxf(1 - along * along, 0))));
}

/// The largest of three even draws is distributed as a ball's radii are.
static seam_vec3 random_in_ball(seam_random *random, float radius)
{
    float reach = 0;
    for (uint32_t i = 0; i < 3; i++) {
        reach = fmaxf(reach, seam_random_between(random, 0, radius));
    }
    return seam_vec3_scale(random_direction(random, (seam_vec3){0, 1, 0}, SEAM_PI), reach);
}

/// Adds up to `count` particles, as far as the description allows.
static void spawn(seam_emitter_record *emitter, uint32_t count)
{
    const seam_particles_desc *desc = &emitter->desc;
    seam_random *random = &emitter->random;
    const seam_vec3 axis = seam_vec3_normalize(desc->direction, (seam_vec3){0, 1, 0});
    for (uint32_t i = 0; i < count && emitter->count < desc->count; i++) {
        const seam_vec3 place = seam_vec3_add(desc->position, random_in_ball(random, desc->radius));
        const seam_vec3 way = random_direction(random, axis, seam_clamp(desc->spread, 0, SEAM_PI));
        const float speed = seam_random_between(random, desc->min_speed, desc->max_speed);
        const float life = seam_random_between(random, desc->min_life, desc->max_life);
        emitter->particles[emitter->count++] = (seam_particle){
            .position = seam_point_within_limits(place),
            .velocity = seam_point_within_limits(seam_vec3_scale(way, speed)),
            .pace = 1 / fmaxf(life, SHORTEST_LIFE),
        };
    }
}

static void advance_emitter(seam_emitter_record *emitter, float seconds)
{
    const seam_particles_desc *desc = &emitter->desc;
    const seam_vec3 pull = seam_vec3_scale(desc->gravity, seconds);
    const float speed_kept = seam_exp(-fmaxf(desc->drag, 0) * seconds);
    uint32_t alive = 0;
    for (uint32_t i = 0; i < emitter->count; i++) {
        seam_particle particle = emitter->particles[i];
        particle.age += particle.pace * seconds;
        particle.velocity = seam_point_within_limits(
            seam_vec3_scale(seam_vec3_add(particle.velocity, pull), speed_kept));
        particle.position = seam_point_within_limits(
            seam_vec3_add(particle.position, seam_vec3_scale(particle.velocity, seconds)));
        emitter->particles[alive] = particle;
        alive += particle.age < 1;
    }
    emitter->count = alive;
    if (!emitter->is_burst) {
        const float due =
            seam_clamp(emitter->births_due + desc->rate * seconds, 0, SEAM_MAX_PARTICLES);
        emitter->births_due = due - floorf(due);
        spawn(emitter, (uint32_t)due);
    }
}

// ---- Descriptions ----

enum {
    DOT_SIDE = 32,
    /// Spent bursts are kept, so that the next ones need no memory; but not more than this many.
    MOST_SPENT_BURSTS = 64,
};

/// All that comes before `count` is floats, and is what observers see.
#define PARTICLES_CALL(renderer, id, desc)                                                         \
    ((seam_api_call){renderer, __func__, id, 0, desc, offsetof(seam_particles_desc, count)})

seam_particles_desc seam_particles_defaults(void)
{
    return (seam_particles_desc){
        .spread = SEAM_PI,
        .min_speed = 1,
        .max_speed = 3,
        .min_life = 0.5F,
        .max_life = 1,
        .start_size = 0.3F,
        .end_size = 0.05F,
        .start_color = {1, 0.85F, 0.3F, 1},
        .end_color = {1, 0.15F, 0.05F, 0},
        .rate = 50,
        .count = 100,
        .additive = true,
    };
}

static seam_particles_desc or_default(const seam_particles_desc *desc)
{
    return desc != NULL ? *desc : seam_particles_defaults();
}

void seam_particles_release(seam_particles *particles, const seam_allocator *allocator)
{
    SEAM_FOR_EACH_LIVE (const seam_emitter_record, emitter, &particles->emitters) {
        seam_free(allocator, emitter->particles);
    }
    seam_handles_release(&particles->emitters, allocator);
}

// ---- Looks ----

static uint64_t make_dot(const seam_api_call *call)
{
    uint8_t pixels[DOT_SIDE * DOT_SIDE][4];
    memset(pixels, 255, sizeof pixels);
    for (uint32_t y = 0; y < DOT_SIDE; y++) {
        for (uint32_t x = 0; x < DOT_SIDE; x++) {
            const float across = (2 * (float)x + 1) / DOT_SIDE - 1;
            const float down = (2 * (float)y + 1) / DOT_SIDE - 1;
            const float inside = fmaxf(1 - across * across - down * down, 0);
            pixels[y * DOT_SIDE + x][3] = (uint8_t)(255 * inside * inside + 0.5F);
        }
    }
    seam_image image;
    seam_error cause;
    if (!seam_image_from_pixels(pixels[0], DOT_SIDE, DOT_SIDE, &call->renderer->context.allocator,
                                &image, &cause)) {
        return seam_call_pass_on(call, &cause);
    }
    return seam_textures_adopt(call, &image, false);
}

static bool choose_material(const seam_api_call *call, const seam_particles_desc *desc,
                            seam_material *material)
{
    uint64_t *dot = &call->renderer->particles->dot;
    if (desc->texture.id == 0 && *dot == 0) {
        *dot = make_dot(call);
    }
    *material = seam_material_defaults();
    material->shading = SEAM_SHADING_UNLIT;
    material->blending = desc->additive ? SEAM_BLEND_ADD : SEAM_BLEND_ALWAYS;
    material->maps[SEAM_MAP_ALBEDO] =
        (seam_material_map){{desc->texture.id != 0 ? desc->texture.id : *dot},
                            .wrap_u = SEAM_WRAP_CLAMP,
                            .wrap_v = SEAM_WRAP_CLAMP};
    return material->maps[SEAM_MAP_ALBEDO].texture.id != 0;
}

static seam_instance_set *instances_of(const seam_renderer *renderer,
                                       const seam_emitter_record *emitter)
{
    return seam_instance_set_of(&renderer->instance_sets, &renderer->nodes, emitter->mesh);
}

static uint32_t add_mesh(const seam_api_call *call, const seam_material *material)
{
    const seam_shape square = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    const uint32_t mesh =
        seam_meshes_add(call, material, SEAM_NODE_OWNED | SEAM_NODE_IGNORES_PICKING);
    if (mesh != SEAM_NO_SLOT && (!seam_meshes_set_shape(call, mesh, &square) ||
                                 seam_instance_set_add(call, mesh) == NULL)) {
        seam_meshes_remove(call->renderer, mesh);
        return SEAM_NO_SLOT;
    }
    return mesh;
}

static bool apply(const seam_api_call *call, seam_emitter_record *emitter,
                  const seam_particles_desc *desc)
{
    seam_renderer *renderer = call->renderer;
    seam_material material;
    if (desc->count > SEAM_MAX_PARTICLES) {
        return seam_call_fail(call, SEAM_ERROR_LIMIT, "%u particles pass the limit of a million",
                              desc->count);
    }
    if (!choose_material(call, desc, &material)) {
        return false;
    }
    if (emitter->mesh == SEAM_NO_SLOT) {
        emitter->mesh = add_mesh(call, &material);
    }
    if (emitter->mesh == SEAM_NO_SLOT ||
        !seam_instance_set_reserve(call, instances_of(renderer, emitter), desc->count) ||
        !seam_meshes_set_material(call, emitter->mesh, &material) ||
        !seam_meshes_set_glows(call, emitter->mesh, desc->glows)) {
        return false;
    }
    if (!seam_reserve(&renderer->context.allocator, &emitter->particles, &emitter->capacity,
                      desc->count, sizeof *emitter->particles)) {
        return seam_call_out_of_memory(call);
    }
    emitter->desc = *desc;
    return true;
}

static seam_lanes lanes_of(seam_vec3 vector, float w)
{
    return (seam_lanes){vector.x, vector.y, vector.z, w};
}

/// The mesh stands where the emitter does, which decides its place among what is blended.
static void face(seam_renderer *renderer, const seam_emitter_record *emitter,
                 const seam_camera_axes *viewer)
{
    const seam_particles_desc *desc = &emitter->desc;
    const seam_vec3 origin = seam_point_within_limits(desc->position);
    const seam_rgba ends[] = {seam_rgba_clamp(desc->start_color), seam_rgba_clamp(desc->end_color)};
    const seam_lanes start = seam_lanes_load(&ends[0]);
    const seam_lanes fade = seam_lanes_load(&ends[1]) - start;
    seam_instance_set *set = instances_of(renderer, emitter);
    for (uint32_t i = 0; i < emitter->count; i++) {
        const seam_particle *particle = &emitter->particles[i];
        const float age = particle->age;
        const float size = seam_clamp(desc->start_size * (1 - age) + desc->end_size * age, 1e-6F,
                                      SEAM_LARGEST_FACTOR);
        const seam_lanes color = start + fade * age;
        const seam_lane_matrix matrix = {
            lanes_of(viewer->right, 0) * size, lanes_of(viewer->up, 0) * size,
            lanes_of(viewer->forward, 0) * -size,
            lanes_of(seam_vec3_subtract(particle->position, origin), 1)};
        seam_lane_matrix_store(matrix, &set->matrices[i]);
        memcpy(&set->colors[i], &color, sizeof color);
    }
    set->count = emitter->count;
    seam_nodes_at(&renderer->nodes, emitter->mesh)->pose.position = origin;
    seam_instance_set_changed(renderer, set);
}

void seam_particles_face(seam_renderer *renderer, const seam_camera_axes *viewer)
{
    SEAM_FOR_EACH_LIVE (const seam_emitter_record, emitter, &renderer->particles->emitters) {
        if (emitter->count > 0 || instances_of(renderer, emitter)->count > 0) {
            face(renderer, emitter, viewer);
        }
    }
}

// ---- Life ----

static void remove_emitter(seam_renderer *renderer, void *item)
{
    const seam_emitter_record *emitter = item;
    if (emitter->mesh != SEAM_NO_SLOT) {
        seam_instance_set_remove(renderer, instances_of(renderer, emitter));
    }
    seam_free(&renderer->context.allocator, emitter->particles);
    seam_handles_remove(&renderer->particles->emitters, seam_handle_slot(emitter->id));
}

static seam_emitter_record *add_emitter(seam_api_call *call, const seam_particles_desc *desc)
{
    seam_emitter_record *emitter = seam_call_add(call, &call->renderer->particles->emitters);
    if (emitter == NULL) {
        return NULL;
    }
    emitter->mesh = SEAM_NO_SLOT;
    emitter->random.state = desc->seed;
    if (!apply(call, emitter, desc)) {
        remove_emitter(call->renderer, emitter);
        return NULL;
    }
    return emitter;
}

static bool is_spent(const seam_emitter_record *emitter)
{
    return emitter->is_burst && emitter->count == 0;
}

void seam_particles_advance(seam_renderer *renderer, float seconds)
{
    uint32_t spent = 0;
    SEAM_FOR_EACH_LIVE (seam_emitter_record, emitter, &renderer->particles->emitters) {
        advance_emitter(emitter, seconds);
        if (is_spent(emitter) && ++spent > MOST_SPENT_BURSTS) {
            remove_emitter(renderer, emitter);
        }
    }
}

/// One that has room already if there is any, and else any at all.
static seam_emitter_record *find_spent_burst(const seam_handle_pool *emitters, uint32_t room)
{
    seam_emitter_record *found = NULL;
    SEAM_FOR_EACH_LIVE (seam_emitter_record, emitter, emitters) {
        if (is_spent(emitter) && (found == NULL || found->capacity < room)) {
            found = emitter;
        }
    }
    return found;
}

bool seam_renderer_burst(seam_renderer *renderer, const seam_particles_desc *desc)
{
    const seam_particles_desc chosen = or_default(desc);
    seam_api_call call = PARTICLES_CALL(renderer, 0, &chosen);
    seam_emitter_record *burst = find_spent_burst(&renderer->particles->emitters, chosen.count);
    if (burst == NULL) {
        burst = add_emitter(&call, &chosen);
    } else if (!seam_call_check_numbers(&call) || !apply(&call, burst, &chosen)) {
        burst = NULL;
    }
    if (burst != NULL) {
        burst->is_burst = true;
        burst->random.state = chosen.seed;
        spawn(burst, chosen.count);
    }
    call.object = 0;
    return seam_call_end(&call, burst != NULL);
}

seam_emitter seam_emitter_create(seam_renderer *renderer, const seam_particles_desc *desc)
{
    const seam_particles_desc chosen = or_default(desc);
    seam_api_call call = PARTICLES_CALL(renderer, 0, &chosen);
    return (seam_emitter){seam_call_end_create(&call, add_emitter(&call, &chosen) != NULL)};
}

bool seam_emitter_destroy(seam_renderer *renderer, seam_emitter emitter)
{
    return seam_call_destroy(&SEAM_CALL(renderer, emitter.id), &renderer->particles->emitters,
                             remove_emitter);
}

bool seam_emitter_set(seam_renderer *renderer, seam_emitter emitter,
                      const seam_particles_desc *desc)
{
    const seam_particles_desc chosen = or_default(desc);
    const seam_api_call call = PARTICLES_CALL(renderer, emitter.id, &chosen);
    seam_emitter_record *record = seam_call_begin(&call, &renderer->particles->emitters);
    return seam_call_end(&call, record != NULL && apply(&call, record, &chosen));
}

bool seam_emitter_set_position(seam_renderer *renderer, seam_emitter emitter, seam_vec3 position)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, emitter.id, &position);
    seam_emitter_record *record = seam_call_begin(&call, &renderer->particles->emitters);
    if (record != NULL) {
        record->desc.position = position;
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_emitter_get_count(seam_renderer *renderer, seam_emitter emitter, uint32_t *count)
{
    return SEAM_CALL_GET(renderer, emitter.id, &renderer->particles->emitters, seam_emitter_record,
                         count, count);
}
