// Sync with a node type of your own: the lines of an outline, with no renderer at all.
#include <seam/sync.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct line {
    const char *words;
    float x;
    struct line *parent;
} line;

typedef const char *caption;
static const seam_type caption_type = {.name = "Caption", .size = sizeof(caption)};

static void attach(void *user, seam_node node, seam_node parent)
{
    (void)user;
    line *child = seam_node_pointer(node);
    child->parent = seam_node_pointer(parent);
}

static void detach(void *user, seam_node node)
{
    (void)user;
    free(seam_node_pointer(node));
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)user;
    (void)view;
    return seam_node_from_pointer(calloc(1, sizeof(line)));
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    (void)user;
    line *shown = seam_node_pointer(node);
    shown->words = *(const caption *)view->renderable;
    shown->x = ((const seam_transform *)view->transform)->position.x;
}

static void print_lines(const seam_registry *lines, const line *parent, int indent)
{
    seam_entity entity = {0};
    while ((entity = seam_registry_next(lines, entity)).id != 0) {
        const line *each = seam_node_pointer(seam_registry_get(lines, entity));
        if (each->parent == parent) {
            printf("%*s%s at %g\n", indent, "", each->words, each->x);
            print_lines(lines, each, indent + 2);
        }
    }
}

static seam_entity spawn(seam_world *world, const char *words, float x)
{
    seam_transform pose = seam_transform_defaults();
    pose.position.x = x;
    return seam_entity_spawn(
        world, &(seam_entity_desc){SEAM_COMPONENTS(SEAM_VALUE(caption, &words),
                                                   SEAM_VALUE(seam_transform, &pose))});
}

static void play(seam_world *world, const seam_registry *lines)
{
    const seam_entity flag = spawn(world, "flag", 3);
    const seam_entity mast = spawn(world, "mast", 2);
    const seam_entity ship = spawn(world, "ship", 1);
    seam_entity_set_parent(world, mast, ship, SEAM_KEEP_LOCAL_POSE);
    seam_entity_set_parent(world, flag, mast, SEAM_KEEP_LOCAL_POSE);
    seam_world_update(world, 0);
    print_lines(lines, NULL, 0);

    seam_entity_set_parent(world, flag, (seam_entity){0}, SEAM_KEEP_LOCAL_POSE);
    seam_entity_destroy(world, mast);
    seam_transform *pose = SEAM_EDIT(world, ship, seam_transform);
    pose->position.x = 5;
    seam_world_update(world, 0);
    puts("--");
    print_lines(lines, NULL, 0);
}

int main(void)
{
    seam_world *world = seam_world_create(NULL, NULL);
    seam_registry *lines =
        seam_registry_create(&(seam_registry_desc){.attach = attach, .detach = detach}, NULL);
    const seam_sync_desc desc = {
        .name = "Outline",
        .registry = lines,
        .renderable = &caption_type,
        .transform = &seam_transform_type,
        .create = create,
        .apply = apply,
    };
    seam_sync *sync = world != NULL && lines != NULL ? seam_sync_create(world, &desc) : NULL;
    const bool is_ready = sync != NULL && seam_sync_follow(sync, seam_world_hierarchy(world));
    if (is_ready) {
        play(world, lines);
    }
    seam_world_destroy(world);
    seam_registry_destroy(lines);
    return is_ready ? 0 : 1;
}
