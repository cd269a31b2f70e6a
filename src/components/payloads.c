// Payloads that belong to no one component.
#include "components/shared.h"

static const seam_field vec3_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "y", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "z", SEAM_KIND_FLOAT)},
};
const seam_type seam_vec3_payload_type = {SEAM_TYPE(seam_vec3, "VectorPayload", vec3_fields)};

static const seam_field rgb_fields[] = {
    {SEAM_FIELD(seam_rgb, r, "r", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_rgb, g, "g", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_rgb, b, "b", SEAM_KIND_FLOAT)},
};
const seam_type seam_rgb_payload_type = {SEAM_TYPE(seam_rgb, "ColorPayload", rgb_fields)};

static const seam_field visible_fields[] = {
    {SEAM_FIELD(seam_visible_payload, visible, "visible", SEAM_KIND_BOOL)},
};
const seam_type seam_visible_payload_type = {
    SEAM_TYPE(seam_visible_payload, "VisiblePayload", visible_fields)};

static const seam_field asset_fields[] = {
    {SEAM_FIELD(seam_asset_payload, path, "path", SEAM_KIND_ASSET)},
};
const seam_type seam_asset_payload_type = {
    SEAM_TYPE(seam_asset_payload, "AssetPayload", asset_fields)};
