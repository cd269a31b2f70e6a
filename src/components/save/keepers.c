#include "components/save/keepers.h"

#include <string.h>

const seam_keeper *const seam_arcade_keepers[] = {
    &seam_autosave_keeper, &seam_contact_keeper, &seam_facing_keeper, &seam_sound_keeper, NULL,
};

bool seam_keep_each(seam_world *world, const seam_type *type, size_t item_size,
                    bool (*describe)(seam_world *world, seam_entity entity, void *item),
                    seam_list *list, seam_arena *arena)
{
    seam_query *query =
        seam_query_create(world, &(seam_query_desc){{{type}}, .include_inactive = true});
    char *items =
        query != NULL ? seam_arena_take(arena, seam_query_count(query) * item_size) : NULL;
    *list = (seam_list){items};
    seam_loop *loop = items != NULL ? seam_query_loop(query) : NULL;
    while (loop != NULL && seam_loop_next_entity(loop)) {
        void *item = memset(items + list->count * item_size, 0, item_size);
        list->count += describe(world, loop->entities[0], item);
    }
    seam_query_destroy(query);
    return items != NULL;
}
