// Runs one contract suite in a page: `contracts three|babylon|pixi|rapier [PREFIX]`.
#include <seam/adapters/web.h>
#include <seam/contract.h>

#include <stdio.h>
#include <string.h>

SEAM_IMPORT(test, readLayer) bool read_layer(void *user, uint8_t *pixels, size_t size);

static void report(void *user, const seam_contract_result *result)
{
    static const char *const outcomes[] = {"passed", "failed", "skipped"};
    (void)user;
    printf("%s %s %s\n", outcomes[result->outcome], result->name, result->detail);
}

static bool check_pixi(const seam_contract_desc *suite)
{
    seam_error error;
    void *window = seam_web_host()->open(&(seam_window_desc){.title = "Pixi"}, &error);
    seam_device *device = seam_device_create(&(seam_device_desc){seam_three_adapter()}, NULL);
    seam_compositor *compositor = seam_compositor_create(device, NULL, NULL);
    const seam_layer_host *host =
        seam_web_host()->get_layer_host(window, seam_compositor_host(compositor));
    return seam_contract_check_canvas(
        &(seam_contract_canvas){seam_pixi_adapter(), NULL, host, read_layer}, suite, NULL);
}

int main(int argc, char **argv)
{
    const seam_contract_desc suite = {.prefix = argc > 2 ? argv[2] : NULL, .report = report};
    if (strcmp(argv[1], "pixi") == 0) {
        return !check_pixi(&suite);
    }
    if (strcmp(argv[1], "rapier") == 0) {
        return !seam_contract_check_physics(seam_rapier_adapter(), &suite, NULL);
    }
    const seam_render_adapter *adapter =
        strcmp(argv[1], "three") == 0 ? seam_three_adapter() : seam_babylon_adapter();
    return !seam_contract_check_renderer(adapter, &suite, NULL);
}
