// One triangle that covers the viewport at the far depth. It needs no attributes.

out vec3 ray;

vec3 unproject(vec2 place, float depth) {
    vec4 point = clip_to_ray * vec4(place, depth, 1.0);
    return point.xyz / point.w;
}

void main() {
    vec2 place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = unproject(place, 0.0) - unproject(place, -1.0);
    gl_Position = vec4(place, 1.0, 1.0);
}
