// Pool: its own entity is the blueprint.
#include "arcade/library.h"
#include "arcade/pooling.h"

#define COMPONENT seam_pool_recipe

static const seam_field fields[] = {
    {SEAM_ROW(name, "name", STRING), .help = "Unset is the entity's"},
    {SEAM_WHOLE(size, "size", SEAM_MAX_ENTITIES), .help = "How many slots"},
};

static const seam_pool_recipe defaults = {.size = 16};

const seam_type seam_pool_type = {
    SEAM_TYPE(seam_pool_recipe, "Pool", fields),
    .defaults = &defaults,
    .help = "Builds a pool of copies of the rest of its entity, which is then removed",
};

static void build(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe)
{
    enum {
        MOST = 128
    };
    seam_world *world = seam_system_world(system);
    const char *name =
        !seam_arcade_same_text(recipe->name, NULL) ? recipe->name : seam_entity_name(world, entity);
    const seam_type *types[MOST];
    const char *tags[MOST];
    seam_component_value components[MOST];
    const seam_entity_desc blueprint = {components,
                                        seam_entity_list_components(world, entity, types, MOST),
                                        tags, seam_entity_list_tags(world, entity, tags, MOST)};
    if (name == NULL || blueprint.component_count > MOST || blueprint.tag_count > MOST) {
        seam_arcade_warn(world, entity, "a Pool needs a name, and at most %d components and tags",
                         MOST);
    } else if (seam_pool_find(world, name).id == 0) {
        for (uint32_t i = 0; i < blueprint.component_count; i++) {
            components[i] =
                (seam_component_value){types[i], seam_entity_get(world, entity, types[i])};
        }
        seam_pooling_build(system, name, recipe->size, &blueprint);
    }
    if (seam_entity_first_child(world, entity).id != 0) {
        seam_arcade_warn(world, entity, "a Pool copies its own entity, and not the children");
    }
    seam_entity_destroy(world, entity);
}

static const seam_pooling_kind kind = {SEAM_POOL_EVENTS_POOL, build, SEAM_POOLING_EMITS("pool"),
                                       SEAM_POOLING_HEARS("pool")};

static const seam_system_desc pool_system = {SEAM_POOLING_SYSTEM("Pool", seam_pool_type, kind)};

const seam_registration seam_pool_registration = {
    &seam_pool_type, {&pool_system}, .emits = kind.emits, .hears = kind.hears};
