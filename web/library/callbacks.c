// Callbacks of each shape, which all end in the script's one function.
#include "bridge.h"

static void on_log(void *user, const seam_diagnostic *diagnostic)
{
    seam_page_call(user, SEAM_ON_LOG, diagnostic, NULL);
}

static bool on_resolve(void *user, seam_loader *loader, const char *name, seam_error *error)
{
    (void)loader;
    const bool is_awaited = seam_page_call(user, SEAM_ON_RESOLVE, name, NULL) != 0;
    return !is_awaited ||
           seam_error_set(error, SEAM_ERROR_PENDING,
                          "the component \"%.80s\" is still being imported, so try again", name);
}

static void on_visit(void *user, const void *item)
{
    seam_page_call(user, SEAM_ON_VISIT, item, NULL);
}

static void on_message(void *user, const seam_message *message)
{
    seam_page_call(user, SEAM_ON_MESSAGE, message, NULL);
}

// ---- Timers and pools ----

static void on_timer(void *user, seam_world *world, seam_entity entity)
{
    (void)world;
    seam_page_call(user, SEAM_ON_TIMER, &entity, NULL);
}

static bool on_build(void *user, seam_world *world, seam_entity entity)
{
    (void)world;
    return seam_page_call(user, SEAM_ON_BUILD, &entity, NULL) != 0;
}

static void on_reset(void *user, seam_world *world, seam_entity entity, const void *data)
{
    (void)world;
    seam_page_call(user, SEAM_ON_RESET, &entity, data);
}

// ---- Systems ----

static bool tell_system(seam_system *system, seam_page_signal signal, const void *argument)
{
    return seam_page_call(seam_system_user(system), signal, system, argument) != 0;
}

static bool on_initialize(seam_system *system)
{
    return tell_system(system, SEAM_ON_INITIALIZE, NULL);
}

static void on_update(seam_system *system, float dt)
{
    tell_system(system, SEAM_ON_UPDATE, &dt);
}

static void on_shutdown(seam_system *system)
{
    tell_system(system, SEAM_ON_SHUTDOWN, NULL);
}

static void on_entity_added(seam_system *system, seam_entity entity)
{
    tell_system(system, SEAM_ON_ENTITY_ADDED, &entity);
}

static void on_entity_removed(seam_system *system, seam_entity entity)
{
    tell_system(system, SEAM_ON_ENTITY_REMOVED, &entity);
}

static void on_entity_parked(seam_system *system, seam_entity entity)
{
    tell_system(system, SEAM_ON_ENTITY_PARKED, &entity);
}

static void on_entity_resumed(seam_system *system, seam_entity entity)
{
    tell_system(system, SEAM_ON_ENTITY_RESUMED, &entity);
}

// ---- Registries and syncs ----

static void on_attach(void *user, seam_node node, seam_node parent)
{
    seam_page_call(user, SEAM_ON_ATTACH, &node, &parent);
}

static void on_detach(void *user, seam_node node)
{
    seam_page_call(user, SEAM_ON_DETACH, &node, NULL);
}

static seam_node on_make(void *user, seam_entity entity)
{
    return (seam_node){seam_page_call(user, SEAM_ON_MAKE, &entity, NULL)};
}

static seam_node on_create(void *user, const seam_sync_view *view)
{
    return (seam_node){seam_page_call(user, SEAM_ON_CREATE, NULL, view)};
}

static void on_apply(void *user, seam_node node, const seam_sync_view *view)
{
    seam_page_call(user, SEAM_ON_APPLY, &node, view);
}

static void on_set_hidden(void *user, seam_node node, bool hidden)
{
    seam_page_call(user, SEAM_ON_SET_HIDDEN, &node, &hidden);
}

static void on_blend(void *user, void *result, const void *from, const void *to, float alpha)
{
    seam_page_call(user, SEAM_ON_BLEND, &(seam_page_blend){result, from, to, alpha}, NULL);
}

// ---- Picking ----

static bool on_accepts(void *user, seam_mesh mesh)
{
    return seam_page_call(user, SEAM_ON_ACCEPTS, &mesh, NULL) != 0;
}

seam_page_function seam_page_callback(seam_page_signal signal)
{
    static const seam_page_function callbacks[] = {
        [SEAM_ON_LOG] = (seam_page_function)on_log,
        [SEAM_ON_RESOLVE] = (seam_page_function)on_resolve,
        [SEAM_ON_VISIT] = (seam_page_function)on_visit,
        [SEAM_ON_MESSAGE] = (seam_page_function)on_message,
        [SEAM_ON_TIMER] = (seam_page_function)on_timer,
        [SEAM_ON_BUILD] = (seam_page_function)on_build,
        [SEAM_ON_RESET] = (seam_page_function)on_reset,
        [SEAM_ON_INITIALIZE] = (seam_page_function)on_initialize,
        [SEAM_ON_UPDATE] = (seam_page_function)on_update,
        [SEAM_ON_SHUTDOWN] = (seam_page_function)on_shutdown,
        [SEAM_ON_ENTITY_ADDED] = (seam_page_function)on_entity_added,
        [SEAM_ON_ENTITY_REMOVED] = (seam_page_function)on_entity_removed,
        [SEAM_ON_ENTITY_PARKED] = (seam_page_function)on_entity_parked,
        [SEAM_ON_ENTITY_RESUMED] = (seam_page_function)on_entity_resumed,
        [SEAM_ON_ATTACH] = (seam_page_function)on_attach,
        [SEAM_ON_DETACH] = (seam_page_function)on_detach,
        [SEAM_ON_MAKE] = (seam_page_function)on_make,
        [SEAM_ON_CREATE] = (seam_page_function)on_create,
        [SEAM_ON_APPLY] = (seam_page_function)on_apply,
        [SEAM_ON_SET_HIDDEN] = (seam_page_function)on_set_hidden,
        [SEAM_ON_BLEND] = (seam_page_function)on_blend,
        [SEAM_ON_ACCEPTS] = (seam_page_function)on_accepts,
    };
    return callbacks[signal];
}

// ---- Callbacks that stay in C ----

static bool read_url(void *user, const char *location, const seam_allocator *allocator,
                     seam_file *file, seam_error *error)
{
    (void)user;
    return seam_file_read(location, allocator, &file->bytes, error);
}

void seam_page_describe_files(seam_files *files)
{
    *files = (seam_files){.remote = {read_url}, .assets_root = "/", .allow_network = true};
}

void seam_page_complete(const seam_type *type, void *value, uint64_t given)
{
    type->complete(value, given);
}
