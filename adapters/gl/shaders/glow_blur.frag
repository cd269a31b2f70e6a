// One direction of the Gaussian. The source may be larger than the part that is in use.

uniform sampler2D source;
out vec4 pixel;

const int RADIUS = 12;
const float DEVIATION = 4.0;

void main() {
    ivec2 last = glow_size() - 1;
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        float weight = exp(-float(i * i) / (2.0 * DEVIATION * DEVIATION));
        ivec2 place = ivec2(gl_FragCoord.xy) + (VERTICAL ? ivec2(0, i) : ivec2(i, 0));
        ivec2 inside = clamp(place, ivec2(0), last);
        sum += texelFetch(source, inside, 0).rgb * (place == inside ? weight : 0.0);
        total += weight;
    }
    pixel = vec4(sum / total, 0.0);
}
