app_sources += files(
  'influence.c',
  'packing.c',
  'prove.c',
  'quantities.c',
  'ranges.c',
  'script.c',
  'search.c',
  'seen.c',
  'space.c',
)
