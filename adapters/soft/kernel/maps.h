// Applies a material's maps and a geometry's colours. A pixel a lane.
#ifndef SOFT_KERNEL_MAPS_H
#define SOFT_KERNEL_MAPS_H

#include "soft/kernel/sample.h"

INLINE floats4 paint_base(const soft_scene *scene, const soft_style *style, const fragment *item,
                          floats4 color)
{
    if (style->colored) {
        color = multiply4(color, item->vertex_color);
    }
    if (reads_map(style, SEAM_MAP_ALBEDO)) {
        color = multiply4(color, read_map(scene, &style->material->maps[SEAM_MAP_ALBEDO], item));
    }
    return color;
}

INLINE floats3 bend_normal(const fragment *item, floats4 texel, float scale)
{
    const floats3 tangent = normalize3(first3(item->tangent));
    const floats3 axes[3] = {
        tangent, scale3(normalize3(cross3(item->normal, tangent)), item->tangent.w), item->normal};
    const floats3 weights = {(2 * texel.x - 1) * scale, (2 * texel.y - 1) * scale, 2 * texel.z - 1};
    return normalize3(combine3(axes, weights));
}

INLINE void apply_pbr_maps(const soft_scene *scene, const soft_style *style, fragment *item)
{
    const seam_material_data *material = style->material;
    item->metallic = splat(material->metallic);
    item->roughness = splat(material->roughness);
    item->occlusion = splat(1);
    if (reads_map(style, SEAM_MAP_ROUGHNESS)) {
        const floats4 texel = read_map(scene, &material->maps[SEAM_MAP_ROUGHNESS], item);
        item->roughness *= texel.y;
        item->metallic *= texel.z;
    }
    item->roughness = clamp(item->roughness, 0.05F, 1);
    if (reads_map(style, SEAM_MAP_OCCLUSION)) {
        const floats4 texel = read_map(scene, &material->maps[SEAM_MAP_OCCLUSION], item);
        item->occlusion = mix(splat(1), texel.x, splat(material->occlusion_strength));
    }
    if (reads_map(style, SEAM_MAP_NORMAL)) {
        item->normal = bend_normal(item, read_map(scene, &material->maps[SEAM_MAP_NORMAL], item),
                                   material->normal_scale);
    }
}

SILHOUETTE void apply_maps(const soft_scene *scene, fragment_queue *queue)
{
    const soft_style *style = &queue->draw->style;
    const bool is_painted = style->colored || style->maps != 0 || style->customized;
    for (uint32_t i = 0; is_painted && i < queue->count; i++) {
        fragment *item = &queue->items[i];
        surface_material *painted = &queue->painted[i];
        *painted = *item->material;
        item->material = painted;
        painted->color = paint_base(scene, style, item, painted->color);
        if (reads_map(style, SEAM_MAP_EMISSIVE)) {
            const floats4 texel = read_map(scene, &style->material->maps[SEAM_MAP_EMISSIVE], item);
            painted->emissive = multiply3(painted->emissive, first3(texel));
        }
    }
    const bool has_finish =
        style->material->shading == SEAM_SHADING_METALLIC_ROUGHNESS ||
        (style->customized &&
         seam_shader_has_slots(style->shader->fragment.reads, SEAM_SHADER_METALLIC, 3));
    for (uint32_t i = 0; has_finish && i < queue->count; i++) {
        apply_pbr_maps(scene, style, &queue->items[i]);
    }
}

#endif
