// From the renderer's objects to the adapter's frames: one for each view.
#include "render/effects/atmosphere.h"
#include "render/effects/particles.h"
#include "render/frame/draw_list.h"
#include "render/frame/volumes.h"
#include "render/objects/cameras.h"
#include "render/objects/labels.h"
#include "render/objects/lights.h"
#include "render/objects/lines.h"
#include "render/objects/mesh/bindings.h"
#include "render/objects/model/models.h"
#include "render/renderer.h"

bool seam_renderer_settle(const seam_api_call *call)
{
    const bool deformed = seam_models_deform(call, false);
    seam_nodes_refresh(&call->renderer->nodes);
    return deformed;
}

bool seam_renderer_advance(seam_renderer *renderer, float seconds)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, 0, &seconds);
    const bool accepted = seam_call_check_numbers(&call);
    if (accepted) {
        const float modest = seam_clamp(seconds, 0, SEAM_LARGEST_FACTOR);
        seam_particles_advance(renderer, modest);
        seam_models_advance(renderer, modest);
        seam_bindings_set_time(renderer->bindings, renderer->bindings->time + modest);
    }
    return seam_call_end(&call, accepted);
}

static seam_frame empty_frame(const seam_renderer *renderer)
{
    return (seam_frame){
        .target = renderer->target,
        .clear_color = seam_rgba_premultiply(renderer->clear_color),
        .camera = {seam_mat4_identity(), seam_mat4_identity()},
    };
}

static bool submit(const seam_api_call *call, const seam_frame *frame)
{
    const seam_renderer *renderer = call->renderer;
    const double start = seam_trace_begin(&renderer->context.tracer);
    seam_error cause;
    const bool drawn = renderer->adapter->draw(renderer->engine, frame, seam_adapter_error(&cause));
    seam_trace_end(&renderer->context.tracer, "render", "Draw in 3D", start);
    return drawn || seam_call_pass_on(call, &cause);
}

static void take_list(seam_renderer *renderer, const seam_lighting *lighting, seam_frame *frame)
{
    const seam_draw_list *list = renderer->draw_list;
    frame->matrices = list->matrices;
    frame->colors = list->colors;
    frame->instance_count = list->instance_count;
    frame->opaque = list->opaque.items;
    frame->opaque_count = list->opaque.count;
    frame->blended = list->blended.items;
    frame->blended_count = list->blended.count;
    if (list->shadow.count > 0) {
        frame->shadow =
            seam_shadow_volume_project(&list->volumes.shadow, lighting, list->queues.casters);
        frame->shadow.batches = list->shadow.items;
        frame->shadow.batch_count = list->shadow.count;
    }
    renderer->stats.instances += list->stats.instances;
    renderer->stats.shadow_casters += list->stats.shadow_casters;
    renderer->stats.batches += list->stats.batches;
    renderer->stats.triangles += list->stats.triangles;
}

static bool draw_view(const seam_api_call *call, const seam_view *view)
{
    seam_renderer *renderer = call->renderer;
    const double start = seam_trace_begin(&renderer->context.tracer);
    seam_particles_face(renderer, &view->axes);
    seam_nodes_face(&renderer->nodes, &view->axes);
    seam_lighting lighting;
    seam_lights_choose(renderer, &lighting);
    seam_frame frame = empty_frame(renderer);
    const seam_volumes volumes = {
        .view = seam_view_volume_make(view, view->area.width, view->area.height, &frame.camera),
        .shadow = seam_shadow_volume_make(&lighting, view),
    };
    seam_lights_add_local(renderer, &volumes.view, &lighting);
    if (!seam_draw_list_update(renderer, &volumes) || !seam_bindings_fill(renderer, &frame)) {
        return seam_call_out_of_memory(call);
    }
    frame.lights = lighting.lights;
    frame.light_count = lighting.count;
    frame.samples = renderer->samples;
    if (view->area.width < renderer->width || view->area.height < renderer->height) {
        frame.viewport = view->area;
    }
    take_list(renderer, &lighting, &frame);
    seam_atmosphere_fill(renderer, &frame);
    seam_trace_end(&renderer->context.tracer, "render", "Cull and batch", start);
    return submit(call, &frame);
}

static bool draw_views(const seam_api_call *call)
{
    seam_renderer *renderer = call->renderer;
    const seam_camera_record *inset = seam_cameras_next_inset(renderer, NULL);
    const bool has_main = inset == NULL || seam_cameras_main(renderer) != NULL;
    const seam_view main_view = seam_cameras_choose(renderer);
    const seam_frame backdrop = empty_frame(renderer);
    bool drawn = has_main ? draw_view(call, &main_view) : submit(call, &backdrop);
    for (; drawn && inset != NULL && seam_renderer_ask_for(renderer, SEAM_FEATURE_VIEWPORTS);
         inset = seam_cameras_next_inset(renderer, inset)) {
        const seam_view view = seam_camera_record_view(renderer, inset);
        drawn = view.area.width == 0 || draw_view(call, &view);
    }
    return drawn;
}

bool seam_renderer_draw(seam_renderer *renderer)
{
    const seam_api_call call = SEAM_CALL(renderer, 0);
    const bool has_area = renderer->width != 0 && renderer->height != 0;
    renderer->stats = (seam_render_stats){0};
    const double start = seam_trace_begin(&renderer->context.tracer);
    seam_labels_follow_fonts(renderer);
    const bool settled = seam_lines_show_debug(&call) && (!has_area || seam_renderer_settle(&call));
    seam_trace_end(&renderer->context.tracer, "render", "Pose and skin", start);
    const bool drawn = settled && (!has_area || draw_views(&call));
    renderer->has_frame = drawn && has_area;
    return seam_call_end(&call, drawn);
}
