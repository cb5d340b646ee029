app_sources += files(
  'diagnostics.c',
  'files.c',
  'i18n.c',
  'ints.c',
  'json.c',
  'text.c',
)
