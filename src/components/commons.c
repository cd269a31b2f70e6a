#include "components/commons.h"

#include "components/library.h"
#include "components/physics/space.h"

#include <string.h>

static const seam_service commons_service = {"arcade"};

typedef struct kept_query {
    const seam_type *type;
    char *tag;
    seam_query *query;
} kept_query;

typedef struct commons {
    seam_space space;
    seam_loader *loader;
    seam_camera component_camera;
    kept_query *queries;
    uint32_t query_count, query_capacity;
} commons;

static commons *commons_of(const seam_world *world)
{
    return seam_service_get(world, &commons_service);
}

seam_space *seam_world_space(const seam_world *world)
{
    commons *shared = commons_of(world);
    return shared != NULL ? &shared->space : NULL;
}

seam_loader *seam_commons_loader(const seam_world *world)
{
    const commons *shared = commons_of(world);
    return shared != NULL ? shared->loader : NULL;
}

// ---- Questions ----

static seam_entity find_oldest(seam_world *world, const seam_type *type, const char *tag)
{
    commons *shared = commons_of(world);
    const seam_allocator *allocator = seam_world_allocator(world);
    if (shared == NULL) {
        return (seam_entity){0};
    }
    for (uint32_t i = 0; i < shared->query_count; i++) {
        const kept_query *kept = &shared->queries[i];
        if (kept->type == type && (tag == NULL || strcmp(kept->tag, tag) == 0)) {
            return seam_query_oldest(kept->query);
        }
    }
    const kept_query made = {
        type, seam_string_copy(allocator, tag),
        seam_query_create(world,
                          &(seam_query_desc){{{type}}, .tags = {tag}, .skip_disabled = true})};
    if (made.query == NULL || (tag != NULL && made.tag == NULL) ||
        !seam_reserve(allocator, &shared->queries, &shared->query_capacity, shared->query_count + 1,
                      sizeof made)) {
        seam_query_destroy(made.query);
        seam_free(allocator, made.tag);
        return (seam_entity){0};
    }
    shared->queries[shared->query_count++] = made;
    return seam_query_oldest(made.query);
}

seam_entity seam_commons_oldest(seam_world *world, const seam_type *type)
{
    return find_oldest(world, type, NULL);
}

seam_entity seam_commons_oldest_tagged(seam_world *world, const char *tag)
{
    return tag != NULL && tag[0] != '\0' ? find_oldest(world, NULL, tag) : (seam_entity){0};
}

void *seam_commons_edit_oldest(seam_world *world, const seam_type *type)
{
    const seam_entity oldest = seam_commons_oldest(world, type);
    return oldest.id != 0 ? seam_entity_edit(world, oldest, type) : NULL;
}

// ---- The view ----

void seam_commons_note_camera(seam_world *world, seam_camera camera)
{
    commons_of(world)->component_camera = camera;
}

/// Which way is right in the picture. A component is asked itself, since its camera in the renderer
/// is a frame behind.
static seam_vec3 right_of_view(seam_world *world)
{
    const commons *shared = commons_of(world);
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_camera shown = renderer != NULL ? seam_camera_main(renderer) : (seam_camera){0};
    seam_camera_axes axes;
    if (shown.id != 0 && (shared == NULL || shown.id != shared->component_camera.id) &&
        seam_camera_get_axes(renderer, shown, &axes)) {
        return seam_vec3_normalize(seam_vec3_make(axes.right.x, 0, axes.right.z),
                                   seam_vec3_make(1, 0, 0));
    }
    const seam_entity eye = seam_commons_oldest(world, &seam_first_person_camera_type);
    if (eye.id != 0) {
        const float yaw = seam_arcade_yaw_of(seam_entity_world_pose(world, eye).rotation);
        return seam_vec3_make(-seam_cos(yaw), 0, seam_sin(yaw));
    }
    const seam_arc_camera *orbit = seam_entity_get(
        world, seam_commons_oldest(world, &seam_arc_camera_type), &seam_arc_camera_type);
    return orbit != NULL ? seam_vec3_make(seam_sin(orbit->alpha), 0, -seam_cos(orbit->alpha))
                         : seam_vec3_make(1, 0, 0);
}

seam_vec3 seam_world_heading(seam_world *world, float right, float forward)
{
    if (right == 0 && forward == 0) {
        return seam_vec3_make(0, 0, 0);
    }
    const seam_vec3 axis = right_of_view(world);
    return seam_vec3_make(right * axis.x + forward * axis.z, 0, right * axis.z - forward * axis.x);
}

// ---- The systems ----

static void clear_space(seam_system *system, float dt)
{
    (void)dt;
    seam_space_clear(&((commons *)seam_system_state(system))->space);
}

static void shut_down(seam_system *system)
{
    commons *shared = seam_system_state(system);
    for (uint32_t i = 0; i < shared->query_count; i++) {
        seam_query_destroy(shared->queries[i].query);
        seam_free(&shared->space.allocator, shared->queries[i].tag);
    }
    seam_free(&shared->space.allocator, shared->queries);
    seam_space_release(&shared->space);
    seam_service_provide(seam_system_world(system), &commons_service, NULL);
}

typedef struct tagged_kind {
    const char *system_name, *tag;
    uint32_t kind;
} tagged_kind;

static void add_tagged(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    const tagged_kind *tagged = seam_system_user(system);
    seam_space *space = seam_world_space(world);
    for (uint32_t i = 0; i < loop->count; i++) {
        const seam_entity entity = loop->entities[i];
        seam_space_add(space,
                       &(seam_footprint){entity, tagged->kind, seam_arcade_position(world, entity),
                                         seam_arcade_radius(world, entity)});
    }
}

bool seam_commons_install(seam_world *world, seam_loader *loader)
{
    static const tagged_kind kinds[] = {{"Space.players", "player", SEAM_SPACE_PLAYER},
                                        {"Space.enemies", "enemy", SEAM_SPACE_ENEMY},
                                        {"Space.ai", "ai", SEAM_SPACE_AI}};
    const seam_system_desc owner = {"Space",
                                    .phase = SEAM_PHASE_BEFORE_STEP,
                                    .priority = SEAM_PRIORITY_CLEAR_SPACE,
                                    .state_size = sizeof(commons),
                                    .update = clear_space,
                                    .shutdown = shut_down};
    const seam_system *system = seam_system_add(world, &owner);
    if (system == NULL) {
        return false;
    }
    commons *shared = seam_system_state(system);
    *shared = (commons){{*seam_world_allocator(world)}, loader};
    bool installed = seam_service_provide(world, &commons_service, shared);
    for (uint32_t i = 0; installed && i < SEAM_COUNT(kinds); i++) {
        const seam_system_desc filler = {
            kinds[i].system_name,
            {{{&seam_transform_type}}, .tags = {kinds[i].tag}, .excluded_tags = {"dying"}},
            SEAM_PHASE_BEFORE_STEP,
            SEAM_PRIORITY_FILL_SPACE,
            .user = (void *)&kinds[i],
            .each_run = add_tagged};
        installed = seam_system_add(world, &filler) != NULL;
    }
    return installed;
}
