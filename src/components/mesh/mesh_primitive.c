// MeshPrimitive: one of nine shapes, with a material.
#include "base/internal.h"
#include "components/mesh/shaders.h"
#include "components/shared.h"
#include "render/internal.h"

#define MATERIAL(member, name, kind) SEAM_FIELD(seam_primitive_material, member, name, kind)

static const seam_field material_fields[] = {
    {MATERIAL(diffuse_color, "diffuseColor", SEAM_KIND_RGB), .aliases = "diffuse",
     .help = "The colour of the surface."},
    {MATERIAL(specular_color, "specularColor", SEAM_KIND_RGB),
     .help = "The colour of the surface's highlights."},
    {MATERIAL(specular_power, "specularPower", SEAM_KIND_FLOAT), .minimum = 1, .maximum = 10000,
     .help = "How tight highlights are; a higher value makes them smaller."},
    {MATERIAL(emissive_color, "emissiveColor", SEAM_KIND_RGB), .aliases = "emissive",
     .help = "The colour that the surface shows without any light."},
    {MATERIAL(alpha, "alpha", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "The opacity; below 1, what lies behind shows through."},
    {MATERIAL(albedo_texture, "albedoTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help =
         "An image that multiplies the colour. Any texture, or any metallic, selects PBR shading."},
    {MATERIAL(normal_texture, "normalTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "A normal map, with green pointing up."},
    {MATERIAL(roughness_texture, "roughnessTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "An image whose green multiplies roughness, and whose blue multiplies metallic."},
    {MATERIAL(ambient_texture, "ambientTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "An occlusion map, whose red multiplies the ambient light."},
    {MATERIAL(metallic, "metallic", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "How metallic the surface is; at 1 it mirrors the sky in its own colour."},
    {MATERIAL(roughness, "roughness", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "How rough the surface is under PBR shading; 0 is polished."},
    {MATERIAL(u_scale, "uScale", SEAM_KIND_FLOAT),
     .help = "How often the textures repeat across the surface."},
    {MATERIAL(v_scale, "vScale", SEAM_KIND_FLOAT),
     .help = "How often the textures repeat down the surface."},
    SEAM_SHADER_FIELDS(seam_primitive_material, custom.),
};

#define DEFAULT_MATERIAL                                                                           \
    {                                                                                              \
        .diffuse_color = {1, 1, 1}, .specular_color = {1, 1, 1}, .specular_power = 64, .alpha = 1, \
        .roughness = 1, .u_scale = 1, .v_scale = 1                                                 \
    }

static const seam_primitive_material material_defaults = DEFAULT_MATERIAL;

static const seam_type material_type = {
    SEAM_TYPE(seam_primitive_material, "Material", material_fields),
    .defaults = &material_defaults,
};

static const char *const primitives[] = {"box",    "sphere", "cylinder", "capsule", "plane",
                                         "ground", "torus",  "disc",     "tube",    NULL};

#define COMPONENT seam_mesh_primitive
#define SIZE(member, name) SEAM_ROW(shape.member, name, FLOAT), .minimum = 0, .maximum = SEAM_HUGE

// The most detail is what keeps every shape under 16 million vertices.
static const seam_field fields[] = {
    {SEAM_ROW(shape.primitive, "primitive", ENUM), .choices = primitives,
     .help = "Which shape it is."},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is, or an offset if the entity also has a Transform."},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "How the entity is turned, or an offset if the entity also has a Transform."},
    {SIZE(width, "width"), .help = "The size along X of a box, plane or ground."},
    {SIZE(height, "height"),
     .help = "The size along Y. For a ground that gives no depth, it is the depth."},
    {SIZE(depth, "depth"), .help = "The size along Z of a box or ground."},
    {SIZE(diameter, "diameter"), .help = "The diameter of a sphere, cylinder, torus or tube, and "
                                         "of a capsule that gives no radius."},
    {SIZE(radius, "radius"), .help = "The radius of a capsule or disc."},
    {SIZE(thickness, "thickness"), .help = "The thickness of a torus's ring or a tube's wall."},
    {SIZE(diameter_top, "diameterTop"),
     .help = "The diameter of a cylinder's top; unset, it is diameter.",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_diameter_top)},
    {SIZE(diameter_bottom, "diameterBottom"),
     .help = "The diameter of a cylinder's base; unset, it is diameter.",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_diameter_bottom)},
    {SEAM_ROW(shape.segments, "segments", INT), .minimum = 1, .maximum = 2000,
     .help = "How finely a sphere is divided."},
    {SEAM_ROW(shape.tessellation, "tessellation", INT), .minimum = 3, .maximum = 3000,
     .help = "How finely a round shape other than a sphere is divided."},
    {SEAM_ROW(shape.subdivisions, "subdivisions", INT), .minimum = 1, .maximum = 3000,
     .help = "How finely a ground is divided."},
    {SEAM_ROW(shape.pivot_at_bottom, "pivotAtBottom", BOOL),
     .help = "Puts the origin at the base of a box, sphere, cylinder or capsule."},
    {SEAM_ROW(color, "color", RGB),
     .help = "A plain colour, which is used in place of the material.",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_color)},
    {SEAM_ROW(material, "material", STRUCT), .type = &material_type,
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_material),
     .help = "How the surface looks."},
    {SEAM_ROW(visible, "visible", BOOL), .help = "Whether the shape is drawn."},
    {SEAM_ROW(auto_create, "autoCreate", BOOL),
     .help = "While this is false there is no shape, until meshprimitive.create."},
};

static const seam_mesh_primitive defaults = {
    .shape = SEAM_DEFAULT_SHAPE,
    .rotation = {0, 0, 0, 1},
    .material = DEFAULT_MATERIAL,
    .visible = true,
    .auto_create = true,
};

static bool stands_in_for(seam_field_set given, const char *written, const char *meant)
{
    return seam_type_was_given(&seam_mesh_primitive_type, given, written) &&
           !seam_type_was_given(&seam_mesh_primitive_type, given, meant);
}

static void complete(void *value, seam_field_set given)
{
    seam_shape *shape = &((seam_mesh_primitive *)value)->shape;
    if (shape->primitive == SEAM_PRIMITIVE_GROUND && stands_in_for(given, "height", "depth")) {
        shape->depth = shape->height;
    }
    if (shape->primitive == SEAM_PRIMITIVE_CAPSULE && stands_in_for(given, "diameter", "radius")) {
        shape->radius = shape->diameter / 2;
    }
}

const seam_type seam_mesh_primitive_type = {
    SEAM_TYPE(seam_mesh_primitive, "MeshPrimitive", fields),
    .defaults = &defaults,
    .help = "A box, sphere or other simple shape.",
    .complete = complete,
};

seam_mesh_primitive seam_mesh_primitive_defaults(seam_primitive primitive)
{
    seam_mesh_primitive mesh = defaults;
    mesh.shape.primitive = primitive;
    return mesh;
}

// ---- Events ----

#define OPTION(member, kind)                                                                       \
    SEAM_FIELD(seam_primitive_payload, member, #member, kind),                                     \
        .presence = SEAM_PRESENCE(seam_primitive_payload, has_##member)

static const seam_field payload_fields[] = {
    {OPTION(primitive, SEAM_KIND_ENUM), .choices = primitives},
    {OPTION(width, SEAM_KIND_FLOAT)},
    {OPTION(height, SEAM_KIND_FLOAT)},
    {OPTION(depth, SEAM_KIND_FLOAT)},
    {OPTION(diameter, SEAM_KIND_FLOAT)},
    {OPTION(color, SEAM_KIND_RGB)},
};

const seam_type seam_primitive_payload_type = {
    SEAM_TYPE(seam_primitive_payload, "PrimitivePayload", payload_fields)};

static void announce_shape(seam_system *system, seam_entity entity, const seam_mesh_primitive *mesh)
{
    const seam_primitive_payload created = {.primitive = mesh->shape.primitive,
                                            .has_primitive = true};
    if (mesh->has_color || mesh->has_material) {
        seam_system_emit(system, "meshprimitive.material.applied", entity);
    }
    SEAM_SYSTEM_EMIT(system, "meshprimitive.created", entity, seam_primitive_payload, &created);
}

/// A component of the entity that a message is about; NULL unless that has a MeshPrimitive.
static void *edit(seam_system *system, const seam_message *message, const seam_type *type)
{
    return seam_entity_is_enabled(seam_system_world(system), message->entity,
                                  &seam_mesh_primitive_type)
               ? seam_message_edit(system, message, type)
               : NULL;
}

static void on_create(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    if (mesh == NULL) {
        return;
    }
    const seam_primitive_payload *request = SEAM_PAYLOAD(message, seam_primitive_payload);
    seam_shape *shape = &mesh->shape;
    shape->primitive = request->has_primitive ? request->primitive : shape->primitive;
    shape->width = request->has_width ? request->width : shape->width;
    shape->height = request->has_height ? request->height : shape->height;
    shape->depth = request->has_depth ? request->depth : shape->depth;
    shape->diameter = request->has_diameter ? request->diameter : shape->diameter;
    if (request->has_color) {
        mesh->color = request->color;
        mesh->has_color = true;
    }
    mesh->auto_create = true;
    announce_shape(system, message->entity, mesh);
}

static void on_position(void *system, const seam_message *message)
{
    seam_transform *pose = edit(system, message, &seam_transform_type);
    if (pose != NULL) {
        pose->position = *SEAM_PAYLOAD_AS(message, seam_vec3, &seam_vec3_payload_type);
    }
}

static void on_scale(void *system, const seam_message *message)
{
    seam_transform *pose = edit(system, message, &seam_transform_type);
    if (pose != NULL) {
        pose->scale = *SEAM_PAYLOAD_AS(message, seam_vec3, &seam_vec3_payload_type);
    }
}

static void on_color(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    const seam_rgb *color = SEAM_PAYLOAD_AS(message, seam_rgb, &seam_rgb_payload_type);
    if (mesh != NULL && mesh->has_material && !mesh->has_color) {
        mesh->material.diffuse_color = *color;
    } else if (mesh != NULL) {
        mesh->color = *color;
        mesh->has_color = true;
    }
}

static void on_visible(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    if (mesh != NULL) {
        mesh->visible = SEAM_PAYLOAD(message, seam_visible_payload)->visible;
    }
}

static void on_dispose(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    if (mesh != NULL && mesh->auto_create) {
        mesh->auto_create = false;
        seam_system_emit(system, "meshprimitive.disposed", message->entity);
    }
}

// ---- The system ----

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (!seam_entity_has(world, entity, &seam_mesh_primitive_type)) {
        return;
    }
    seam_mesh_primitive *mesh = seam_entity_edit(world, entity, &seam_mesh_primitive_type);
    seam_entity_take_pose(world, entity, &mesh->position, &mesh->rotation);
    if (mesh->auto_create) {
        announce_shape(system, entity, mesh);
    }
}

static const seam_system_desc mesh_primitive_system = {
    .name = "MeshPrimitive",
    // A pool slot is one mesh for life, however often it is parked.
    .query = {.terms = {{&seam_mesh_primitive_type}}, .include_inactive = true},
    .entity_added = entity_added,
};

// ---- The sync ----

static seam_mesh mesh_of(seam_node node)
{
    return (seam_mesh){node.id};
}

static void attach(void *world, seam_node node, seam_node parent)
{
    seam_mesh_set_parent(seam_world_renderer(world), mesh_of(node), mesh_of(parent));
}

static void detach(void *world, seam_node node)
{
    seam_mesh_destroy(seam_world_renderer(world), mesh_of(node));
}

seam_registry_desc seam_mesh_registry_desc(seam_world *world)
{
    return (seam_registry_desc){attach, detach, world, *seam_world_context(world)};
}

seam_mesh seam_entity_mesh(const seam_world *world, seam_entity entity)
{
    return mesh_of(seam_entity_node(world, entity, &seam_mesh_primitive_type));
}

typedef struct mesh_state {
    seam_shadow_caster caster;
    seam_light caster_light;
} mesh_state;

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    return (seam_node){seam_mesh_create(seam_world_renderer(world), NULL, NULL).id};
}

static void apply_shadow(const seam_world *world, seam_mesh mesh, const seam_shadow *shadow,
                         mesh_state *state)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const bool casts = shadow != NULL && shadow->cast_shadow;
    const seam_light light = seam_shadow_light(world, shadow);
    if (state->caster.id != 0 && (!casts || light.id != state->caster_light.id)) {
        seam_shadow_caster_destroy(renderer, state->caster);
        state->caster.id = 0;
    }
    if (casts && state->caster.id == 0) {
        state->caster = seam_shadow_caster_create(renderer, mesh, light);
        state->caster_light = light;
    }
    seam_mesh_set_receives_shadows(renderer, mesh, shadow != NULL && shadow->receive_shadow);
}

static void place_many(void *world, const seam_node *nodes, const void *transforms, uint32_t count)
{
    // A node is a mesh: each is one id.
    seam_mesh_set_poses(seam_world_renderer(world), (const seam_mesh *)nodes, transforms, count);
}

static uint32_t try_place_many(void *world, const seam_node *nodes, const void *transforms,
                               uint32_t count)
{
    return seam_mesh_try_set_poses(seam_world_renderer(world), (const seam_mesh *)nodes, transforms,
                                   count);
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_mesh_primitive *primitive = view->renderable;
    const seam_mesh mesh = mesh_of(node);
    const seam_shape shape = seam_mesh_primitive_shape(primitive);
    const seam_transform offset = {primitive->position, primitive->rotation, {1, 1, 1}};
    // `visible` takes the shape away, which leaves the mesh's own flag to the sync.
    const bool shows = primitive->visible && primitive->auto_create;
    seam_mesh_set_shape(renderer, mesh, shows ? &shape : NULL);
    seam_materials_apply(world, mesh, primitive);
    seam_mesh_set_offset(renderer, mesh, &offset);
    apply_shadow(world, mesh, view->selected[0], view->state);
    seam_mesh_set_pose(renderer, mesh, view->transform);
}

static void on_asset_changed(void *system, const seam_message *message)
{
    const seam_asset_payload *asset = SEAM_PAYLOAD(message, seam_asset_payload);
    if (asset->path != NULL) {
        seam_materials_refresh(seam_system_world(system), asset->path);
    }
}

static void set_hidden(void *world, seam_node node, bool hidden)
{
    seam_mesh_set_visible(seam_world_renderer(world), mesh_of(node), !hidden);
}

static const seam_sync_desc sync = {
    .name = "MeshPrimitive.sync",
    .renderable = &seam_mesh_primitive_type,
    .transform = &seam_transform_type,
    .select = {{&seam_shadow_type, .optional = true, .redraws = true}},
    .state_size = sizeof(mesh_state),
    .create = create,
    .apply = apply,
    .place_many = place_many,
    .try_place_many = try_place_many,
    .keeps_node = true,
    .set_hidden = set_hidden,
    .interpolates = true,
    .attach = attach,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

static seam_demand demand(const void *value)
{
    const seam_shape shape = seam_mesh_primitive_shape(value);
    seam_shape_fit fit;
    if (shape.primitive == SEAM_PRIMITIVE_BOX || !seam_shape_to_fit(&shape, &fit)) {
        return (seam_demand){0}; // All boxes share 24 vertices.
    }
    return (seam_demand){.vertices = (uint32_t)seam_triangles_count_vertices(&fit.key),
                         .geometry = seam_hash_text((const char *)&fit.key, sizeof fit.key)};
}

static void check_value(seam_check *check, const void *value)
{
    const seam_mesh_primitive *mesh = value;
    seam_shaders_check(check, &mesh->material.custom, false);
    seam_primitive_material only_shader = material_defaults;
    only_shader.custom = mesh->material.custom;
    if (mesh->has_color && mesh->has_material &&
        (only_shader.custom.shader == NULL ||
         !seam_value_equal(&material_type, &mesh->material, &only_shader))) {
        seam_check_warn(check, "material",
                        "it has no effect beside \"color\"; give it a diffuseColor instead");
    }
}

const seam_registration seam_mesh_primitive_registration = {
    &seam_mesh_primitive_type,
    {&mesh_primitive_system, &seam_shader_system},
    SEAM_POSE_RANK_PRIMITIVE,
    SEAM_EMITS(
        {"meshprimitive.material.applied", NULL,
         "The shape has a colour or a material. This comes before meshprimitive.created."},
        {"meshprimitive.created", &seam_primitive_payload_type, "The entity has its shape."},
        {"meshprimitive.disposed", NULL, "The shape was taken away by meshprimitive.dispose."}),
    SEAM_HEARS({"meshprimitive.create", &seam_primitive_payload_type,
                "Builds the shape, with the changes in the payload.", on_create},
               {"meshprimitive.position.set", &seam_vec3_payload_type,
                "Sets the position of the entity's Transform.", on_position},
               {"meshprimitive.scale.set", &seam_vec3_payload_type,
                "Sets the scale of the entity's Transform.", on_scale},
               {"meshprimitive.color.set", &seam_rgb_payload_type,
                "Sets the colour of the surface.", on_color},
               {"meshprimitive.visible.set", &seam_visible_payload_type,
                "Shows or hides the shape.", on_visible},
               {"meshprimitive.dispose", NULL, "Takes the shape away until meshprimitive.create.",
                on_dispose},
               {"asset.changed", &seam_asset_payload_type, "Reads a texture of a mesh again.",
                on_asset_changed}),
    .check = check_value,
    .demand = demand,
    .sync = &sync,
    .area = "meshes",
    .example =
        SEAM_JSON({"MeshPrimitive": {"primitive": "sphere", "diameter": 2, "color": "#e05a3a"}}),
};
