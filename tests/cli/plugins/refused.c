// Built three times: for a later version, with no entry, and without the component of its name.
#include <seam/game.h>

#if defined(IS_Future)
const seam_plugin seam_plugin_entry = {SEAM_PLUGIN_VERSION + 1};
#elif defined(IS_Misnamed)
const seam_plugin seam_plugin_entry = {SEAM_PLUGIN_VERSION};
#else
const int not_an_entry = 1;
#endif
