app_sources += files(
  'infer.c',
  'label.c',
  'lexer.c',
  'types.c',
  'arithmetic.c',
  'check.c',
  'parser.c',
  'script.c',
  'syntax.c',
)
