// What a game writes in a page lasts only as long as the page, and never reaches the site. So no
// file there needs telling from another.
#include "base/internal.h"

seam_file_identity seam_file_identity_of(const char *path)
{
    (void)path;
    return (seam_file_identity){0};
}

seam_file_identity seam_file_identity_of_standard_output(void)
{
    return (seam_file_identity){0};
}

bool seam_file_find_destination(const char *path, char real[SEAM_MAX_PATH])
{
    return snprintf(real, SEAM_MAX_PATH, "%s", path) < SEAM_MAX_PATH;
}

FILE *seam_standard_output(void)
{
    return stdout;
}
