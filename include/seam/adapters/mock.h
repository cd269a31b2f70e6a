// A renderer adapter that draws nothing, and a log of renderer calls. Both are for tests.
// Link Seam::mock.
#ifndef SEAM_ADAPTERS_MOCK_H
#define SEAM_ADAPTERS_MOCK_H

#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

// ---- The adapter ----

/// Keeps what it is given, and fails any call that breaks a rule of render_adapter.h. It claims
/// every capability but pixels. Its memory does not grow with the number of frames.
SEAM_API const seam_render_adapter *seam_mock_adapter(void);

/// The arguments of a call to `composite`.
typedef struct seam_mock_composite {
    seam_resource target;
    const seam_resource *sources;
    uint32_t source_count;
} seam_mock_composite;

/// What the adapter holds now.
typedef struct seam_mock_state {
    uint32_t geometries, materials, targets;
    uint64_t frames;     ///< Drawn so far.
    uint32_t violations; ///< Calls that broke a rule.
    /// A copy of the last frame, valid until the next is drawn; NULL before the first.
    const seam_frame *frame;
    uint32_t textures;
    uint64_t uploads;    ///< Calls so far that set or changed a geometry or a texture.
    uint64_t composites; ///< Made so far.
    /// A copy of the last composite, valid until the next; NULL before the first.
    const seam_mock_composite *composite;
} seam_mock_state;

/// All zero for a renderer with another adapter.
SEAM_API seam_mock_state seam_mock_inspect(const seam_renderer *renderer);

/// A resource by the id that a batch or frame gives, or NULL when there is none. Valid until the
/// renderer next changes.
SEAM_API const seam_geometry_data *seam_mock_geometry(const seam_renderer *renderer,
                                                      seam_resource id);
SEAM_API const seam_material_data *seam_mock_material(const seam_renderer *renderer,
                                                      seam_resource id);
SEAM_API const seam_texture_data *seam_mock_texture(const seam_renderer *renderer,
                                                    seam_resource id);

/// Returns false, leaving the outputs alone, when there is no such target.
SEAM_API bool seam_mock_target_size(const seam_renderer *renderer, seam_resource id,
                                    uint32_t *width, uint32_t *height);

// ---- The log ----

/// Records each call that makes, changes, destroys or draws something, on any adapter. It grows
/// until it is cleared. The calls that it returns are valid until the next one is recorded.
typedef struct seam_mock_log seam_mock_log;

/// Selects calls. Members left zero match anything, and so does a NULL filter.
typedef struct seam_mock_filter {
    const char *function; ///< Such as "seam_mesh_set_pose".
    uint64_t object;
    uint64_t other;
    const double *numbers; ///< The call's numbers must start with these.
    uint32_t number_count;
    double tolerance; ///< For each number; 0 allows only for rounding to float.
} seam_mock_filter;

/// Starts recording. Destroy the log before its renderer. `context` may be NULL.
SEAM_API seam_mock_log *seam_mock_log_create(seam_renderer *renderer, const seam_context *context,
                                             seam_error *error);
SEAM_API void seam_mock_log_destroy(seam_mock_log *log);
SEAM_API void seam_mock_log_clear(seam_mock_log *log);

/// Whether every call since the last clear was recorded; false once memory has run out.
SEAM_API bool seam_mock_log_is_complete(const seam_mock_log *log);

/// The call at `index`, oldest first, or NULL past the end.
SEAM_API const seam_render_call *seam_mock_log_at(const seam_mock_log *log, uint32_t index);

SEAM_API uint32_t seam_mock_log_count(const seam_mock_log *log, const seam_mock_filter *filter);

/// The newest call that matches, or NULL.
SEAM_API const seam_render_call *seam_mock_log_last(const seam_mock_log *log,
                                                    const seam_mock_filter *filter);

/// False for a NULL call.
SEAM_API bool seam_mock_call_matches(const seam_render_call *call, const seam_mock_filter *filter);

/// Sends each call that matches to the log's logger as a note, one a line.
SEAM_API void seam_mock_log_print(const seam_mock_log *log, const seam_mock_filter *filter);

SEAM_END_DECLARATIONS

#endif
