// Environment: light from all sides, from a panorama, the sky or a studio.
#include "assets/internal.h"
#include "components/shared.h"
#include "render/internal.h"

#define COMPONENT seam_environment_light

static const seam_field fields[] = {
    {SEAM_ROW(source, "src", ASSET), .asset = SEAM_ASSET_PANORAMA,
     .help = "An equirectangular Radiance .hdr file or image. Without one, the light is that of "
             "the Skybox, or else of a studio."},
    {SEAM_ROW(environment.intensity, "intensity", FLOAT), .minimum = 0, .maximum = 1000,
     .help = "What the light is multiplied by."},
    {SEAM_ROW(environment.rotation, "rotation", FLOAT), .help = "A turn about Y, in radians."},
    {SEAM_ROW(environment.hides_image, "hideImage", BOOL),
     .help = "The picture gives light, but is not drawn behind the scene."},
};

static const seam_environment_light defaults = {.environment.intensity = 1};

const seam_type seam_environment_light_type = {
    SEAM_TYPE(seam_environment_light, "Environment", fields),
    .defaults = &defaults,
    .help = "Light from all sides, which lights matt surfaces and shows in glossy ones.",
};

/// What the renderer was last given.
typedef struct shown {
    char *source;
    bool is_on, is_outdated;
    seam_environment environment;
} shown;

/// Returns false for a file that is late or broken.
static bool load(const seam_world *world, const char *location)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    const seam_image_decoder decoder = seam_world_assets(world).image_decoder;
    seam_file file;
    if (!seam_world_read_asset(world, location, &file)) {
        return false;
    }
    seam_panorama panorama;
    seam_error error;
    const bool is_decoded = seam_panorama_decode(file.bytes.data, file.bytes.size, &decoder,
                                                 allocator, &panorama, &error);
    seam_file_release(&file, allocator);
    if (!is_decoded) {
        seam_world_warn_of_file(world, location, error.message);
    }
    const bool is_used =
        is_decoded && seam_renderer_use_panorama(seam_world_renderer(world), &panorama);
    seam_image_release(&panorama.image, allocator);
    return is_used;
}

/// A file that is now broken keeps its last good version.
static void show_file(const seam_world *world, shown *state, const char *location)
{
    const bool is_other = !seam_same_text(location, state->source);
    if (is_other) {
        seam_free(seam_world_allocator(world), state->source);
        state->source = seam_string_copy(seam_world_allocator(world), location);
    }
    if (is_other || state->is_outdated) {
        const bool is_loaded = !seam_same_text(location, NULL) && load(world, location);
        if (is_other && !is_loaded) {
            seam_renderer_use_panorama(seam_world_renderer(world), NULL);
        }
    }
    state->is_outdated = false;
}

static const seam_environment_light *find(seam_world *world)
{
    seam_loop *loop = seam_world_loop(
        world, &(seam_query_desc){{{&seam_environment_light_type}}, .skip_disabled = true});
    if (!seam_loop_next_entity(loop)) {
        return NULL;
    }
    const seam_environment_light *found = SEAM_READ(loop, 0, seam_environment_light);
    seam_loop_stop(loop);
    return found;
}

/// It goes off before its file goes, and on after that has come, so that no studio is made between.
static void show(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    seam_renderer *renderer = seam_world_renderer(world);
    shown *state = seam_system_state(system);
    if (renderer == NULL) {
        return;
    }
    const seam_environment_light *given = find(world);
    if (given == NULL && state->is_on) {
        seam_renderer_set_environment(renderer, NULL);
    }
    show_file(world, state, given != NULL ? given->source : NULL);
    const size_t size = offsetof(seam_environment, hides_image) + 1;
    if (given != NULL &&
        !(state->is_on && seam_same_bytes(&state->environment, &given->environment, size))) {
        state->environment = given->environment;
        seam_renderer_set_environment(renderer, &given->environment);
    }
    state->is_on = given != NULL;
}

static void shut_down(seam_system *system)
{
    const shown *state = seam_system_state(system);
    seam_free(seam_world_allocator(seam_system_world(system)), state->source);
}

static void on_asset_changed(void *system, const seam_message *message)
{
    shown *state = seam_system_state(system);
    state->is_outdated |=
        seam_same_text(SEAM_PAYLOAD(message, seam_asset_payload)->path, state->source);
}

static const seam_system_desc environment_system = {
    .name = "Environment",
    .phase = SEAM_PHASE_RENDER,
    .priority = 2, // After the Skybox's sync.
    .unpausable = true,
    .state_size = sizeof(shown),
    .update = show,
    .shutdown = shut_down,
};

const seam_registration seam_environment_registration = {
    &seam_environment_light_type,
    {&environment_system},
    SEAM_HEARS(
        {"asset.changed", &seam_asset_payload_type, "Reads the panorama again.", on_asset_changed}),
    .is_unique = true,
    .area = "atmosphere",
    .example = SEAM_JSON({"Environment": {"intensity": 1.2, "rotation": 1.5}}),
};
