// How much of each kind of light reaches a fragment.
//
// A lit shading follows this file, and defines SeamSurface with the unit normal `n`, and
// seam_direct, seam_highlight and seam_shade. So one loop over an engine's lights serves them all.

// The sums of seam_hemispheric, seam_direct and seam_highlight over a frame's lights.
struct SeamLightSums {
    vec3 sky, direct, highlight;
};

const SeamLightSums SEAM_NO_LIGHT = SeamLightSums(vec3(0.0), vec3(0.0), vec3(0.0));

vec3 seam_hemispheric(vec3 n, vec3 l, vec3 diffuse, vec3 ground) {
    return mix(ground, diffuse, dot(n, l) * 0.5 + 0.5);
}

// The strength of a point or spot light. `way` leads to it, and `l` is that with length 1.
float seam_falloff(vec3 way, vec3 l, float inverse_range) {
    return max(1.0 - dot(way, l) * inverse_range, 0.0);
}

// For an engine that cannot compute it once for each light.
float seam_cone_sharpness(float cone_cosine) {
    return 1.0 / (0.1 * (1.0 - cone_cosine));
}

// What a spot light's falloff is multiplied by.
float seam_cone(vec3 l, vec3 to_light, float cone_cosine, float sharpness, float exponent) {
    float k = dot(l, to_light);
    float rim = clamp((k - cone_cosine) * sharpness, 0.0, 1.0);
    // pow(0, 0) is not defined.
    return pow(max(k, 1e-30), exponent) * rim;
}
