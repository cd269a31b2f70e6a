// MeshPrimitive: one of nine shapes, with a material.
#include "base/internal.h"
#include "components/commons.h"
#include "components/library.h"
#include "render/internal.h"

#define MATERIAL(member, name, kind) SEAM_FIELD(seam_primitive_material, member, name, kind)

static const seam_field material_fields[] = {
    {MATERIAL(diffuse_color, "diffuseColor", SEAM_KIND_RGB), .aliases = "diffuse",
     .help = "The colour of the surface"},
    {MATERIAL(specular_color, "specularColor", SEAM_KIND_RGB), .help = "The colour of highlights"},
    {MATERIAL(specular_power, "specularPower", SEAM_KIND_FLOAT), .minimum = 1, .maximum = 10000,
     .help = "Higher makes highlights smaller"},
    {MATERIAL(emissive_color, "emissiveColor", SEAM_KIND_RGB), .aliases = "emissive",
     .help = "Shows without any light"},
    {MATERIAL(alpha, "alpha", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "Below 1, what lies behind shows through"},
    {MATERIAL(albedo_texture, "albedoTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "Multiplies the colour. Any texture, or any metallic, selects physical shading"},
    {MATERIAL(normal_texture, "normalTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "Bumps, with green up"},
    {MATERIAL(roughness_texture, "roughnessTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "Green multiplies roughness, and blue metallic"},
    {MATERIAL(ambient_texture, "ambientTexture", SEAM_KIND_ASSET), .asset = SEAM_ASSET_IMAGE,
     .help = "Red multiplies the light from all around"},
    {MATERIAL(metallic, "metallic", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "1 mirrors the sky, in the surface's colour"},
    {MATERIAL(roughness, "roughness", SEAM_KIND_FLOAT), .minimum = 0, .maximum = 1,
     .help = "Under physical shading, 0 is polished"},
    {MATERIAL(u_scale, "uScale", SEAM_KIND_FLOAT), .help = "How often textures repeat across"},
    {MATERIAL(v_scale, "vScale", SEAM_KIND_FLOAT), .help = "How often they repeat down"},
    {MATERIAL(ambient_color, "ambientColor", SEAM_KIND_RGB), .has_no_effect = true,
     .help = "No effect"},
    {MATERIAL(max_simultaneous_lights, "maxSimultaneousLights", SEAM_KIND_INT),
     .has_no_effect = true, .help = "No effect: every surface gets up to 16 lights"},
};

#define DEFAULT_MATERIAL                                                                           \
    {                                                                                              \
        .diffuse_color = {1, 1, 1}, .specular_color = {1, 1, 1}, .specular_power = 64, .alpha = 1, \
        .roughness = 1, .u_scale = 1, .v_scale = 1, .max_simultaneous_lights = 4                   \
    }

static const seam_primitive_material material_defaults = DEFAULT_MATERIAL;

static const seam_type material_type = {
    SEAM_TYPE(seam_primitive_material, "Material", material_fields),
    .defaults = &material_defaults,
};

static const char *const primitives[] = {"box",    "sphere", "cylinder", "capsule", "plane",
                                         "ground", "torus",  "disc",     "tube",    NULL};

#define COMPONENT seam_mesh_primitive
#define SIZE(member, name)                                                                         \
    SEAM_ROW(shape.member, name, FLOAT), .minimum = 0, .maximum = SEAM_ARCADE_HUGE

// The most detail is what keeps every shape under 16 million vertices.
static const seam_field fields[] = {
    {SEAM_ROW(shape.primitive, "primitive", ENUM), .choices = primitives, .help = "The shape"},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is; an offset if it also has a Transform"},
    {SEAM_ROW(rotation, "rotation", ROTATION), .role = SEAM_ROLE_ROTATION,
     .help = "How the entity is turned; an offset if it also has a Transform"},
    {SIZE(width, "width"), .help = "Along X, of a box, plane or ground"},
    {SIZE(height, "height"), .help = "Along Y; for a ground with no depth, its depth"},
    {SIZE(depth, "depth"), .help = "Along Z, of a box or ground"},
    {SIZE(diameter, "diameter"),
     .help = "Of a sphere, cylinder, torus or tube, and of a capsule with no radius"},
    {SIZE(radius, "radius"), .help = "Of a capsule or disc"},
    {SIZE(thickness, "thickness"), .help = "Of a torus's ring or a tube's wall"},
    {SIZE(diameter_top, "diameterTop"), .help = "Of a cylinder's top; unset is the diameter",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_diameter_top)},
    {SIZE(diameter_bottom, "diameterBottom"), .help = "Of a cylinder's base; unset is the diameter",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_diameter_bottom)},
    {SEAM_ROW(shape.segments, "segments", INT), .minimum = 1, .maximum = 2000,
     .help = "Detail of a sphere"},
    {SEAM_ROW(shape.tessellation, "tessellation", INT), .minimum = 3, .maximum = 3000,
     .help = "Detail of the other round shapes"},
    {SEAM_ROW(shape.subdivisions, "subdivisions", INT), .minimum = 1, .maximum = 3000,
     .help = "Detail of a ground"},
    {SEAM_ROW(shape.pivot_at_bottom, "pivotAtBottom", BOOL),
     .help = "Puts the origin at the base of a box, sphere, cylinder or capsule"},
    {SEAM_ROW(color, "color", RGB), .help = "A plain colour, used in place of the material",
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_color)},
    {SEAM_ROW(material, "material", STRUCT), .type = &material_type,
     .presence = SEAM_PRESENCE(seam_mesh_primitive, has_material), .help = "How the surface looks"},
    {SEAM_ROW(visible, "visible", BOOL), .help = "Whether it is drawn"},
    {SEAM_ROW(auto_create, "autoCreate", BOOL),
     .help = "If false, there is no shape until meshprimitive.create"},
    {SEAM_ROW(size, "size", FLOAT), .has_no_effect = true, .help = "No effect"},
};

static const seam_mesh_primitive defaults = {
    .shape = SEAM_DEFAULT_SHAPE,
    .rotation = {0, 0, 0, 1},
    .material = DEFAULT_MATERIAL,
    .visible = true,
    .auto_create = true,
    .size = 10,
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
    .help = "A box, sphere or other simple shape",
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

enum {
    MATERIAL_APPLIED,
    CREATED,
    DISPOSED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [MATERIAL_APPLIED] = {"meshprimitive.material.applied", NULL,
                          "Before .created, if it has a colour or material"},
    [CREATED] = {"meshprimitive.created", &seam_primitive_payload_type, "It has a shape"},
    [DISPOSED] = {"meshprimitive.disposed", NULL, "After .dispose"},
};

static void announce_shape(seam_system *system, seam_entity entity, const seam_mesh_primitive *mesh)
{
    const seam_primitive_payload created = {.primitive = mesh->shape.primitive,
                                            .has_primitive = true};
    if (mesh->has_color || mesh->has_material) {
        seam_arcade_emit(system, MATERIAL_APPLIED, entity, NULL);
    }
    seam_arcade_emit(system, CREATED, entity, &created);
}

/// A component of the entity that a message is about; NULL unless that has a MeshPrimitive.
static void *edit(seam_system *system, const seam_message *message, const seam_type *type)
{
    return seam_entity_is_enabled(seam_system_world(system), message->entity,
                                  &seam_mesh_primitive_type)
               ? seam_arcade_addressee(system, message, type)
               : NULL;
}

static void on_create(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    if (mesh == NULL) {
        return;
    }
    const seam_primitive_payload *request = message->payload;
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
        pose->position = *(const seam_vec3 *)message->payload;
    }
}

static void on_scale(void *system, const seam_message *message)
{
    seam_transform *pose = edit(system, message, &seam_transform_type);
    if (pose != NULL) {
        pose->scale = *(const seam_vec3 *)message->payload;
    }
}

static void on_color(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    const seam_rgb *color = message->payload;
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
        mesh->visible = ((const seam_visible_payload *)message->payload)->visible;
    }
}

static void on_dispose(void *system, const seam_message *message)
{
    seam_mesh_primitive *mesh = edit(system, message, &seam_mesh_primitive_type);
    if (mesh != NULL && mesh->auto_create) {
        mesh->auto_create = false;
        seam_arcade_emit(system, DISPOSED, message->entity, NULL);
    }
}

static const seam_event_info hears[] = {
    {"meshprimitive.create", &seam_primitive_payload_type, "Builds the shape, with these changes"},
    {"meshprimitive.position.set", &seam_vec3_payload_type, "Sets the Transform's position"},
    {"meshprimitive.scale.set", &seam_vec3_payload_type, "Sets the Transform's scale"},
    {"meshprimitive.color.set", &seam_rgb_payload_type, "Sets the colour of the surface"},
    {"meshprimitive.visible.set", &seam_visible_payload_type, "Shows or hides it"},
    {"meshprimitive.dispose", NULL, "Takes the shape away until .create"},
    {NULL},
};

static const seam_listener listeners[] = {on_create, on_position, on_scale,
                                          on_color,  on_visible,  on_dispose};

// ---- The system ----

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (!seam_entity_has(world, entity, &seam_mesh_primitive_type)) {
        return;
    }
    seam_mesh_primitive *mesh = seam_entity_edit(world, entity, &seam_mesh_primitive_type);
    seam_arcade_take_pose(world, entity, &mesh->position, &mesh->rotation);
    if (mesh->auto_create) {
        announce_shape(system, entity, mesh);
    }
}

static const seam_system_desc mesh_primitive_system = {
    .name = "MeshPrimitive",
    // A pool slot is one mesh for life, however often it is parked.
    .query = {.terms = {{&seam_mesh_primitive_type}}, .include_inactive = true},
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .entity_added = entity_added,
};

static seam_demand demand(const void *value)
{
    const seam_shape shape = seam_arcade_shape_of(value);
    seam_shape_fit fit;
    if (shape.primitive == SEAM_PRIMITIVE_BOX || !seam_shape_to_fit(&shape, &fit)) {
        return (seam_demand){0}; // All boxes share 24 vertices.
    }
    return (seam_demand){.vertices = (uint32_t)seam_form_count_vertices(&fit.form),
                         .geometry = seam_hash_text((const char *)&fit.form, sizeof fit.form)};
}

static void check_value(seam_check *check, const void *value)
{
    const seam_mesh_primitive *mesh = value;
    if (mesh->visible && seam_check_get(check, &seam_pool_type) != NULL &&
        seam_check_get(check, &seam_mesh_model_type) != NULL) {
        seam_check_warn(check, NULL,
                        "in a Pool it only stands in for the Mesh in collisions; set \"visible\" "
                        "to false, or put it on a child");
    }
    if (mesh->has_color && mesh->has_material) {
        seam_check_warn(check, "material",
                        "it has no effect beside \"color\"; give it a diffuseColor instead");
    }
}

const seam_registration seam_mesh_primitive_registration = {
    &seam_mesh_primitive_type, {&mesh_primitive_system}, SEAM_POSE_RANK_PRIMITIVE, emits, hears,
    .check = check_value,      .demand = demand};
