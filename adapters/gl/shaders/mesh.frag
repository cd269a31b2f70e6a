// Gives a shading its inputs, and writes its colour to the target.

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

#if SHADING == SEAM_SHADING_BLINN_PHONG

vec3 shade(vec3 base, vec3 emission) {
    vec3 n = seam_unit(world_normal) * side();
    vec3 v = seam_unit(eye.xyz - world_position);
    SeamSurface surface = SeamSurface(n, v, base, emission, specular, specular_power);
    return seam_shade(surface, sum_lights(surface));
}

#elif SHADING == SEAM_SHADING_METALLIC_ROUGHNESS

vec3 shade(vec3 base, vec3 emission) {
    vec3 n = seam_unit(world_normal);
    if (HAS(MAPS, SEAM_MAP_NORMAL)) {
        n = seam_mapped_normal(n, world_tangent, read_map(normal_map, SEAM_MAP_NORMAL),
                               normal_scale);
    }
    vec3 v = seam_unit(eye.xyz - world_position);
    SeamFinish finish = seam_mapped_finish(metallic, roughness, occlusion_strength,
                                           read_map(roughness_map, SEAM_MAP_ROUGHNESS),
                                           read_map(occlusion_map, SEAM_MAP_OCCLUSION));
    SeamSurface surface = seam_surface(n * side(), v, base, emission, finish);
    vec3 around = seam_around(surface, around_zenith.rgb, around_horizon.rgb, around_ground.rgb);
    return seam_shade(surface, sum_lights(surface), around);
}

#else

vec3 shade(vec3 base, vec3 emission) {
    return seam_shade(SeamSurface(base, emission));
}

#endif

vec3 displayed(vec3 rgb) {
    SeamFog fog = SeamFog(FOG, fog_color, fog_density, fog_end, fog_slope);
    vec3 mapped = seam_tone_map(rgb, LINEAR, TONE, exposure, contrast);
    return seam_fog(mapped, fog, distance(world_position, eye.xyz), ADDITIVE);
}

void main() {
    vec4 base = base_color();
    vec3 emission = emissive * read_map(emissive_map, SEAM_MAP_EMISSIVE).rgb;
    vec3 rgb = shade(base.rgb, emission);
    // Only now: a map that is read after a neighbour was discarded has no defined level.
    if (CUT_OUT && base.a < alpha_cutoff) {
        discard;
    }
    float alpha = BLENDED ? base.a : 1.0;
    pixel = vec4(displayed(rgb), alpha);
#if WRITES_GLOW
    glow = vec4(GLOWS ? seam_saturate(LIT ? emission : rgb) : vec3(0.0), alpha);
#endif
}
