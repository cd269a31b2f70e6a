vec3 shade(vec3 base, vec3 emission) {
    return base + emission;
}
