// PointLight and SpotLight, which shine from a place.
#include "components/shared.h"

#define COMPONENT seam_lamp

// clang-format off
#define SHARED_FIELDS                                                                              \
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,                             \
     .help = "Where the entity is, or an offset if the entity also has a Transform."},             \
    {SEAM_ROW(intensity, "intensity", FLOAT),                                                      \
     .help = "Multiplies the diffuse and specular colours."},                                      \
    {SEAM_AMOUNT(range, "range"), .help = "The distance at which the light has faded to nothing."},\
    {SEAM_ROW(diffuse, "diffuse", RGB), .aliases = "color", .help = "The colour of the light."},   \
    {SEAM_ROW(specular, "specular", RGB), .help = "The colour of the light's highlights."}
// clang-format on

static const seam_field point_fields[] = {SHARED_FIELDS};

static const seam_lamp point_defaults = {
    {0, 2, 0}, .intensity = 1, .range = 10, .diffuse = {1, 1, 1}};

const seam_type seam_point_light_type = {
    SEAM_TYPE(seam_lamp, "PointLight", point_fields),
    .defaults = &point_defaults,
    .help = "Light from a point, in every direction.",
};

seam_lamp seam_point_light_defaults(void)
{
    return point_defaults;
}

static const seam_field spot_fields[] = {
    SHARED_FIELDS,
    {SEAM_ROW(direction, "direction", VEC3),
     .help = "The way of the beam, which turns with the entity; zero is straight down."},
    {SEAM_ROW(angle, "angle", FLOAT), .minimum = 0, .maximum = 6.2832,
     .help = "The angle of the whole cone, in radians."},
    {SEAM_ROW(exponent, "exponent", FLOAT), .minimum = 0, .maximum = 10000,
     .help = "How fast the light dims away from the middle of the beam."},
};

static const seam_lamp spot_defaults = {
    .position = {0, 3, 0},
    .intensity = 1,
    .range = 10,
    .diffuse = {1, 1, 1},
    .direction = {0, -1, 0},
    .angle = SEAM_PI / 3,
    .exponent = 2,
};

const seam_type seam_spot_light_type = {
    SEAM_TYPE(seam_lamp, "SpotLight", spot_fields),
    .defaults = &spot_defaults,
    .help = "A cone of light.",
};

seam_lamp seam_spot_light_defaults(void)
{
    return spot_defaults;
}

// ---- Events ----

/// The `user` of a light's system.
typedef struct light_kind {
    const seam_type *type;
    seam_type announced; ///< A transient seam_lamp: what listeners last heard of.
    const char *created, *intensity_changed, *moved;
} light_kind;

/// The light with its position and direction in the world.
static seam_lamp place(const seam_lamp *light, const seam_transform *world_pose)
{
    const seam_vec3 offset = seam_vec3_multiply(light->position, world_pose->scale);
    seam_lamp placed = *light;
    placed.position =
        seam_vec3_add(world_pose->position, seam_quat_rotate(world_pose->rotation, offset));
    placed.direction = seam_quat_rotate(world_pose->rotation, light->direction);
    return placed;
}

static seam_lamp in_the_world(const seam_system *system, seam_entity entity, const seam_lamp *light)
{
    const seam_transform pose = seam_entity_world_pose(seam_system_world(system), entity);
    return place(light, &pose);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    const light_kind *kind = seam_system_user(system);
    seam_world *world = seam_system_world(system);
    const seam_lamp *light = seam_entity_get(world, entity, kind->type);
    if (light != NULL) {
        const seam_lamp placed = in_the_world(system, entity, light);
        seam_ensure_transform(system, entity);
        seam_entity_set(world, entity, &kind->announced, &placed);
        SEAM_SYSTEM_EMIT_AS(system, kind->created, entity, seam_lamp, kind->type, &placed);
    }
}

static void announce_changes(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const light_kind *kind = seam_system_user(system);
    const seam_lamp now =
        in_the_world(system, loop->entities[0], SEAM_READ_AS(loop, 0, seam_lamp, kind->type));
    seam_lamp *heard = SEAM_WRITE_AS(loop, 1, seam_lamp, &kind->announced);
    if (heard != NULL && seam_number_differs(heard->intensity, now.intensity)) {
        heard->intensity = now.intensity;
        SEAM_SYSTEM_EMIT_AS(system, kind->intensity_changed, loop->entities[0], seam_lamp,
                            kind->type, &now);
    }
    if (heard != NULL && seam_vector_differs(heard->position, now.position)) {
        heard->position = now.position;
        SEAM_SYSTEM_EMIT_AS(system, kind->moved, loop->entities[0], seam_lamp, kind->type, &now);
    }
}

static const light_kind point = {
    &seam_point_light_type,
    {.name = "PointLight.announced", .size = sizeof(seam_lamp), .transient = true},
    "pointlight.created",
    "pointlight.intensity.changed",
    "pointlight.moved"};
static const light_kind spot = {
    &seam_spot_light_type,
    {.name = "SpotLight.announced", .size = sizeof(seam_lamp), .transient = true},
    "spotlight.created",
    "spotlight.intensity.changed",
    "spotlight.moved"};

#define LIGHT_SYSTEM(light_type, kind)                                                             \
    .user = (void *)&(kind), .phase = SEAM_PHASE_AFTER_STEP,                                       \
    .query.terms = {{&(light_type)}, {&(kind).announced, SEAM_WRITE | SEAM_OPTIONAL}},             \
    .each_entity = announce_changes, .entity_added = entity_added

static const seam_system_desc point_system = {"PointLight",
                                              LIGHT_SYSTEM(seam_point_light_type, point)};
static const seam_system_desc spot_system = {"SpotLight", LIGHT_SYSTEM(seam_spot_light_type, spot)};

// ---- The syncs ----

seam_node seam_light_node_create(void *world, const seam_sync_view *view)
{
    (void)view;
    return (seam_node){seam_light_create(seam_world_renderer(world), NULL).id};
}

void seam_light_node_detach(void *world, seam_node node)
{
    seam_light_destroy(seam_world_renderer(world), (seam_light){node.id});
}

static void apply(const seam_world *world, seam_node node, const seam_sync_view *view,
                  seam_light_kind kind)
{
    const seam_lamp given = place(view->renderable, view->transform);
    seam_light_desc light = seam_light_defaults(kind);
    light.position = given.position;
    light.direction = given.direction;
    light.intensity = given.intensity;
    light.range = given.range;
    light.diffuse = given.diffuse;
    light.specular = given.specular;
    light.angle = given.angle;
    light.exponent = given.exponent;
    seam_light_set(seam_world_renderer(world), (seam_light){node.id}, &light);
}

static void apply_point(void *world, seam_node node, const seam_sync_view *view)
{
    apply(world, node, view, SEAM_LIGHT_POINT);
}

static void apply_spot(void *world, seam_node node, const seam_sync_view *view)
{
    apply(world, node, view, SEAM_LIGHT_SPOT);
}

#define LIGHT_SYNC(light_type)                                                                     \
    .renderable = &(light_type), .transform = &seam_transform_type,                                \
    .create = seam_light_node_create, .detach = seam_light_node_detach, .keeps_node = true,        \
    .interpolates = true, .follows_hierarchy = true, .service = &seam_renderer_service

static const seam_sync_desc point_sync = {"PointLight.sync", LIGHT_SYNC(seam_point_light_type),
                                          .apply = apply_point};
static const seam_sync_desc spot_sync = {"SpotLight.sync", LIGHT_SYNC(seam_spot_light_type),
                                         .apply = apply_spot};

// ---- Registration ----

const seam_registration seam_point_light_registration = {
    &seam_point_light_type,
    {&point_system},
    SEAM_POSE_RANK_LIGHT,
    SEAM_EMITS({"pointlight.created", &seam_point_light_type, "The light began to shine."},
               {"pointlight.intensity.changed", &seam_point_light_type,
                "The intensity changed by more than 0.001.", .fields = "intensity"},
               {"pointlight.moved", &seam_point_light_type,
                "The light moved to this position in the world.", .fields = "position"}),
    .sync = &point_sync,
    .area = "lights",
    .example = SEAM_JSON({"PointLight": {"position": [0, 2, 0], "color": "#ffb060", "range": 8}}),
};

const seam_registration seam_spot_light_registration = {
    &seam_spot_light_type,
    {&spot_system},
    SEAM_POSE_RANK_LIGHT,
    SEAM_EMITS({"spotlight.created", &seam_spot_light_type, "The light began to shine."},
               {"spotlight.intensity.changed", &seam_spot_light_type,
                "The intensity changed by more than 0.001.", .fields = "intensity"},
               {"spotlight.moved", &seam_spot_light_type,
                "The light moved to this position in the world.", .fields = "position direction"}),
    .sync = &spot_sync,
    .area = "lights",
    .example =
        SEAM_JSON({"SpotLight": {"position": [0, 5, 0], "direction": [0, -1, 0], "angle": 0.8}}),
};
