gui_deps = [
  ui_dep,
  support_dep,
  dependency('gtk4-x11', include_type: 'system'),
  dependency('x11', include_type: 'system'),
]
harness_lib = static_library('harness', 'desktop.c', 'drawing.c', 'input.c', 'widgets.c',
  c_pch: ui_pch, dependencies: gui_deps,
)

# A test program for each entry: 'files' is test-files.c.
gui_tests = [
  'analysis',
  'canvas',
  'disk',
  'files',
  'imports',
  'lifetimes',
  'main-job',
  'opening',
  'random',
  'saving',
  'shipping',
  'simulator',
  'swordsman',
  'typing',
  'panels',
  'views',
  'window',
]

test_env.set('ETAPE_EDITOR', etape_editor.full_path())

# Compiled as one target, to share a precompiled header.
gui_test_sources = []
foreach name : gui_tests
  gui_test_sources += 'test-' + name + '.c'
endforeach
gui_test_objects = static_library('gui-tests', gui_test_sources,
  c_pch: ui_pch, dependencies: gui_deps, build_by_default: false,
)

foreach name : gui_tests
  program = executable('test-gui-' + name,
    objects: gui_test_objects.extract_objects('test-' + name + '.c'),
    link_with: harness_lib,
    dependencies: gui_deps,
  )
  test('gui-' + name, program,
    suite: 'gui', env: test_env, protocol: 'tap', depends: [etape, etape_editor, manual], timeout: 900,
    # Double clicks and key repeats are timed, so these get the processors to themselves.
    is_parallel: false,
  )
endforeach

executable('bench-window', '../bench/window.c', link_with: harness_lib, dependencies: gui_deps)
executable('screenshot', 'screenshot.c', link_with: harness_lib, dependencies: gui_deps)
