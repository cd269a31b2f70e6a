vec3 n, v, matt, f0, direct;
float a, e;

float fifth_power(float x) {
    float square = x * x;
    return square * square * x;
}

vec3 mapped_normal() {
    vec3 normal = unit(world_normal);
    if (!HAS(MAPS, MAP_NORMAL)) {
        return normal * side();
    }
    vec3 tangent = unit(world_tangent.xyz);
    vec3 bitangent = unit(cross(normal, tangent) * world_tangent.w);
    vec3 bend = read_map(normal_map, MAP_NORMAL).xyz * 2.0 - 1.0;
    bend.xy *= normal_scale;
    return unit(mat3(tangent, bitangent, normal) * bend) * side();
}

void add_light(int i, vec3 l, float s) {
    vec3 h = unit(l + v);
    float c = max(dot(n, l), 0.0);
    float aim = clamp(dot(n, h), 0.0, 1.0);
    vec3 f = f0 + (1.0 - f0) * fifth_power(1.0 - clamp(dot(v, h), 0.0, 1.0));
    float spread = aim * aim * (a * a - 1.0) + 1.0;
    float d_times_g = 0.5 * a * a / (spread * spread * mix(2.0 * c * e, c + e, a));
    direct += lights[i].diffuse * (s * c) * (matt * (1.0 - f) + f * d_times_g);
}

vec3 mirrored_surroundings(float r) {
    float y = 2.0 * dot(n, v) * n.y - v.y;
    vec3 pole = y > 0.0 ? around_zenith.rgb : around_ground.rgb;
    vec3 around = mix(around_horizon.rgb, pole, min(abs(y) * mix(4.0, 1.0, r), 1.0));
    return around * (f0 + (max(vec3(1.0 - r), f0) - f0) * fifth_power(1.0 - e));
}

vec3 shade(vec3 base, vec3 emission) {
    vec4 finish = read_map(roughness_map, MAP_ROUGHNESS);
    float m = metallic * finish.b;
    float r = clamp(roughness * finish.g, 0.05, 1.0);
    float o = mix(1.0, read_map(occlusion_map, MAP_OCCLUSION).r, occlusion_strength);
    n = mapped_normal();
    v = unit(eye.xyz - world_position);
    a = r * r;
    e = max(dot(n, v), 0.0001);
    matt = base * (1.0 - m);
    f0 = mix(vec3(0.04), base, m);
    direct = vec3(0.0);
    add_direct_lights();
    return direct + o * (matt * sky_light(n) + mirrored_surroundings(r)) + emission;
}
