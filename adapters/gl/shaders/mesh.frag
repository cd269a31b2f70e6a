// From what a shading gives to what the target holds.

layout(location = 0) out vec4 pixel;
#if WRITES_GLOW
layout(location = 1) out vec4 glow;
#endif

vec3 decode_srgb(vec3 y) {
    return mix(pow((y + 0.055) / 1.055, vec3(2.4)), y / 12.92, lessThan(y, vec3(0.04045)));
}

vec3 encode_srgb(vec3 x) {
    return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, x * 12.92, lessThan(x, vec3(0.0031308)));
}

vec3 saturated(vec3 color) {
    return clamp(color, 0.0, 1.0);
}

vec3 tone_curve(vec3 x) {
    if (TONE == TONE_STANDARD) {
        return 1.0 - exp2(-1.590579 * x);
    }
    if (TONE == TONE_ACES) {
        return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    }
    return x;
}

vec3 displayed(vec3 rgb) {
    if (TONE == TONE_OFF) {
        return LINEAR ? encode_srgb(saturated(rgb)) : saturated(rgb);
    }
    vec3 x = LINEAR ? max(rgb, 0.0) : decode_srgb(saturated(rgb));
    vec3 y = encode_srgb(saturated(tone_curve(x * exposure)));
    return saturated(0.5 + (y - 0.5) * contrast);
}

vec3 fogged(vec3 rgb) {
    if (FOG == FOG_NONE) {
        return rgb;
    }
    float d = distance(world_position, eye.xyz);
    float depth = fog_density * d;
    float left = FOG == FOG_LINEAR ? clamp((fog_end - d) * fog_slope, 0.0, 1.0)
                                   : exp(FOG == FOG_EXP ? -depth : -depth * depth);
    return mix(ADDITIVE ? vec3(0.0) : fog_color, rgb, left);
}

void main() {
    vec4 base = base_color();
    vec3 emission = emissive * read_map(emissive_map, MAP_EMISSIVE).rgb;
    vec3 rgb = shade(base.rgb, emission);
    // Only now: a map that is read after a neighbour was discarded has no defined level.
    if (CUT_OUT && base.a < alpha_cutoff) {
        discard;
    }
    float alpha = BLENDED ? base.a : 1.0;
    pixel = vec4(fogged(displayed(rgb)), alpha);
#if WRITES_GLOW
    glow = vec4(GLOWS ? saturated(LIT ? emission : rgb) : vec3(0.0), alpha);
#endif
}
