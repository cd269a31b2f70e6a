#include "components.h"

#include <math.h>

static const seam_field material_fields[] = {
    {SEAM_FIELD(material, diffuse, "diffuseColor", SEAM_KIND_RGB), .aliases = "diffuse"},
    {SEAM_FIELD(material, alpha, "alpha", SEAM_KIND_FLOAT), .minimum = 0.1, .maximum = 1},
    {SEAM_FIELD(material, texture, "albedoTexture", SEAM_KIND_ASSET)},
};
static const seam_type material_type = {SEAM_TYPE(material, "Material", material_fields)};

static const char *const forms[] = {"box", "sphere", "capsule", "ground", "cylinder", NULL};
static const seam_field shape_fields[] = {
    {SEAM_FIELD(shape, form, "primitive", SEAM_KIND_ENUM), .choices = forms},
    {SEAM_FIELD(shape, position, "position", SEAM_KIND_VEC3), .role = SEAM_ROLE_POSITION},
    {SEAM_FIELD(shape, rotation, "rotation", SEAM_KIND_ROTATION), .role = SEAM_ROLE_ROTATION},
    {SEAM_FIELD(shape, height, "height", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(shape, segments, "segments", SEAM_KIND_INT), .minimum = 3, .maximum = 512},
    {SEAM_FIELD(shape, color, "color", SEAM_KIND_RGB), .presence = SEAM_PRESENCE(shape, has_color)},
    {SEAM_FIELD(shape, material, "material", SEAM_KIND_STRUCT), .type = &material_type},
};
static const shape shape_defaults = {.height = 1, .segments = 32, .material = {{1, 1, 1}, 1}};
const seam_type shape_type = {SEAM_TYPE(shape, "MeshPrimitive", shape_fields), &shape_defaults};

static const seam_field model_fields[] = {
    {SEAM_FIELD(model, source, "src", SEAM_KIND_ASSET), .aliases = "url"},
    {SEAM_FIELD(model, position, "position", SEAM_KIND_VEC3), .role = SEAM_ROLE_POSITION},
    {SEAM_FIELD(model, rotation, "rotation", SEAM_KIND_ROTATION), .role = SEAM_ROLE_ROTATION},
};
const seam_type model_type = {SEAM_TYPE(model, "Mesh", model_fields)};

static const seam_field lamp_fields[] = {
    {SEAM_FIELD(lamp, position, "position", SEAM_KIND_VEC3), .role = SEAM_ROLE_POSITION},
    {SEAM_FIELD(lamp, range, "range", SEAM_KIND_FLOAT), .minimum = 0, .maximum = INFINITY},
};
static const lamp lamp_defaults = {{0, 2, 0}, INFINITY};
const seam_type lamp_type = {SEAM_TYPE(lamp, "PointLight", lamp_fields), &lamp_defaults};

static const seam_field camera_fields[] = {
    {SEAM_FIELD(camera, target, "target", SEAM_KIND_ENTITY), .help = "Whom it looks at"},
    {SEAM_FIELD(camera, distance, "distance", SEAM_KIND_FLOAT), .aliases = "radius zoom",
     .minimum = 0, .maximum = 1000, .help = "How far away it is"},
    {SEAM_FIELD(camera, follow, "follow", SEAM_KIND_BOOL)},
};
static const camera camera_defaults = {.distance = 15, .follow = true};
const seam_type camera_type = {SEAM_TYPE(camera, "ArcCamera", camera_fields), &camera_defaults,
                               "Orbits a point"};

static void complete_health(void *value, seam_field_set given)
{
    health *completed = value;
    if (!seam_type_was_given(&health_type, given, "maxHp")) {
        completed->maximum = completed->points;
    }
}

static const seam_field health_fields[] = {
    {SEAM_FIELD(health, points, "hp", SEAM_KIND_FLOAT), .aliases = "current"},
    {SEAM_FIELD(health, maximum, "maxHp", SEAM_KIND_FLOAT), .aliases = "max"},
};
static const health health_defaults = {10, 10};
const seam_type health_type = {SEAM_TYPE(health, "Health", health_fields), &health_defaults,
                               .complete = complete_health};

static const seam_type waypoint_type;
static const seam_field waypoint_element = {.kind = SEAM_KIND_STRUCT, .type = &waypoint_type};
static const seam_field waypoint_fields[] = {
    {SEAM_FIELD(waypoint, at, "at", SEAM_KIND_VEC2)},
    {SEAM_FIELD(waypoint, marker, "marker", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(waypoint, branches, "branches", SEAM_KIND_LIST), .element = &waypoint_element},
};
static const waypoint waypoint_defaults = {{7, 8}};
static const seam_type waypoint_type = {SEAM_TYPE(waypoint, "Waypoint", waypoint_fields),
                                        &waypoint_defaults};

static const seam_field float_element = {.kind = SEAM_KIND_FLOAT};
static const seam_field entity_element = {.kind = SEAM_KIND_ENTITY};
static const seam_field sundries_fields[] = {
    {SEAM_FIELD(sundries, precise, "precise", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(sundries, count, "count", SEAM_KIND_INT)},
    {SEAM_FIELD(sundries, tint, "tint", SEAM_KIND_RGBA)},
    {SEAM_FIELD(sundries, title, "title", SEAM_KIND_STRING)},
    {SEAM_FIELD(sundries, data, "data", SEAM_KIND_JSON)},
    {SEAM_FIELD(sundries, floor, "floor", SEAM_KIND_FLOAT),
     .presence = SEAM_PRESENCE(sundries, has_floor)},
    {SEAM_FIELD(sundries, route, "route", SEAM_KIND_LIST), .element = &waypoint_element},
    {SEAM_FIELD(sundries, scores, "scores", SEAM_KIND_MAP), .element = &float_element},
    {SEAM_FIELD(sundries, friends, "friends", SEAM_KIND_MAP), .element = &entity_element},
};
static const sundries sundries_defaults = {.title = "Untitled", .floor = -1, .has_floor = true};
const seam_type sundries_type = {SEAM_TYPE(sundries, "Sundries", sundries_fields),
                                 &sundries_defaults};

const seam_type marker_type = {"Marker"};
const seam_type cache_type = {"Cache", sizeof(int), .transient = true};

static const seam_system_desc draw_system = {"Draw"};
static const seam_system_desc animate_system = {"Animate"};
static const seam_system_desc heal_system = {"Heal"};

static const seam_event_info health_emits[] = {
    {"health.damaged", &health_type, "After each hit"}, {"health.died"}, {0}};
static const seam_event_info health_hears[] = {{"health.heal", &seam_number_payload_type}, {0}};

bool register_test_components(seam_loader *loader)
{
    static const seam_registration registrations[] = {
        {&lamp_type},
        {&model_type, {&draw_system, &animate_system}, .pose_rank = 1},
        {&shape_type, {&draw_system}, .pose_rank = 2},
        {&camera_type},
        {&health_type, {&heal_system}, .emits = health_emits, .hears = health_hears},
        {&sundries_type},
        {&marker_type},
    };
    return seam_loader_register_all(loader, registrations, SEAM_COUNT(registrations));
}
