#include "grove.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

test_grove grove;
const seam_type look_type = {"Look", sizeof(int32_t)};
const seam_type paint_type = {"Paint", sizeof(int32_t)};

static void note(const char *first, const char *second, const char *third)
{
    const size_t used = strlen(grove.journal);
    (void)snprintf(grove.journal + used, sizeof grove.journal - used, "%s%s%s%s",
                   used != 0 ? " " : "", first, second, third);
}

static void link_node(tree_node *node, tree_node *parent)
{
    for (const tree_node *above = parent; above != NULL; above = above->parent) {
        assert_ptr_not_equal(above, node);
    }
    if (node->parent != NULL) {
        node->parent->child_count--;
    }
    node->parent = parent;
    if (parent != NULL) {
        parent->child_count++;
    }
}

static void attach(void *user, seam_node handle, seam_node parent)
{
    tree_node *node = seam_node_pointer(handle);
    link_node(node, seam_node_pointer(parent));
    note(node->name, ">", node->parent != NULL ? node->parent->name : "");
}

/// A node that is detached twice, or used afterwards, is caught by the address sanitizer.
static void detach(void *user, seam_node handle)
{
    tree_node *node = seam_node_pointer(handle);
    assert_int_equal(node->child_count, 0);
    link_node(node, NULL);
    note("-", node->name, "");
    grove.node_count--;
    free(node);
}

seam_node make_node(void *user, seam_entity entity)
{
    tree_node *node = calloc(1, sizeof *node);
    assert_non_null(node);
    const char *name = seam_entity_name(grove.world, entity);
    (void)snprintf(node->name, sizeof node->name, "%s", name != NULL ? name : "");
    node->entity = entity;
    grove.node_count++;
    note("+", node->name, "");
    return seam_node_from_pointer(node);
}

static seam_node create(void *user, const seam_sync_view *view)
{
    return make_node(user, view->entity);
}

static void apply(void *user, seam_node handle, const seam_sync_view *view)
{
    tree_node *node = seam_node_pointer(handle);
    node->look = *(const int32_t *)view->renderable;
    if (view->transform != NULL) {
        node->pose = *(const seam_transform *)view->transform;
    }
    note("=", node->name, "");
}

void hide_node(void *user, seam_node node, bool hidden)
{
    ((tree_node *)seam_node_pointer(node))->is_hidden = hidden;
}

int open_grove(void **state)
{
    memset(&grove, 0, sizeof grove);
    const seam_context context = test_context(&grove.probe);
    grove.world = seam_world_create(&(seam_world_desc){context, .steps_per_second = 10}, NULL);
    grove.registry =
        seam_registry_create(&(seam_registry_desc){attach, detach, .context = context}, NULL);
    return grove.world == NULL || grove.registry == NULL;
}

int close_grove(void **state)
{
    seam_world_destroy(grove.world);
    seam_registry_destroy(grove.registry);
    assert_int_equal(grove.node_count, 0);
    assert_int_equal(grove.probe.live_bytes, 0);
    return 0;
}

seam_sync_desc grove_sync_desc(void)
{
    return (seam_sync_desc){"Grove",          grove.registry, &look_type, &seam_transform_type,
                            .create = create, .apply = apply};
}

void start_sync(const seam_sync_desc *desc)
{
    const seam_sync_desc plain = grove_sync_desc();
    grove.sync = seam_sync_create(grove.world, desc != NULL ? desc : &plain);
    assert_non_null(grove.sync);
    assert_true(seam_sync_follow(grove.sync, seam_world_hierarchy(grove.world)));
}

seam_entity plant(const char *name, seam_entity parent, float x)
{
    const seam_entity entity = seam_entity_spawn(
        grove.world, &(seam_entity_desc){SEAM_COMPONENTS({&look_type}, {&seam_transform_type}),
                                         .name = name, .parent = parent});
    move_to(entity, x);
    return entity;
}

void set_number(seam_entity entity, const seam_type *type, int32_t number)
{
    assert_true(seam_entity_set(grove.world, entity, type, &number));
}

void move_to(seam_entity entity, float x)
{
    seam_transform *pose = seam_entity_edit(grove.world, entity, &seam_transform_type);
    assert_non_null(pose);
    pose->position.x = x;
}

void set_parent(seam_entity child, seam_entity parent)
{
    assert_true(seam_entity_set_parent(grove.world, child, parent, SEAM_KEEP_LOCAL_POSE));
}

tree_node *node_of(seam_entity entity)
{
    return seam_node_pointer(seam_registry_get(grove.registry, entity));
}

const char *take_journal(void)
{
    static char taken[sizeof grove.journal];
    memcpy(taken, grove.journal, sizeof taken);
    grove.journal[0] = '\0';
    return taken;
}

const char *calls_of_frame(void)
{
    assert_true(seam_world_update(grove.world, 0));
    return take_journal();
}
