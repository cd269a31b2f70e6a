// HealthBar: shows Health above a mesh or a sprite.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_health_bar

static const seam_field fields[] = {
    {SEAM_AMOUNT(width, "width"), .help = "The width of the whole bar."},
    {SEAM_AMOUNT(height, "height"), .help = "The height of the bar."},
    {SEAM_ROW(offset_y, "offsetY", FLOAT), .help = "How far above the entity the bar is."},
    {SEAM_ROW(color, "color", RGB), .help = "The colour of the hit points that are left."},
    {SEAM_ROW(background_color, "backgroundColor", RGB),
     .help = "The colour of the hit points that are lost."},
    {SEAM_ROW(hide_at_full_hp, "hideAtFullHp", BOOL),
     .help = "Whether the bar shows only after a hit."},
    {SEAM_ROW(fill_from_left, "fillFromLeft", BOOL),
     .help = "Whether the bar shrinks towards its left end rather than its middle."},
};

static const seam_health_bar defaults = {
    .width = 1.2F,
    .height = 0.14F,
    .offset_y = 1,
    .color = {0.35F, 0.95F, 0.45F},
    .background_color = {0.12F, 0.06F, 0.08F},
    .hide_at_full_hp = true,
    .fill_from_left = true,
};

const seam_type seam_health_bar_type = {
    SEAM_TYPE(seam_health_bar, "HealthBar", fields),
    .defaults = &defaults,
    .help = "A bar over the entity's mesh or sprite that shows its Health.",
};

// ---- The sync: two squares below a billboard, or two rectangles on the canvas ----

typedef struct drawn_bar {
    seam_mesh holder;
    seam_mesh back, fill;
    seam_canvas_node flat_back, flat_fill; ///< The second is below the first.
    bool is_wanted, is_hidden;
} drawn_bar;

static void detach(void *world, seam_node node)
{
    const drawn_bar *drawn = seam_node_pointer(node);
    if (seam_world_canvas(world) != NULL) {
        seam_canvas_remove(seam_world_canvas(world), drawn->flat_back);
    }
    seam_mesh_destroy(seam_world_renderer(world), drawn->fill);
    seam_mesh_destroy(seam_world_renderer(world), drawn->back);
    seam_mesh_destroy(seam_world_renderer(world), drawn->holder);
    seam_free(seam_world_allocator(world), drawn);
}

static seam_mesh add_square(seam_renderer *renderer, seam_mesh holder)
{
    const seam_shape square = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    seam_material unlit = seam_material_defaults();
    unlit.shading = SEAM_SHADING_UNLIT;
    unlit.ignores_fog = unlit.ignores_tone_mapping = true;
    const seam_mesh mesh = holder.id != 0 ? seam_mesh_create(renderer, &square, &unlit) : holder;
    if (mesh.id != 0) {
        seam_mesh_set_parent(renderer, mesh, holder);
        seam_mesh_set_options(renderer, mesh, &(seam_mesh_options){.ignores_picking = true});
    }
    return mesh;
}

static bool add_squares(seam_renderer *renderer, drawn_bar *drawn)
{
    drawn->holder = seam_mesh_create(renderer, NULL, NULL);
    drawn->back = add_square(renderer, drawn->holder);
    drawn->fill = add_square(renderer, drawn->holder);
    return drawn->back.id != 0 && drawn->fill.id != 0 &&
           seam_mesh_set_options(renderer, drawn->holder, &(seam_mesh_options){SEAM_BILLBOARD_ALL});
}

static bool add_rectangles(const seam_world *world, seam_entity entity, drawn_bar *drawn)
{
    drawn->flat_back = seam_entity_add_overlay(world, entity);
    if (drawn->flat_back.id != 0) {
        drawn->flat_fill = seam_canvas_add_container(seam_world_canvas(world), drawn->flat_back);
    }
    return drawn->flat_fill.id != 0;
}

static seam_node create(void *world, const seam_sync_view *view)
{
    const bool is_flat = seam_entity_is_flat(world, view->entity);
    drawn_bar *drawn = is_flat || seam_entity_has_mesh(world, view->entity)
                           ? seam_allocate(seam_world_allocator(world), 1, sizeof *drawn)
                           : NULL;
    if (drawn == NULL) {
        return (seam_node){0};
    }
    if (!(is_flat ? add_rectangles(world, view->entity, drawn)
                  : add_squares(seam_world_renderer(world), drawn))) {
        detach(world, seam_node_from_pointer(drawn));
        return (seam_node){0};
    }
    return seam_node_from_pointer(drawn);
}

static void show(const seam_world *world, const drawn_bar *drawn)
{
    if (drawn->flat_back.id != 0) {
        seam_canvas_set_visible(seam_world_canvas(world), drawn->flat_back,
                                drawn->is_wanted && !drawn->is_hidden);
        return;
    }
    seam_renderer *renderer = seam_world_renderer(world);
    seam_mesh_set_visible(renderer, drawn->back, drawn->is_wanted && !drawn->is_hidden);
    seam_mesh_set_visible(renderer, drawn->fill, drawn->is_wanted && !drawn->is_hidden);
}

static void size_square(seam_renderer *renderer, seam_mesh square, seam_vec3 position,
                        seam_vec2 size, seam_rgb color)
{
    seam_mesh_set_pose(renderer, square,
                       &(seam_transform){position, {0, 0, 0, 1}, {size.x, size.y, 1}});
    seam_mesh_set_color(renderer, square,
                        (seam_rgba){color.r, color.g, color.b, size.x > 0 ? 1 : 0});
}

static void size_rectangle(seam_canvas *canvas, seam_canvas_node node, seam_vec3 position,
                           seam_vec2 size, seam_rgb color)
{
    const seam_canvas_paint paint = {{color.r, color.g, color.b, size.x > 0 ? 1 : 0}};
    seam_canvas_set_rectangle(canvas, node, &(seam_canvas_rectangle){size, paint, 0, {0.5F, 0.5F}});
    seam_canvas_set_position(canvas, node, (seam_vec2){position.x, -position.y});
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    drawn_bar *drawn = seam_node_pointer(node);
    const seam_health_bar *bar = view->renderable;
    const seam_health *health = view->selected[0];
    const float share = seam_clamp(health->hp / health->max_hp, 0, 1);
    const float rim = 0.4F * bar->height;
    const seam_vec2 back_size = {bar->width + rim, bar->height + rim};
    const seam_vec2 fill_size = {bar->width * share, bar->height};
    // The fill stands out from its backing, so that the two never share a depth.
    const seam_vec3 fill_position = {bar->fill_from_left ? (share - 1) * bar->width / 2 : 0, 0,
                                     rim};
    const seam_vec3 position = seam_vec3_add(((const seam_transform *)view->transform)->position,
                                             seam_vec3_make(0, bar->offset_y, 0));
    if (drawn->flat_back.id != 0) {
        seam_canvas *canvas = seam_world_canvas(world);
        size_rectangle(canvas, drawn->flat_back, position, back_size, bar->background_color);
        size_rectangle(canvas, drawn->flat_fill, fill_position, fill_size, bar->color);
    } else {
        seam_renderer *renderer = seam_world_renderer(world);
        size_square(renderer, drawn->back, seam_vec3_make(0, 0, 0), back_size,
                    bar->background_color);
        size_square(renderer, drawn->fill, fill_position, fill_size, bar->color);
        seam_mesh_set_position(renderer, drawn->holder, position);
    }
    drawn->is_wanted = share < 1 || !bar->hide_at_full_hp;
    show(world, drawn);
}

static void set_hidden(void *world, seam_node node, bool hidden)
{
    drawn_bar *drawn = seam_node_pointer(node);
    drawn->is_hidden = hidden;
    show(world, drawn);
}

static const seam_sync_desc sync = {
    .name = "HealthBar.sync",
    .renderable = &seam_health_bar_type,
    .transform = &seam_transform_type,
    .select = {{&seam_health_type, .redraws = true}},
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .set_hidden = set_hidden,
    .interpolates = true,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_health_bar *bar = value;
    if (!seam_check_is_flat(check)) {
        seam_check_need_mesh(check);
    }
    seam_check_pixels(check, "width", bar->width, defaults.width);
    seam_check_pixels(check, "height", bar->height, defaults.height);
    seam_check_pixels(check, "offsetY", bar->offset_y, defaults.offset_y);
    seam_check_need(check, &seam_health_type);
}

const seam_registration seam_health_bar_registration = {
    &seam_health_bar_type,
    .check = check_value,
    .sync = &sync,
    .area = "hud",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Health": {"maxHp": 5},
                          "HealthBar": {"hideAtFullHp": false}}),
};
