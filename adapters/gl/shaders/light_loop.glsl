// Sums the frame's lights for a lit shading. They are sorted: directional (the one with the shadow
// first), hemispheric, point, spot.

uniform sampler2DShadow shadow_map;
uniform sampler2D environment_tiles;

float shadow_factor() {
    vec4 lifted = seam_shadow_lift(world_position, world_normal, side(), normal_offset);
    vec3 place = (world_to_shadow_map * lifted).xyz;
    vec4 taps = seam_shadow_taps(shadow_map, place, half_texel, depth_bias);
    return seam_shadow_factor(taps, kept_light);
}

// The unit vector to a point or spot light, and its strength at this distance.
vec4 reach(int i) {
    vec3 way = lights[i].position - world_position;
    vec3 l = seam_unit(way);
    return vec4(l, seam_falloff(way, l, lights[i].inverse_range));
}

float cone(int i, vec3 l) {
    return seam_cone(l, lights[i].to_light, lights[i].cone_cosine, lights[i].cone_sharpness,
                     lights[i].exponent);
}

void add_light(inout SeamLightSums sums, SeamSurface surface, int i, vec3 l, float s) {
    sums.direct += seam_direct(surface, l, lights[i].diffuse, s);
    if (HIGHLIGHTS) {
        sums.highlight += seam_highlight(surface, l, lights[i].specular, s);
    }
}

void add_hemispheric(inout SeamLightSums sums, SeamSurface surface, int i) {
    vec3 l = lights[i].to_light;
    sums.sky += seam_hemispheric(surface.n, l, lights[i].diffuse, lights[i].ground);
    if (SKY_HIGHLIGHTS) {
        sums.highlight += seam_highlight(surface, l, lights[i].specular, 1.0);
    }
}

SeamLightSums sum_lights(SeamSurface surface) {
    SeamLightSums sums = SEAM_NO_LIGHT;
    if (ENVIRONMENT) {
        vec3 light = seam_environment_matt(environment_tiles, environment.xyz, surface.n);
        sums.sky = LINEAR ? light : sqrt(light);
    }
    float shadow = RECEIVES_SHADOW ? shadow_factor() : 1.0;
    for (int i = 0; i < DIRECTIONAL_END; i++) {
        add_light(sums, surface, i, lights[i].to_light, i == 0 ? shadow : 1.0);
    }
    for (int i = DIRECTIONAL_END; i < HEMISPHERIC_END; i++) {
        add_hemispheric(sums, surface, i);
    }
    for (int i = HEMISPHERIC_END; i < POINT_END; i++) {
        vec4 near = reach(i);
        add_light(sums, surface, i, near.xyz, near.w);
    }
    for (int i = POINT_END; i < SPOT_END; i++) {
        vec4 near = reach(i);
        add_light(sums, surface, i, near.xyz, near.w * cone(i, near.xyz));
    }
    return sums;
}
