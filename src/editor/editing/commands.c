// What the user asks of the editor. Each change is made whole, or not at all.
#include "editor/editing/editor.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool say(seam_editor *editor, const char *words)
{
    (void)snprintf(editor->status, sizeof editor->status, "%s", words);
    return false;
}

static bool say_cause(seam_editor *editor)
{
    return say(editor, seam_loader_error(editor->inspector->loader)->message);
}

static bool reload(seam_editor *editor)
{
    return editor->host.reload(editor->host.user) || say_cause(editor);
}

/// `was_made` is false after a failure that has been said.
static void end_step(seam_editor *editor, bool was_made, const seam_entity_label *selected)
{
    if (was_made && (seam_drafts_end_step(editor->drafts) || say_cause(editor))) {
        editor->selected = *selected;
        say(editor, "");
        return;
    }
    // The world may have values that a drag gave it, and that no file has.
    seam_drafts_cancel_step(editor->drafts);
    seam_editor_set_playing(editor, false);
}

// ---- Fields ----

static bool write_edits(seam_editor *editor)
{
    seam_edits *edits = &editor->inspector->edits;
    bool is_written = true;
    for (const seam_edit *edit = edits->items; is_written && edit < edits->items + edits->count;
         edit++) {
        is_written = seam_drafts_set_field(editor->drafts, edit->entity, &edit->path, edit->json) ||
                     say_cause(editor);
    }
    seam_edits_forget(editor->inspector);
    return is_written && reload(editor);
}

void seam_editor_commit_edits(seam_editor *editor)
{
    if (editor->inspector->edits.count != 0) {
        end_step(editor, write_edits(editor), &editor->selected);
    }
}

// ---- Entities ----

static bool is_gone(seam_editor *editor, const char *name, const seam_type *type)
{
    if (!seam_loader_has_authored(editor->inspector->loader, name, type)) {
        return true;
    }
    (void)snprintf(editor->status, sizeof editor->status,
                   "%.100s comes with a prefab%s, and so it stays",
                   type != NULL ? type->name : name, type != NULL ? " or another component" : "");
    return false;
}

static void set_local_pose(seam_editor *editor, const seam_transform *pose)
{
    const seam_transform now =
        *SEAM_GET(editor->world, editor->inspector->selected, seam_transform);
    const float nearly = 1e-4F;
    if (seam_vec3_length(seam_vec3_subtract(pose->position, now.position)) > nearly) {
        seam_editor_set_pose(editor, "position", pose->position);
    }
    if (fabsf(seam_quat_multiply(pose->rotation, seam_quat_inverse(now.rotation)).w) < 1 - 1e-7F) {
        seam_editor_set_pose(editor, "rotation", seam_quat_to_euler(pose->rotation));
    }
    if (seam_vec3_length(seam_vec3_subtract(pose->scale, now.scale)) > nearly) {
        seam_editor_set_pose(editor, "scale", pose->scale);
    }
}

/// After a reload, puts an entity at a pose in the world.
static bool put_at(seam_editor *editor, const char *name, const seam_transform *pose)
{
    const seam_world *world = editor->world;
    const seam_entity entity = editor->inspector->selected = seam_entity_find(world, name);
    if (seam_entity_has(world, entity, &seam_transform_type)) {
        const seam_entity parent = seam_entity_parent(world, entity);
        const seam_transform above =
            parent.id != 0 ? seam_entity_world_pose(world, parent) : seam_transform_defaults();
        const seam_transform local = seam_transform_relative(&above, pose);
        set_local_pose(editor, &local);
    }
    return editor->inspector->edits.count == 0 || write_edits(editor);
}

static bool reparent(seam_editor *editor, seam_entity_label *name)
{
    const seam_transform pose = seam_entity_world_pose(editor->world, editor->inspector->selected);
    const char *parent = seam_entity_name(editor->world, editor->other);
    if (editor->other.id != 0 && parent == NULL) {
        return say(editor, "That entity is in no scene file");
    }
    return (seam_drafts_reparent(editor->drafts, editor->selected.text, parent, name) ||
            say_cause(editor)) &&
           reload(editor) &&
           (strcmp(name->text, editor->selected.text) == 0 ||
            is_gone(editor, editor->selected.text, NULL)) &&
           put_at(editor, name->text, &pose);
}

static bool change_selected(seam_editor *editor, seam_command command, seam_entity_label *name)
{
    seam_drafts *drafts = editor->drafts;
    const char *entity = editor->selected.text;
    switch (command) {
    case SEAM_COMMAND_DUPLICATE:
        return (seam_drafts_duplicate(drafts, entity, name) || say_cause(editor)) && reload(editor);
    case SEAM_COMMAND_DELETE:
        return (seam_drafts_delete(drafts, entity) || say_cause(editor)) && reload(editor) &&
               is_gone(editor, entity, NULL);
    case SEAM_COMMAND_RENAME:
        return (seam_drafts_rename(drafts, entity,
                                   editor->typed.size != 0 ? editor->typed.data : "", name) ||
                say_cause(editor)) &&
               reload(editor) && is_gone(editor, entity, NULL);
    case SEAM_COMMAND_REPARENT:
        return reparent(editor, name);
    case SEAM_COMMAND_ADD_COMPONENT:
        return (seam_drafts_add_component(drafts, entity, editor->type) || say_cause(editor)) &&
               reload(editor);
    default:
        return (seam_drafts_remove_component(drafts, entity, editor->type) || say_cause(editor)) &&
               reload(editor) && is_gone(editor, entity, editor->type);
    }
}

// ---- Clicks in the view ----

/// On what is drawn there, or else on the ground.
static bool find_spot(const seam_editor *editor, seam_vec3 *spot)
{
    const seam_viewpoint *view = &editor->view;
    const seam_ray ray = seam_viewpoint_ray(view, editor->press);
    const seam_vec3 up = view->is_flat ? seam_vec3_make(0, 0, 1) : seam_vec3_make(0, 1, 0);
    const float ratio = seam_canvas_size(editor->inspector->canvas).pixel_ratio;
    const float snap = editor->handles.snap;
    seam_hit hit;
    if (!view->is_flat &&
        seam_renderer_pick(seam_world_renderer(editor->world),
                           (seam_vec2){editor->press.x * ratio, editor->press.y * ratio}, NULL,
                           &hit)) {
        *spot = hit.point;
    } else if (!seam_ray_meet_plane(ray, seam_vec3_make(0, 0, 0), up, spot)) {
        return false;
    }
    spot->x = seam_snapped(spot->x, snap);
    *(view->is_flat ? &spot->y : &spot->z) = seam_snapped(view->is_flat ? spot->y : spot->z, snap);
    return true;
}

/// It stands on the spot, if its size is known by then.
static bool place(seam_editor *editor, const seam_palette_item *item, seam_vec3 spot,
                  seam_entity_label *name)
{
    seam_text_buffer json = {editor->inspector->allocator};
    seam_text_append(&json, item->start);
    seam_text_append(&json, "\"Transform\": {\"position\": [0, 0, 0]}}}");
    const bool is_added =
        !json.failed && seam_drafts_add(editor->drafts, item->name, json.data, name);
    seam_text_release(&json);
    if (!(is_added || say_cause(editor)) || !reload(editor)) {
        return false;
    }
    const seam_entity entity = seam_entity_find(editor->world, name->text);
    seam_transform pose = seam_entity_world_pose(editor->world, entity);
    if (seam_entity_has(editor->world, entity, &seam_mesh_primitive_type) &&
        !editor->view.is_flat) {
        spot.y -= seam_box3_place(seam_entity_bounds(editor->world, entity), &pose).low.y;
    }
    pose.position = spot;
    return put_at(editor, name->text, &pose);
}

/// The foremost sprite there.
static seam_entity pick_flat(const seam_editor *editor)
{
    const seam_tree *tree = &editor->inspector->tree;
    const seam_vec3 point = seam_viewpoint_ray(&editor->view, editor->press).origin;
    seam_entity found = {0};
    float front = -INFINITY;
    for (uint32_t i = 0; i < tree->count; i++) {
        const seam_entity entity = tree->entities[i];
        if (!seam_entity_has(editor->world, entity, &seam_sprite_type) ||
            !seam_entity_is_active(editor->world, entity)) {
            continue;
        }
        const seam_transform pose = seam_entity_world_pose(editor->world, entity);
        const seam_box3 box = seam_box3_place(seam_entity_bounds(editor->world, entity), &pose);
        if (point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
            point.y <= box.high.y && pose.position.z >= front) {
            found = entity;
            front = pose.position.z;
        }
    }
    return found;
}

static void click(seam_editor *editor)
{
    seam_vec3 spot;
    seam_entity_label name;
    if (editor->palette.chosen == 0) {
        seam_entity entity = editor->view.is_flat
                                 ? pick_flat(editor)
                                 : seam_selection_pick(editor->inspector, editor->press);
        while (entity.id != 0 &&
               !seam_loader_has_authored(editor->inspector->loader,
                                         seam_entity_name(editor->world, entity), NULL)) {
            entity = seam_entity_parent(editor->world, entity);
        }
        seam_editor_choose(editor, entity);
    } else if (find_spot(editor, &spot)) {
        end_step(editor,
                 place(editor, &editor->palette.items[editor->palette.chosen - 1], spot, &name),
                 &name);
        editor->palette.chosen = editor->shift_is_down ? editor->palette.chosen : 0;
    }
}

void seam_editor_choose(seam_editor *editor, seam_entity entity)
{
    if (editor->is_choosing_parent) {
        editor->is_choosing_parent = false;
        editor->other = entity;
        editor->command = SEAM_COMMAND_REPARENT;
        return;
    }
    const char *name = seam_entity_name(editor->world, entity);
    (void)snprintf(editor->selected.text, sizeof editor->selected.text, "%s",
                   name != NULL ? name : "");
    editor->inspector->selected = entity;
    editor->is_choosing_component = false;
    const char *file = seam_loader_included_file_of(editor->inspector->loader, name);
    say(editor, "");
    if (file != NULL) {
        const char *slash = strrchr(file, '/');
        (void)snprintf(editor->status, sizeof editor->status,
                       "Edits go into %.100s, for every level that includes it",
                       slash != NULL ? slash + 1 : file);
    }
}

// ---- Files ----

static bool save(seam_editor *editor)
{
    if (seam_drafts_save(editor->drafts)) {
        say(editor, "Saved");
        return true;
    }
    if (seam_loader_error(editor->inspector->loader)->code == SEAM_ERROR_STALE) {
        editor->question = SEAM_QUESTION_CONFLICT;
    }
    return say_cause(editor);
}

static void set_aside(seam_editor *editor)
{
    if ((seam_drafts_set_aside(editor->drafts) || say_cause(editor)) &&
        (seam_editor_set_playing(editor, false) || say_cause(editor))) {
        say(editor,
            "Your edits are in a copy beside the file, whose name ends in .edited and a number");
    }
}

static void travel(seam_editor *editor, bool is_forward)
{
    if (seam_drafts_can_travel(editor->drafts, is_forward) &&
        (seam_drafts_travel(editor->drafts, is_forward) || say_cause(editor)) && reload(editor)) {
        say(editor, "");
    }
}

void seam_editor_run_command(seam_editor *editor)
{
    const seam_command command = editor->command;
    seam_entity_label name = editor->selected;
    editor->command = SEAM_COMMAND_NONE;
    switch (command) {
    case SEAM_COMMAND_NONE:
        break;
    case SEAM_COMMAND_UNDO:
    case SEAM_COMMAND_REDO:
        travel(editor, command == SEAM_COMMAND_REDO);
        break;
    case SEAM_COMMAND_SAVE:
        save(editor);
        break;
    case SEAM_COMMAND_SWITCH_PLAY:
        if (!seam_editor_set_playing(editor, !editor->is_playing)) {
            say_cause(editor);
        }
        break;
    case SEAM_COMMAND_SET_ASIDE:
        set_aside(editor);
        break;
    case SEAM_COMMAND_SAVE_AND_QUIT:
    case SEAM_COMMAND_QUIT:
        editor->is_discarding = command == SEAM_COMMAND_QUIT;
        if (editor->is_discarding || save(editor)) {
            editor->host.quit(editor->host.user);
        }
        break;
    case SEAM_COMMAND_CLICK:
        click(editor);
        break;
    default:
        if (seam_entity_is_alive(editor->world, editor->inspector->selected)) {
            end_step(editor, change_selected(editor, command, &name), &name);
        }
    }
}
