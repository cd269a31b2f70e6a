seam_add_library(mock adapter.c frame_rules.c inspect.c log.c resource_rules.c resources.c)
