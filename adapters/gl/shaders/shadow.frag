void main() {
    if (is_dropped(find_surface())) {
        discard;
    }
}
