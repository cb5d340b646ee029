app_sources += files(
  'evaluate.c',
  'input.c',
  'select.c',
  'shortcuts.c',
  'sim.c',
  'step.c',
)
