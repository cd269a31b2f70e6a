// What a material gives a fragment.

in vec3 world_position, world_normal;
in vec4 world_tangent, vertex_color;
in vec2 uv0, uv1;
flat in vec4 instance_color;

struct Placement {
    vec2 u_axis, v_axis, offset;
};

// Matches gl_material_block.
layout(std140) uniform Material {
    vec3 specular;
    float specular_power;
    vec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    Placement placements[SEAM_MAP_KINDS];
};

uniform sampler2D albedo_map, emissive_map, normal_map, roughness_map, occlusion_map;

#define HAS(maps, kind) (((maps) >> (kind) & 1) != 0)

vec2 place_in_map(int kind) {
    vec2 uv = HAS(SECOND_UV_MAPS, kind) ? uv1 : uv0;
    Placement moved = placements[kind];
    return HAS(PLACED_MAPS, kind) ? seam_place_uv(uv, moved.u_axis, moved.v_axis, moved.offset)
                                  : uv;
}

vec4 read_map(sampler2D map, int kind) {
    return HAS(MAPS, kind) ? texture(map, place_in_map(kind)) : vec4(1.0);
}

vec4 base_color() {
    vec4 base = instance_color * read_map(albedo_map, SEAM_MAP_ALBEDO);
    return VERTEX_COLORS ? base * vertex_color : base;
}
