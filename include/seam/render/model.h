// Models: copies of a glTF file that stand in the world, each with a pose and clips of its own.
//
// The first model of a file gives the engine its geometry and textures. Further ones share those,
// and what is neither skinned nor morphed in them is drawn as instances.
#ifndef SEAM_RENDER_MODEL_H
#define SEAM_RENDER_MODEL_H

#include <seam/assets/model.h>
#include <seam/render/mesh.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_model_desc {
    seam_model_file *file;   ///< Required, and ready. The model claims it.
    uint32_t scene;          ///< Counted from 1. 0 is the file's own choice.
    const char *name_filter; ///< Keeps only what has this in the name of its node or mesh.
    bool locks_root_motion;  ///< Clips lift the model, but do not carry it along X and Z.
    bool no_lights; ///< Leaves out the file's lights, which otherwise shine while their nodes show.
    /// An object of a level is a node whose extras name a prefab. With its name, the model is only
    /// that, at the origin; with `skips_objects`, it is all but them.
    const char *object;
    bool skips_objects;
} seam_model_desc;

/// Makes a visible model at the origin, at rest.
SEAM_API seam_model seam_model_create(seam_renderer *renderer, const seam_model_desc *desc);
SEAM_API bool seam_model_destroy(seam_renderer *renderer, seam_model model);

/// The mesh above all of the model, through which to place, parent and hide it; null on failure.
SEAM_API seam_mesh seam_model_mesh(seam_renderer *renderer, seam_model model);

/// The mesh of the first node or bone with this name, to read its world matrix, to hang a mesh
/// below it, or to hide the parts that the file has at and below it. Null, without a report, when
/// there is none.
SEAM_API seam_mesh seam_model_find_node(seam_renderer *renderer, seam_model model,
                                        const char *name);

/// The meshes that are drawn, one for each primitive. Null, without a report, past the last.
SEAM_API seam_mesh seam_model_part(seam_renderer *renderer, seam_model model, uint32_t index);

/// Gives a camera the pose and the lens that the file's camera of this name has now. NULL or empty
/// text is the file's first. Call it in each frame to follow one that moves.
SEAM_API bool seam_model_aim_camera(seam_renderer *renderer, seam_model model, seam_camera camera,
                                    const char *name);

// ---- For all its parts at once ----

SEAM_API bool seam_model_set_visible(seam_renderer *renderer, seam_model model, bool visible);

/// Multiplies the alpha that the file gives each material.
SEAM_API bool seam_model_set_alpha(seam_renderer *renderer, seam_model model, float alpha);

/// `light` is as for seam_shadow_caster_create. This ends any other casters of its parts.
SEAM_API bool seam_model_set_shadows(seam_renderer *renderer, seam_model model, bool casts,
                                     bool receives, seam_light light);

/// Other textures for a model, read through the same uvs.
typedef struct seam_model_skin {
    seam_texture albedo;
    seam_texture emissive; ///< Null is `albedo`. It replaces only emissive maps that exist.
    const char *flag;      ///< If not NULL, only materials whose `extras` have it true change.
} seam_model_skin;

/// NULL brings back the file's own.
SEAM_API bool seam_model_set_skin(seam_renderer *renderer, seam_model model,
                                  const seam_model_skin *skin);

// ---- Clips, which move in seam_renderer_advance. A name that the file lacks is refused. ----

/// Clips are blended by weight. Where weights add up to less than 1, the rest is the pose at rest.
typedef struct seam_clip_state {
    float time;   ///< In seconds.
    float weight; ///< At 0 it is stopped, and its time stands still.
    float speed;  ///< Negative plays it backwards.
    bool loops;   ///< Otherwise it holds its last pose.
} seam_clip_state;

SEAM_API bool seam_model_set_clip(seam_renderer *renderer, seam_model model, const char *clip,
                                  const seam_clip_state *state);
SEAM_API bool seam_model_get_clip(seam_renderer *renderer, seam_model model, const char *clip,
                                  seam_clip_state *state);

/// Loops a clip at weight 1 beside any others. One that is playing is not restarted.
SEAM_API bool seam_model_play(seam_renderer *renderer, seam_model model, const char *clip);

/// Plays it once from its start. seam_model_file_clip_seconds says for how long.
SEAM_API bool seam_model_play_once(seam_renderer *renderer, seam_model model, const char *clip);

/// NULL stops every clip.
SEAM_API bool seam_model_stop(seam_renderer *renderer, seam_model model, const char *clip);

SEAM_END_DECLARATIONS

#endif
