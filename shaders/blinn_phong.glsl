// SEAM_SHADING_BLINN_PHONG. It follows lights.glsl.

struct SeamSurface {
    vec3 n, v, base, emission, specular;
    float specular_power;
};

vec3 seam_direct(SeamSurface surface, vec3 l, vec3 diffuse, float s) {
    return diffuse * (s * max(dot(surface.n, l), 0.0));
}

vec3 seam_highlight(SeamSurface surface, vec3 l, vec3 specular, float s) {
    float aim = clamp(dot(surface.n, seam_unit(l + surface.v)), 0.0, 1.0);
    float fade = clamp(8.0 * dot(surface.n, l), 0.0, 1.0);
    return specular * (s * pow(aim, surface.specular_power) * fade);
}

vec3 seam_shade(SeamSurface surface, SeamLightSums sums) {
    vec3 light = sums.sky + sums.direct;
    return min(light * surface.base + surface.emission, 1.0) + sums.highlight * surface.specular;
}
