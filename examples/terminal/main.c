// Draws a torus in the terminal; with --contract, checks the adapter instead.
#include "terminal.h"

#include <seam/contract.h>
#include <seam/render.h>

#include <stdio.h>
#include <string.h>

/// Each character is two pixels: an upper half block, and its background.
static bool print_pixels(void *user, const uint8_t *pixels, uint32_t width, uint32_t height,
                         size_t stride)
{
    (void)user;
    for (uint32_t y = 0; y + 1 < height; y += 2) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t *top = pixels + y * stride + 4 * x;
            const uint8_t *bottom = top + stride;
            printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm\xe2\x96\x80", top[0], top[1], top[2],
                   bottom[0], bottom[1], bottom[2]);
        }
        printf("\033[0m\n");
    }
    return fflush(stdout) == 0;
}

static bool draw_torus(void)
{
    const seam_surface surface = {.show_pixels = print_pixels};
    const seam_renderer_desc desc = {
        .adapter = terminal_adapter(), .surface = &surface, .width = 72, .height = 44};
    seam_renderer *renderer = seam_renderer_create(&desc, NULL);
    if (renderer == NULL) {
        return false;
    }
    const seam_shape torus = seam_shape_defaults(SEAM_PRIMITIVE_TORUS);
    seam_mesh_set_color(renderer, seam_mesh_create(renderer, &torus, NULL),
                        (seam_rgba){1, 0.5F, 0.1F, 1});
    const bool shown = seam_renderer_draw(renderer) && seam_renderer_present(renderer);
    seam_renderer_destroy(renderer);
    return shown;
}

static bool check_contract(void)
{
    seam_contract_summary summary;
    const bool holds = seam_contract_check_renderer(terminal_adapter(), NULL, &summary);
    printf("%u passed, %u failed, %u need what it does not claim\n", summary.passed, summary.failed,
           summary.skipped);
    return holds;
}

int main(int argc, char **argv)
{
    const bool checks = argc > 1 && strcmp(argv[1], "--contract") == 0;
    return (checks ? check_contract() : draw_torus()) ? 0 : 1;
}
