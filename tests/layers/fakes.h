// A service and a host that draw nothing and keep what they were told.
#ifndef TESTS_LAYERS_FAKES_H
#define TESTS_LAYERS_FAKES_H

#include "support/support.h"

#include <seam/layers.h>

/// The ways in which a service can be made to break its contract.
enum {
    FAILS_TO_MOUNT = 1 << 0,
    MOUNTS_ONLY_ONCE = 1 << 1,
    KEEPS_SURFACES = 1 << 2,
    KNOWS_EVERY_NAME = 1 << 3,
    FAILS_WHEN_MINIMISED = 1 << 4,
    FAILS_TO_DRAW = 1 << 5,
    NEVER_REDRAWS = 1 << 6,
};

typedef struct fake_service {
    seam_layer_service table;
    seam_layer_desc layers[2];
    seam_layer_surface surfaces[2];
    uint32_t faults;
    uint32_t mounts, unmounts, draws;
    uint32_t mount_number; ///< Of its last mount, among those of all services.
    seam_layer_size size;
    bool was_asked_for_stats;
} fake_service;

/// A layer costs 2 ms of `fake_seconds`, 3 draw calls and 5 entities. A screen layer takes the
/// pointer left of x = 10. `second` may have no name, for a service of one layer.
void fake_service_init(fake_service *service, const char *name, seam_layer_desc first,
                       seam_layer_desc second);

extern double fake_seconds;

typedef struct fake_host {
    seam_layer_host table;
    uint32_t surfaces_made, surfaces_live;
    char composed[256]; ///< The labels of the last frame, each followed by a space.
} fake_host;

void fake_host_init(fake_host *host);

#endif
