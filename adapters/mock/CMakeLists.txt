seam_add_library(mock "A renderer that draws nothing, for tests"
  adapter.c frame_rules.c inspect.c log.c resource_rules.c resources.c)
