vec3 n, v, light, highlight;

void add_highlight(int i, vec3 l, float s) {
    float aim = clamp(dot(n, unit(l + v)), 0.0, 1.0);
    float fade = clamp(8.0 * dot(n, l), 0.0, 1.0);
    highlight += lights[i].specular * (s * pow(aim, specular_power) * fade);
}

void add_light(int i, vec3 l, float s) {
    light += lights[i].diffuse * (s * max(dot(n, l), 0.0));
    if (HIGHLIGHTS) {
        add_highlight(i, l, s);
    }
}

vec3 shade(vec3 base, vec3 emission) {
    n = unit(world_normal) * side();
    v = unit(eye.xyz - world_position);
    light = sky_light(n);
    highlight = vec3(0.0);
    add_direct_lights();
    if (SKY_HIGHLIGHTS) {
        for (int i = DIRECTIONAL_END; i < HEMISPHERIC_END; i++) {
            add_highlight(i, lights[i].to_light, 1.0);
        }
    }
    return min(light * base + emission, 1.0) + highlight * specular;
}
