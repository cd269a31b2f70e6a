// Fog over a display value. The engine defines the SEAM_FOG_ constants.

struct SeamFog {
    int mode;
    vec3 color;
    float density, end;
    float slope; // 1 / (end - start)
};

// `d` is the fragment's distance from the eye. What is added to the target fades to black.
vec3 seam_fog(vec3 rgb, SeamFog fog, float d, bool is_additive) {
    float depth = fog.density * d;
    float left = fog.mode == SEAM_FOG_LINEAR
                     ? clamp((fog.end - d) * fog.slope, 0.0, 1.0)
                     : exp(fog.mode == SEAM_FOG_EXP ? -depth : -depth * depth);
    return fog.mode == SEAM_FOG_NONE ? rgb : mix(is_additive ? vec3(0.0) : fog.color, rgb, left);
}
