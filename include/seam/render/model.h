// glTF and GLB models, with their clips, bones and morph targets.
//
// A template is a loaded file, shared by all who ask for its location. A model is one copy of it in
// the scene: a root mesh to pose and parent, with a mesh below it for each part. The parts of equal
// models are drawn as instances, except those that a skin or morph target bends.
//
//     seam_model fox = seam_model_load(renderer, "fox.glb");
//     seam_model_play(renderer, fox, "Run");
//     seam_model_advance(renderer, fox, seconds); // in each step
//
// Handles and failures work as in render.h.
#ifndef SEAM_RENDER_MODEL_H
#define SEAM_RENDER_MODEL_H

#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

// clang-format off
typedef struct seam_model_template { uint64_t id; } seam_model_template;
typedef struct seam_model { uint64_t id; } seam_model;
// clang-format on

// ---- Templates ----

typedef enum seam_load_state {
    SEAM_LOAD_FAILED,
    SEAM_LOAD_LOADING,
    SEAM_LOAD_READY,
} seam_load_state;

/// Starts to read a path or URL through the renderer's files, or shares the template that already
/// has that location. Match each call with a release.
///
/// A renderer that has jobs reads and decodes on a thread of its own, so its allocator, files and
/// image decoder must be safe to call from there. One without does it in the first poll or wait.
SEAM_API seam_model_template seam_model_template_load(seam_renderer *renderer,
                                                      const char *location);

/// A template lasts until all who loaded it have released it and its last model is gone.
SEAM_API bool seam_model_template_release(seam_renderer *renderer, seam_model_template source);

/// A template leaves SEAM_LOAD_LOADING only inside these two, so a game decides on which step it
/// arrives. That is also when its warnings are logged. A failure to load is not: ask for it below.
SEAM_API seam_load_state seam_model_template_poll(seam_renderer *renderer,
                                                  seam_model_template source);
SEAM_API seam_load_state seam_model_template_wait(seam_renderer *renderer,
                                                  seam_model_template source);

/// Why it failed, with file and place. For one that is ready, its first warning, such as a missing
/// texture, which is drawn as a magenta check. Otherwise the code is SEAM_OK. The pointer lasts as
/// long as the template, and is NULL for a stale handle.
SEAM_API const seam_error *seam_model_template_error(seam_renderer *renderer,
                                                     seam_model_template source);

// ---- Models ----

typedef struct seam_model_desc {
    /// Keeps only the parts whose node or mesh has this in its name. Matching none is an error.
    const char *name_filter;
    uint32_t scene; ///< Counts the file's scenes from 1; 0 is its default one.
    /// Holds the topmost nodes that clips move at their resting X and Z, to walk on the spot.
    bool lock_root_motion;
} seam_model_desc;

/// Makes a visible model at the origin, in its resting pose, from a template that is ready.
SEAM_API seam_model seam_model_create(seam_renderer *renderer, seam_model_template source,
                                      const seam_model_desc *desc);

/// Loads a template, waits for it, makes a model and releases the template. A failure is reported.
SEAM_API seam_model seam_model_load(seam_renderer *renderer, const char *location);

/// Its root and parts go with it.
SEAM_API bool seam_model_destroy(seam_renderer *renderer, seam_model model);

/// Whether the handle names a live model. Never reports.
SEAM_API bool seam_model_exists(const seam_renderer *renderer, seam_model model);

/// The mesh without a shape that all parts hang from. Pose and parent it, but do not destroy it.
SEAM_API seam_mesh seam_model_root(seam_renderer *renderer, seam_model model);

/// The model that a mesh is the root or a part of, such as a picked one; or null. Never reports.
SEAM_API seam_model seam_model_of_mesh(const seam_renderer *renderer, seam_mesh mesh);

/// Start from seam_model_look_defaults(), or from what the model has.
typedef struct seam_model_look {
    bool visible;
    float alpha; ///< Multiplies that of each material. Below 1, every part is blended.
    bool casts_shadows;
    bool receives_shadows;
    bool glows;
} seam_model_look;

/// Visible, with alpha 1, and nothing else.
SEAM_API seam_model_look seam_model_look_defaults(void);

/// Setting what a model already has is cheap.
SEAM_API bool seam_model_set_look(seam_renderer *renderer, seam_model model,
                                  const seam_model_look *look);
SEAM_API bool seam_model_get_look(seam_renderer *renderer, seam_model model, seam_model_look *look);

/// Other textures for one model. Its uv transforms and samplers stay.
typedef struct seam_model_skin {
    seam_texture albedo;
    /// Only for materials that have an emissive map. Null means `albedo`.
    seam_texture emissive;
    /// Only materials with this member of their glTF `extras` set to true change. NULL is all.
    const char *extras_flag;
} seam_model_skin;

/// NULL brings back the file's own textures.
SEAM_API bool seam_model_set_skin(seam_renderer *renderer, seam_model model,
                                  const seam_model_skin *skin);

/// The box around the parts in their present pose, in the space of the root. All zero without any.
SEAM_API bool seam_model_get_bounds(seam_renderer *renderer, seam_model model, seam_vec3 *low,
                                    seam_vec3 *high);

// ---- What a model holds ----

typedef enum seam_model_list {
    SEAM_MODEL_PARTS,  ///< One for each primitive of each node and instance; named after the node.
    SEAM_MODEL_CLIPS,  ///< One without a name is called "clip0", "clip1"... by its place.
    SEAM_MODEL_BONES,  ///< The joints of all skins.
    SEAM_MODEL_MORPHS, ///< Named by the mesh's `extras.targetNames`, or else "morph0"...
} seam_model_list;

SEAM_API uint32_t seam_model_count(seam_renderer *renderer, seam_model model, seam_model_list list);

/// The text lasts as long as the model. NULL past the end.
SEAM_API const char *seam_model_name(seam_renderer *renderer, seam_model model,
                                     seam_model_list list, uint32_t index);

/// Whether anything in the list has that name, which is not reported when nothing does. `index`
/// may be NULL, and gets the first that has.
SEAM_API bool seam_model_find(seam_renderer *renderer, seam_model model, seam_model_list list,
                              const char *name, uint32_t *index);

/// The mesh of a part, for reading, or as the pattern of a thin field. The model owns and poses it.
SEAM_API seam_mesh seam_model_part(seam_renderer *renderer, seam_model model, uint32_t index);

/// Where a bone, or any other node, is in the world in the present pose.
SEAM_API bool seam_model_get_bone_pose(seam_renderer *renderer, seam_model model, const char *bone,
                                       seam_transform *pose);

/// The weight of all morph targets of that name, wherever no clip sets it.
SEAM_API bool seam_model_set_morph(seam_renderer *renderer, seam_model model, const char *morph,
                                   float weight);
/// The weight of the first in the present pose, clips included.
SEAM_API bool seam_model_get_morph(seam_renderer *renderer, seam_model model, const char *morph,
                                   float *weight);

// ---- Clips ----

/// All that a model keeps about a clip, so setting it again restores a saved game. Clips that play
/// are blended by weight; where the weights of a node add up to less than 1, its resting pose makes
/// up the rest. The pose is worked out only when it is drawn or read.
typedef struct seam_clip_state {
    bool playing;
    bool loops;     ///< Otherwise it stops at either end and holds that pose, still `playing`.
    double time;    ///< In seconds; wrapped or clamped to the clip.
    float weight;   ///< At first 1. Below 0 counts as 0.
    float speed;    ///< At first 1. Below 0 plays backwards.
    float duration; ///< Ignored when set.
} seam_clip_state;

/// Loops a clip, from the start unless it is looping already. Other clips play on.
SEAM_API bool seam_model_play(seam_renderer *renderer, seam_model model, const char *clip);

/// Plays a clip once from the start, or from the end if its speed is below 0.
SEAM_API bool seam_model_play_once(seam_renderer *renderer, seam_model model, const char *clip);

/// NULL stops every clip. Weights and speeds are kept.
SEAM_API bool seam_model_stop(seam_renderer *renderer, seam_model model, const char *clip);

SEAM_API bool seam_model_set_clip_weight(seam_renderer *renderer, seam_model model,
                                         const char *clip, float weight);
SEAM_API bool seam_model_set_clip_speed(seam_renderer *renderer, seam_model model, const char *clip,
                                        float speed);
SEAM_API bool seam_model_set_clip(seam_renderer *renderer, seam_model model, const char *clip,
                                  const seam_clip_state *state);
SEAM_API bool seam_model_get_clip(seam_renderer *renderer, seam_model model, const char *clip,
                                  seam_clip_state *state);

/// Moves on each clip that plays by `seconds` times its speed. Nothing else does, drawing included.
SEAM_API bool seam_model_advance(seam_renderer *renderer, seam_model model, float seconds);

SEAM_END_DECLARATIONS

#endif
