// Sprite and Text, as nodes of the canvas. An entity's node is a container, which its children hang
// from; the sprite and the text are nodes inside it, so that a tint does not reach the children.
#include "components/draw.h"
#include "components/mesh/textures.h"
#include "components/sprite/flat.h"

#include <float.h>

static seam_canvas_node node_of(seam_node node)
{
    return (seam_canvas_node){node.id};
}

/// A node that loses its parent stays in the layer that it was in.
static seam_canvas_node root_for(seam_canvas *canvas, seam_canvas_node node)
{
    seam_canvas_node top = node;
    seam_canvas_node above = {0};
    while (seam_canvas_get_parent(canvas, top, &above) && above.id != 0) {
        top = above;
    }
    return top.id != node.id ? top : seam_canvas_root(canvas, NULL);
}

static void attach(void *world, seam_node node, seam_node parent)
{
    seam_canvas *canvas = seam_world_canvas(world);
    seam_canvas_set_parent(canvas, node_of(node),
                           parent.id != 0 ? node_of(parent) : root_for(canvas, node_of(node)));
}

static void detach(void *world, seam_node node)
{
    seam_canvas_remove(seam_world_canvas(world), node_of(node));
}

seam_registry_desc seam_canvas_registry_desc(seam_world *world)
{
    return (seam_registry_desc){attach, detach, world, *seam_world_context(world)};
}

seam_canvas_node seam_entity_canvas_node(const seam_world *world, seam_entity entity)
{
    return node_of(seam_drawing_node(world, SEAM_DRAWN_FLATS, entity));
}

// ---- Content ----

static seam_pixel_rect frame_of(const seam_sprite *sprite, seam_vec2 texture_size)
{
    if (!(sprite->frame_size.x >= 1 && sprite->frame_size.y >= 1)) {
        return (seam_pixel_rect){0};
    }
    const uint32_t width = (uint32_t)seam_clamp(sprite->frame_size.x, 1, texture_size.x);
    const uint32_t height = (uint32_t)seam_clamp(sprite->frame_size.y, 1, texture_size.y);
    const uint32_t columns = (uint32_t)texture_size.x / width;
    const uint32_t index =
        (uint32_t)sprite->frame % (columns * ((uint32_t)texture_size.y / height));
    return (seam_pixel_rect){index % columns * width, index / columns * height, width, height};
}

static void show_sprite(const seam_drawing *drawing, seam_canvas_node node,
                        const seam_sprite *sprite)
{
    seam_canvas *canvas = drawing->canvas;
    const bool has_picture = sprite->source != NULL && sprite->source[0] != '\0';
    seam_canvas_set_tint(canvas, node, has_picture ? sprite->color : (seam_rgba){1, 1, 1, 1});
    if (!has_picture) {
        const bool is_sized = sprite->size.x != 0 || sprite->size.y != 0;
        const seam_canvas_rectangle shape = {
            is_sized ? sprite->size : (seam_vec2){1, 1},
            {sprite->color, sprite->outline_color, sprite->outline_width},
            sprite->corner_radius,
            sprite->placement.anchor};
        seam_canvas_set_rectangle(canvas, node, &shape);
        return;
    }
    const seam_canvas_texture texture =
        seam_pictures_get(drawing->world, sprite->source, sprite->pixelated);
    uint32_t width = 0;
    uint32_t height = 0;
    if (texture.id != 0 && seam_canvas_texture_get_size(canvas, texture, &width, &height)) {
        const seam_canvas_sprite picture = {texture, frame_of(sprite, (seam_vec2){width, height}),
                                            sprite->size, sprite->placement.anchor,
                                            sprite->additive};
        seam_canvas_set_sprite(canvas, node, &picture);
    }
}

/// Makes or removes one of an entity's two inner nodes. Returns whether it is there.
static bool keep_part(seam_canvas *canvas, seam_canvas_node container, seam_canvas_node *part,
                      bool is_wanted, float z)
{
    if (!is_wanted) {
        seam_canvas_remove(canvas, *part);
        part->id = 0;
    } else if (part->id == 0) {
        *part = seam_canvas_add_container(canvas, container);
    }
    return part->id != 0 && seam_canvas_set_z(canvas, *part, z);
}

// ---- The sync ----

typedef struct flat_state {
    seam_canvas_node sprite, text;
} flat_state;

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    return (seam_node){seam_canvas_add_container(drawing->canvas, (seam_canvas_node){0}).id};
}

seam_canvas_pose seam_drawing_flatten(const seam_transform *pose)
{
    const seam_vec3 right = seam_quat_rotate(pose->rotation, seam_vec3_make(1, 0, 0));
    return (seam_canvas_pose){{pose->position.x, -pose->position.y},
                              -seam_atan2(right.y, right.x),
                              {pose->scale.x, pose->scale.y}};
}

static void place(void *user, seam_node node, const void *transform)
{
    const seam_drawing *drawing = user;
    const seam_transform *pose = transform;
    const seam_canvas_pose flat = seam_drawing_flatten(pose);
    seam_canvas_set_pose(drawing->canvas, node_of(node), &flat);
    seam_canvas_set_z(drawing->canvas, node_of(node), pose->position.z);
}

static void choose_layer(const seam_drawing *drawing, seam_canvas_node node, seam_entity entity,
                         const seam_flat_placement *placement)
{
    const bool is_root =
        seam_registry_parent(drawing->registries[SEAM_DRAWN_FLATS], entity).id == 0;
    const seam_flat_layer layer =
        (uint32_t)placement->layer <= SEAM_FLAT_BACKGROUND ? placement->layer : SEAM_FLAT_WORLD;
    if (is_root) {
        seam_canvas_set_parent(drawing->canvas, node,
                               seam_canvas_root(drawing->canvas, seam_flat_layer_names[layer]));
    }
    const seam_vec2 pin = layer != SEAM_FLAT_WORLD ? placement->pin : (seam_vec2){0};
    seam_canvas_set_pin(drawing->canvas, node, pin);
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    seam_canvas *canvas = drawing->canvas;
    const seam_sprite *sprite = view->selected[0];
    const seam_text *text = view->selected[1];
    flat_state *state = view->state;
    // Just below 0, so that children are in front of both unless their z is negative.
    if (keep_part(canvas, node_of(node), &state->sprite,
                  sprite != NULL && sprite->placement.visible, -2 * FLT_MIN) &&
        sprite != NULL) {
        show_sprite(drawing, state->sprite, sprite);
    }
    if (keep_part(canvas, node_of(node), &state->text, text != NULL && text->placement.visible,
                  -FLT_MIN) &&
        text != NULL) {
        seam_canvas_text words = text->style;
        words.anchor = text->placement.anchor;
        seam_canvas_set_text(canvas, state->text, &words);
    }
    if (sprite != NULL || text != NULL) {
        choose_layer(drawing, node_of(node), view->entity,
                     sprite != NULL ? &sprite->placement : &text->placement);
    }
    place(user, node, view->transform);
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    const seam_drawing *drawing = user;
    seam_canvas_set_visible(drawing->canvas, node_of(node), !hidden);
}

const seam_drawer seam_flat_drawer = {
    .describe_registry = seam_canvas_registry_desc,
    .sync = {.name = "Drawing.flats",
             .renderable = &seam_flat_type,
             .transform = &seam_transform_type,
             .select = {{&seam_sprite_type, .optional = true, .redraws = true},
                        {&seam_text_type, .optional = true, .redraws = true}},
             .state_size = sizeof(flat_state),
             .create = create,
             .apply = apply,
             .place = place,
             .set_hidden = set_hidden,
             .interpolates = true},
    .follows_hierarchy = true,
    .needs_canvas = true,
};

void seam_drawing_refresh_picture(const seam_drawing *drawing, const char *location)
{
    seam_pictures_refresh(drawing->world, location);
    // The picture may have another size, and so other frames.
    const seam_registry *registry = drawing->registries[SEAM_DRAWN_FLATS];
    for (seam_entity entity = seam_registry_next(registry, (seam_entity){0}); entity.id != 0;
         entity = seam_registry_next(registry, entity)) {
        seam_sync_redraw(drawing->syncs[SEAM_DRAWN_FLATS], entity);
    }
}
