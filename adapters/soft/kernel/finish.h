// From a surface's colour to what is shown: tone mapping, encoding and fog. A pixel a lane.
#ifndef SOFT_KERNEL_FINISH_H
#define SOFT_KERNEL_FINISH_H

#include "soft/kernel/curves.h"
#include "soft/kernel/fragment.h"

static const float LOG2_OF_E = 1.44269504F;

INLINE floats apply_curve(seam_tone_curve curve, floats x)
{
    if (curve == SEAM_TONE_STANDARD) {
        return 1 - exp2_of(clamp(x * -1.590579F, -60, 0));
    }
    return curve == SEAM_TONE_ACES ? x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F)
                                   : x;
}

INLINE floats map_tone(const seam_tone_mapping *mapping, bool is_linear, floats value)
{
    const floats light = is_linear ? value : decode_srgb(clamp(value, 0, 1));
    const floats exposed = clamp(light * mapping->exposure, 0, 1e6F);
    const floats shown = encode_srgb(clamp(apply_curve(mapping->curve, exposed), 0, 1));
    return multiply_add(shown - 0.5F, splat(mapping->contrast), splat(0.5F));
}

/// The share of its own colour that a point keeps.
INLINE floats clearness(const seam_fog *fog, floats distance)
{
    if (fog->mode == SEAM_FOG_LINEAR) {
        return clamp((fog->end - distance) * (1 / (fog->end - fog->start)), 0, 1);
    }
    const floats depth = distance * fog->density;
    return exp2_of(
        clamp((fog->mode == SEAM_FOG_EXP2 ? depth * depth : depth) * -LOG2_OF_E, -60, 0));
}

SILHOUETTE void apply_fog(const seam_frame *frame, fragment_queue *queue)
{
    const floats3 haze =
        queue->draw->style.additive ? splat3(0, 0, 0) : splat_rgb(frame->fog.color);
    for (uint32_t i = 0; i < queue->count; i++) {
        fragment *item = &queue->items[i];
        const floats3 offset = subtract3(item->position, splat_vec3(frame->camera.eye));
        item->color = mix3(haze, saturate3(item->color),
                           clearness(&frame->fog, square_root(dot3(offset, offset))));
    }
}

SILHOUETTE void finish_colors(const seam_frame *frame, fragment_queue *queue)
{
    const soft_style *style = &queue->draw->style;
    const bool is_linear = style->material->shading == SEAM_SHADING_UNLIT_LINEAR ||
                           style->material->shading == SEAM_SHADING_METALLIC_ROUGHNESS;
    for (uint32_t i = 0; (style->tone_mapped || is_linear) && i < queue->count; i++) {
        floats3 *color = &queue->items[i].color;
        if (style->tone_mapped) {
            *color = (floats3){map_tone(&frame->tone_mapping, is_linear, color->x),
                               map_tone(&frame->tone_mapping, is_linear, color->y),
                               map_tone(&frame->tone_mapping, is_linear, color->z)};
        } else {
            const floats3 light = saturate3(*color);
            *color = (floats3){encode_srgb(light.x), encode_srgb(light.y), encode_srgb(light.z)};
        }
    }
    if (style->fogged) {
        apply_fog(frame, queue);
    }
}

#endif
