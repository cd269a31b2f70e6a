// Any model is either refused with a reason, or can be posed, drawn and picked without the renderer
// breaking a promise to its adapter.
#include "fuzz.h"

#include <seam/adapters/mock.h>

static void discard(void *user, const seam_diagnostic *diagnostic)
{
    (void)user;
    require(diagnostic->message[0] != '\0', "a diagnostic says something");
}

static void play(seam_model_file *file, const seam_context *context)
{
    seam_renderer *renderer =
        seam_renderer_create(&(seam_renderer_desc){seam_mock_adapter(), *context}, NULL);
    const seam_model model =
        seam_model_create(renderer, &(seam_model_desc){file, .locks_root_motion = true});
    require(model.id != 0, "a file that was read can be shown");
    for (uint32_t i = 0; i < 4 && seam_model_file_clip(file, i) != NULL; i++) {
        seam_model_set_clip(renderer, model, seam_model_file_clip(file, i),
                            &(seam_clip_state){0.1F, 0.4F, 1, true});
    }
    for (uint32_t frame = 0; frame < 2; frame++) {
        require(seam_renderer_draw(renderer), "a model can be drawn");
        seam_renderer_advance(renderer, 0.7F);
    }
    seam_hit hit;
    seam_renderer_pick(renderer, (seam_vec2){640, 360}, NULL, &hit);
    require(seam_mock_inspect(renderer).violations == 0,
            "the adapter is given what it was promised");
    seam_renderer_destroy(renderer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const seam_memory_file files[] = {
        {"model.gltf", data, size}, {"itself.bin", data, size}, {NULL}};
    const seam_model_file_desc desc = {
        "model.gltf", {seam_memory_source(files)}, .context.logger = {discard}};
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    if (seam_model_file_wait(file) == SEAM_LOAD_READY) {
        play(file, &desc.context);
    } else {
        require(seam_model_file_error(file)->message[0] != '\0', "a refusal has a reason");
    }
    seam_model_file_close(file);
    return 0;
}
