#include "events/lists.h"

static bool is_prime(uint32_t number)
{
    for (uint32_t divisor = 2; divisor <= number / divisor; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return number > 1;
}

bool seam_buckets_renew(seam_buckets *buckets, uint32_t table_count, uint32_t count,
                        const seam_allocator *allocator)
{
    while (!is_prime(count)) {
        count++;
    }
    uint32_t *lists = seam_allocate(allocator, count, table_count * sizeof *lists);
    if (lists == NULL) {
        return false;
    }
    seam_free(allocator, buckets->lists);
    *buckets = (seam_buckets){lists, count};
    return true;
}
