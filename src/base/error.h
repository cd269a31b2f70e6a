// For modules that wrap seam_error_set in a reporting function of their own.
#ifndef SEAM_BASE_ERROR_H
#define SEAM_BASE_ERROR_H

#include <seam/base.h>

#include <stdarg.h>

void seam_error_format(seam_error *error, seam_error_code code, const char *format,
                       va_list arguments);

#endif
