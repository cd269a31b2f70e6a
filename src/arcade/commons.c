#include "arcade/commons.h"

#include "arcade/space.h"
#include "ecs/allocator.h"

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
    const seam_allocator *allocator = seam_world_logging_allocator(world);
    if (shared == NULL) {
        return (seam_entity){0};
    }
    for (uint32_t i = 0; i < shared->query_count; i++) {
        const kept_query *kept = &shared->queries[i];
        if (kept->type == type && (tag == NULL || strcmp(kept->tag, tag) == 0)) {
            return seam_query_oldest(kept->query);
        }
    }
    const kept_query made = {type, seam_string_copy(allocator, tag),
                             seam_query_create(world, &(seam_query_desc){{{type}}, .tags = {tag}})};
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

seam_vec3 seam_commons_heading(seam_world *world, float right, float forward, float otherwise)
{
    const seam_arc_camera *camera = seam_entity_get(
        world, seam_commons_oldest(world, &seam_arc_camera_type), &seam_arc_camera_type);
    const float alpha = camera != NULL ? camera->alpha : otherwise;
    const float sine = seam_sin(alpha);
    const float cosine = seam_cos(alpha);
    return seam_vec3_make(right * sine - forward * cosine, 0, -right * cosine - forward * sine);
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
    *shared = (commons){{*seam_world_logging_allocator(world)}, loader};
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
