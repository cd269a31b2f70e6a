// Hit flash: the surface turns one colour and swells. A game sets `strength` to 1 at a hit, and
// lets it fall to 0.
uniform float strength : hint_range(0.0, 1.0) = 0.0;
uniform float blinks = 0.0; // In each second, to show it without a game.
uniform float swell = 0.08;
uniform vec3 color : source_color = vec3(1.0);

float flash() {
    float blink = blinks > 0.0 ? 1.0 - fract(TIME * blinks) : 0.0;
    return max(strength, blink * blink);
}

void vertex() {
    VERTEX *= 1.0 + swell * flash();
}

void fragment() {
    ALBEDO *= 1.0 - flash();
    EMISSION = mix(EMISSION, color, flash());
}
