// The sky and its sun.

struct SeamSky {
    vec3 zenith, horizon, ground, sun, to_sun;
    float sun_cosine, halo_exponent;
};

float seam_fourth_power(float x) {
    return (x * x) * (x * x);
}

// `w` is the unit direction of a pixel's ray.
vec3 seam_sky(SeamSky sky, vec3 w) {
    vec3 gradient = w.y > 0.0 ? mix(sky.horizon, sky.zenith, smoothstep(0.0, 0.6, w.y))
                              : mix(sky.horizon, sky.ground, smoothstep(0.0, 0.4, -w.y));
    float k = clamp(dot(w, sky.to_sun), 0.0, 1.0);
    float edge = (1.0 - sky.sun_cosine) / 4.0;
    float disc = smoothstep(-edge, edge, k - sky.sun_cosine);
    float haze = seam_fourth_power(k * (1.0 - abs(w.y)));
    return gradient + sky.sun * (1.6 * disc + 0.55 * pow(k, sky.halo_exponent) + 0.15 * haze);
}
