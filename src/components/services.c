// What systems reach through the world: the ports and the loader.
#include "components/shared.h"

const seam_service seam_renderer_service = {"renderer"};
const seam_service seam_input_service = {"input"};
const seam_service seam_assets_service = {"assets"};
const seam_service seam_canvas_service = {"canvas"};
const seam_service seam_physics_service = {"physics"};
const seam_service seam_audio_service = {"audio"};
const seam_service seam_loader_service = {"loader"};

seam_loader *seam_world_loader(const seam_world *world)
{
    return seam_service_get(world, &seam_loader_service);
}

seam_renderer *seam_world_renderer(const seam_world *world)
{
    return seam_service_get(world, &seam_renderer_service);
}

seam_input *seam_world_input(const seam_world *world)
{
    return seam_service_get(world, &seam_input_service);
}

seam_canvas *seam_world_canvas(const seam_world *world)
{
    return seam_service_get(world, &seam_canvas_service);
}

seam_physics *seam_world_physics(const seam_world *world)
{
    return seam_service_get(world, &seam_physics_service);
}

seam_audio *seam_world_audio(const seam_world *world)
{
    return seam_service_get(world, &seam_audio_service);
}
