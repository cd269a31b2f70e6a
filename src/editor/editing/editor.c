// The editor's life, its two modes, and its frames.
#include "editor/editing/editor.h"

#include "components/internal.h"

#include <stdio.h>

static void switch_system(seam_world *world, const char *name, bool is_on)
{
    seam_system *system = seam_system_find(world, name);
    if (system != NULL) {
        seam_system_set_enabled(system, is_on);
    }
}

void seam_editor_show_hud(seam_editor *editor, bool is_shown)
{
    switch_system(editor->world, "ui.draw", is_shown);
    if (!is_shown) {
        seam_ui_set_canvas(seam_world_ui(editor->world), NULL);
    }
}

/// While it is edited, the world stands still and silent, saves nothing, and is seen from outside.
static void enter_mode(seam_editor *editor, bool is_playing)
{
    seam_world *world = editor->world;
    if (editor->is_playing != is_playing) {
        seam_world_hold_pause(world, !is_playing);
    }
    editor->is_playing = is_playing;
    seam_drafts_serve(editor->drafts, !is_playing);
    switch_system(world, "SaveLoad", is_playing);
    seam_editor_show_hud(editor, is_playing || editor->shows_hud);
    seam_audio_set_bus_volume(seam_world_audio(world), SEAM_AUDIO_BUS_MASTER, is_playing ? 1 : 0);
    seam_input_push(seam_world_input(world), &(seam_input_event){SEAM_INPUT_FOCUS_LOST});
    seam_viewpoint_hide(&editor->view);
}

bool seam_editor_set_playing(seam_editor *editor, bool is_playing)
{
    enter_mode(editor, is_playing);
    seam_world_set_paused(editor->world, false);
    seam_world_set_time_scale(editor->world, 1);
    *seam_world_random(editor->world) = (seam_random){seam_world_seed(editor->world)};
    seam_world_forget_menus(editor->world);
    return editor->host.load(editor->host.user);
}

bool seam_editor_is_playing(const seam_editor *editor)
{
    return editor == NULL || editor->is_playing;
}

static bool looks_flat(seam_world *world)
{
    const seam_type *const solid[] = {&seam_mesh_primitive_type, &seam_mesh_model_type};
    const seam_type *const flat[] = {&seam_camera_2d_type, &seam_tile_map_type, &seam_sprite_type};
    bool is_flat = false;
    for (uint32_t i = 0; i < SEAM_COUNT(flat); i++) {
        is_flat |= seam_world_oldest(world, flat[i]).id != 0;
    }
    for (uint32_t i = 0; i < SEAM_COUNT(solid); i++) {
        is_flat &= seam_world_oldest(world, solid[i]).id == 0;
    }
    return is_flat;
}

seam_editor *seam_editor_create(seam_inspector *inspector, const seam_editor_host *host)
{
    seam_editor *editor = seam_allocate(seam_world_allocator(inspector->world), 1, sizeof *editor);
    if (editor == NULL) {
        return NULL;
    }
    *editor = (seam_editor){*host,
                            inspector->world,
                            inspector,
                            seam_drafts_create(inspector->loader),
                            .is_playing = true,
                            .typed.allocator = inspector->allocator,
                            .view.world = inspector->world,
                            .handles.held = SEAM_HANDLE_NONE};
    if (editor->drafts == NULL || !seam_editor_set_playing(editor, false)) {
        seam_editor_destroy(editor);
        return NULL;
    }
    editor->view.is_flat = looks_flat(editor->world);
    editor->handles.snap = editor->view.is_flat ? 8 : 0.5F;
    inspector->editor = editor;
    seam_palette_fill(editor);
    return editor;
}

void seam_editor_destroy(seam_editor *editor)
{
    if (editor == NULL) {
        return;
    }
    // As after a signal, when there was nobody to ask.
    if (editor->drafts != NULL && !editor->is_discarding) {
        seam_drafts_set_aside(editor->drafts);
    }
    editor->inspector->editor = NULL;
    seam_viewpoint_hide(&editor->view);
    seam_canvas_remove(editor->inspector->canvas, editor->handles.root);
    seam_palette_release(editor);
    seam_text_release(&editor->typed);
    seam_drafts_destroy(editor->drafts);
    seam_free(&editor->inspector->allocator, editor);
}

bool seam_editor_may_quit(seam_editor *editor)
{
    if (editor == NULL ||
        (!seam_drafts_are_dirty(editor->drafts) && editor->inspector->edits.count == 0)) {
        return true;
    }
    editor->question = SEAM_QUESTION_QUIT;
    return false;
}

// ---- Each frame ----

static void remember_selection(seam_editor *editor)
{
    const seam_entity selected = editor->inspector->selected;
    const char *name = seam_entity_name(editor->world, selected);
    // One that a reload has replaced keeps its name here.
    if (!editor->is_playing &&
        (selected.id == 0 || seam_entity_is_alive(editor->world, selected))) {
        (void)snprintf(editor->selected.text, sizeof editor->selected.text, "%s",
                       name != NULL ? name : "");
    }
}

void seam_editor_begin_frame(seam_editor *editor, float seconds)
{
    if (editor == NULL) {
        return;
    }
    seam_inspector *inspector = editor->inspector;
    remember_selection(editor);
    // A drag is one step, however long it is.
    if (!editor->buttons[SEAM_BUTTON_LEFT] || editor->command != SEAM_COMMAND_NONE) {
        seam_editor_commit_edits(editor);
    }
    seam_editor_run_command(editor);
    if (!editor->is_playing) {
        const seam_entity named = seam_entity_find(editor->world, editor->selected.text);
        inspector->selected = editor->selected.text[0] != '\0' ? named : (seam_entity){0};
        seam_viewpoint_fly(&editor->view, seconds);
    }
    if (!editor->is_playing && editor->view.is_placed) {
        seam_viewpoint_show(&editor->view);
    }
    // Until the editor's own view has taken over the game's.
    switch_system(editor->world, "Camera2D.sync", editor->is_playing || !editor->view.is_placed);
}

void seam_editor_end_frame(seam_editor *editor)
{
    if (editor == NULL) {
        return;
    }
    if (!editor->is_playing) {
        seam_viewpoint_show(&editor->view);
    }
    seam_handles_draw(editor);
}
