// SEAM_SHADING_UNLIT and SEAM_SHADING_UNLIT_LINEAR.

struct SeamSurface {
    vec3 base, emission;
};

vec3 seam_shade(SeamSurface surface) {
    return surface.base + surface.emission;
}
