// The passes of the glow, in order. A cell is a square of the viewport, `block` pixels on a side.

// Averages the glow over one cell. A viewport is its x, y, width and height.
vec3 seam_gather_glow(sampler2D pixels, ivec2 cell, ivec4 viewport, int block) {
    ivec2 first = viewport.xy + cell * block;
    ivec2 end = min(first + block, viewport.xy + viewport.zw);
    vec3 sum = vec3(0.0);
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            sum += texelFetch(pixels, ivec2(x, y), 0).rgb;
        }
    }
    return sum / float(block * block);
}

// One direction of the Gaussian. Black lies outside the `size` cells that are in use.
vec3 seam_blur_glow(sampler2D cells, ivec2 cell, ivec2 direction, ivec2 size) {
    const int radius = 12;
    const float deviation = 4.0;
    ivec2 last = size - 1;
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = -radius; i <= radius; i++) {
        float weight = exp(-float(i * i) / (2.0 * deviation * deviation));
        ivec2 place = cell + direction * i;
        ivec2 inside = clamp(place, ivec2(0), last);
        sum += texelFetch(cells, inside, 0).rgb * (place == inside ? weight : 0.0);
        total += weight;
    }
    return sum / total;
}

// What is added at a `place` that is measured in cells. Its alpha of 0 leaves the target's as it is.
vec4 seam_enlarge_glow(sampler2D cells, vec2 place, float intensity) {
    return vec4(textureLod(cells, place / vec2(textureSize(cells, 0)), 0.0).rgb * intensity, 0.0);
}
