// Gives a shading its inputs, and writes its colour to the target.

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

#if SHADING == SEAM_SHADING_BLINN_PHONG

vec3 shade(SeamShaded s) {
    SeamSurface surface =
        SeamSurface(s.normal, s.view, s.base.rgb, s.emission, specular, specular_power);
    return seam_shade(surface, sum_lights(surface));
}

#elif SHADING == SEAM_SHADING_METALLIC_ROUGHNESS

vec3 shade(SeamShaded s) {
    SeamSurface surface = seam_surface(s);
    vec3 around = ENVIRONMENT
        ? seam_environment_mirrored(environment_tiles, environment.xyz, s.normal, s.view, surface.r)
        : seam_around(surface, around_zenith.rgb, around_horizon.rgb, around_ground.rgb);
    return seam_shade(surface, sum_lights(surface), around);
}

#else

vec3 shade(SeamShaded s) {
    return seam_shade(SeamSurface(s.base.rgb, s.emission));
}

#endif

vec3 displayed(vec3 rgb) {
    SeamFog fog = SeamFog(FOG, fog_color, fog_density, fog_end, fog_slope);
    vec3 mapped = seam_tone_map(rgb, LINEAR, TONE, exposure, contrast);
    return seam_fog(mapped, fog, distance(world_position, eye.xyz), ADDITIVE);
}

void main() {
    SeamShaded s = find_surface();
    vec3 rgb = shade(s);
    // Only now: a map that is read after a neighbour was discarded has no defined level.
    if (is_dropped(s)) {
        discard;
    }
    float alpha = BLENDED ? clamp(s.base.a, 0.0, 1.0) : 1.0;
    pixel = vec4(displayed(rgb), alpha);
#if WRITES_GLOW
    glow = vec4(GLOWS ? seam_saturate(LIT ? s.emission : rgb) : vec3(0.0), alpha);
#endif
}
