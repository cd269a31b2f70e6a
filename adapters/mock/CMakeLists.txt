seam_add_library(mock adapter.c log.c rules.c)
