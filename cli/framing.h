// Making a model fill the window, in every pose of the clips that it is playing.
#ifndef SEAM_CLI_FRAMING_H
#define SEAM_CLI_FRAMING_H

#include <seam/seam.h>

/// Whatever its units, brings a model that has not been moved to a ball of radius 1 at the origin.
void centre_model(seam_renderer *renderer, seam_model model, const seam_model_file *file);

/// Sets the angles, the field of view and the distance of a camera that looks at the origin.
void frame_model(seam_renderer *renderer, seam_model model, const seam_model_file *file,
                 seam_arc_camera *camera);

#endif
