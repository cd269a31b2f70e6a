#include "components/save/folder.h"

const seam_service seam_saves_service = {"saves"};
const seam_service seam_saves_owner_service = {"saves.owner"};

bool seam_saves_open(const seam_world *world, bool writes, const char **folder, seam_error *error)
{
    const seam_saves_owner *owner = seam_service_get(world, &seam_saves_owner_service);
    const bool is_open = owner == NULL || owner->open(owner->user, writes, error);
    const seam_saves *saves = seam_service_get(world, &seam_saves_service);
    *folder = saves != NULL ? saves->folder : NULL;
    return is_open;
}

bool seam_saves_forget(const seam_world *world, const char *key, const char *name,
                       seam_error *error)
{
    const seam_saves_owner *owner = seam_service_get(world, &seam_saves_owner_service);
    return owner == NULL || owner->forget(owner->user, key, name, error);
}
