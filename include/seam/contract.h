// The tests that every adapter and layer service must pass.
// Link Seam::contract; it needs no test framework.
#ifndef SEAM_CONTRACT_H
#define SEAM_CONTRACT_H

#include <seam/audio_adapter.h>
#include <seam/canvas_adapter.h>
#include <seam/physics_adapter.h>

SEAM_BEGIN_DECLARATIONS

typedef enum seam_contract_outcome {
    SEAM_CONTRACT_PASSED,
    SEAM_CONTRACT_FAILED,
    SEAM_CONTRACT_SKIPPED, ///< The adapter states that it lacks a capability the case needs.
} seam_contract_outcome;

typedef struct seam_contract_result {
    const char *name; ///< Such as "shadow.soft_edge". The text is static.
    seam_contract_outcome outcome;
    /// The first thing that was wrong, the capability that is lacking, or "". Lasts for the call.
    const char *detail;
} seam_contract_result;

typedef struct seam_contract_desc {
    seam_context context;
    const char *prefix; ///< Runs only the cases whose names start so. NULL runs all.
    /// Called after each case. Without it, each failure is logged as an error.
    void (*report)(void *user, const seam_contract_result *result);
    void *user;
    seam_jobs *jobs; ///< Borrowed, and given to each renderer. May be NULL.
} seam_contract_desc;

typedef struct seam_contract_summary {
    uint32_t passed, failed, skipped;
} seam_contract_summary;

// Each of these four runs every case on a fresh instance, and goes on after a failure. It returns
// true when some passed and none failed. `desc` and `summary` may be NULL.

/// It needs no window.
SEAM_API bool seam_contract_check_renderer(const seam_render_adapter *adapter,
                                           const seam_contract_desc *desc,
                                           seam_contract_summary *summary);

SEAM_API bool seam_contract_check_physics(const seam_physics_adapter *adapter,
                                          const seam_contract_desc *desc,
                                          seam_contract_summary *summary);

/// It listens to the device in real time, and sleeps meanwhile, for a few seconds.
SEAM_API bool seam_contract_check_audio(const seam_audio_adapter *adapter,
                                        const seam_contract_desc *desc,
                                        seam_contract_summary *summary);

/// A canvas adapter, and where it draws.
typedef struct seam_contract_canvas {
    const seam_canvas_adapter *adapter; ///< Required.
    seam_device *device;                ///< For the adapter; may be NULL.
    const seam_layer_host *host;        ///< Required.
    /// Required. Copies what the host now shows, as seam_compositor_read_pixels does.
    bool (*read_pixels)(void *user, uint8_t *pixels, size_t size);
    void *user;
} seam_contract_canvas;

SEAM_API bool seam_contract_check_canvas(const seam_contract_canvas *subject,
                                         const seam_contract_desc *desc,
                                         seam_contract_summary *summary);

// ---- Layer services ----

typedef struct seam_service_contract_desc {
    const seam_layer_service *service; ///< Required, and not mounted.
    /// Makes the surfaces. With NULL they are mere numbers, for a service that never draws on them.
    const seam_layer_host *host;
    /// Called for each violation; the text lasts for the call. Without it, each is logged.
    void (*report)(void *user, const char *violation);
    void *user;
    seam_context context;
} seam_service_contract_desc;

/// Checks the table, then twice mounts the service, sizes and draws it (also minimised, and on a
/// dense display) and unmounts it. Returns how many violations there were.
SEAM_API uint32_t seam_contract_check_service(const seam_service_contract_desc *desc);

SEAM_END_DECLARATIONS

#endif
