// A scene's own actions. docs/input.md describes them.
#ifndef SEAM_COMPONENTS_INPUT_MAP_H
#define SEAM_COMPONENTS_INPUT_MAP_H

#include <seam/input/actions.h>

SEAM_BEGIN_DECLARATIONS

/// "InputMap". The oldest one counts.
typedef struct seam_input_map {
    seam_map actions; ///< From names to lists of the names of controls.
    float deadzone;
    seam_map deadzones; ///< From names to floats.
    /// With `has_touch`, the names of the actions that a touch screen gets controls for.
    seam_list touch;
    bool has_touch;
} seam_input_map;

SEAM_API extern const seam_type seam_input_map_type;

SEAM_END_DECLARATIONS

#endif
