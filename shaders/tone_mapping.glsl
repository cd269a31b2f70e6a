// From what a shading gives to a display value. The engine defines the SEAM_TONE_ constants.

vec3 seam_decode_srgb(vec3 y) {
    return mix(pow((y + 0.055) / 1.055, vec3(2.4)), y / 12.92, lessThan(y, vec3(0.04045)));
}

vec3 seam_encode_srgb(vec3 x) {
    return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, x * 12.92, lessThan(x, vec3(0.0031308)));
}

vec3 seam_tone_curve(vec3 x, int curve) {
    if (curve == SEAM_TONE_STANDARD) {
        x = 1.0 - exp2(-1.590579 * x);
    } else if (curve == SEAM_TONE_ACES) {
        x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    }
    return x;
}

vec3 seam_tone_map(vec3 rgb, bool is_linear, int curve, float exposure, float contrast) {
    if (curve == SEAM_TONE_OFF) {
        return is_linear ? seam_encode_srgb(seam_saturate(rgb)) : seam_saturate(rgb);
    }
    vec3 x = is_linear ? max(rgb, 0.0) : seam_decode_srgb(seam_saturate(rgb));
    vec3 y = seam_encode_srgb(seam_saturate(seam_tone_curve(x * exposure, curve)));
    return seam_saturate(0.5 + (y - 0.5) * contrast);
}
