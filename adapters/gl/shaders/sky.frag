in vec3 ray;

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

float fourth_power(float x) {
    return (x * x) * (x * x);
}

void main() {
    vec3 w = unit(ray);
    vec3 air = w.y > 0.0 ? mix(sky_horizon.rgb, sky_zenith.rgb, smoothstep(0.0, 0.6, w.y))
                         : mix(sky_horizon.rgb, sky_ground.rgb, smoothstep(0.0, 0.4, -w.y));
    float k = clamp(dot(w, to_sun), 0.0, 1.0);
    float edge = (1.0 - sun_cosine) / 4.0;
    float disc = smoothstep(-edge, edge, k - sun_cosine);
    float haze = fourth_power(k * (1.0 - abs(w.y)));
    pixel = vec4(air + sun * (1.6 * disc + 0.55 * pow(k, halo_exponent) + 0.15 * haze), 1.0);
#if WRITES_GLOW
    glow = vec4(0.0);
#endif
}
