// The SDL2 window host. Link Seam::sdl.
#ifndef SEAM_ADAPTERS_SDL_H
#define SEAM_ADAPTERS_SDL_H

#include <seam/host.h>

SEAM_BEGIN_DECLARATIONS

/// The host named "sdl". The table is static. Use all its windows from the main thread.
///
/// Windows are resizable and use every pixel of a dense display. While one is open, SIGINT and
/// SIGTERM ask it to close, unless the program handles them itself. With no X11 or Wayland display,
/// opening fails with SEAM_ERROR_UNAVAILABLE; SDL_VIDEODRIVER can name another of SDL's drivers.
///
/// Gamepads that SDL has a mapping for are numbered from 0 as they come, and each keeps its number
/// until it is unplugged. Sticks are passed on with no dead zone.
SEAM_API const seam_host *seam_sdl_host(void);

SEAM_END_DECLARATIONS

#endif
