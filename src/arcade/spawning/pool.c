// Pool: its own entity is the blueprint.
#include "arcade/spawning/pooling.h"
#include "components/library.h"

#define COMPONENT seam_pool_recipe

static const seam_field fields[] = {
    {SEAM_ROW(name, "name", STRING), .help = "Unset is the entity's"},
    {SEAM_WHOLE(size, "size", SEAM_MAX_ENTITIES), .help = "How many slots"},
};

static const seam_pool_recipe defaults = {.size = 16};

const seam_type seam_pool_type = {
    SEAM_TYPE(seam_pool_recipe, "Pool", fields),
    .defaults = &defaults,
    .help = "Builds a pool of copies of the rest of its entity and of its children. The entity "
            "itself leaves the game",
};

enum {
    MOST = 128
};

static void deactivate_tree(seam_world *world, seam_entity entity)
{
    seam_entity_set_active(world, entity, false);
    for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        deactivate_tree(world, child);
    }
}

/// Returns whether the pool needs the entity as its original.
static bool copy_entity(seam_system *system, seam_entity entity, const char *name, int32_t size)
{
    seam_world *world = seam_system_world(system);
    const seam_type *types[MOST];
    const char *tags[MOST];
    seam_component_value components[MOST];
    const seam_entity_desc blueprint = {components,
                                        seam_entity_list_components(world, entity, types, MOST),
                                        tags, seam_entity_list_tags(world, entity, tags, MOST)};
    if (name == NULL || blueprint.component_count > MOST || blueprint.tag_count > MOST) {
        seam_arcade_fail(world, entity, "a Pool needs a name, and at most %d components and tags",
                         MOST);
        return false;
    }
    bool is_original = seam_entity_first_child(world, entity).id != 0;
    for (uint32_t i = 0; i < blueprint.component_count; i++) {
        components[i] = (seam_component_value){types[i], seam_entity_get(world, entity, types[i])};
        is_original |= !seam_entity_is_enabled(world, entity, types[i]);
    }
    const seam_pool_desc desc = {name, size > 0 ? (uint32_t)size : 0, blueprint,
                                 .original = is_original ? entity : (seam_entity){0}};
    return seam_pooling_build(system, entity, desc) && is_original;
}

static void build(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe)
{
    seam_world *world = seam_system_world(system);
    const char *name =
        !seam_arcade_same_text(recipe->name, NULL) ? recipe->name : seam_entity_name(world, entity);
    const seam_pool_claim claim = seam_pooling_claim(world, entity, name);
    if (claim == SEAM_POOL_IS_OWN) {
        // The entity has come back, as it does when its scene is edited.
        seam_pool_destroy(world, seam_pool_find(world, name));
    }
    if ((claim == SEAM_POOL_IS_FREE || claim == SEAM_POOL_IS_OWN) &&
        copy_entity(system, entity, name, recipe->size)) {
        deactivate_tree(world, entity);
    } else {
        seam_entity_destroy(world, entity);
    }
}

static const seam_pooling_kind kind = {SEAM_POOL_EVENTS_POOL, build, SEAM_POOLING_EMITS("pool"),
                                       SEAM_POOLING_HEARS("pool")};

static const seam_system_desc pool_system = {SEAM_POOLING_SYSTEM("Pool", seam_pool_type, kind)};

static seam_demand demand(const void *value)
{
    const seam_pool_recipe *recipe = value;
    return (seam_demand){.copies = (uint32_t)recipe->size,
                         .pool = recipe->name != NULL ? recipe->name : ""};
}

const seam_registration seam_pool_registration = {
    &seam_pool_type, {&pool_system}, .emits = kind.emits, .hears = kind.hears, .demand = demand};
