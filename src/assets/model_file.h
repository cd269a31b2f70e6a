// The inside of a model file, for the renderer.
#ifndef SEAM_ASSETS_MODEL_FILE_H
#define SEAM_ASSETS_MODEL_FILE_H

#include "assets/gltf/gltf.h"

#include <seam/assets/model.h>

/// Empty unless the file was found ready.
const seam_gltf *seam_model_file_content(const seam_model_file *file);
const char *seam_model_file_location(const seam_model_file *file);

void seam_model_file_claim(seam_model_file *file);

/// The index of a clip, or SEAM_GLTF_NONE.
uint32_t seam_model_file_find_clip(const seam_model_file *file, const char *clip);

#endif
