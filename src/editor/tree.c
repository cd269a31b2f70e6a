// The entities, each under its parent.
#include "editor/panels.h"

#include <math.h>
#include <stdio.h>

seam_short_text seam_tree_label(const seam_world *world, seam_entity entity)
{
    seam_short_text label;
    const char *name = seam_entity_name(world, entity);
    const seam_type *type = NULL;
    if (name != NULL) {
        (void)snprintf(label.text, sizeof label.text, "%s", name);
    } else {
        seam_entity_list_components(world, entity, &type, 1);
        (void)snprintf(label.text, sizeof label.text, "(%s)", type != NULL ? type->name : "empty");
    }
    return label;
}

static void draw_row(seam_inspector *inspector, seam_entity entity, uint32_t depth)
{
    seam_ui *ui = inspector->ui;
    const seam_ui_theme *theme = seam_ui_get_theme(ui);
    const bool is_active = seam_entity_is_active(inspector->world, entity);
    seam_add_indent(ui, fminf(12 * (float)depth, 120));
    if (seam_add_choice(ui, seam_tree_label(inspector->world, entity).text,
                        entity.id == inspector->selected.id,
                        is_active ? theme->text : theme->faint_text)) {
        if (seam_is_editing(inspector)) {
            seam_editor_choose(inspector->editor, entity);
        } else {
            inspector->selected = entity;
        }
    }
    seam_ui_end(ui);
}

static void draw_branch(seam_inspector *inspector, seam_entity entity, uint32_t depth)
{
    const seam_world *world = inspector->world;
    const bool is_parked =
        !seam_entity_is_active(world, entity) && seam_entity_pool(world, entity).id != 0;
    seam_ui_response row;
    // What the editor cannot save is left out there.
    if (is_parked ||
        (seam_is_editing(inspector) &&
         !seam_loader_has_authored(inspector->loader, seam_entity_name(world, entity), NULL))) {
        return;
    }
    if (seam_rows_next(&inspector->tree.list, &row)) {
        draw_row(inspector, entity, depth);
    }
    for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        draw_branch(inspector, child, depth + 1);
    }
}

void seam_tree_draw(seam_inspector *inspector)
{
    seam_tree *tree = &inspector->tree;
    const seam_world *world = inspector->world;
    const bool has_room = seam_reserve(&inspector->allocator, &tree->entities, &tree->capacity,
                                       seam_world_entity_count(world), sizeof *tree->entities);
    tree->count = has_room ? seam_world_list_entities(world, tree->entities, tree->capacity) : 0;
    seam_rows_begin(&tree->list, inspector->ui, inspector->window.y,
                    (seam_ui_place){.height = 1, .grow = 3});
    for (uint32_t i = 0; i < tree->count; i++) {
        if (seam_entity_parent(world, tree->entities[i]).id == 0) {
            draw_branch(inspector, tree->entities[i], 0);
        }
    }
    seam_rows_end(&tree->list);
}
