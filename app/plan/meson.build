app_sources += files(
  'declarations.c',
  'paths.c',
  'plan.c',
  'scope.c',
  'memory.c',
  'structure.c',
)
