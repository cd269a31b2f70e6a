// Runs the cases, each on its own renderer.
#include "trial.h"

#include <stdio.h>
#include <string.h>

static const trial_case *const CASE_LISTS[] = {
    seam_state_cases,    seam_outline_cases,    seam_view_cases,     seam_camera_cases,
    seam_mesh_cases,     seam_shading_cases,    seam_shadow_cases,   seam_material_cases,
    seam_lamp_cases,     seam_atmosphere_cases, seam_geometry_cases, seam_placement_cases,
    seam_viewport_cases, seam_marker_cases,     seam_crowd_cases,    seam_model_cases,
    seam_table_cases,
};

static void fail_on_complaint(trial *test)
{
    if (test->complaint[0] != '\0') {
        seam_trial_fail(test, "%s", test->complaint);
    }
}

static void capture_errors(void *user, const seam_diagnostic *diagnostic)
{
    trial *test = user;
    if (diagnostic->severity == SEAM_SEVERITY_ERROR) {
        fail_on_complaint(test);
        snprintf(test->complaint, sizeof test->complaint, "%s", diagnostic->message);
    } else {
        seam_log_diagnostic(&test->desc->context.logger, diagnostic);
    }
}

static void *count_blocks(void *user, void *memory, size_t size)
{
    trial *test = user;
    const seam_allocator *allocator = &test->desc->context.allocator;
    if (size == 0) {
        test->live_blocks -= memory != NULL;
        seam_free(allocator, memory);
        return NULL;
    }
    const bool is_new = memory == NULL;
    void *block = seam_reallocate(allocator, memory, size, 1);
    test->live_blocks += is_new && block != NULL;
    return block;
}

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
         test->desc->adapter->surface_kind == SEAM_SURFACE_PIXELS},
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
    };
    for (uint32_t i = 0; i < SEAM_COUNT(capabilities); i++) {
        if ((needs & capabilities[i].need) && !capabilities[i].is_met) {
            return capabilities[i].name;
        }
    }
    return NULL;
}

static seam_contract_result run_case(const seam_contract_desc *desc, const trial_case *chosen,
                                     trial *test)
{
    memset(test, 0, sizeof *test);
    test->desc = desc;
    test->context = (seam_context){{count_blocks, test}, {capture_errors, test}};
    const seam_renderer_desc setup = {
        .adapter = desc->adapter,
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
    fail_on_complaint(test);
    if (test->live_blocks != 0) {
        seam_trial_fail(test, "%d blocks of memory were never freed", (int)test->live_blocks);
    }

    if (test->failure[0] != '\0') {
        return (seam_contract_result){chosen->name, SEAM_CONTRACT_FAILED, test->failure};
    }
    if (lacking != NULL) {
        return (seam_contract_result){chosen->name, SEAM_CONTRACT_SKIPPED, lacking};
    }
    return (seam_contract_result){chosen->name, SEAM_CONTRACT_PASSED, ""};
}

static void tally(const seam_contract_desc *desc, seam_contract_result result,
                  seam_contract_summary *summary)
{
    summary->passed += result.outcome == SEAM_CONTRACT_PASSED;
    summary->failed += result.outcome == SEAM_CONTRACT_FAILED;
    summary->skipped += result.outcome == SEAM_CONTRACT_SKIPPED;
    if (desc->report != NULL) {
        desc->report(desc->user, &result);
    } else if (result.outcome == SEAM_CONTRACT_FAILED) {
        seam_log(&desc->context.logger, SEAM_SEVERITY_ERROR, "%s: %s", result.name, result.detail);
    }
}

static seam_contract_summary run_all(const seam_contract_desc *desc)
{
    seam_contract_summary summary = {0};
    trial *test = seam_allocate(&desc->context.allocator, 1, sizeof *test);
    if (test == NULL) {
        tally(desc, (seam_contract_result){"setup", SEAM_CONTRACT_FAILED, "out of memory"},
              &summary);
        return summary;
    }
    const char *prefix = desc->prefix != NULL ? desc->prefix : "";
    for (uint32_t list = 0; list < SEAM_COUNT(CASE_LISTS); list++) {
        for (const trial_case *next = CASE_LISTS[list]; next->name != NULL; next++) {
            if (strncmp(next->name, prefix, strlen(prefix)) == 0) {
                tally(desc, run_case(desc, next, test), &summary);
            }
        }
    }
    seam_free(&desc->context.allocator, test);
    return summary;
}

bool seam_contract_check_renderer(const seam_contract_desc *desc, seam_contract_summary *summary)
{
    const seam_contract_summary counted = run_all(desc != NULL ? desc : &(seam_contract_desc){0});
    if (summary != NULL) {
        *summary = counted;
    }
    return counted.passed > 0 && counted.failed == 0;
}
