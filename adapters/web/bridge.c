// What a site's page cannot do through the public functions alone: give them callbacks. A `handle`
// is the page's own number for what it keeps.
#include <seam/seam.h>

#define EXPORT(name) __attribute__((export_name(#name)))

int main(int argc, char **argv);

EXPORT(seam_page_main) int seam_page_main(int argc, char **argv);
EXPORT(seam_page_listen)
seam_subscription seam_page_listen(seam_bus *bus, seam_event event, void *handle);
EXPORT(seam_page_mirror)
seam_sync *seam_page_mirror(seam_world *world, const char *name, const seam_type *renderable,
                            void *handle);
EXPORT(seam_page_stop_mirror) void seam_page_stop_mirror(seam_sync *sync);

int seam_page_main(int argc, char **argv)
{
    return main(argc, argv);
}

// ---- Events: web/src/site/bus.ts ----

SEAM_IMPORT(bus, hear) void seam_page_hear(void *handle, const seam_message *message);

/// A null event stands for every one.
seam_subscription seam_page_listen(seam_bus *bus, seam_event event, void *handle)
{
    return event.id != 0 ? seam_bus_on(bus, event, seam_page_hear, handle)
                         : seam_bus_on_any(bus, seam_page_hear, handle);
}

// ---- Mirrors: web/src/site/mirror.ts ----

SEAM_IMPORT(mirror, create)
seam_node seam_page_mirror_create(void *handle, const seam_sync_view *view);
SEAM_IMPORT(mirror, apply)
void seam_page_mirror_apply(void *handle, seam_node node, const seam_sync_view *view);
SEAM_IMPORT(mirror, attach)
void seam_page_mirror_attach(void *handle, seam_node node, seam_node parent);
SEAM_IMPORT(mirror, detach) void seam_page_mirror_detach(void *handle, seam_node node);

static bool keep_node(void *handle, const void *before, const void *now)
{
    (void)handle;
    (void)before;
    (void)now;
    return false;
}

seam_sync *seam_page_mirror(seam_world *world, const char *name, const seam_type *renderable,
                            void *handle)
{
    const seam_registry_desc nodes = {seam_page_mirror_attach, seam_page_mirror_detach, handle,
                                      *seam_world_context(world)};
    seam_registry *registry = seam_registry_create(&nodes, NULL);
    const seam_sync_desc desc = {name,
                                 registry,
                                 renderable,
                                 &seam_transform_type,
                                 .user = handle,
                                 .create = seam_page_mirror_create,
                                 .apply = seam_page_mirror_apply,
                                 .needs_new_node = keep_node,
                                 .interpolates = true};
    seam_sync *sync = registry != NULL ? seam_sync_create(world, &desc) : NULL;
    if (sync == NULL) {
        seam_registry_destroy(registry);
        return NULL;
    }
    seam_sync_follow(sync, seam_world_hierarchy(world));
    return sync;
}

void seam_page_stop_mirror(seam_sync *sync)
{
    seam_registry *registry = seam_sync_registry(sync);
    seam_sync_destroy(sync);
    seam_registry_destroy(registry);
}
