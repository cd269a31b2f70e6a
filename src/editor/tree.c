// The entities, each under its parent.
#include "editor/panels.h"

#include <math.h>
#include <stdio.h>

seam_ui_label seam_tree_label(const seam_world *world, seam_entity entity)
{
    seam_ui_label label;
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

static void draw_row(seam_inspector *inspector, seam_ui_box row, seam_entity entity, uint32_t depth)
{
    seam_ui *ui = &inspector->ui;
    if (seam_ui_is_clicked(ui, row)) {
        inspector->selected = entity;
    }
    if (entity.id == inspector->selected.id || seam_ui_holds(row, ui->pointer)) {
        seam_ui_plate(
            ui, row,
            seam_ui_color(entity.id == inspector->selected.id ? SEAM_UI_ACCENT : SEAM_UI_CONTROL));
    }
    seam_ui_take_left(&row, fminf(6 + 12 * (float)depth, row.width / 2));
    seam_ui_text(ui, row, seam_tree_label(inspector->world, entity).text,
                 seam_entity_is_active(inspector->world, entity) ? SEAM_UI_TEXT : SEAM_UI_FAINT, 0);
}

static void draw_branch(seam_inspector *inspector, seam_entity entity, uint32_t depth)
{
    const seam_world *world = inspector->world;
    const bool is_parked =
        !seam_entity_is_active(world, entity) && seam_entity_pool(world, entity).id != 0;
    seam_ui_box row;
    if (is_parked) {
        return;
    }
    if (seam_ui_list_row(&inspector->tree.list, &row)) {
        draw_row(inspector, row, entity, depth);
    }
    for (seam_entity child = seam_entity_first_child(world, entity); child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        draw_branch(inspector, child, depth + 1);
    }
}

void seam_tree_draw(seam_inspector *inspector, seam_ui_box box)
{
    seam_tree *tree = &inspector->tree;
    const seam_world *world = inspector->world;
    const bool has_room = seam_reserve(&inspector->ui.allocator, &tree->entities, &tree->capacity,
                                       seam_world_entity_count(world), sizeof *tree->entities);
    tree->count = has_room ? seam_world_list_entities(world, tree->entities, tree->capacity) : 0;
    seam_ui_list_begin(&tree->list, box);
    for (uint32_t i = 0; i < tree->count; i++) {
        if (seam_entity_parent(world, tree->entities[i]).id == 0) {
            draw_branch(inspector, tree->entities[i], 0);
        }
    }
    seam_ui_list_end(&inspector->ui, &tree->list);
}
