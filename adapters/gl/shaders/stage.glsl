// What both stages of a shader call. programs.c adds the body of run_stage.

#if HAS_SHADER
uniform sampler2D shader_map0, shader_map1, shader_map2, shader_map3;

#define READ(map, bit) ((SHADER_MAPS & bit) != 0 ? texture(map, uv) : vec4(1.0))

vec4 seam_texture0(vec2 uv) { return READ(shader_map0, 1); }
vec4 seam_texture1(vec2 uv) { return READ(shader_map1, 2); }
vec4 seam_texture2(vec2 uv) { return READ(shader_map2, 4); }
vec4 seam_texture3(vec2 uv) { return READ(shader_map3, 8); }

void run_stage(inout SeamShaded s);
#endif
