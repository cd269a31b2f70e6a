void main() {
    if (CUT_OUT && base_color().a < alpha_cutoff) {
        discard;
    }
}
