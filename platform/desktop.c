#include <seam/adapters/bullet.h>
#include <seam/adapters/curl.h>
#include <seam/adapters/draco.h>
#include <seam/adapters/expat.h>
#include <seam/adapters/gl.h>
#include <seam/adapters/harfbuzz.h>
#include <seam/adapters/meshopt.h>
#include <seam/adapters/mixer.h>
#include <seam/adapters/mock.h>
#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>
#include <seam/adapters/webp.h>
#include <seam/adapters/zstd.h>
#include <seam/platform.h>

seam_game_desc seam_platform_mock_game(void)
{
    seam_game_desc desc = {.renderer = seam_mock_adapter()};
#ifdef SEAM_HAS_CURL
    desc.files.remote = seam_curl_source(NULL);
#endif
#ifdef SEAM_HAS_BULLET
    desc.physics = seam_bullet_adapter();
#endif
#ifdef SEAM_HAS_WEBP
    desc.image_decoder = seam_webp_decoder();
#endif
#ifdef SEAM_HAS_EXPAT
    desc.map_decoders.xml = seam_expat_converter();
#endif
#ifdef SEAM_HAS_ZSTD
    desc.map_decoders.zstd = seam_zstd_converter();
#endif
#ifdef SEAM_HAS_HARFBUZZ
    desc.text_adapter = seam_harfbuzz_adapter();
#endif
#ifdef SEAM_HAS_DRACO
    desc.mesh_decoders.draco = seam_draco_converter();
#endif
#ifdef SEAM_HAS_MESHOPT
    desc.mesh_decoders.meshopt = seam_meshoptimizer_decoder();
#endif
    return desc;
}

seam_game_desc seam_platform_game(void)
{
    seam_game_desc desc = seam_platform_mock_game();
    desc.renderer = seam_soft_adapter();
    desc.other_renderers[1] = seam_soft_adapter();
    desc.other_renderers[2] = seam_soft_portable_adapter();
    desc.other_renderers[3] = seam_mock_adapter();
#ifdef SEAM_HAS_GL
    desc.other_renderers[0] = seam_gl_adapter();
    if (seam_gl_has_hardware()) {
        desc.renderer = seam_gl_adapter();
    }
#endif
#ifdef SEAM_HAS_MIXER
    desc.audio = seam_mixer_adapter();
#endif
#ifdef SEAM_HAS_SDL
    desc.host = seam_sdl_host();
#endif
    return desc;
}
