#include "base/internal.h"

#include <string.h>

seam_error *seam_adapter_error(seam_error *error)
{
    static const char message[] = "the adapter failed and did not say why";
    error->code = SEAM_ERROR_UNAVAILABLE;
    error->line = 0;
    error->column = 0;
    error->file[0] = '\0';
    memcpy(error->message, message, sizeof message);
    return error;
}

bool seam_adapter_check(const seam_table_member *members, uint32_t count, seam_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!members[i].is_sound) {
            return seam_error_set(error, SEAM_ERROR_ARGUMENT, "the adapter's table lacks `%s`",
                                  members[i].name);
        }
    }
    return true;
}
