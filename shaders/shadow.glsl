// The filter of a shadow map. A `place` is in the map, whose sides and depth run from 0 to 1.

// Where in the world a fragment is looked up. `side` is -1 on the back of a two-sided surface.
vec4 seam_shadow_lift(vec3 position, vec3 normal, float side, float normal_offset) {
    return vec4(position + seam_unit(normal) * (side * normal_offset), 1.0);
}

// The least u and v of the four taps, and then the greatest.
vec4 seam_shadow_bounds(vec3 place, float half_texel) {
    return vec4(place.xy - half_texel, place.xy + half_texel);
}

// How lit each tap is. Their u's are the bounds' xzxz, and their v's its yyww.
vec4 seam_shadow_taps(sampler2DShadow depths, vec3 place, float half_texel, float depth_bias) {
    vec4 bounds = seam_shadow_bounds(place, half_texel);
    float depth = min(place.z, 1.0) - depth_bias;
    return vec4(textureLod(depths, vec3(bounds.xy, depth), 0.0),
                textureLod(depths, vec3(bounds.zy, depth), 0.0),
                textureLod(depths, vec3(bounds.xw, depth), 0.0),
                textureLod(depths, vec3(bounds.zw, depth), 0.0));
}

float seam_shadow_factor(vec4 taps, float kept_light) {
    return mix(kept_light, 1.0, (taps.x + taps.y + taps.z + taps.w) * 0.25);
}
