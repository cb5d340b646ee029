app_sources += files(
  'check.c',
  'flow.c',
  'loops.c',
  'reach.c',
  'rivals.c',
  'stacks.c',
  'unused.c',
)
