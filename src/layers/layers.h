// The layer manager's state.
#ifndef SEAM_LAYERS_LAYERS_H
#define SEAM_LAYERS_LAYERS_H

#include <seam/layers.h>

/// A service, with copies of all that its table pointed to.
typedef struct seam_service_entry {
    seam_layer_service table; ///< Its `layers` is NULL: the stack has them.
    char **labels;            ///< This and the next two have an entry for each layer.
    seam_layer_surface *surfaces;
    seam_layer_stats *stats;
    bool mounted;
} seam_service_entry;

/// Whose a layer of the stack is.
typedef struct seam_layer_origin {
    uint32_t service, layer;
} seam_layer_origin;

struct seam_layers {
    seam_layers_desc desc;
    seam_error error;

    seam_service_entry *services; ///< In the order of registration.
    seam_service_stats *service_stats;
    uint32_t service_count, service_capacity, service_stats_capacity;

    seam_layer *stack; ///< Back to front.
    seam_layer_origin *origins;
    uint32_t layer_count, stack_capacity, origin_capacity;

    seam_layer_host host;
    bool mounted;
    seam_layer_size size;
    bool sized;     ///< The host and every service have taken `size`.
    bool restacked; ///< The last result no longer stands, even if no layer changes.

    bool measuring;
    double last_frame_start;
    seam_frame_stats stats;
};

/// Keeps and logs a failure. Returns false.
bool seam_layers_fail(seam_layers *layers, seam_error_code code, const char *format, ...)
    SEAM_PRINTF(3);

/// The same for a failure that a service or the host returned, saying who was doing what.
bool seam_layers_blame(seam_layers *layers, const char *who, const char *action,
                       const seam_error *cause);

/// Gives one service its surfaces and its size. After a failure it has neither.
bool seam_layers_mount_service(seam_layers *layers, uint32_t service);
void seam_layers_unmount_service(seam_layers *layers, uint32_t service);

/// Passes the size on, if anyone has yet to take it.
bool seam_layers_apply_size(seam_layers *layers);

/// Works out the figures of each service, and the totals, from those of the layers.
void seam_layers_sum_stats(seam_layers *layers);

#endif
