app_sources += files(
  'automaton.c',
  'chart.c',
  'combine.c',
  'drawing.c',
  'eliminate.c',
  'minimize.c',
  'operations.c',
  'regex.c',
  'script.c',
  'subsets.c',
  'tape.c',
  'accept.c',
)
