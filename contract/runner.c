// Runs the cases, each on its own renderer.
#include "trial.h"

#include <string.h>

static const trial_case *const CASE_LISTS[] = {
    seam_state_cases,       seam_silhouette_cases,  seam_view_cases,        seam_camera_cases,
    seam_mesh_cases,        seam_shading_cases,     seam_shadow_cases,      seam_material_cases,
    seam_local_light_cases, seam_atmosphere_cases,  seam_geometry_cases,    seam_placement_cases,
    seam_viewport_cases,    seam_marker_cases,      seam_instance_cases,    seam_model_cases,
    seam_shader_cases,      seam_shader_math_cases, seam_environment_cases, seam_table_cases,
};

/// The first capability that the case needs and the adapter does not claim, or NULL.
static const char *lacking_capability(const trial *test, uint32_t needs)
{
    const seam_render_capabilities has = seam_renderer_capabilities(test->renderer);
    const struct {
        const char *name;
        uint32_t need;
        bool is_met;
    } capabilities[] = {
        {"pixels", NEEDS_PIXELS, has.pixels},
        {"shadows", NEEDS_SHADOWS, has.shadows},
        {"blending", NEEDS_BLENDING, has.blending},
        {"a surface of pixels", NEEDS_PIXEL_SURFACE,
         test->adapter->surface_kind == SEAM_SURFACE_PIXELS},
        {"point and spot lights", NEEDS_LOCAL_LIGHTS, has.local_lights},
        {"a sky", NEEDS_SKY, has.sky},
        {"fog", NEEDS_FOG, has.fog},
        {"tone mapping", NEEDS_TONE_MAPPING, has.tone_mapping},
        {"glow", NEEDS_GLOW, has.glow},
        {"textures", NEEDS_TEXTURES, has.textures},
        {"metallic-roughness", NEEDS_METALLIC_ROUGHNESS, has.metallic_roughness},
        {"vertex colours", NEEDS_VERTEX_COLORS, has.vertex_colors},
        {"lines and points", NEEDS_LINES, has.lines},
        {"layers", NEEDS_LAYERS, has.layers},
        {"antialiasing", NEEDS_SAMPLES, has.max_samples > 1},
        {"shaders", NEEDS_SHADERS, has.shaders},
        {"an environment", NEEDS_ENVIRONMENT, has.environment},
    };
    for (uint32_t i = 0; i < SEAM_COUNT(capabilities); i++) {
        if ((needs & capabilities[i].need) && !capabilities[i].is_met) {
            return capabilities[i].name;
        }
    }
    return NULL;
}

static seam_contract_result run_case(const seam_render_adapter *adapter,
                                     const seam_contract_desc *desc, const trial_case *chosen,
                                     trial *test)
{
    memset(test, 0, sizeof *test);
    test->adapter = adapter;
    test->jobs = desc->jobs;
    test->context = seam_verdict_begin(&test->judge, &desc->context);
    const seam_renderer_desc setup = {
        .adapter = adapter,
        .context = test->context,
        .jobs = desc->jobs,
        .width = STAGE_WIDTH,
        .height = STAGE_HEIGHT,
    };
    test->renderer = seam_renderer_create(&setup, NULL);
    const char *lacking = test->renderer != NULL ? lacking_capability(test, chosen->needs) : NULL;
    if (test->renderer != NULL && lacking == NULL) {
        seam_stage_build(test);
        chosen->run(test);
    }
    seam_renderer_destroy(test->renderer);
    return seam_verdict_end(&test->judge, chosen->name, lacking);
}

bool seam_contract_check_renderer(const seam_render_adapter *adapter,
                                  const seam_contract_desc *desc, seam_contract_summary *summary)
{
    const seam_contract_desc suite = desc != NULL ? *desc : (seam_contract_desc){0};
    seam_contract_summary counted = {0};
    trial *test = seam_allocate(&suite.context.allocator, 1, sizeof *test);
    if (test == NULL) {
        seam_suite_tally(&suite,
                         (seam_contract_result){"setup", SEAM_CONTRACT_FAILED, "out of memory"},
                         &counted);
    }
    for (uint32_t list = 0; test != NULL && list < SEAM_COUNT(CASE_LISTS); list++) {
        for (const trial_case *next = CASE_LISTS[list]; next->name != NULL; next++) {
            if (seam_suite_includes(&suite, next->name)) {
                seam_suite_tally(&suite, run_case(adapter, &suite, next, test), &counted);
            }
        }
    }
    seam_free(&suite.context.allocator, test);
    return seam_suite_end(counted, summary);
}
