// The editor's state, shared by the files of this folder.
//
// The scene's files are the truth. A command changes their drafts and reloads the world from those,
// so what is shown is always what saving would write.
#ifndef SEAM_EDITOR_EDITING_EDITOR_H
#define SEAM_EDITOR_EDITING_EDITOR_H

#include "editor/panels.h"

// ---- The viewpoint ----

typedef struct seam_viewpoint {
    seam_world *world;
    bool is_flat;   ///< It is the canvas that is looked at, and not the 3D scene.
    bool is_placed; ///< It has taken over the view of the game's own camera.
    seam_camera camera;
    seam_orbit orbit;
    seam_canvas_camera flat;
    seam_vec3 flight; ///< By the keys that are held: right, up and forward.
} seam_viewpoint;

/// Makes it the view that is drawn; and gives that back to the game.
void seam_viewpoint_show(seam_viewpoint *view);
void seam_viewpoint_hide(seam_viewpoint *view);

void seam_viewpoint_orbit(seam_viewpoint *view, seam_vec2 motion);
void seam_viewpoint_pan(seam_viewpoint *view, seam_vec2 motion);
void seam_viewpoint_zoom(seam_viewpoint *view, float notches);
void seam_viewpoint_fly(seam_viewpoint *view, float seconds);
void seam_viewpoint_frame(seam_viewpoint *view, seam_entity entity);

/// Points of the screen are in the window's units. False for one that is behind the eye.
bool seam_viewpoint_project(const seam_viewpoint *view, seam_vec3 point, seam_vec2 *screen);
seam_ray seam_viewpoint_ray(const seam_viewpoint *view, seam_vec2 screen);
/// How large a unit of the window is at a point of the world.
float seam_viewpoint_unit(const seam_viewpoint *view, seam_vec3 point);

/// Where a ray meets a plane. False where it runs along it or away from it.
bool seam_ray_meet_plane(seam_ray ray, seam_vec3 point, seam_vec3 normal, seam_vec3 *met);

// ---- Handles ----

typedef enum seam_tool {
    SEAM_TOOL_MOVE,
    SEAM_TOOL_TURN,
    SEAM_TOOL_SCALE,
} seam_tool;

enum {
    SEAM_HANDLE_MIDDLE = 3, ///< After those of the three axes.
    SEAM_HANDLE_NONE,
    SEAM_RING_SIDES = 40,
    SEAM_MOST_STROKES = 3 * SEAM_RING_SIDES + 8,
};

typedef struct seam_stroke {
    seam_vec2 from, to;
    float width;
    uint32_t handle;
} seam_stroke;

typedef struct seam_handles {
    seam_tool tool;
    float snap; ///< Of positions. 0 turns all snapping off.
    seam_stroke strokes[SEAM_MOST_STROKES];
    uint32_t stroke_count;
    seam_canvas_node root, nodes[SEAM_MOST_STROKES];

    uint32_t held;
    seam_transform start;  ///< In the world.
    seam_vec3 start_scale; ///< The entity's own.
    seam_vec2 press;
} seam_handles;

// ---- What can be placed ----

typedef struct seam_palette_item {
    char *name;
    char *start; ///< Its JSON up to where a Transform goes into its components.
} seam_palette_item;

typedef struct seam_palette {
    seam_rows_view list;
    seam_palette_item *items;
    uint32_t count, capacity;
    uint32_t chosen; ///< 1 + the index of the one that a click places, or 0.
} seam_palette;

// ---- The editor ----

typedef enum seam_command {
    SEAM_COMMAND_NONE,
    SEAM_COMMAND_UNDO,
    SEAM_COMMAND_REDO,
    SEAM_COMMAND_SAVE,
    SEAM_COMMAND_SWITCH_PLAY,
    SEAM_COMMAND_SET_ASIDE,
    SEAM_COMMAND_SAVE_AND_QUIT,
    SEAM_COMMAND_QUIT,
    SEAM_COMMAND_CLICK, ///< In the view, at `press`.
    // The rest act on the selected entity.
    SEAM_COMMAND_DUPLICATE,
    SEAM_COMMAND_DELETE,
    SEAM_COMMAND_RENAME,           ///< To `typed`.
    SEAM_COMMAND_REPARENT,         ///< Under `other`, which may be null.
    SEAM_COMMAND_ADD_COMPONENT,    ///< Of `type`.
    SEAM_COMMAND_REMOVE_COMPONENT, ///< Of `type`.
} seam_command;

typedef enum seam_question {
    SEAM_QUESTION_NONE,
    SEAM_QUESTION_QUIT,
    SEAM_QUESTION_CONFLICT,
} seam_question;

struct seam_editor {
    seam_editor_host host;
    seam_world *world;
    seam_inspector *inspector;
    seam_drafts *drafts;
    bool is_playing, shows_hud, is_discarding;
    seam_question question;
    seam_entity_label selected; ///< By name, which outlasts a reload.
    char status[512];

    /// Waits for the start of the next frame, since it replaces what the panels are showing.
    seam_command command;
    const seam_type *type;
    seam_entity other;

    bool is_choosing_parent, is_choosing_component;
    seam_rows_view component_list;
    uint64_t typed_id; ///< Of the field that is being typed in, or 0.
    seam_text_buffer typed;

    seam_vec2 pointer, press;
    bool buttons[SEAM_BUTTONS];
    bool is_view_pressed, control_is_down, shift_is_down, alt_is_down;

    seam_viewpoint view;
    seam_handles handles;
    seam_palette palette;
};

// editor.c
bool seam_editor_set_playing(seam_editor *editor, bool is_playing);
void seam_editor_show_hud(seam_editor *editor, bool is_shown);

// commands.c
/// Each is one step of the history.
void seam_editor_commit_edits(seam_editor *editor);
void seam_editor_run_command(seam_editor *editor);

// handles.c
/// Begins a drag, if the pointer is on a handle.
bool seam_handles_grab(seam_editor *editor);
void seam_handles_drag(seam_editor *editor);
void seam_handles_draw(seam_editor *editor);
float seam_snapped(float value, float step);
/// Writes one field of the selected entity's Transform, and notes it as an edit.
void seam_editor_set_pose(seam_editor *editor, const char *field, seam_vec3 value);

// palette.c
void seam_palette_fill(seam_editor *editor);
void seam_palette_release(seam_editor *editor);

#endif
