app_deps = [
  cc.find_library('m', required: false),
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('icu-i18n', include_type: 'system'),
  dependency('icu-uc', include_type: 'system'),
]
app_includes = include_directories('.', '..')

# Each layer includes only those before it.
app_sources = []
subdir('base')
subdir('lang')
subdir('model')
subdir('plan')
subdir('sim')
subdir('runs')
subdir('automata')
subdir('analysis')
subdir('proof')
subdir('codegen')
subdir('diagram')
subdir('formats')
subdir('editing')
subdir('cli')

app_lib = static_library('etape', app_sources,
  c_pch: app_pch,
  include_directories: app_includes,
  dependencies: app_deps,
)
app_dep = declare_dependency(
  link_with: app_lib,
  include_directories: app_includes,
  dependencies: app_deps,
)

etape = executable('etape', cli_sources, c_pch: app_pch, dependencies: app_dep, install: true)
