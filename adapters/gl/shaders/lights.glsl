// What the lit shadings share. The frame's lights are sorted: directional (the one with the shadow
// first), hemispheric, point, spot.

uniform sampler2DShadow shadow_map;

// Each shading defines it.
void add_light(int i, vec3 l, float s);

float side() {
    return TWO_SIDED && !gl_FrontFacing ? -1.0 : 1.0;
}

float shadow_factor() {
    vec3 lifted = world_position + unit(world_normal) * (side() * normal_offset);
    vec3 place = (world_to_shadow_map * vec4(lifted, 1.0)).xyz;
    float depth = min(place.z, 1.0) - depth_bias;
    vec2 low = place.xy - half_texel;
    vec2 high = place.xy + half_texel;
    float lit = textureLod(shadow_map, vec3(low.x, low.y, depth), 0.0)
              + textureLod(shadow_map, vec3(high.x, low.y, depth), 0.0)
              + textureLod(shadow_map, vec3(low.x, high.y, depth), 0.0)
              + textureLod(shadow_map, vec3(high.x, high.y, depth), 0.0);
    return mix(kept_light, 1.0, lit * 0.25);
}

vec3 sky_light(vec3 n) {
    vec3 sky = vec3(0.0);
    for (int i = DIRECTIONAL_END; i < HEMISPHERIC_END; i++) {
        sky += mix(lights[i].ground, lights[i].diffuse, dot(n, lights[i].to_light) * 0.5 + 0.5);
    }
    return sky;
}

// The unit vector to a point or spot light, and its strength at this distance.
vec4 reach(int i) {
    vec3 way = lights[i].position - world_position;
    vec3 l = unit(way);
    return vec4(l, max(1.0 - dot(way, l) * lights[i].inverse_range, 0.0));
}

float cone(int i, vec3 l) {
    float k = dot(l, lights[i].to_light);
    float rim = clamp((k - lights[i].cone_cosine) * lights[i].cone_sharpness, 0.0, 1.0);
    // pow(0, 0) is not defined.
    return pow(max(k, 1e-30), lights[i].exponent) * rim;
}

// Calls add_light for all but the hemispheric lights.
void add_direct_lights() {
    float shadow = RECEIVES_SHADOW ? shadow_factor() : 1.0;
    for (int i = 0; i < DIRECTIONAL_END; i++) {
        add_light(i, lights[i].to_light, i == 0 ? shadow : 1.0);
    }
    for (int i = HEMISPHERIC_END; i < POINT_END; i++) {
        vec4 near = reach(i);
        add_light(i, near.xyz, near.w);
    }
    for (int i = POINT_END; i < SPOT_END; i++) {
        vec4 near = reach(i);
        add_light(i, near.xyz, near.w * cone(i, near.xyz));
    }
}
