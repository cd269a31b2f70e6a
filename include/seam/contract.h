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
    const seam_render_adapter *adapter; ///< Required.
    seam_context context;
    seam_jobs *jobs;    ///< Borrowed, and given to each renderer. May be NULL.
    const char *prefix; ///< Runs only the cases whose names start so. NULL runs all.
    /// Called after each case. Without it, each failure is logged as an error.
    void (*report)(void *user, const seam_contract_result *result);
    void *user;
} seam_contract_desc;

typedef struct seam_contract_summary {
    uint32_t passed, failed, skipped;
} seam_contract_summary;

/// Runs each case on a fresh renderer with no window, and goes on after a failure. Returns true
/// when some passed and none failed. `summary` may be NULL.
SEAM_API bool seam_contract_check_renderer(const seam_contract_desc *desc,
                                           seam_contract_summary *summary);

// ---- Physics and audio ----

/// As seam_contract_desc, without the adapter.
typedef struct seam_port_contract_desc {
    seam_context context;
    const char *prefix;
    void (*report)(void *user, const seam_contract_result *result);
    void *user;
} seam_port_contract_desc;

/// Each runs as seam_contract_check_renderer does; `desc` may be NULL. The second listens to the
/// device in real time, for a few seconds.
SEAM_API bool seam_contract_check_physics(const seam_physics_adapter *adapter,
                                          const seam_port_contract_desc *desc,
                                          seam_contract_summary *summary);
SEAM_API bool seam_contract_check_audio(const seam_audio_adapter *adapter,
                                        const seam_port_contract_desc *desc,
                                        seam_contract_summary *summary);

// ---- The canvas ----

typedef struct seam_canvas_contract_desc {
    const seam_canvas_adapter *adapter; ///< Required.
    seam_device *device;                ///< For the adapter; may be NULL.
    const seam_layer_host *host;        ///< Required: where it draws.
    /// Required. Copies what the host now shows, as seam_compositor_read_pixels does.
    bool (*read_pixels)(void *user, uint8_t *pixels, size_t size);
    void *read_user;
    seam_port_contract_desc suite;
} seam_canvas_contract_desc;

/// Runs as seam_contract_check_renderer does, with a fresh canvas for each case.
SEAM_API bool seam_contract_check_canvas(const seam_canvas_contract_desc *desc,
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
