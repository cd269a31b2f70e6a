// The light components, as lights of the renderer.
#include "components/draw.h"
#include "components/light/lamp.h"

static void detach(void *world, seam_node node)
{
    seam_light_destroy(seam_world_renderer(world), (seam_light){node.id});
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){seam_light_create(drawing->renderer, NULL).id};
}

/// Meshes that name this light may have been drawn before it had a node, or with an earlier one.
static void redraw_casters(const seam_drawing *drawing, seam_entity light)
{
    const seam_query_desc shadows = {.terms = {{&seam_shadow_type}}, .include_inactive = true};
    seam_loop *loop = seam_world_loop(drawing->world, &shadows);
    while (seam_loop_next_entity(loop)) {
        const seam_shadow *shadow = loop->values[0];
        if (shadow->light.id == light.id) {
            seam_sync_redraw(drawing->syncs[SEAM_DRAWN_MESHES], loop->entities[0]);
            seam_sync_redraw(drawing->syncs[SEAM_DRAWN_MODELS], loop->entities[0]);
        }
    }
}

seam_light seam_drawing_shadow_light(const seam_drawing *drawing, const seam_shadow *shadow)
{
    const seam_registry *suns = drawing->registries[SEAM_DRAWN_SUNS];
    return (seam_light){shadow != NULL ? seam_registry_get(suns, shadow->light).id : 0};
}

static seam_node create_sun(void *user, const seam_sync_view *view)
{
    redraw_casters(user, view->entity);
    return create(user, view);
}

static void apply_sun(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_directional_light *sun = view->renderable;
    seam_light_desc light = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    light.direction = sun->direction;
    light.intensity = sun->intensity;
    light.diffuse = sun->diffuse;
    light.specular = sun->specular;
    light.enabled = sun->auto_create;
    light.shadows = sun->shadow_enabled;
    light.shadow_map_size = (uint32_t)sun->shadow_map_size;
    light.shadow_extent = sun->shadow_extent;
    seam_light_set(drawing->renderer, (seam_light){node.id}, &light);
}

static void apply_sky(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    const seam_hemispheric_light *sky = view->renderable;
    seam_light_desc light = seam_light_defaults(SEAM_LIGHT_HEMISPHERIC);
    light.direction = sky->direction;
    light.intensity = sky->intensity;
    light.diffuse = sky->diffuse;
    light.specular = sky->specular;
    light.ground = sky->ground_color;
    seam_light_set(drawing->renderer, (seam_light){node.id}, &light);
}

const seam_drawer seam_sun_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.suns",
             .renderable = &seam_directional_light_type,
             .create = create_sun,
             .apply = apply_sun,
             .needs_new_node = seam_drawing_keep_node},
};

const seam_drawer seam_sky_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.skies",
             .renderable = &seam_hemispheric_light_type,
             .create = create,
             .apply = apply_sky,
             .needs_new_node = seam_drawing_keep_node},
};

// ---- Lamps ----

static void apply_lamp(const seam_drawing *drawing, seam_node node, const seam_sync_view *view,
                       seam_light_kind kind, const seam_type *type)
{
    const seam_transform pose = seam_drawing_world_pose(drawing, view, type);
    const seam_lamp lamp = seam_lamp_place(view->renderable, &pose);
    seam_light_desc light = seam_light_defaults(kind);
    light.position = lamp.position;
    light.direction = lamp.direction;
    light.intensity = lamp.intensity;
    light.range = lamp.range;
    light.diffuse = lamp.diffuse;
    light.specular = lamp.specular;
    light.angle = lamp.angle;
    light.exponent = lamp.exponent;
    seam_light_set(drawing->renderer, (seam_light){node.id}, &light);
}

static void apply_point(void *user, seam_node node, const seam_sync_view *view)
{
    apply_lamp(user, node, view, SEAM_LIGHT_POINT, &seam_point_light_type);
}

static void apply_spot(void *user, seam_node node, const seam_sync_view *view)
{
    apply_lamp(user, node, view, SEAM_LIGHT_SPOT, &seam_spot_light_type);
}

#define LAMP_DRAWER(sync_name, type, apply_function)                                               \
    .detach = detach, .follows_hierarchy = true,                                                   \
    .sync = {.name = (sync_name),                                                                  \
             .renderable = &(type),                                                                \
             .transform = &seam_transform_type,                                                    \
             .create = create,                                                                     \
             .apply = (apply_function),                                                            \
             .needs_new_node = seam_drawing_keep_node,                                             \
             .interpolates = true}

const seam_drawer seam_point_drawer = {
    LAMP_DRAWER("Drawing.pointLights", seam_point_light_type, apply_point)};
const seam_drawer seam_spot_drawer = {
    LAMP_DRAWER("Drawing.spotLights", seam_spot_light_type, apply_spot)};
