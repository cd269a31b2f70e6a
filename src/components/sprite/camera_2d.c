// Camera2D: what the canvas's world layer is seen through.
#include "base/internal.h"
#include "components/shared.h"
#include "components/sprite/canvas_nodes.h"

#include <math.h>

static const seam_field bounds_fields[] = {
    {SEAM_FIELD(seam_bounds_2d, min, "min", SEAM_KIND_VEC2), .help = "The bottom left corner."},
    {SEAM_FIELD(seam_bounds_2d, max, "max", SEAM_KIND_VEC2), .help = "The top right corner."},
};
static const seam_type bounds_type = {SEAM_TYPE(seam_bounds_2d, "Bounds2D", bounds_fields)};

#define COMPONENT seam_camera_2d

static const seam_field fields[] = {
    {SEAM_AMOUNT(view_height, "viewHeight"),
     .help = "The world units from the bottom of the window to the top; 0 makes a unit that of the "
             "window."},
    {SEAM_ROW(keep_in_view, "keepInView", VEC2), .maximum = SEAM_HUGE,
     .help = "A width and a height in world units that just fit into the window, whatever its "
             "shape."},
    {SEAM_ROW(zoom, "zoom", FLOAT), .minimum = 0.000001, .maximum = 1000000,
     .help = "Magnifies the view."},
    {SEAM_ROW(whole_pixels, "wholePixels", BOOL),
     .help = "Rounds a unit down to a whole number of the display's pixels, and moves the view by "
             "whole pixels."},
    {SEAM_ROW(target, "target", ENTITY), .help = "The entity to follow."},
    {SEAM_ROW(target_tag, "targetTag", STRING),
     .help = "Without a target, the oldest active entity with this tag is followed."},
    {SEAM_ROW(offset, "offset", VEC2), .help = "Is added to the position of what is followed."},
    {SEAM_ROW(dead_zone, "deadZone", VEC2), .maximum = SEAM_HUGE,
     .help = "The width and height of a box in the middle, in which the target moves without the "
             "camera."},
    {SEAM_AMOUNT(smooth_seconds, "smoothSeconds"),
     .help = "How many seconds the camera lags behind a target that moves steadily."},
    {SEAM_ROW(bounds, "bounds", STRUCT), .type = &bounds_type, SEAM_IF_SET(bounds),
     .help = "A box of the world that the view stays in. A view that is larger is centred on it."},
    {SEAM_ROW(bounds_map, "boundsMap", ENTITY),
     .help = "An entity whose TileMap gives the bounds, in place of that box."},
    {SEAM_STATE(is_following, "following", BOOL),
     .help = "Whether it has jumped to its target, as it does at first."},
    {SEAM_AMOUNT(shake_strength, "shakeStrength"), .is_state = true,
     .help = "How far the view now shakes, in world units."},
    {SEAM_AMOUNT(shake_seconds, "shakeSeconds"), .is_state = true,
     .help = "The seconds until the shaking has died away."},
};

static const seam_camera_2d defaults = {.zoom = 1};

const seam_type seam_camera_2d_type = {
    SEAM_TYPE(seam_camera_2d, "Camera2D", fields),
    .defaults = &defaults,
    .help = "Centres the 2D world on the entity, which can follow another.",
};

static const seam_system_desc camera_2d_system = {
    .name = "Camera2D",
    .query = {.terms = {{&seam_camera_2d_type}}, .include_inactive = true},
    .entity_added = seam_ensure_transform,
};

// ---- Following ----

/// How far to move along one axis, towards a goal that is this far off.
static float catch_up(float gap, float dead_zone, float share)
{
    return (gap - seam_clamp(gap, -dead_zone / 2, dead_zone / 2)) * share;
}

static void follow(seam_world *world, seam_entity entity, seam_camera_2d *camera, float dt)
{
    const bool uses_tag =
        !seam_entity_is_active(world, camera->target) && !seam_same_text(camera->target_tag, NULL);
    const seam_entity target =
        uses_tag ? seam_world_oldest_tagged(world, camera->target_tag) : camera->target;
    if (!seam_entity_is_active(world, target) || target.id == entity.id) {
        return;
    }
    const seam_vec3 at = seam_entity_world_position(world, target);
    const seam_vec3 from = seam_entity_world_position(world, entity);
    seam_vec3 to = {at.x + camera->offset.x, at.y + camera->offset.y, from.z};
    if (camera->is_following) {
        const float share = dt / (dt + fmaxf(camera->smooth_seconds, 0));
        to.x = from.x + catch_up(to.x - from.x, camera->dead_zone.x, share);
        to.y = from.y + catch_up(to.y - from.y, camera->dead_zone.y, share);
    } else {
        seam_entity_teleport(world, entity);
    }
    camera->is_following = true;
    seam_entity_set_world_position(world, entity, to);
}

// ---- Shaking ----

static const seam_field shake_fields[] = {
    {SEAM_FIELD(seam_shake_payload, strength, "strength", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_shake_payload, seconds, "seconds", SEAM_KIND_FLOAT)},
};
static const seam_shake_payload usual_shake = {4, 0.3F};
const seam_type seam_shake_payload_type = {
    SEAM_TYPE(seam_shake_payload, "ShakePayload", shake_fields), .defaults = &usual_shake};

static void on_shake(void *system, const seam_message *message)
{
    const seam_shake_payload *shake = SEAM_PAYLOAD(message, seam_shake_payload);
    seam_camera_2d *camera =
        seam_world_edit_oldest(seam_system_world(system), &seam_camera_2d_type);
    if (camera != NULL && shake->seconds > 0 && shake->strength >= camera->shake_strength) {
        camera->shake_strength = seam_clamp(shake->strength, 0, SEAM_HUGE);
        camera->shake_seconds = seam_clamp(shake->seconds, 0, SEAM_HUGE);
    }
}

/// From -1 to 1. It takes nothing from the world's random numbers, which would change the game.
static float jolt(float seconds, uint32_t axis)
{
    const float jolts_per_second = 30;
    const double time = (double)seam_clamp(seconds, 0, SEAM_HUGE) * jolts_per_second;
    const uint64_t number = (uint64_t)time;
    const float before = (float)(seam_hash_number(2 * number + axis + 1) >> 40) / 0x1p23F - 1;
    const float after = (float)(seam_hash_number(2 * number + axis + 3) >> 40) / 0x1p23F - 1;
    return before + (after - before) * (float)(time - (double)number);
}

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_camera_2d *camera = SEAM_WRITE(loop, 0, seam_camera_2d);
    const float left = camera->shake_seconds - dt;
    camera->shake_strength = left > 0 ? camera->shake_strength * (left / camera->shake_seconds) : 0;
    camera->shake_seconds = left > 0 ? left : 0;
    follow(seam_system_world(system), loop->entities[0], camera, dt);
}

static const seam_system_desc follow_system = {
    .name = "Camera2D.follow",
    .query.terms = {{&seam_camera_2d_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .priority = -1, // After all that may move the target.
    .each_entity = step,
};

// ---- The view ----

/// The display's pixels to a unit of the world.
static float scale_of(const seam_camera_2d *camera, const seam_layer_size *size)
{
    const seam_vec2 area = {camera->keep_in_view.x,
                            fmaxf(camera->keep_in_view.y, camera->view_height)};
    const float across = area.x > 0 ? size->width / area.x : INFINITY;
    const float down = area.y > 0 ? size->height / area.y : INFINITY;
    const float fit = area.x > 0 || area.y > 0 ? fminf(across, down) : 1;
    const float scale = fit * camera->zoom * size->pixel_ratio;
    if (!camera->whole_pixels) {
        return scale;
    }
    const float rounding = 1.0001F;
    return scale * rounding >= 1 ? floorf(scale * rounding) : 1 / ceilf(1 / (scale * rounding));
}

static bool find_bounds(seam_world *world, const seam_camera_2d *camera, seam_bounds_2d *bounds)
{
    seam_tile_map_info map;
    if (!seam_tile_map_get_info(world, camera->bounds_map, &map)) {
        *bounds = camera->bounds;
        return camera->has_bounds;
    }
    const seam_transform pose = seam_entity_world_pose(world, camera->bounds_map);
    const seam_box3 box =
        seam_box3_place((seam_box3){{map.min.x, map.min.y, 0}, {map.max.x, map.max.y, 0}}, &pose);
    *bounds = (seam_bounds_2d){{box.low.x, box.low.y}, {box.high.x, box.high.y}};
    return true;
}

static float keep_within(float centre, float reach, float low, float high)
{
    return high - low > 2 * reach ? seam_clamp(centre, low + reach, high - reach)
                                  : (low + high) / 2;
}

/// `half` is half the view's size in the world. The canvas's Y runs down.
static seam_vec2 keep_in_bounds(const seam_canvas_pose *pose, seam_vec2 half, seam_bounds_2d bounds)
{
    const float sine = fabsf(seam_sin(pose->rotation));
    const float cosine = fabsf(seam_cos(pose->rotation));
    return (seam_vec2){
        keep_within(pose->position.x, half.x * cosine + half.y * sine, bounds.min.x, bounds.max.x),
        keep_within(pose->position.y, half.x * sine + half.y * cosine, -bounds.max.y,
                    -bounds.min.y)};
}

/// Moves the middle of the view so that its edge lies on a whole pixel of the world.
static float snap(float centre, float half, float scale)
{
    return roundf((centre - half) * scale) / scale + half;
}

// ---- The sync, whose nodes stand for nothing but their entities ----

static void detach(void *world, seam_node node)
{
    (void)node;
    seam_canvas_set_camera(seam_world_canvas(world), NULL, &(seam_canvas_camera){0});
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)user;
    return (seam_node){view->entity.id};
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    (void)node;
    seam_canvas *canvas = seam_world_canvas(world);
    if (view->entity.id != seam_world_oldest(world, &seam_camera_2d_type).id) {
        return;
    }
    const seam_camera_2d *camera = view->renderable;
    const seam_canvas_pose pose = seam_flatten_pose(view->transform);
    const seam_layer_size size = seam_canvas_size(canvas);
    const float scale = scale_of(camera, &size);
    const seam_vec2 half = {(float)size.pixel_width / 2 / scale,
                            (float)size.pixel_height / 2 / scale};
    seam_bounds_2d bounds;
    seam_vec2 centre =
        find_bounds(world, camera, &bounds) ? keep_in_bounds(&pose, half, bounds) : pose.position;
    centre.x += camera->shake_strength * jolt(camera->shake_seconds, 0);
    centre.y += camera->shake_strength * jolt(camera->shake_seconds, 1);
    if (camera->whole_pixels) {
        centre = (seam_vec2){snap(centre.x, half.x, scale), snap(centre.y, half.y, scale)};
    }
    seam_canvas_set_camera(canvas, NULL,
                           &(seam_canvas_camera){centre, scale / size.pixel_ratio, pose.rotation});
}

static const seam_sync_desc sync = {
    .name = "Camera2D.sync",
    .renderable = &seam_camera_2d_type,
    .transform = &seam_transform_type,
    .create = create,
    .apply = apply,
    .every_frame = true, // The window's size counts too.
    .interpolates = true,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_canvas_service,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_camera_2d *camera = value;
    const bool has_tag = !seam_same_text(camera->target_tag, NULL);
    if (has_tag) {
        seam_check_need_tag(check, camera->target_tag);
    }
    const bool is_tuned = camera->smooth_seconds != 0 || camera->offset.x != 0 ||
                          camera->offset.y != 0 || camera->dead_zone.x != 0 ||
                          camera->dead_zone.y != 0;
    if (is_tuned && !has_tag && camera->target.id == 0) {
        seam_check_warn(check, NULL,
                        "\"offset\", \"deadZone\" and \"smoothSeconds\" have no effect without "
                        "\"target\" or \"targetTag\"");
    }
    const seam_bounds_2d box = camera->bounds;
    if (camera->has_bounds && (box.min.x > box.max.x || box.min.y > box.max.y)) {
        seam_check_warn(check, "bounds",
                        "\"min\" must be to the left of \"max\" and below it; +Y is up");
    }
}

const seam_registration seam_camera_2d_registration = {
    &seam_camera_2d_type,
    {&camera_2d_system, &follow_system},
    SEAM_HEARS({"camera2d.shake", &seam_shake_payload_type,
                "Shakes the view, unless it is shaking harder already.", on_shake}),
    .is_unique = true,
    .sync = &sync,
    .check = check_value,
    .area = "2d",
    .example = SEAM_JSON({"Camera2D": {"viewHeight": 180, "wholePixels": true, "target": "Player", "smoothSeconds": 0.2}}),
};
