#include <seam/adapters/mock.h>
#include <seam/adapters/web.h>
#include <seam/platform.h>

static seam_game_desc with_renderer(const seam_render_adapter *renderer)
{
    return (seam_game_desc){renderer,
                            .physics = seam_rapier_adapter(),
                            .image_decoder = seam_web_image_decoder(),
                            .map_decoders = seam_web_map_decoders(),
                            .mesh_decoders = seam_web_mesh_decoders(),
                            .text_adapter = seam_web_text_adapter()};
}

seam_game_desc seam_platform_mock_game(void)
{
    return with_renderer(seam_mock_adapter());
}

seam_game_desc seam_platform_game(void)
{
    seam_game_desc desc = with_renderer(seam_three_adapter());
    desc.other_renderers[0] = seam_three_adapter();
    desc.other_renderers[1] = seam_babylon_adapter();
    desc.canvas = seam_pixi_adapter();
    desc.audio = seam_web_audio_adapter();
    desc.host = seam_web_host();
    return desc;
}
