// The engines that an example can be played with, as `--renderer` chooses.
#ifndef EXAMPLES_ENGINES_H
#define EXAMPLES_ENGINES_H

#include <seam/adapters/gl.h>
#include <seam/adapters/mixer.h>
#include <seam/adapters/mock.h>
#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>
#include <seam/seam.h>

static inline seam_game_desc example_engines(void)
{
    seam_game_desc game = {seam_soft_adapter(), seam_sdl_host(),
                           .other_renderers = {seam_mock_adapter()}};
#ifdef SEAM_HAS_GL
    game.other_renderers[1] = seam_gl_adapter();
#endif
#ifdef SEAM_HAS_MIXER
    game.audio = seam_mixer_adapter();
#endif
    return game;
}

#endif
