// Watching the calls made to a renderer.
#ifndef SEAM_RENDER_OBSERVER_H
#define SEAM_RENDER_OBSERVER_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_CALL_NUMBERS 32

/// One call to a function of render.h that makes, changes, destroys or draws something. It
/// lasts only while the observer runs.
typedef struct seam_render_call {
    const char *function; ///< Such as "seam_mesh_set_pose". The text is static.
    bool succeeded;
    /// The id of the handle acted on or made, or 0. Handles of different kinds never share an id.
    uint64_t object;
    uint64_t other; ///< The id of a second handle, such as a parent, or 0.
    uint64_t third; ///< The id of a third handle: a new caster's light, after its mesh. Or 0.
    /// The remaining arguments, with structs spread out in the order of their members. A NULL that
    /// stands for defaults reads as those, and a NULL shape as primitive -1 with zeroes. Arrays
    /// read as their counts, text is left out, and a material ends at `two_sided`.
    double numbers[SEAM_MAX_CALL_NUMBERS];
    uint32_t number_count;
} seam_render_call;

typedef void (*seam_render_observer)(void *user, const seam_render_call *call);

/// Calls `observer` after each such call, until it is removed. With none, this costs nothing. An
/// observer may read from the renderer but must not change it.
SEAM_API bool seam_renderer_add_observer(seam_renderer *renderer, seam_render_observer observer,
                                         void *user);
SEAM_API void seam_renderer_remove_observer(seam_renderer *renderer, seam_render_observer observer,
                                            void *user);

SEAM_END_DECLARATIONS

#endif
