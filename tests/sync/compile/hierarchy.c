// Compiles only while GIVEN is the hierarchy type.
#include <seam/sync.h>

#ifndef GIVEN
#define GIVEN seam_hierarchy
#endif

bool follow(seam_sync *sync, GIVEN given);

bool follow(seam_sync *sync, GIVEN given)
{
    return seam_sync_follow(sync, given);
}
