// EntityPool: holds its blueprint as text.
#include "arcade/spawning/pooling.h"
#include "components/library.h"
#include "scene/read/blueprint.h"

#define COMPONENT seam_pool_recipe

static const seam_field fields[] = {
    {SEAM_ROW(name, "pool", STRING), .help = "Its name"},
    {SEAM_WHOLE(size, "size", SEAM_MAX_ENTITIES), .help = "How many slots"},
    {SEAM_ROW(tags, "tags", LIST), .element = &seam_text_element, .help = "Of each slot"},
    {SEAM_ROW(components, "components", JSON), .holds_components = true,
     .help = "Of each slot, written as an entity's are"},
};

static const seam_pool_recipe defaults = {.name = "entity", .size = 16};

const seam_type seam_entity_pool_type = {
    SEAM_TYPE(seam_pool_recipe, "EntityPool", fields),
    .defaults = &defaults,
    .help = "Builds a pool of entities with these tags and components",
};

typedef struct order {
    seam_system *system;
    seam_entity entity;
    const seam_pool_recipe *recipe;
} order;

static bool build_from(void *user, const seam_entity_desc *read)
{
    const order *given = user;
    const seam_pool_recipe *recipe = given->recipe;
    return seam_pooling_build(given->system, given->entity,
                              (seam_pool_desc){recipe->name,
                                               recipe->size > 0 ? (uint32_t)recipe->size : 0,
                                               {read->components, read->component_count,
                                                recipe->tags.items, recipe->tags.count}});
}

/// One that cannot be built is disabled, so that it is not tried in every step.
static void build(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe)
{
    seam_world *world = seam_system_world(system);
    const seam_pool_claim claim =
        recipe->name != NULL ? seam_pooling_claim(world, entity, recipe->name) : SEAM_POOL_IS_GAMES;
    seam_loader *loader = seam_commons_loader(world);
    const bool has_failed =
        claim == SEAM_POOL_IS_FREE &&
        (loader == NULL || !seam_loader_read_blueprint(loader, recipe->components, build_from,
                                                       &(order){system, entity, recipe}));
    if (has_failed) {
        seam_arcade_fail(world, entity, "the pool \"%s\" could not be built", recipe->name);
    }
    if (has_failed || claim == SEAM_POOL_IS_TAKEN) {
        seam_entity_set_enabled(world, entity, &seam_entity_pool_type, false);
    }
}

static const seam_pooling_kind kind = {SEAM_POOL_EVENTS_ENTITY_POOL, build,
                                       SEAM_POOLING_EMITS("entityPool"),
                                       SEAM_POOLING_HEARS("entityPool")};

static const seam_system_desc entity_pool_system = {
    SEAM_POOLING_SYSTEM("EntityPool", seam_entity_pool_type, kind)};

static seam_demand demand(const void *value)
{
    const seam_pool_recipe *recipe = value;
    return (seam_demand){.entities = (uint32_t)recipe->size, .pool = recipe->name};
}

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_forbid(check, &seam_pool_type);
}

const seam_registration seam_entity_pool_registration = {
    &seam_entity_pool_type, {&entity_pool_system}, .emits = kind.emits,
    .hears = kind.hears,    .demand = demand,      .check = check_value};
