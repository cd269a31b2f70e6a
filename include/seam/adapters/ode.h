// Physics on the Open Dynamics Engine. Link Seam::ode.
#ifndef SEAM_ADAPTERS_ODE_H
#define SEAM_ADAPTERS_ODE_H

#include <seam/physics_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// ODE takes its own memory from the C library, not from the context. It also has one random
/// generator for the whole process, so worlds on several threads take turns to step.
SEAM_API const seam_physics_adapter *seam_ode_adapter(void);

SEAM_END_DECLARATIONS

#endif
