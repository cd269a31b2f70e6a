// glTF 2.0 and GLB files, read in the background. docs/models.md says what is supported.
//
// A file is plain data and belongs to no renderer; seam_model_create shows it.
#ifndef SEAM_ASSETS_MODEL_H
#define SEAM_ASSETS_MODEL_H

#include <seam/assets/image.h>
#include <seam/assets/mesh_decoders.h>
#include <seam/files.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_model_file seam_model_file;

/// Until the file is read, another thread calls the allocator, the sources and the decoders, and
/// what they borrow must last.
typedef struct seam_model_file_desc {
    const char *location; ///< Required: a path or URL.
    seam_files files;
    seam_image_decoder image_decoder;
    seam_context context;
    seam_mesh_decoders mesh_decoders;
} seam_model_file_desc;

typedef enum seam_load_state {
    SEAM_LOAD_PENDING,
    SEAM_LOAD_READY,
    SEAM_LOAD_FAILED,
} seam_load_state;

/// Starts reading and returns at once. A file that is missing or wrong is no failure here.
SEAM_API seam_model_file *seam_model_file_open(const seam_model_file_desc *desc, seam_error *error);

/// Gives up the caller's claim; the models that show the file keep their own. If it is still being
/// read, this waits. NULL is ignored.
SEAM_API void seam_model_file_close(seam_model_file *file);

/// The first of these to find the file ready logs its warnings. Only `wait` blocks.
SEAM_API seam_load_state seam_model_file_poll(seam_model_file *file);
SEAM_API seam_load_state seam_model_file_wait(seam_model_file *file);

// The rest read as empty until one of those two has found the file done. What they return is valid
// while the file lives.

/// Why it failed, with the file and the place. This is not logged.
SEAM_API const seam_error *seam_model_file_error(const seam_model_file *file);

/// What was left out or replaced, such as a missing texture; NULL past the last.
SEAM_API const seam_error *seam_model_file_warning(const seam_model_file *file, uint32_t index);

/// NULL past the last. A clip with no name of its own is called `clip0`, `clip1` and so on.
SEAM_API const char *seam_model_file_clip(const seam_model_file *file, uint32_t index);
SEAM_API const char *seam_model_file_bone(const seam_model_file *file, uint32_t index);

/// The same for nodes, of which many have empty names, and for cameras. A camera has its node's
/// name, or else its own, or else is called `camera0`, `camera1` and so on.
SEAM_API const char *seam_model_file_node(const seam_model_file *file, uint32_t index);
SEAM_API const char *seam_model_file_camera(const seam_model_file *file, uint32_t index);

/// Negative when there is no such clip.
SEAM_API float seam_model_file_clip_seconds(const seam_model_file *file, const char *clip);

SEAM_API uint32_t seam_model_file_scene_count(const seam_model_file *file);
SEAM_API uint32_t seam_model_file_light_count(const seam_model_file *file);

SEAM_END_DECLARATIONS

#endif
