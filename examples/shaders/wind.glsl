// Wind: the higher a vertex stands above the origin, the further gusts push it.
uniform vec2 wind = vec2(0.12, 0.04);
uniform float speed = 1.6;

void vertex() {
    float phase = TIME * speed - dot(NODE_POSITION_WORLD.xz, vec2(0.45, 0.2));
    float gust = 0.6 + 0.6 * sin(phase) + 0.2 * sin(2.7 * phase);
    float height = max(VERTEX.y, 0.0);
    vec2 push = wind * gust * height * height;
    VERTEX.xz += push;
    VERTEX.y -= 0.5 * dot(push, push) / max(height, 1.0); // What bends does not grow longer.
}
