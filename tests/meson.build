test_env = environment({
  'ETAPE': etape.full_path(),
  'ETAPE_GODOT_STRICT': '1',
  'ETAPE_SOURCE_DIR': meson.project_source_root(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})

support_lib = static_library('support',
  'judge/code.c',
  'judge/judge.c',
  'judge/select.c',
  'judge/step.c',
  'editing/bench.c',
  'support/command.c',
  'support/kept-answers.c',
  'support/programs.c',
  'support/random-automaton.c',
  'support/random-chart.c',
  'support/random-code.c',
  'support/random-script.c',
  'support/random-transitions.c',
  'support/runs.c',
  'support/scene-checks.c',
  'support/support.c',
  c_pch: app_pch,
  dependencies: app_dep,
)
support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: include_directories('.'),
  dependencies: app_dep,
)

# A test program for each entry: 'lang/parser' is lang/test-parser.c.
app_tests = [
  'analysis/warnings',
  'automata/commands',
  'automata/operations',
  'base/files',
  'base/text',
  'proof/answers',
  'proof/enumeration',
  'proof/random-runs',
  'editing/adding',
  'editing/rename-script',
  'editing/completion',
  'editing/declare',
  'editing/editor',
  'editing/field-text',
  'editing/gestures',
  'editing/rename',
  'editing/opening',
  'editing/push',
  'editing/quick-entry',
  'editing/random-edits',
  'editing/structure',
  'editing/tools',
  'editing/typing',
  'cli/commands',
  'cli/export',
  'cli/files',
  'cli/layout',
  'cli/remembered',
  'diagram/arrange',
  'diagram/examples',
  'diagram/geometry',
  'diagram/paint',
  'diagram/scene',
  'diagram/svg',
  'diagram/text',
  'diagram/update',
  'project/files',
  'project/layers',
  'codegen/agreement',
  'codegen/c-programs',
  'codegen/class-programs',
  'codegen/export',
  'codegen/tracing',
  'codegen/godot',
  'formats/corpus',
  'formats/geometry',
  'formats/imports',
  'formats/native',
  'formats/round-trips',
  'lang/language',
  'plan/errors',
  'sim/behaviour',
  'formats/scxml',
  'formats/scxml-corpus',
  'runs/follower',
  'sim/judge',
  'sim/random-chart',
  'runs/scenario',
  'runs/session',
  'runs/trace',
]

# These start first, so that no processor is left waiting for them at the end.
long_tests = ['codegen/agreement', 'codegen/c-programs', 'codegen/godot', 'formats/round-trips']

# Compiled as one target, to share a precompiled header.
app_test_sources = []
foreach entry : app_tests
  app_test_sources += entry.replace('/', '/test-') + '.c'
endforeach
app_test_objects = static_library('app-tests', app_test_sources,
  c_pch: app_pch, dependencies: support_dep, build_by_default: false,
)

foreach entry : app_tests
  name = entry.replace('/', '-')
  program = executable('test-' + name,
    objects: app_test_objects.extract_objects(entry.replace('/', '/test-') + '.c'),
    dependencies: support_dep,
  )
  test(name, program,
    suite: 'app', env: test_env, protocol: 'tap', depends: etape, timeout: 1800,
    priority: entry in long_tests ? 1 : 0,
  )
endforeach

test('project-docs', find_program('python3'), args: files('project/docs.py'),
  suite: 'project', env: test_env, protocol: 'tap', depends: etape, timeout: 600,
)
test('project-released', find_program('python3'), args: ['-B', files('released/check.py')],
  suite: 'project', env: test_env, protocol: 'tap', depends: etape, timeout: 900,
)
if get_option('editor')
  test('project-installed',
    executable('test-project-installed', 'project/test-installed.c', dependencies: support_dep),
    suite: 'project', env: test_env, protocol: 'tap', timeout: 600,
  )
endif

subdir('bench')
subdir('fuzz')
if get_option('editor')
  subdir('gui')
endif
