#include <seam/arcade/services.h>

const seam_service seam_renderer_service = {"renderer"};
const seam_service seam_input_service = {"input"};

seam_renderer *seam_world_renderer(const seam_world *world)
{
    return seam_service_get(world, &seam_renderer_service);
}

seam_input *seam_world_input(const seam_world *world)
{
    return seam_service_get(world, &seam_input_service);
}
