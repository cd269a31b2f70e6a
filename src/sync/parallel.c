// The part of a sync's work that threads share, a page each: reading long spans of transforms, and
// `try_place_many`. The same calls are made on any number of threads.
#include "sync/sync.h"

enum {
    /// Fewer words of rows than this are done before another thread has woken.
    FEWEST_SHARED_WORDS = 128
};

typedef struct page_work {
    const seam_sync *sync;
    bool interpolates, places;
} page_work;

static void work_on_page(void *user, uint32_t index, uint32_t worker)
{
    (void)worker;
    const page_work *work = user;
    seam_sync_page *page = work->sync->busy_pages[index];
    seam_sync_read_spans(work->sync, page, work->interpolates);
    if (work->places) {
        seam_sync_try_placing(work->sync, page);
    }
}

static uint32_t count_busy_words(const seam_sync_page *page, bool places)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < page->unread_count; i++) {
        count += page->unread[i].count / 64;
    }
    for (uint32_t word = 0; places && word < SEAM_PAGE_WORDS; word++) {
        count += (page->moved.words[word] | page->interpolated.words[word]) != 0;
    }
    return count;
}

static void share_busy_pages(seam_sync *sync, page_work work)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < sync->busy_count && words < FEWEST_SHARED_WORDS; i++) {
        words += count_busy_words(sync->busy_pages[i], work.places);
    }
    seam_jobs_run(words >= FEWEST_SHARED_WORDS ? seam_world_jobs(sync->world) : NULL,
                  sync->busy_count, work_on_page, &work);
    sync->busy_count = 0;
}

void seam_sync_read_motion(seam_sync *sync, bool interpolates)
{
    seam_sync_find_motion(sync, interpolates);
    share_busy_pages(sync, (page_work){sync, .interpolates = interpolates});
}

void seam_sync_read_and_place(seam_sync *sync)
{
    const bool places = sync->desc.try_place_many != NULL;
    seam_sync_find_motion(sync, false);
    for (uint32_t i = 0; places && i < sync->page_count; i++) {
        seam_sync_page *page = sync->pages[i];
        if (page != NULL && page->has_drawing && page->unread_count == 0) {
            sync->busy_pages[sync->busy_count++] = page;
        }
    }
    share_busy_pages(sync, (page_work){sync, .places = places});
}
