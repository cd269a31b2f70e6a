// Forms that are given as vertices. The renderer keeps a copy, for rays and for normals.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_CUSTOM_FORMS_H
#define SEAM_RENDER_OBJECTS_RESOURCES_CUSTOM_FORMS_H

#include "render/objects/resources/resources.h"

/// Whether a form with uvs gets tangents that it was not given.
typedef enum seam_tangent_rule {
    SEAM_TANGENTS_MADE,
    SEAM_TANGENTS_AS_GIVEN,
} seam_tangent_rule;

/// Returns the slot of a new form with one user, or SEAM_NO_SLOT after reporting why.
uint32_t seam_custom_form_create(const seam_api_call *call, const seam_geometry_data *data,
                                 seam_tangent_rule tangents);

/// These two report a failure. The meshes that show the form follow.
bool seam_custom_form_set(const seam_api_call *call, uint32_t slot, const seam_geometry_data *data,
                          seam_tangent_rule tangents);
bool seam_custom_form_move(const seam_api_call *call, uint32_t slot, const seam_vertex_data *data);

/// The second half of a move, for one who has written finite positions, and perhaps normals and
/// tangents, into the form's own `triangles`.
bool seam_custom_form_moved(const seam_api_call *call, uint32_t slot, bool has_normals,
                            bool has_tangents);

#endif
