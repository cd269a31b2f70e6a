// Sprite and Text, as nodes of the canvas. An entity's children hang from its node. The sprite is
// that node's inset, so that a tint does not reach them, and the text is a node inside it.
#include "components/sprite/canvas_nodes.h"

#include "canvas/internal.h"
#include "components/shared.h"
#include "components/sprite/sprite_files.h"

const char *const seam_layer_names_2d[] = {"world", "hud", "background", NULL};

/// Marks an entity with a Sprite, a Text or a TileMap, so that one sync and one tree hold them all.
static const seam_type marker_type = {.name = "Sprite.node", .transient = true};

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_ensure_transform(system, entity);
    if (seam_entity_is_alive(seam_system_world(system), entity)) {
        seam_entity_add(seam_system_world(system), entity, &marker_type);
    }
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    seam_entity_remove(seam_system_world(system), entity, &marker_type);
}

const seam_system_desc seam_canvas_system = {
    .name = "Sprite",
    .query = {.any_of = {&seam_sprite_type, &seam_text_type, &seam_tile_map_type},
              .include_inactive = true},
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};

void seam_check_placement(seam_check *check, const seam_flat_placement *placement)
{
    const seam_vec2 pin = placement->pin;
    if (placement->layer == SEAM_FLAT_WORLD && (pin.x != 0 || pin.y != 0)) {
        seam_check_warn(check, "pin",
                        "it has no effect on the world layer; set \"layer\" to \"hud\"");
    } else if (pin.x > 2 || pin.y > 2) {
        seam_check_warn(check, "pin", "it is a share of the window from 0 to 1, not pixels");
    }
}

// ---- Nodes ----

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

void seam_canvas_node_detach(void *world, seam_node node)
{
    seam_canvas_remove(seam_world_canvas(world), node_of(node));
}

seam_registry_desc seam_canvas_registry_desc(seam_world *world)
{
    return (seam_registry_desc){attach, seam_canvas_node_detach, world, *seam_world_context(world)};
}

seam_canvas_node seam_entity_canvas_node(const seam_world *world, seam_entity entity)
{
    return node_of(seam_entity_node(world, entity, &marker_type));
}

/// That of its farthest ancestor with a Sprite or a Text, since a child is drawn in its parent's
/// layer.
static seam_flat_placement root_placement(const seam_world *world, seam_entity entity)
{
    seam_flat_placement placement = {SEAM_FLAT_WORLD};
    for (; entity.id != 0; entity = seam_entity_parent(world, entity)) {
        const seam_sprite *sprite = SEAM_GET_ENABLED(world, entity, seam_sprite);
        const seam_text *text = SEAM_GET_ENABLED(world, entity, seam_text);
        placement = text != NULL ? text->placement : placement;
        placement = sprite != NULL ? sprite->placement : placement;
    }
    return (uint32_t)placement.layer <= SEAM_FLAT_BACKGROUND
               ? placement
               : (seam_flat_placement){SEAM_FLAT_WORLD};
}

seam_canvas_node seam_entity_add_overlay(const seam_world *world, seam_entity entity)
{
    seam_canvas *canvas = seam_world_canvas(world);
    if (canvas == NULL) {
        return (seam_canvas_node){0};
    }
    const seam_flat_placement placement = root_placement(world, entity);
    const seam_canvas_node node = seam_canvas_add_container(
        canvas, seam_canvas_root(canvas, seam_layer_names_2d[placement.layer]));
    if (node.id != 0) {
        seam_canvas_set_z(canvas, node, (float)SEAM_HUGE);
        seam_canvas_set_pin(canvas, node,
                            placement.layer != SEAM_FLAT_WORLD ? placement.pin : (seam_vec2){0});
    }
    return node;
}

// ---- Content ----

void seam_sprites_refresh(void *system, const seam_message *message)
{
    const seam_asset_payload *asset = SEAM_PAYLOAD(message, seam_asset_payload);
    if (asset->path != NULL) {
        seam_sprite_files_refresh(seam_system_world(system), asset->path);
        // The image may have another size, and so other frames.
        seam_sync_redraw_all(seam_sync_of(seam_system_world(system), &marker_type));
    }
}

/// Makes or removes the node of an entity's text. Returns whether it is there.
static bool keep_text(seam_canvas *canvas, seam_canvas_node container, seam_canvas_node *part,
                      bool is_wanted)
{
    if (!is_wanted) {
        seam_canvas_remove(canvas, *part);
        part->id = 0;
    } else if (part->id == 0) {
        *part = seam_canvas_add_container(canvas, container);
    }
    // In front of the sprite, and behind the children unless their z is negative.
    return part->id != 0 && seam_canvas_set_z(canvas, *part, SEAM_INSET_Z / 2);
}

// ---- The sync ----

typedef struct node_state {
    seam_canvas_node text;
} node_state;

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    return (seam_node){
        seam_canvas_add_container(seam_world_canvas(world), (seam_canvas_node){0}).id};
}

seam_canvas_pose seam_flatten_pose(const seam_transform *pose)
{
    const seam_vec3 right = seam_quat_rotate(pose->rotation, seam_vec3_make(1, 0, 0));
    return (seam_canvas_pose){{pose->position.x, -pose->position.y},
                              right.y == 0 && right.x > 0 ? 0 : -seam_atan2(right.y, right.x),
                              {pose->scale.x, pose->scale.y}};
}

static void place_many(void *world, const seam_node *nodes, const void *transforms, uint32_t count)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const seam_transform *poses = transforms;
    for (uint32_t i = 0; i < count; i++) {
        const seam_canvas_pose pose = seam_flatten_pose(&poses[i]);
        seam_canvas_set_pose(canvas, node_of(nodes[i]), &pose);
        seam_canvas_set_z(canvas, node_of(nodes[i]), poses[i].position.z);
    }
}

static void choose_layer(const seam_world *world, seam_canvas_node node, seam_entity entity,
                         const seam_flat_placement *placement)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const bool is_root =
        seam_registry_parent(seam_sync_registry(seam_sync_of(world, &marker_type)), entity).id == 0;
    const seam_flat_layer layer =
        (uint32_t)placement->layer <= SEAM_FLAT_BACKGROUND ? placement->layer : SEAM_FLAT_WORLD;
    if (is_root) {
        seam_canvas_set_parent(canvas, node, seam_canvas_root(canvas, seam_layer_names_2d[layer]));
    }
    const seam_vec2 pin = layer != SEAM_FLAT_WORLD ? placement->pin : (seam_vec2){0};
    seam_canvas_set_pin(canvas, node, pin);
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_canvas *canvas = seam_world_canvas(world);
    const seam_sprite *sprite = view->selected[0];
    const seam_text *text = view->selected[1];
    node_state *state = view->state;
    if (sprite != NULL && sprite->placement.visible) {
        seam_sprite_show(world, view->entity, node_of(node), sprite);
    } else {
        seam_canvas_clear_content(canvas, node_of(node));
    }
    if (keep_text(canvas, node_of(node), &state->text, text != NULL && text->placement.visible) &&
        text != NULL) {
        seam_canvas_text words = text->style;
        words.anchor = text->placement.anchor;
        if (!seam_same_text(text->format, NULL)) {
            words.text = seam_world_format(world, view->entity, text->target, text->format);
        }
        words.font = seam_world_font(world, text->font);
        seam_canvas_set_text(canvas, state->text, &words);
        seam_canvas_set_readable(canvas, state->text, true);
    }
    const seam_canvas_sorting usual =
        view->selected[2] != NULL ? SEAM_CANVAS_SORT_FIRST : SEAM_CANVAS_SORT_BY_ARRIVAL;
    seam_canvas_set_sorting(canvas, node_of(node),
                            sprite != NULL && sprite->sort_by_y ? SEAM_CANVAS_SORT_BY_Y : usual);
    const seam_flat_placement *without_sprite =
        text != NULL ? &text->placement : &(seam_flat_placement){SEAM_FLAT_WORLD};
    choose_layer(world, node_of(node), view->entity,
                 sprite != NULL ? &sprite->placement : without_sprite);
    place_many(world, &node, view->transform, 1);
}

static void set_hidden(void *world, seam_node node, bool hidden)
{
    seam_canvas_set_visible(seam_world_canvas(world), node_of(node), !hidden);
}

const seam_sync_desc seam_canvas_sync = {
    .name = "Sprite.sync",
    .renderable = &marker_type,
    .transform = &seam_transform_type,
    .select = {{&seam_sprite_type, .optional = true, .redraws = true},
               {&seam_text_type, .optional = true, .redraws = true},
               {&seam_tile_map_type, .optional = true, .redraws = true}},
    .state_size = sizeof(node_state),
    .create = create,
    .apply = apply,
    .place_many = place_many,
    .set_hidden = set_hidden,
    .interpolates = true,
    .attach = attach,
    .detach = seam_canvas_node_detach,
    .follows_hierarchy = true,
    .service = &seam_canvas_service,
};
