// The page as a window, and its elements as layers: web/src/stage.ts.
#include <seam/adapters/web.h>

SEAM_IMPORT(stage, setTitle) void seam_page_set_title(void *window, const char *title);
SEAM_IMPORT(stage, nextEvent) bool seam_page_next_event(seam_input_event *event);
SEAM_IMPORT(stage, getState) void seam_page_get_state(seam_window_state *state);
SEAM_IMPORT(stage, setFullscreen) void seam_page_set_fullscreen(void *window, bool fullscreen);
SEAM_IMPORT(stage, setPointerLock) void seam_page_set_pointer_lock(void *window, bool locked);
SEAM_IMPORT(stage, setTextInput) void seam_page_set_text_input(void *window, bool enabled);
SEAM_IMPORT(stage, addLayer) void seam_page_add_layer(uint32_t surface, const seam_layer *layer);
SEAM_IMPORT(stage, removeLayer) void seam_page_remove_layer(uint32_t surface);
SEAM_IMPORT(stage, compose)
bool seam_page_compose(void *self, const seam_layer *layers, uint32_t count, bool changed,
                       seam_error *error);
SEAM_IMPORT(loop, run) void seam_page_run(void *window, const seam_host_loop *loop);

typedef struct page_window {
    seam_allocator allocator;
    seam_surface surface;
    seam_layer_host targets, layers;
} page_window;

// ---- Layers ----

static bool resize(void *self, const seam_layer_size *size, seam_error *error)
{
    const seam_layer_host *targets = self;
    return targets->resize(targets->self, size, error);
}

static seam_layer_surface create_surface(void *self, const seam_layer *layer, seam_error *error)
{
    const seam_layer_host *targets = self;
    const seam_layer_surface surface = targets->create_surface(targets->self, layer, error);
    if (surface.id != 0) {
        seam_page_add_layer((uint32_t)surface.id, layer);
    }
    return surface;
}

static void destroy_surface(void *self, seam_layer_surface surface)
{
    const seam_layer_host *targets = self;
    seam_page_remove_layer((uint32_t)surface.id);
    targets->destroy_surface(targets->self, surface);
}

static const seam_layer_host *get_layer_host(void *window, const seam_layer_host *targets)
{
    page_window *page = window;
    page->targets = *targets;
    page->layers = (seam_layer_host){SEAM_LAYER_CONTRACT_VERSION,
                                     &page->targets,
                                     resize,
                                     create_surface,
                                     destroy_surface,
                                     seam_page_compose};
    return &page->layers;
}

// ---- The window ----

static void *open_window(const seam_window_desc *desc, seam_error *error)
{
    page_window *page = seam_allocate(&desc->context.allocator, 1, sizeof *page);
    if (page == NULL) {
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a window");
        return NULL;
    }
    page->allocator = desc->context.allocator;
    seam_page_set_title(page, desc->title);
    return page;
}

static void close_window(void *window)
{
    const seam_allocator allocator = ((page_window *)window)->allocator;
    seam_free(&allocator, window);
}

static const seam_surface *get_surface(void *window)
{
    return &((page_window *)window)->surface;
}

static seam_window_state poll(void *window, seam_input_sink sink, void *user)
{
    (void)window;
    for (seam_input_event event = {0}; seam_page_next_event(&event);
         event = (seam_input_event){0}) {
        sink(user, &event);
    }
    seam_window_state state = {0};
    seam_page_get_state(&state);
    return state;
}

// The browser paces the frames.

static void wait_for_frame(void *window)
{
    (void)window;
}

static void set_vsync(void *window, bool vsync)
{
    (void)window;
    (void)vsync;
}

const seam_host *seam_web_host(void)
{
    static const seam_host host = {
        .version = SEAM_HOST_VERSION,
        .name = "web",
        .open = open_window,
        .close = close_window,
        .get_surface = get_surface,
        .set_title = seam_page_set_title,
        .poll = poll,
        .wait_for_frame = wait_for_frame,
        .set_fullscreen = seam_page_set_fullscreen,
        .set_vsync = set_vsync,
        .set_pointer_lock = seam_page_set_pointer_lock,
        .set_text_input = seam_page_set_text_input,
        .get_layer_host = get_layer_host,
        .run = seam_page_run,
    };
    return &host;
}
