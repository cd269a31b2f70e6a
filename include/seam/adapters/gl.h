// The OpenGL 3.3 renderer adapter. Link Seam::gl.
#ifndef SEAM_ADAPTERS_GL_H
#define SEAM_ADAPTERS_GL_H

#include <seam/render_adapter.h>

SEAM_BEGIN_DECLARATIONS

/// The adapter named "gl". The table is static.
///
/// With a window it draws in the window's context. With none it makes a context through EGL, on a
/// GPU when there is one, and leaves whichever context the thread was using current. Without an
/// OpenGL library or driver, creating a renderer fails with SEAM_ERROR_UNAVAILABLE.
SEAM_API const seam_render_adapter *seam_gl_adapter(void);

/// Whether a GPU can draw OpenGL 3.3 here. It prints nothing, opens no window, and does not load a
/// software driver to find out.
SEAM_API bool seam_gl_has_hardware(void);

SEAM_END_DECLARATIONS

#endif
