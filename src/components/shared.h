// What the components' folders ask of each other.
#ifndef SEAM_COMPONENTS_SHARED_H
#define SEAM_COMPONENTS_SHARED_H

#include <seam/assets/file.h>
#include <seam/components/authoring.h>

/// Whose pose fills a Transform that a file leaves out: the highest.
enum {
    SEAM_POSE_RANK_LIGHT = 1,
    SEAM_POSE_RANK_MODEL = 2,
    SEAM_POSE_RANK_PRIMITIVE = 3,
};

extern const seam_service seam_loader_service;
extern const seam_system_desc seam_oldest_system, seam_view_system, seam_camera_arm_system,
    seam_clip_system;

/// Gives the world its spatial hash, and the systems that fill it by tags.
bool seam_space_install(seam_world *world);

// ---- The UI ----

/// Gives the world its UI. It comes before the components, which add sources to it.
bool seam_screen_install(seam_world *world);

/// As seam_entity_format. The text lasts until the next such call.
const char *seam_world_format(seam_world *world, seam_entity entity, seam_entity target,
                              const char *format);

/// Warns, at the field "format", of each name in it that is wrong.
void seam_check_format(seam_check *check, const char *format, seam_entity target);

// ---- Events ----

/// Subscribes a system to an event that a component names, or warns that there is none.
void seam_system_listen_to(seam_system *system, seam_entity entity, const char *event,
                           seam_listener listener);

/// Whether a message is of the event with this name.
bool seam_message_is(const seam_system *system, const seam_message *message, const char *name);

/// Whether two numbers, or any parts of two vectors or colours, differ by more than a thousandth.
bool seam_number_differs(float a, float b);
bool seam_vector_differs(seam_vec3 a, seam_vec3 b);
bool seam_color_differs(seam_rgb a, seam_rgb b);

// ---- Fields ----

/// Where the whole of a path's field is. NULL for a NULL value, and while it is unset.
const void *seam_value_find_item(const void *value, const seam_field_path *path);

/// Replaces the whole of a path's field with a copy of `item`, as <seam/components/field_path.h>
/// writes. It also fails for want of memory.
bool seam_entity_write_item(seam_world *world, seam_entity entity, const seam_field_path *path,
                            const void *item);

// ---- Files ----

void seam_world_warn_of_file(const seam_world *world, const char *location, const char *message);

/// Logs why a file, or a part of it, is not used.
void seam_world_report_file(const seam_world *world, const seam_error *problem);

/// How the world reads a file of a kind.
seam_asset_file_desc seam_world_asset_desc(const seam_world *world, const char *location,
                                           seam_asset_kind kind);

/// Reads and decodes a file. The caller releases the image. A failure gives a warning, unless it is
/// SEAM_ERROR_PENDING.
seam_error_code seam_world_read_image(const seam_world *world, const char *location,
                                      seam_image *image);

/// The loader's way to tell whether a file is what its field says.
bool seam_check_asset_file(const seam_world *world, const seam_files *files, const char *location,
                           seam_asset_kind kind, seam_error *error);

/// Warns of an outline that was given a colour, and no width.
void seam_check_outline(seam_check *check, seam_rgba color, float width);

/// The row of a field table for the `font` of a struct.
// clang-format off
#define SEAM_FONT_FIELD(owner)                                                                     \
    {SEAM_FIELD(owner, font, "font", SEAM_KIND_ASSET), .asset = SEAM_ASSET_FONT,                   \
     .help = "A font file. Characters that it lacks come from the scene's fonts."}

/// The rows for the members that become these four of a seam_canvas_text.
#define SEAM_LETTER_FIELDS(owner, max_width, outline, outline_width, pixelated)                    \
    {SEAM_FIELD(owner, max_width, "maxWidth", SEAM_KIND_FLOAT), .maximum = SEAM_HUGE,              \
     .help = "Lines are wrapped so that the text is no wider than this; 0 does not wrap."},        \
    {SEAM_FIELD(owner, outline, "outlineColor", SEAM_KIND_RGBA),                                   \
     .help = "The colour of the outline."},                                                        \
    {SEAM_FIELD(owner, outline_width, "outlineWidth", SEAM_KIND_FLOAT), .maximum = SEAM_HUGE,      \
     .help = "How far an outline reaches beyond the letters, up to their size; 0 is none."},       \
    {SEAM_FIELD(owner, pixelated, "pixelated", SEAM_KIND_BOOL),                                    \
     .help = "Draws the letters as hard squares of one unit, as a pixel font needs."}
// clang-format on

#define SEAM_PLACEHOLDER_SIDE 32

/// Magenta checkers, which nobody takes for the real thing.
typedef struct seam_placeholder {
    uint8_t pixels[SEAM_PLACEHOLDER_SIDE * SEAM_PLACEHOLDER_SIDE * 4];
} seam_placeholder;

seam_placeholder seam_placeholder_make(void);

// ---- Meshes ----

/// A MeshPrimitive's shape, with the diameters that it leaves out filled in.
seam_shape seam_mesh_primitive_shape(const seam_mesh_primitive *primitive);

/// The box around an entity's MeshPrimitive, before its offset and its pose; a unit cube when it
/// has none.
seam_box3 seam_entity_shape_bounds(const seam_world *world, seam_entity entity);

/// The box around what a flat entity shows, or around its MapObject. False when it has neither.
bool seam_entity_flat_bounds(const seam_world *world, seam_entity entity, seam_box3 *box);

/// The light whose shadow a Shadow (which may be NULL) asks for; null for whichever casts.
seam_light seam_shadow_light(const seam_world *world, const seam_shadow *shadow);

/// A file is read once, and kept while a mesh shows it. One that cannot be read gives a warning and
/// a checkered placeholder.
void seam_materials_apply(const seam_world *world, seam_mesh mesh,
                          const seam_mesh_primitive *primitive);

/// Reads a file again, if a mesh shows it. One that is now broken keeps its last image.
void seam_materials_refresh(const seam_world *world, const char *location);

/// An image file as a texture, or after a warning a placeholder. The caller gives up the claim.
seam_texture seam_materials_claim_texture(const seam_world *world, const char *location,
                                          seam_map_kind kind);

/// Such as seam_model_file_clip.
typedef const char *(*seam_model_names)(const seam_model_file *file, uint32_t index);

/// If a name is not among those, fills `error` with the ones that are. `kind` is such as "clip".
bool seam_model_has_name(const seam_model_file *file, seam_model_names name_at, const char *kind,
                         const char *name, seam_error *error);

/// Warns of the same for the entity's model. NULL and empty text name nothing, and pass.
void seam_check_model_name(seam_check *check, const char *field, seam_model_names name_at,
                           const char *kind, const char *name);

// ---- Lights, cameras and the canvas ----

/// The entity whose ModelCamera is shown, or null. If there is one, this fills `rotation`, unless
/// that is NULL, with that of the file's camera in the world.
seam_entity seam_world_model_camera(seam_world *world, seam_quat *rotation);

/// A pose as seen from +Z: at z = 0, and turned only about Z.
seam_transform seam_transform_flatten(const seam_transform *pose);

/// The callbacks of syncs whose nodes are the ids of such objects.
seam_node seam_light_node_create(void *world, const seam_sync_view *view);
void seam_light_node_detach(void *world, seam_node node);
seam_node seam_camera_node_create(void *world, const seam_sync_view *view);
void seam_camera_node_detach(void *world, seam_node node);
void seam_canvas_node_detach(void *world, seam_node node);

/// The renderer's camera that stands for the component which is shown, or null.
seam_camera seam_world_component_camera(const seam_world *world);

/// Warns unless the scene has an ArcCamera, and shows it.
void seam_check_need_arc_camera(seam_check *check);

// ---- The objects of maps and of levels ----

bool seam_world_has_prefab(const seam_world *world, const char *name);

/// Makes a child from the prefab that an object's type names, with the fields that its properties
/// set. Null after an error.
seam_entity seam_object_spawn(seam_world *world, seam_entity parent, const seam_map_object *object,
                              const seam_transform *place);

/// Destroys each child that was made from an object.
void seam_objects_remove(seam_world *world, seam_entity parent);

// ---- Saves ----

#define SEAM_SAVE_LOAD_SYSTEM "SaveLoad"

/// The oldest SaveLoad, or the defaults.
const seam_save_load *seam_save_load_settings(const seam_system *system);

/// Defines `name`_type: a state that is one seam_list, called `key`, of a struct with these fields.
#define SEAM_LIST_STATE(name, system, key, item, fields)                                           \
    static const seam_type name##_item = {SEAM_TYPE(item, system, fields)};                        \
    static const seam_field name##_element = {.kind = SEAM_KIND_STRUCT, .type = &name##_item};     \
    static const seam_field name##_list[] = {{key, SEAM_KIND_LIST, .element = &name##_element}};   \
    static const seam_type name##_type = {SEAM_TYPE(seam_list, system, name##_list)}

/// Fills such a list from the entities that have `type`. `describe` is given a zeroed item, and
/// returns whether it is worth keeping.
bool seam_keep_each(seam_world *world, const seam_type *type, size_t item_size,
                    bool (*describe)(seam_world *world, seam_entity entity, void *item),
                    seam_list *list, const seam_allocator *scratch);

#endif
