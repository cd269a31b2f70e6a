// HealthBar, as two squares below a billboard.
#include "components/commons.h"
#include "components/draw.h"

typedef struct drawn_bar {
    seam_mesh holder;
    seam_mesh back, fill;
    bool is_wanted, is_hidden;
} drawn_bar;

static void detach(void *world, seam_node node)
{
    const drawn_bar *drawn = seam_node_pointer(node);
    seam_mesh_destroy(seam_world_renderer(world), drawn->fill);
    seam_mesh_destroy(seam_world_renderer(world), drawn->back);
    seam_mesh_destroy(seam_world_renderer(world), drawn->holder);
    seam_drawing_free(world, drawn);
}

static seam_mesh add_square(seam_renderer *renderer, seam_mesh holder)
{
    const seam_shape square = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    seam_material flat = seam_material_defaults();
    flat.shading = SEAM_SHADING_UNLIT;
    flat.ignores_fog = flat.ignores_tone_mapping = true;
    const seam_mesh mesh = holder.id != 0 ? seam_mesh_create(renderer, &square, &flat) : holder;
    if (mesh.id != 0) {
        seam_mesh_set_parent(renderer, mesh, holder);
        seam_mesh_set_options(renderer, mesh, &(seam_mesh_options){.ignores_picking = true});
    }
    return mesh;
}

static seam_node create(void *user, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    drawn_bar *drawn = seam_arcade_has_mesh(drawing->world, view->entity)
                           ? seam_drawing_allocate(drawing, sizeof *drawn)
                           : NULL;
    if (drawn == NULL) {
        return (seam_node){0};
    }
    drawn->holder = seam_mesh_create(drawing->renderer, NULL, NULL);
    drawn->back = add_square(drawing->renderer, drawn->holder);
    drawn->fill = add_square(drawing->renderer, drawn->holder);
    if (drawn->back.id == 0 || drawn->fill.id == 0) {
        detach(drawing->world, seam_node_from_pointer(drawn));
        return (seam_node){0};
    }
    seam_mesh_set_options(drawing->renderer, drawn->holder,
                          &(seam_mesh_options){SEAM_BILLBOARD_ALL});
    return seam_node_from_pointer(drawn);
}

static void show(const seam_drawing *drawing, const drawn_bar *drawn)
{
    seam_mesh_set_visible(drawing->renderer, drawn->back, drawn->is_wanted && !drawn->is_hidden);
    seam_mesh_set_visible(drawing->renderer, drawn->fill, drawn->is_wanted && !drawn->is_hidden);
}

static void size_square(seam_renderer *renderer, seam_mesh square, seam_vec3 position,
                        seam_vec2 size, seam_rgb color)
{
    seam_mesh_set_pose(renderer, square,
                       &(seam_transform){position, {0, 0, 0, 1}, {size.x, size.y, 1}});
    seam_mesh_set_color(renderer, square,
                        (seam_rgba){color.r, color.g, color.b, size.x > 0 ? 1 : 0});
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    drawn_bar *drawn = seam_node_pointer(node);
    const seam_health_bar *bar = view->renderable;
    const seam_health *health = view->selected[0];
    const float share = seam_clamp(health->hp / health->max_hp, 0, 1);
    const float rim = 0.4F * bar->height;
    // The fill stands out from its backing, so that the two never share a depth.
    const seam_vec3 fill_position = {bar->fill_from_left ? (share - 1) * bar->width / 2 : 0, 0,
                                     rim};
    size_square(drawing->renderer, drawn->back, seam_vec3_make(0, 0, 0),
                (seam_vec2){bar->width + rim, bar->height + rim}, bar->background_color);
    size_square(drawing->renderer, drawn->fill, fill_position,
                (seam_vec2){bar->width * share, bar->height}, bar->color);
    const seam_vec3 entity = seam_drawing_world_pose(drawing, view, &seam_health_bar_type).position;
    seam_mesh_set_position(drawing->renderer, drawn->holder,
                           seam_vec3_add(entity, seam_vec3_make(0, bar->offset_y, 0)));
    drawn->is_wanted = share < 1 || !bar->hide_at_full_hp;
    show(drawing, drawn);
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    drawn_bar *drawn = seam_node_pointer(node);
    drawn->is_hidden = hidden;
    show(user, drawn);
}

const seam_drawer seam_health_bar_drawer = {
    .detach = detach,
    .sync = {.name = "Drawing.healthBars",
             .renderable = &seam_health_bar_type,
             .transform = &seam_transform_type,
             .select = {{&seam_health_type, .redraws = true}},
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .set_hidden = set_hidden,
             .interpolates = true},
    .follows_hierarchy = true,
};
