// A loop's entities, as many at a time as lie in the same arrays.
#include "bridge.h"

const seam_page_run *seam_page_next_run(seam_loop *loop)
{
    static seam_page_run run;
    if (!seam_loop_next(loop)) {
        return NULL;
    }
    seam_cursor cursor = seam_cursor_start(loop);
    run.count = run.span = cursor.end;
    run.version = cursor.version;
    // Only a run within one page can have gaps, or entities that have stopped matching.
    if (cursor.has_gaps || *cursor.version != cursor.known_version) {
        run.count = 0;
        for (uint32_t row = cursor.first; row < cursor.end && run.count < SEAM_MOST_LISTED_ROWS;
             row = seam_cursor_next(&cursor, row)) {
            run.rows[run.count++] = row;
        }
    }
    return &run;
}
