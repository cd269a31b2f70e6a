// The drafts themselves: reading, undoing and saving.
#include "scene/edit/drafts.h"

#include <stdio.h>
#include <string.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool is_same(seam_bytes a, seam_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/// Replaces `*to` with a copy, or leaves it alone.
static bool assign(const seam_drafts *drafts, seam_bytes *to, seam_bytes from)
{
    char *copy = seam_allocate(drafts->allocator, from.size + 1, 1);
    if (copy == NULL) {
        return seam_loader_out_of_memory(drafts->loader);
    }
    memcpy(copy, from.data, from.size);
    seam_free(drafts->allocator, to->data);
    *to = (seam_bytes){copy, from.size};
    return true;
}

static bool is_dirty(const seam_draft *draft)
{
    return !is_same(draft->text, draft->saved);
}

bool seam_draft_take_text(seam_drafts *drafts, seam_draft *draft, seam_text_buffer *text)
{
    seam_bytes finished;
    if (!seam_text_finish(text, &finished, &drafts->loader->error)) {
        return seam_loader_report(drafts->loader);
    }
    seam_free(drafts->allocator, draft->text.data);
    draft->text = finished;
    return true;
}

static void forget_history_from(seam_drafts *drafts, uint32_t count)
{
    while (drafts->history_count > count) {
        const seam_splice *splice = &drafts->history[--drafts->history_count];
        seam_free(drafts->allocator, splice->texts[0]);
        seam_free(drafts->allocator, splice->texts[1]);
    }
    drafts->done_count = drafts->done_count < count ? drafts->done_count : count;
}

// ---- Reading ----

static void release_texts(const seam_drafts *drafts, const seam_draft *draft)
{
    seam_free(drafts->allocator, draft->on_disk.data);
    seam_free(drafts->allocator, draft->saved.data);
    seam_free(drafts->allocator, draft->settled.data);
    seam_free(drafts->allocator, draft->text.data);
}

/// Makes a draft that has no changes what its file is now.
static bool refresh(seam_drafts *drafts, seam_draft *draft, seam_error *error)
{
    seam_draft fresh = {draft->path, .is_part = draft->is_part};
    seam_text_buffer decoded = {*drafts->allocator};
    if (!seam_file_read(draft->path, drafts->allocator, &fresh.on_disk, error)) {
        return false;
    }
    const bool is_new = draft->text.data == NULL || !is_same(fresh.on_disk, draft->on_disk);
    const bool is_read =
        !is_new || (seam_decode_text(fresh.on_disk.data, fresh.on_disk.size, &decoded, error) &&
                    seam_text_finish(&decoded, &fresh.text, error) &&
                    ((assign(drafts, &fresh.saved, fresh.text) &&
                      assign(drafts, &fresh.settled, fresh.text)) ||
                     seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory")));
    seam_text_release(&decoded);
    if (!is_new || !is_read) {
        release_texts(drafts, &fresh);
        return is_read || seam_error_locate(error, draft->path, 0, 0);
    }
    // The history has the places of the old text.
    if (draft->is_part && draft->text.data != NULL) {
        forget_history_from(drafts, 0);
    }
    fresh.has_mark = strncmp(fresh.on_disk.data, byte_order_mark, strlen(byte_order_mark)) == 0;
    release_texts(drafts, draft);
    *draft = fresh;
    return true;
}

static seam_draft *find_or_add(seam_drafts *drafts, const char *path, seam_error *error)
{
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        if (strcmp(drafts->files[i]->path, path) == 0) {
            return drafts->files[i];
        }
    }
    seam_draft *draft = seam_allocate(drafts->allocator, 1, sizeof *draft);
    char *copy = seam_string_copy(drafts->allocator, path);
    if (draft == NULL || copy == NULL ||
        !seam_reserve(drafts->allocator, &drafts->files, &drafts->file_capacity,
                      (size_t)drafts->file_count + 1, sizeof(seam_draft *))) {
        seam_free(drafts->allocator, draft);
        seam_free(drafts->allocator, copy);
        seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    draft->path = copy;
    drafts->files[drafts->file_count++] = draft;
    return draft;
}

static bool is_on_disk(const seam_loader *loader, const char *location)
{
    return !seam_location_is_url(location) && loader->desc.files.local.read == NULL;
}

seam_draft *seam_drafts_open(seam_drafts *drafts, const char *path)
{
    seam_loader *loader = drafts->loader;
    if (!is_on_disk(loader, path)) {
        seam_loader_fail(loader, SEAM_ERROR_ARGUMENT, "%s is not a file on disk", path);
        return NULL;
    }
    seam_draft *draft = find_or_add(drafts, path, &loader->error);
    if (draft == NULL || (draft->text.data == NULL && !refresh(drafts, draft, &loader->error))) {
        seam_loader_report(loader);
        return NULL;
    }
    return draft;
}

/// The loader's way to a scene file.
static bool read_draft(void *user, const char *location, const seam_allocator *allocator,
                       seam_file *file, seam_error *error)
{
    seam_drafts *drafts = user;
    if (!is_on_disk(drafts->loader, location)) {
        return seam_files_read(&drafts->loader->desc.files, location, allocator, file, error);
    }
    seam_draft *draft = find_or_add(drafts, location, error);
    if (draft == NULL || (!is_dirty(draft) && !refresh(drafts, draft, error))) {
        return false;
    }
    draft->is_part |= drafts->collects;
    *file = (seam_file){0};
    return assign(drafts, &file->bytes, draft->text) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

seam_drafts *seam_drafts_create(seam_loader *loader)
{
    seam_drafts *drafts = seam_allocate(&loader->context.allocator, 1, sizeof *drafts);
    if (drafts == NULL) {
        seam_loader_out_of_memory(loader);
        return NULL;
    }
    *drafts = (seam_drafts){loader, &loader->context.allocator};
    return drafts;
}

void seam_drafts_serve(seam_drafts *drafts, bool collects)
{
    drafts->loader->scene_source = (seam_file_source){read_draft, drafts};
    drafts->collects = collects;
}

void seam_drafts_destroy(seam_drafts *drafts)
{
    if (drafts == NULL) {
        return;
    }
    if (drafts->loader->scene_source.user == drafts) {
        drafts->loader->scene_source = (seam_file_source){0};
    }
    forget_history_from(drafts, 0);
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        release_texts(drafts, drafts->files[i]);
        seam_free(drafts->allocator, drafts->files[i]->path);
        seam_free(drafts->allocator, drafts->files[i]);
    }
    seam_free(drafts->allocator, drafts->files);
    seam_free(drafts->allocator, drafts->history);
    seam_free(drafts->allocator, drafts);
}

// ---- The history ----

static bool record(seam_drafts *drafts, seam_draft *draft, uint32_t step)
{
    const seam_bytes both[] = {draft->settled, draft->text};
    const size_t shorter = both[0].size < both[1].size ? both[0].size : both[1].size;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && both[0].data[head] == both[1].data[head]) {
        head++;
    }
    while (head + tail < shorter &&
           both[0].data[both[0].size - 1 - tail] == both[1].data[both[1].size - 1 - tail]) {
        tail++;
    }
    seam_bytes middles[2] = {{0}};
    if (!assign(drafts, &middles[0],
                (seam_bytes){both[0].data + head, both[0].size - head - tail}) ||
        !assign(drafts, &middles[1],
                (seam_bytes){both[1].data + head, both[1].size - head - tail}) ||
        !(seam_reserve(drafts->allocator, &drafts->history, &drafts->history_capacity,
                       (size_t)drafts->history_count + 1, sizeof *drafts->history) ||
          seam_loader_out_of_memory(drafts->loader)) ||
        !assign(drafts, &draft->settled, draft->text)) {
        seam_free(drafts->allocator, middles[0].data);
        seam_free(drafts->allocator, middles[1].data);
        return false;
    }
    drafts->history[drafts->history_count++] =
        (seam_splice){draft, step, head, {middles[0].data, middles[1].data}};
    drafts->done_count = drafts->history_count;
    return true;
}

bool seam_drafts_end_step(seam_drafts *drafts)
{
    const uint32_t step = drafts->done_count;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        if (is_same(drafts->files[i]->text, drafts->files[i]->settled)) {
            continue;
        }
        forget_history_from(drafts, drafts->done_count);
        if (!record(drafts, drafts->files[i], step)) {
            return false;
        }
    }
    return true;
}

bool seam_drafts_cancel_step(seam_drafts *drafts)
{
    bool is_whole = true;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        seam_draft *draft = drafts->files[i];
        is_whole &=
            is_same(draft->text, draft->settled) || assign(drafts, &draft->text, draft->settled);
    }
    return is_whole;
}

static bool apply(seam_drafts *drafts, const seam_splice *splice, bool is_forward)
{
    seam_draft *draft = splice->draft;
    seam_text_buffer text = {*drafts->allocator};
    seam_text_append_bytes(&text, draft->settled.data, splice->offset);
    seam_text_append(&text, splice->texts[is_forward]);
    seam_text_append(&text,
                     draft->settled.data + splice->offset + strlen(splice->texts[!is_forward]));
    return seam_draft_take_text(drafts, draft, &text) &&
           assign(drafts, &draft->settled, draft->text);
}

bool seam_drafts_can_travel(const seam_drafts *drafts, bool is_forward)
{
    return is_forward ? drafts->done_count < drafts->history_count : drafts->done_count > 0;
}

bool seam_drafts_travel(seam_drafts *drafts, bool is_forward)
{
    for (uint32_t step = UINT32_MAX; seam_drafts_can_travel(drafts, is_forward);) {
        const seam_splice *splice = &drafts->history[drafts->done_count - !is_forward];
        if (step != UINT32_MAX && splice->step != step) {
            break;
        }
        step = splice->step;
        if (!apply(drafts, splice, is_forward)) {
            return false;
        }
        drafts->done_count = is_forward ? drafts->done_count + 1 : drafts->done_count - 1;
    }
    return true;
}

// ---- Saving ----

bool seam_drafts_are_dirty(const seam_drafts *drafts)
{
    bool is_any = false;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        is_any |= is_dirty(drafts->files[i]);
    }
    return is_any;
}

/// The caller frees `*bytes`, also after a failure.
static bool write_text(const seam_drafts *drafts, const seam_draft *draft, const char *path,
                       seam_bytes *bytes)
{
    seam_text_buffer text = {*drafts->allocator};
    seam_text_append(&text, draft->has_mark ? byte_order_mark : "");
    seam_text_append(&text, draft->text.data);
    return (seam_text_finish(&text, bytes, &drafts->loader->error) &&
            seam_file_write(path, bytes->data, bytes->size, &drafts->loader->error)) ||
           seam_loader_report(drafts->loader);
}

static bool check_untouched(const seam_drafts *drafts, const seam_draft *draft)
{
    seam_bytes now;
    if (!seam_file_read(draft->path, drafts->allocator, &now, &drafts->loader->error)) {
        return seam_loader_report(drafts->loader);
    }
    const bool is_untouched = is_same(now, draft->on_disk);
    seam_free(drafts->allocator, now.data);
    return is_untouched || seam_loader_fail(drafts->loader, SEAM_ERROR_STALE,
                                            "%s was changed by another program", draft->path);
}

static bool save(seam_drafts *drafts, seam_draft *draft)
{
    seam_bytes saved = {0};
    seam_bytes written = {0};
    if (!assign(drafts, &saved, draft->text) || !write_text(drafts, draft, draft->path, &written)) {
        seam_free(drafts->allocator, saved.data);
        seam_free(drafts->allocator, written.data);
        return false;
    }
    seam_free(drafts->allocator, draft->saved.data);
    seam_free(drafts->allocator, draft->on_disk.data);
    draft->saved = saved;
    draft->on_disk = written;
    return true;
}

bool seam_drafts_save(seam_drafts *drafts)
{
    bool is_saved = true;
    for (uint32_t i = 0; is_saved && i < drafts->file_count; i++) {
        is_saved = !is_dirty(drafts->files[i]) || check_untouched(drafts, drafts->files[i]);
    }
    for (uint32_t i = 0; is_saved && i < drafts->file_count; i++) {
        is_saved = !is_dirty(drafts->files[i]) || save(drafts, drafts->files[i]);
    }
    return is_saved;
}

static bool save_aside(const seam_drafts *drafts, const seam_draft *draft)
{
    char path[SEAM_MAX_PATH + 32];
    uint32_t number = 0;
    do {
        (void)snprintf(path, sizeof path, "%s.edited-%u", draft->path, ++number);
    } while (seam_path_exists(path));
    seam_bytes written = {0};
    const bool is_written = write_text(drafts, draft, path, &written);
    seam_free(drafts->allocator, written.data);
    if (is_written) {
        seam_log(&drafts->loader->context.logger, SEAM_SEVERITY_WARNING,
                 "the edits that were not saved are in %s", path);
    }
    return is_written;
}

bool seam_drafts_set_aside(seam_drafts *drafts)
{
    bool is_whole = true;
    for (uint32_t i = 0; i < drafts->file_count; i++) {
        seam_draft *draft = drafts->files[i];
        is_whole &= !is_dirty(draft) ||
                    (save_aside(drafts, draft) && assign(drafts, &draft->text, draft->saved) &&
                     assign(drafts, &draft->settled, draft->saved));
    }
    forget_history_from(drafts, 0);
    return is_whole;
}
