// Pool, whose own entity is its blueprint, and EntityPool, which holds one as text. They serve the
// same events under two prefixes.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

static const seam_field spawn_fields[] = {
    {SEAM_FIELD(seam_spawn_payload, pool, "pool", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_spawn_payload, position.x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, position.y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, position.z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, spawner_id, "spawnerId", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(seam_spawn_payload, size, "size", SEAM_KIND_INT)},
    {SEAM_FIELD(seam_spawn_payload, hp, "hp", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, speed, "speed", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_spawn_payload, color, "color", SEAM_KIND_RGB)},
    {SEAM_FIELD(seam_spawn_payload, data, "data", SEAM_KIND_JSON)},
};
const seam_type seam_spawn_payload_type = {
    SEAM_TYPE(seam_spawn_payload, "SpawnPayload", spawn_fields)};

/// The `user` of a pool's system, whose query gives its recipes.
typedef struct pool_kind {
    const seam_type *type;
    seam_pool_events prefix;
    /// Builds the pool of one recipe, unless it is there.
    void (*build)(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe);
    const char *ready, *acquired, *spawned, *exhausted;
} pool_kind;

/// Whose the name of a pool is, as the entity that asks for it sees it.
typedef enum pool_claim {
    NAME_IS_FREE,
    NAME_IS_OWN,
    NAME_IS_GAMES, ///< The game's code made it, and takes the recipe's place.
    NAME_IS_TAKEN, ///< By another recipe. This has been logged.
} pool_claim;

// ---- Building ----

static void build_all(seam_system *system, float dt)
{
    (void)dt;
    const pool_kind *kind = seam_system_user(system);
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        kind->build(system, loop->entities[0], SEAM_READ_AS(loop, 0, seam_pool_recipe, kind->type));
    }
}

static const void *component_in(const seam_entity_desc *blueprint, const seam_type *type)
{
    for (uint32_t i = 0; i < blueprint->component_count; i++) {
        if (blueprint->components[i].type == type) {
            return blueprint->components[i].value;
        }
    }
    return NULL;
}

/// Beside a model, a primitive is only its collider. `copy` takes the changed value.
static seam_component_value as_collider(seam_component_value component, seam_mesh_primitive *copy)
{
    if (component.type == &seam_mesh_primitive_type) {
        *copy = *(const seam_mesh_primitive *)component.value;
        copy->visible = false;
        component.value = copy;
    }
    return component;
}

static pool_claim claim_name(const seam_world *world, seam_entity recipe, const char *name)
{
    const seam_pool pool = seam_pool_find(world, name);
    if (pool.id == 0) {
        return NAME_IS_FREE;
    }
    const seam_entity_desc *blueprint = seam_pool_blueprint(world, pool);
    const seam_pool_slot *slot = component_in(blueprint, &seam_pool_slot_type);
    const char *builder = slot != NULL ? slot->recipe : NULL;
    const char *own = seam_entity_name(world, recipe);
    if (builder == NULL) {
        return NAME_IS_GAMES;
    }
    if (seam_same_text(builder, own)) {
        return NAME_IS_OWN;
    }
    seam_entity_fail(world, recipe,
                     "its pool is not built, since \"%.80s\" has a pool named \"%.80s\" too",
                     builder, name);
    return NAME_IS_TAKEN;
}

/// Makes a pool whose slots also have a PoolSlot, and announces it.
static bool create_pool(seam_system *system, seam_entity recipe, seam_pool_desc desc)
{
    const seam_entity_desc given_blueprint = desc.blueprint;
    const seam_entity_desc *blueprint = &given_blueprint;
    seam_world *world = seam_system_world(system);
    const seam_allocator *allocator = seam_world_allocator(world);
    seam_component_value *components =
        seam_allocate(allocator, blueprint->component_count + 2, sizeof *components);
    if (components == NULL) {
        return false;
    }
    const pool_kind *kind = seam_system_user(system);
    seam_mesh_primitive changed;
    const seam_pool_slot slot = {desc.name, .recipe = seam_entity_name(world, recipe)};
    const bool has_model = component_in(blueprint, &seam_mesh_model_type) != NULL;
    desc.blueprint = (seam_entity_desc){components, 0, blueprint->tags, blueprint->tag_count};
    for (uint32_t i = 0; i < blueprint->component_count; i++) {
        const seam_component_value given = blueprint->components[i];
        // A slot that held a recipe would build pools without end.
        const bool is_recipe =
            given.type == &seam_pool_type || given.type == &seam_entity_pool_type;
        if (!given.type->transient && !is_recipe && given.type != &seam_pool_slot_type) {
            components[desc.blueprint.component_count++] =
                has_model ? as_collider(given, &changed) : given;
        }
    }
    components[desc.blueprint.component_count++] =
        (seam_component_value){&seam_pool_slot_type, &slot};
    if (desc.original.id != 0 && component_in(blueprint, &seam_transform_type) == NULL) {
        // Its children need a pose to be spawned at.
        components[desc.blueprint.component_count++] = (seam_component_value){&seam_transform_type};
    }
    const bool built = seam_pool_create(world, &desc).id != 0;
    seam_free(allocator, components);
    if (built) {
        SEAM_SYSTEM_EMIT(system, kind->ready, (seam_entity){0}, seam_spawn_payload,
                         &(seam_spawn_payload){desc.name, .size = (int32_t)desc.size});
    }
    return built;
}

// ---- Events ----

static void on_spawn(void *system, const seam_message *message)
{
    const pool_kind *kind = seam_system_user(system);
    const seam_spawn_payload *request = SEAM_PAYLOAD(message, seam_spawn_payload);
    seam_world *world = seam_system_world(system);
    if (request->pool != NULL && seam_pool_find(world, request->pool).id == 0) {
        build_all(system, 0);
    }
    const seam_pool pool =
        request->pool != NULL ? seam_pool_find(world, request->pool) : (seam_pool){0};
    // The slot is announced only when it is in its place.
    seam_world_begin_batch(world);
    const seam_entity entity =
        pool.id != 0 ? seam_pool_acquire(world, pool, NULL) : (seam_entity){0};
    if (seam_entity_has(world, entity, &seam_pool_slot_type)) {
        seam_pool_slot *slot = seam_entity_edit(world, entity, &seam_pool_slot_type);
        slot->events = kind->prefix;
        slot->spawner_id = request->spawner_id;
    }
    seam_entity_set_world_position(world, entity, request->position);
    seam_world_end_batch(world);
    if (entity.id != 0) {
        SEAM_SYSTEM_EMIT(system, kind->acquired, entity, seam_spawn_payload, request);
        SEAM_SYSTEM_EMIT(system, kind->spawned, entity, seam_spawn_payload, request);
    } else if (pool.id != 0) {
        SEAM_SYSTEM_EMIT(system, kind->exhausted, entity, seam_spawn_payload, request);
    } else {
        seam_entity_warn(world, request->spawner_id, "there is no pool \"%.80s\" to spawn from",
                         request->pool != NULL ? request->pool : "");
    }
}

static void on_release(void *system, const seam_message *message)
{
    seam_pool_release(seam_system_world(system), message->entity);
}

#define EVENT_NAMES(prefix)                                                                        \
    prefix ".ready", prefix ".acquired", prefix ".spawned", prefix ".exhausted"
#define REQUEST "pool x y z spawnerId hp speed color data"

// clang-format off
#define POOL_EVENTS(prefix)                                                                        \
    SEAM_EMITS({prefix ".ready", &seam_spawn_payload_type, "The slots of a pool are built.",       \
                .fields = "pool size"},                                                            \
               {prefix ".acquired", &seam_spawn_payload_type,                                      \
                "A slot was taken. The payload is that of the request.", .fields = REQUEST},       \
               {prefix ".spawned", &seam_spawn_payload_type,                                       \
                "A slot is in play. This follows " prefix ".acquired.", .fields = REQUEST},        \
               {prefix ".released", &seam_spawn_payload_type,                                      \
                "A slot was released, destroyed or recycled.", .fields = "pool spawnerId"},        \
               {prefix ".exhausted", &seam_spawn_payload_type,                                     \
                "A request failed, since the pool has no slots at all.", .fields = REQUEST}),      \
    SEAM_HEARS({prefix ".spawn", &seam_spawn_payload_type,                                         \
                "Puts a slot at x, y and z. If none is free, it takes the oldest.", on_spawn,      \
                REQUEST},                                                                          \
               {prefix ".release", NULL, "Returns the entity to its pool.", on_release})
// clang-format on

#define POOL_SYSTEM(type, kind)                                                                    \
    .user = (void *)&(kind), .query.terms = {{&(type)}}, .phase = SEAM_PHASE_BEFORE_STEP,          \
    .priority = SEAM_PRIORITY_BUILD, .update = build_all

#define COMPONENT seam_pool_recipe

// ---- Pool ----

static const seam_field pool_fields[] = {
    {SEAM_ROW(name, "name", STRING), .help = "The name of the pool; unset, it is the entity's."},
    {SEAM_WHOLE(size, "size", SEAM_MAX_ENTITIES), .help = "How many slots the pool has."},
};

static const seam_pool_recipe pool_defaults = {.size = 16};

const seam_type seam_pool_type = {
    SEAM_TYPE(seam_pool_recipe, "Pool", pool_fields),
    .defaults = &pool_defaults,
    .help = "Builds a pool of copies of the rest of its entity and of its children. The entity "
            "itself leaves the game.",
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
        seam_entity_fail(world, entity, "a Pool needs a name, and at most %d components and tags",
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
    return create_pool(system, entity, desc) && is_original;
}

static void build_pool(seam_system *system, seam_entity entity, const seam_pool_recipe *recipe)
{
    seam_world *world = seam_system_world(system);
    const char *name =
        !seam_same_text(recipe->name, NULL) ? recipe->name : seam_entity_name(world, entity);
    const pool_claim claim = claim_name(world, entity, name);
    if (claim == NAME_IS_OWN) {
        // The entity has come back, as it does when its scene is edited.
        seam_pool_destroy(world, seam_pool_find(world, name));
    }
    if ((claim == NAME_IS_FREE || claim == NAME_IS_OWN) &&
        copy_entity(system, entity, name, recipe->size)) {
        deactivate_tree(world, entity);
    } else {
        seam_entity_destroy(world, entity);
    }
}

static const pool_kind copying = {&seam_pool_type, SEAM_POOL_EVENTS_POOL, build_pool,
                                  EVENT_NAMES("pool")};
static const seam_system_desc pool_system = {"Pool", POOL_SYSTEM(seam_pool_type, copying)};

static seam_demand pool_demand(const void *value)
{
    const seam_pool_recipe *recipe = value;
    return (seam_demand){.copies = (uint32_t)recipe->size,
                         .pool = recipe->name != NULL ? recipe->name : ""};
}

static void check_pool(seam_check *check, const void *value)
{
    (void)value;
    const seam_mesh_primitive *mesh = seam_check_get(check, &seam_mesh_primitive_type);
    if (mesh != NULL && mesh->visible && seam_check_get(check, &seam_mesh_model_type) != NULL) {
        seam_check_warn_of(check, &seam_mesh_primitive_type,
                           "in a Pool it is only the collider of the Mesh; set \"visible\" to "
                           "false, or put it on a child");
    }
}

const seam_registration seam_pool_registration = {
    &seam_pool_type,
    {&pool_system},
    POOL_EVENTS("pool"),
    .check = check_pool,
    .demand = pool_demand,
    .area = "spawning",
    .example =
        SEAM_JSON({"MeshPrimitive": {"primitive": "sphere"}, "Pool": {"name": "ball", "size": 32}}),
};

// ---- EntityPool ----

static const seam_field entity_pool_fields[] = {
    {SEAM_ROW(name, "pool", STRING), .help = "The name of the pool."},
    {SEAM_WHOLE(size, "size", SEAM_MAX_ENTITIES), .help = "How many slots the pool has."},
    {SEAM_ROW(tags, "tags", LIST), .element = &seam_text_element, .help = "The tags of each slot."},
    {SEAM_ROW(components, "components", JSON), .holds_components = true,
     .help = "The components of each slot, written as an entity's are."},
};

static const seam_pool_recipe entity_pool_defaults = {.name = "entity", .size = 16};

const seam_type seam_entity_pool_type = {
    SEAM_TYPE(seam_pool_recipe, "EntityPool", entity_pool_fields),
    .defaults = &entity_pool_defaults,
    .help = "Builds a pool of entities with these tags and components.",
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
    return create_pool(given->system, given->entity,
                       (seam_pool_desc){recipe->name,
                                        recipe->size > 0 ? (uint32_t)recipe->size : 0,
                                        {read->components, read->component_count,
                                         recipe->tags.items, recipe->tags.count}});
}

/// One that cannot be built is disabled, so that it is not tried in every step.
static void build_entity_pool(seam_system *system, seam_entity entity,
                              const seam_pool_recipe *recipe)
{
    seam_world *world = seam_system_world(system);
    const pool_claim claim =
        recipe->name != NULL ? claim_name(world, entity, recipe->name) : NAME_IS_GAMES;
    seam_loader *loader = seam_world_loader(world);
    const bool has_failed =
        claim == NAME_IS_FREE &&
        (loader == NULL || !seam_loader_read_blueprint(loader, recipe->components, build_from,
                                                       &(order){system, entity, recipe}));
    if (has_failed) {
        seam_entity_fail(world, entity, "the pool \"%s\" could not be built", recipe->name);
    }
    if (has_failed || claim == NAME_IS_TAKEN) {
        seam_entity_set_enabled(world, entity, &seam_entity_pool_type, false);
    }
}

static const pool_kind entity_pool_kind = {&seam_entity_pool_type, SEAM_POOL_EVENTS_ENTITY_POOL,
                                           build_entity_pool, EVENT_NAMES("entityPool")};
static const seam_system_desc entity_pool_system = {
    "EntityPool", POOL_SYSTEM(seam_entity_pool_type, entity_pool_kind)};

static seam_demand entity_pool_demand(const void *value)
{
    const seam_pool_recipe *recipe = value;
    return (seam_demand){.entities = (uint32_t)recipe->size, .pool = recipe->name};
}

static void check_entity_pool(seam_check *check, const void *value)
{
    (void)value;
    seam_check_forbid(check, &seam_pool_type);
}

const seam_registration seam_entity_pool_registration = {
    &seam_entity_pool_type,
    {&entity_pool_system},
    POOL_EVENTS("entityPool"),
    .demand = entity_pool_demand,
    .check = check_entity_pool,
    .area = "spawning",
    .example = SEAM_JSON({"EntityPool": {"pool": "enemy", "tags": ["enemy"],
                          "components": {"MeshPrimitive": {}, "TwinStickEnemy": {}}}}),
};
