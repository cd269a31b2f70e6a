#include <seam/base.h>

#define QUOTE(token) #token
#define TEXT(macro) QUOTE(macro)

const char *seam_version(void)
{
    return TEXT(SEAM_VERSION_MAJOR) "." TEXT(SEAM_VERSION_MINOR) "." TEXT(SEAM_VERSION_PATCH);
}
