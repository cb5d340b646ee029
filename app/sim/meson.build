app_sources += files(
  'evaluate.c',
  'input.c',
  'select.c',
  'sim.c',
  'step.c',
)
