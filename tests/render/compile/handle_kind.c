#include <seam/render.h>

#ifndef HANDLE
#define HANDLE seam_mesh
#endif

bool hide(seam_renderer *renderer, HANDLE handle);

bool hide(seam_renderer *renderer, HANDLE handle)
{
    return seam_mesh_set_visible(renderer, handle, false);
}
