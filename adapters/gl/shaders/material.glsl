// What a material gives a fragment.

in vec3 world_position, world_normal;
in vec4 world_tangent, vertex_color;
in vec2 uv0, uv1;
flat in vec4 instance_color;

#if HAS_SHADER
in vec4 passed, more;
flat in vec3 origin;
flat in vec4 uniform_vectors[UNIFORM_VECTORS];

vec4 seam_uniforms(int index) {
    return uniform_vectors[index];
}
#endif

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

float side() {
    return TWO_SIDED && !gl_FrontFacing ? -1.0 : 1.0;
}

SeamShaded find_surface() {
    SeamShaded s;
    s.base = instance_color * read_map(albedo_map, SEAM_MAP_ALBEDO);
    s.base *= VERTEX_COLORS || HAS_SHADER != 0 ? vertex_color : vec4(1.0);
    s.emission = emissive * read_map(emissive_map, SEAM_MAP_EMISSIVE).rgb;
    s.normal = seam_unit(world_normal);
    if (HAS(MAPS, SEAM_MAP_NORMAL)) {
        s.normal = seam_mapped_normal(s.normal, world_tangent,
                                      read_map(normal_map, SEAM_MAP_NORMAL), normal_scale);
    }
    s.normal *= side();
    s.view = seam_unit(eye.xyz - world_position);
    s.finish = seam_mapped_finish(metallic, roughness, occlusion_strength,
                                  read_map(roughness_map, SEAM_MAP_ROUGHNESS),
                                  read_map(occlusion_map, SEAM_MAP_OCCLUSION));
#if HAS_SHADER
    s.uvs = vec4(uv0, uv1);
    s.color = vertex_color;
    s.passed = passed;
    s.more = more;
    s.world = world_position;
    s.origin = origin;
    s.eye = eye;
    run_stage(s);
#endif
    return s;
}

bool is_dropped(SeamShaded s) {
    return (CUT_OUT && s.base.a < alpha_cutoff) || (DISCARDS && s.finish.w > 0.0);
}
